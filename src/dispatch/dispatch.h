// Methods, their specializations, and calls.
//
// Methods, specializations and code instances live until they are reclaimed (dispatch_reclaim.c).
// Argument lists hold the function first, and the caller roots them for the length of the call.
// Only the functions that call Julia code reach a safepoint.
#pragma once
#include "object/bytecode.h"
#include "object/module.h"
#include "runtime/task.h"
#include "support/arena.h"

typedef VECTOR(jl_value_t *) value_list_t;

struct method {
    jl_sym_t *name;
    jl_module_t *module;
    jl_sym_t *file;
    jl_value_t *sig;
    bytecode_t *code;      // If it is only generated, this still gives the names, counts and flags.
    jl_value_t *generator; // Or NULL. Takes the static parameters, then every argument's type.
    size_t primary_world;
    _Atomic size_t last_world; // WORLD_MAX until it is replaced or deleted.
    int32_t line;
    int32_t nargs; // With the function itself.
    bool isva;
};

typedef jl_value_t *(*boxed_entry_t)(jl_task_t *task, specialization_t *specialization,
                                     jl_value_t **args, uint32_t count);

// Core.MethodInstance. Top-level code with a loop gets one too, whose `def` is NULL.
struct specialization {
    method_t *def;
    jl_value_t *signature;    // Field `specTypes`. Not always concrete.
    jl_svec_t *static_values; // Field `sparam_vals`. A TypeVar if the signature leaves it open.
    bytecode_t *code;         // NULL until specialization_code.
    _Atomic(code_instance_t *) instances; // Field `cache`: newest first.
    jl_array_t *backedges;                // Code instances that rely on it, or NULL.
    _Atomic(code_instance_t *) native;    // The newest instance that has a boxed entry, or NULL.
    // Native, and null after an image is loaded:
    _Atomic(struct profile *) profile;
    boxed_entry_t shortcut; // The interpreter's own C version, if it has one.
    uint64_t call_count;
};

// What the compiler knows of a specialization over a range of worlds.
struct code_instance {
    specialization_t *def;
    code_instance_t *next;
    jl_value_t *rettype;
    jl_value_t *rettype_const; // Or NULL.
    jl_value_t *roots;         // Whatever its native records mention, or NULL.
    jl_svec_t *assumptions;    // From a package image, until they are verified; else NULL.
    size_t min_world;
    _Atomic size_t max_world;
    uint64_t effects;
    size_t ended_in; // The latest world when `max_world` was last lowered.
    // Native, and null after an image is loaded:
    void *compiled; // The JIT's record.
    _Atomic(boxed_entry_t) entry;
};

typedef struct {
    boxed_entry_t interpret;
    bytecode_t *(*expand_generated)(specialization_t *specialization);
    jl_value_t *(*return_type)(jl_value_t *signature, size_t world);   // NULL means Any.
    void (*invalidated)(code_instance_t *instance, jl_value_t *cause); // May be NULL.
} dispatch_hooks_t;
extern dispatch_hooks_t dispatch_hooks;

// With `bootstrapping` there is no image, so `dispatch_root` must be made.
void dispatch_init(bool bootstrapping);

// Worlds. A definition is made between these: the first takes the lock that orders definitions and
// returns the next world, and the second publishes that world and unlocks. Nothing may throw
// between.
size_t world_begin_update(void);
void world_finish_update(void);

// A world is live while a task is in it or will return to it, and for good once a program has its
// number. So a task that leaves a world for a while notes it on the shadow stack.
typedef struct {
    size_t encoded_count;
    gc_frame_t *previous;
    size_t world;
} saved_world_t;

enum { SAVED_WORLD_FRAME = GC_FRAME_INDIRECT(0) };

static inline void world_enter(jl_task_t *task, saved_world_t *saved, size_t world)
{
    *saved = (saved_world_t){SAVED_WORLD_FRAME, task->roots, task->world};
    task->roots = (gc_frame_t *)saved;
    task->world = world;
}

static inline void world_leave(jl_task_t *task, const saved_world_t *saved)
{
    task->roots = saved->previous;
    task->world = saved->world;
}

size_t world_reveal(size_t world);   // Returns it.
void world_check_kept(size_t world); // Throws if something that it had has been reclaimed.
// For the steps of an attachment: whether any in the range is live; and that the range has lost
// something.
bool worlds_are_live(size_t first, size_t last);
void worlds_forget(size_t first, size_t last);

// Definitions. Adding replaces a method with an equal signature.
method_t *dispatch_add_method(jl_value_t *signature, bytecode_t *code, jl_value_t *generator);
void dispatch_insert_method(method_t *method); // One that is in no table, as from a package image.
void dispatch_delete_method(method_t *method);
// Ends, in every world, all that was inferred or compiled on the strength of calls to `method`.
void dispatch_discard_code(method_t *method);

// An argument's key is its type. A type's own key is its address plus KEY_IS_TYPE or, if it has
// free variables and dispatch sees only its kind, that kind plus KEY_IS_OPEN_TYPE.
enum { KEY_IS_TYPE = 1, KEY_IS_OPEN_TYPE = 2, KEY_TAGS = 3 };

// Calls. A hit in a cache allocates nothing.

typedef struct dispatch_entry {
    specialization_t *specialization;
    size_t min_world;
    _Atomic size_t max_world;
    uint32_t count;
    uintptr_t keys[];
} dispatch_entry_t; // All are freed by a reclaiming collection, which must empty every cache.

typedef struct {
    _Atomic(dispatch_entry_t *) entries[4]; // Zeroed is empty.
} call_cache_t;

// Has a cache from malloc emptied whenever entries are freed, and freed with `owner`.
void call_cache_attach(call_cache_t *cache, void *owner);

static inline bool dispatch_entry_matches(const dispatch_entry_t *entry, jl_value_t *const *args,
                                          uint32_t count, size_t world)
{
    if (entry->count != count)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        uintptr_t key = entry->keys[i];
        if (key != (uintptr_t)type_of(args[i]) && key != (uintptr_t)args[i] + KEY_IS_TYPE)
            return false;
    }
    return entry->min_world <= world &&
           world <= atomic_load_explicit(&entry->max_world, memory_order_relaxed);
}

// Tries the site's cache (which may be NULL), the global cache and the table, filling the caches.
// Returns NULL if no method applies or the call is ambiguous. The function is not a builtin.
specialization_t *dispatch_lookup(jl_value_t *const *args, uint32_t count, size_t world,
                                  call_cache_t *cache);

static inline jl_value_t *specialization_call(jl_task_t *task, specialization_t *specialization,
                                              jl_value_t **args, uint32_t count)
{
    code_instance_t *native = atomic_load_explicit(&specialization->native, memory_order_acquire);
    if (native && native->min_world <= task->world &&
        task->world <= atomic_load_explicit(&native->max_world, memory_order_relaxed)) {
        boxed_entry_t entry = atomic_load_explicit(&native->entry, memory_order_relaxed);
        if (entry)
            return entry(task, specialization, args, count);
    }
    return dispatch_hooks.interpret(task, specialization, args, count);
}

// Calls anything, builtins too, in the task's world; throws a MethodError if nothing applies.
jl_value_t *dispatch_call(jl_task_t *task, jl_value_t **args, uint32_t count, call_cache_t *cache);
// The same in a given world, rooting a copy of the arguments itself.
jl_value_t *dispatch_call_in_world(size_t world, jl_value_t *const *args, uint32_t count);
#define CALL_IN_WORLD(world, ...)                                \
    dispatch_call_in_world(world, (jl_value_t *[]){__VA_ARGS__}, \
                           COUNT_OF(((jl_value_t *[]){__VA_ARGS__})))
#define CALL(...) CALL_IN_WORLD(jl_current_task->world, __VA_ARGS__)
#define CALL_LATEST(...) CALL_IN_WORLD(world_latest(), __VA_ARGS__)

// Calls the method that `invoke` picks for `signature` (which has the function's type first).
jl_value_t *dispatch_invoke(jl_task_t *task, jl_value_t *signature, jl_value_t **args,
                            uint32_t count);

// Searching, for inference and reflection.
typedef struct {
    method_t *method;
    jl_value_t *signature; // The part of the query that it may take.
    jl_svec_t *static_values;
    bool covers; // The query is a subtype of the method's signature.
} method_match_t;

typedef struct {
    VECTOR(method_match_t) matches; // Most specific first, without those wholly shadowed.
    size_t min_world, max_world;
    bool ambiguous; // Some call within the query may be ambiguous.
} method_matches_t;

// Returns false if more than `limit` methods match.
bool dispatch_find_matches(jl_value_t *signature, size_t world, size_t limit, arena_t *arena,
                           method_matches_t *result);
// Every method that shares a call with `signature`, shadowed or not, in no order.
jl_array_t *dispatch_list_intersecting(jl_value_t *signature, size_t world);
// The one most specific method that covers `signature`, or NULL.
method_t *dispatch_which(jl_value_t *signature, size_t world);

// The specialization at exactly this signature.
specialization_t *method_specialize(method_t *method, jl_value_t *signature,
                                    jl_svec_t *static_values);
// The signature that calls with these argument types run under: it honours @nospecialize and
// collapses long varargs, but never loses the value of a static parameter.
jl_value_t *method_compilation_signature(method_t *method, jl_value_t *signature);
jl_array_t *method_list_specializations(const method_t *method); // Slow: for reflection.
// Its bytecode. For a generated function this runs the generator, once, and may throw.
bytecode_t *specialization_code(specialization_t *specialization);

// Code instances and what they assume. Invalidation lowers `max_world`, and spreads to the
// instances that rely on that specialization.
code_instance_t *code_instance_new(specialization_t *specialization, size_t min_world,
                                   size_t max_world);
void code_instance_publish(code_instance_t *instance); // Adds it to def->instances.
code_instance_t *specialization_instance(specialization_t *specialization,
                                         size_t world);                       // Or NULL.
void code_instance_set_entry(code_instance_t *instance, boxed_entry_t entry); // Sets def->native.
void code_instance_end(code_instance_t *instance, size_t max_world); // Lowers it; does not spread.
void dispatch_depend_on_callee(code_instance_t *instance, specialization_t *callee);
void dispatch_depend_on_matches(code_instance_t *instance, jl_value_t *signature);
void dispatch_depend_on_binding(code_instance_t *instance, binding_t *binding);
// Inside a world update: the binding's meaning changes in `world`.
void dispatch_invalidate_binding(binding_t *binding, size_t world);

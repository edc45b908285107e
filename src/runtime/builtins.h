// Builtins: the functions that are written in C. Each is the instance of its own singleton type,
// whose type name holds its id. docs/internals/core.md describes those that Base calls.
#pragma once
#include "runtime/intrinsics.h"
#include "runtime/task.h"

// The worst that a builtin may do with arguments of any value:
//   PURE    the result depends on the arguments alone, and it never throws when they are well typed
//   THROWS  the same, but it may throw
//   READS   it reads mutable state or makes a mutable object, and may throw
//   MEMORY  it writes, but runs no Julia code and reaches no safepoint
//   CALLS   anything
typedef enum {
    EFFECTS_PURE,
    EFFECTS_THROWS,
    EFFECTS_READS,
    EFFECTS_MEMORY,
    EFFECTS_CALLS
} builtin_effects_t;

enum { MANY = INT32_MAX };

//    id                  Julia name          arguments  effects
#define BUILTIN_TABLE(X)                                                                           \
    X(is, "===", 2, 2, PURE)                                                                       \
    X(issubtype, "<:", 2, 2, THROWS)                                                               \
    X(isa, "isa", 2, 2, THROWS)                                                                    \
    X(type_of, "typeof", 1, 1, PURE)                                                               \
    X(typeassert, "typeassert", 2, 2, THROWS)                                                      \
    X(throw, "throw", 1, 1, THROWS)                                                                \
    X(tuple, "tuple", 0, MANY, PURE)                                                               \
    X(ifelse, "ifelse", 3, 3, THROWS)                                                              \
    X(size_of, "sizeof", 1, 1, THROWS)                                                             \
    X(getfield, "getfield", 2, 4, READS) /* Then an order or a boundscheck flag, or both. */       \
    X(setfield, "setfield!", 3, 4, MEMORY)                                                         \
    X(isdefined, "isdefined", 2, 3, READS)                                                         \
    X(swapfield, "swapfield!", 3, 4, MEMORY)                                                       \
    X(modifyfield, "modifyfield!", 4, 5, CALLS)                                                    \
    X(replacefield, "replacefield!", 4, 6, MEMORY)                                                 \
    X(setfieldonce, "setfieldonce!", 3, 5, MEMORY)                                                 \
    X(nfields, "nfields", 1, 1, PURE)                                                              \
    X(fieldtype, "fieldtype", 2, 3, THROWS)                                                        \
    X(fieldtypes, "fieldtypes", 1, 1, THROWS)                                                      \
    X(fieldindex, "fieldindex", 2, 2, THROWS)                                                      \
    X(new, "_new", 1, MANY, READS)                                                                 \
    X(splatnew, "_splatnew", 2, 2, READS)                                                          \
    X(objectid, "objectid", 1, 1, READS)                                                           \
    X(objectaddress, "objectaddress", 1, 1, READS)                                                 \
    X(svec, "svec", 0, MANY, PURE)                                                                 \
    X(svec_len, "_svec_len", 1, 1, PURE)                                                           \
    X(svec_ref, "_svec_ref", 2, 2, THROWS)                                                         \
    X(expr, "_expr", 1, MANY, READS)                                                               \
    X(copy_ast, "_copy_ast", 1, 1, READS) /* A deep copy of the Exprs in a quoted tree. */         \
    X(apply_type, "apply_type", 1, MANY, THROWS)                                                   \
    X(typevar, "_typevar", 3, 3, READS)                                                            \
    X(unionall, "_unionall", 2, 2, THROWS)                                                         \
    X(typeflag, "typeflag", 2, 2, THROWS)                                                          \
    X(typejoin, "typejoin", 2, 2, THROWS)                                                          \
    X(typeintersect, "typeintersect", 2, 2, THROWS)                                                \
    X(return_type, "return_type", 1, 1, CALLS)                                                     \
    X(memorynew, "memorynew", 2, 2, READS)                                                         \
    X(memoryrefnew, "memoryrefnew", 2, 2, PURE)                                                    \
    X(memoryrefoffset, "memoryrefoffset", 1, 1, PURE)                                              \
    X(arrayref, "arrayref", 2, 2, READS)                                                           \
    X(arrayset, "arrayset", 3, 3, MEMORY)                                                          \
    X(arrayisassigned, "arrayisassigned", 2, 2, READS)                                             \
    X(arrayunset, "arrayunset", 2, 2, MEMORY)                                                      \
    X(arraycopy, "arraycopy", 5, 5, MEMORY) /* Returns the destination. */                         \
    X(elementsize, "elementsize", 1, 1, PURE)                                                      \
    X(stringnew, "stringnew", 1, 1, READS)                                                         \
    X(stringdata, "stringdata", 1, 1, READS)                                                       \
    X(stringbyte, "stringbyte", 2, 2, PURE)                                                        \
    X(getglobal, "getglobal", 2, 3, READS)                                                         \
    X(setglobal, "setglobal!", 3, 4, MEMORY)                                                       \
    X(isdefinedglobal, "isdefinedglobal", 2, 4, READS)                                             \
    X(get_binding_type, "get_binding_type", 2, 2, READS)                                           \
    X(applicable, "applicable", 1, MANY, READS)                                                    \
    X(invoke, "invoke", 2, MANY, CALLS)                                                            \
    X(invokelatest, "invokelatest", 1, MANY, CALLS)                                                \
    X(invoke_in_world, "invoke_in_world", 2, MANY, CALLS)                                          \
    X(apply_iterate, "_apply_iterate", 2, MANY, CALLS) /* iterate, f, iterables... */              \
    X(compilerbarrier, "compilerbarrier", 2, 2, MEMORY)                                            \
    X(donotdelete, "donotdelete", 0, MANY, MEMORY)                                                 \
    X(current_task, "current_task", 0, 0, READS)                                                   \
    X(eval, "eval", 2, 2, CALLS)                                                                   \
    X(include, "include", 2, 2, CALLS)                                                             \
    /* Only lowering emits the rest. This one ends a GC.@preserve block: */                        \
    X(keepalive, "_keepalive", 0, MANY, MEMORY)                                                    \
    X(exception_depth, "_exception_depth", 0, 0, READS) /* Taken before ENTER_TRY... */            \
    X(pop_exceptions, "_pop_exceptions", 1, 1, MEMORY)  /* ...and restored after the catch. */     \
    X(current_exception, "_current_exception", 0, 0, READS)                                        \
    X(rethrow, "_rethrow", 0, 1, MEMORY)                                                           \
    /* target, R, Tuple{A...}, required count (0 unless variadic), the converted arguments, then   \
       values to keep alive. The target is a Symbol, a String, (name, library) or a Ptr. An        \
       argument type Ref{T} takes a Ptr, and Any takes any value. A required count of -1           \
 makes the call GC-safe. */                                                                        \
    X(foreigncall, "_foreigncall", 4, MANY, CALLS)                                                 \
    X(cglobal, "cglobal", 1, 2, CALLS)                                                             \
    /* module, name: the function or type that a method of this name extends; made if absent. */   \
    X(generic_function, "_generic_function", 2, 2, MEMORY)                                         \
    /* svec(argument types...), svec(type variables, outermost first), bytecode[, generator]. */   \
    X(method, "_method", 3, 4, MEMORY)                                                             \
    /* module, name, svec(type variables); then for a struct svec(field names), svec(FIELD_IS_*    \
       as Ints), is mutable, the fewest fields that a `new` sets; for a primitive its bits.        \
       They return the wrapper, unbound and unfinished. */                                         \
    X(abstracttype, "_abstracttype", 3, 3, MEMORY)                                                 \
    X(primitivetype, "_primitivetype", 4, 4, MEMORY)                                               \
    X(structtype, "_structtype", 7, 7, MEMORY)                                                     \
    X(setsuper, "_setsuper", 2, 2, MEMORY) /* wrapper, supertype */                                \
    X(typebody, "_typebody", 2, 2, MEMORY) /* wrapper, svec(field types); for every kind. */       \
    /* wrapper: binds its name, and returns it, or the old type if that is the same definition. */ \
    X(declare_type, "_declare_type", 1, 1, MEMORY)                                                 \
    X(declare_const, "_declare_const", 3, 3, MEMORY) /* module, name, value */                     \
    /* module, name, how: false for `global x` alone; true before an assignment, which makes it    \
       a variable of type Any unless it has a type; or the declared type. */                       \
    X(declare_global, "_declare_global", 3, 3, MEMORY)

#define AS_BUILTIN(id, name, fewest, most, effects) BUILTIN_##id,
#define AS_INTRINSIC(id, arity, result, effects) INTRINSIC_##id,
typedef enum {
    BUILTIN_NONE,
    BUILTIN_TABLE(AS_BUILTIN) INTRINSIC_TABLE(AS_INTRINSIC) BUILTIN_ID_COUNT,
    FIRST_INTRINSIC = INTRINSIC_neg_int,
} builtin_id_t;
#undef AS_BUILTIN
#undef AS_INTRINSIC

// `args` leaves out the builtin itself, and `count` is within the table's range.
typedef jl_value_t *(*builtin_function_t)(jl_task_t *task, jl_value_t **args, uint32_t count);

#define DEFINE_BUILTIN(id) \
    jl_value_t *builtin_##id(jl_task_t *task, jl_value_t **args, uint32_t count)
#define AS_DECLARATION(id, ...) DEFINE_BUILTIN(id);
BUILTIN_TABLE(AS_DECLARATION)
INTRINSIC_TABLE(AS_DECLARATION)
#undef AS_DECLARATION

typedef struct {
    const char *name;
    builtin_function_t function;
    uint32_t fewest, most;
    builtin_effects_t effects;
    intrinsic_result_t result; // RESULT_OTHER unless it is an intrinsic.
} builtin_info_t;
extern const builtin_info_t builtin_info[BUILTIN_ID_COUNT];

static inline builtin_id_t builtin_id_of(const jl_value_t *function)
{
    return (builtin_id_t)type_of(function)->name->builtin;
}

static inline jl_value_t *builtin_value(builtin_id_t id)
{
    return builtin_functions->items[id];
}

NORETURN void builtin_throw_arity(builtin_id_t id, uint32_t count);

static inline jl_value_t *builtin_call(jl_task_t *task, builtin_id_t id, jl_value_t **args,
                                       uint32_t count)
{
    const builtin_info_t *info = &builtin_info[id];
    if (UNLIKELY(count < info->fewest || count > info->most))
        builtin_throw_arity(id, count);
    return info->function(task, args, count);
}

// What SET_GLOBAL does: converts, which may run Julia code, and stores.
void global_assign(jl_task_t *task, binding_t *binding, jl_value_t *value);

// The address that a foreign call's target names. Throws if there is none.
void *foreign_resolve(jl_value_t *target);
// A `(name, library)` for an address that has been resolved, or NULL; the library may be nothing.
jl_value_t *foreign_target_of(const void *address);
void *foreign_find(jl_value_t *name_and_library); // The reverse; NULL if it is not found.

// Makes the singleton type `#name <: super` in `module`, and returns its instance. Binds nothing.
jl_value_t *function_new(jl_module_t *module, jl_sym_t *name, jl_datatype_t *super);

// Makes Core, Base and Main, and binds the builtin types and functions. After types_bootstrap.
void builtins_bootstrap(void);

// Filled in by the interpreter.
typedef struct {
    jl_value_t *(*eval)(jl_module_t *module, jl_value_t *expression);
    jl_value_t *(*include)(jl_module_t *module, const char *path);
} builtin_hooks_t;
extern builtin_hooks_t builtin_hooks;

// What the files of the generator share.
//
// Compiled code holds a value in one of three ways, chosen from its static type alone:
// - flat: an immutable value is its *leaves*, the scalars and references inside it, in field order.
//   A singleton has none. Taking or making a field costs no instruction.
// - as a union: a selector, the leaves of each flat member side by side, and, if there are other
//   members, a reference. The selector numbers members as a union field in memory does.
// - boxed: one reference.
// A flat or union value may also be known only through its box, until its leaves are asked for.
#pragma once
#include "codegen/codegen.h"
#include "codegen/lir_build.h"
#include "runtime/builtins.h"
#include "support/hash.h"
#include "types/types.h"

typedef enum { REPR_BOXED, REPR_FLAT, REPR_UNION } repr_kind_t;

enum { SELECTOR_BOXED = 0xff };

typedef struct repr repr_t;

// A field of a flat struct, or a flat member of a union.
typedef struct {
    const repr_t *repr;
    uint32_t first_leaf;
    uint32_t selector;
} repr_part_t;

struct repr {
    repr_kind_t kind;
    jl_value_t *type;
    jl_value_t *instance; // The only value of this type, or NULL.
    uint32_t leaf_count;
    lir_type_t *leaf_types;
    uint32_t part_count;
    repr_part_t *parts;
    bool has_boxed_members; // Then a union's last leaf is the box.
};

typedef struct {
    jl_value_t *type;
    const repr_t *repr;        // Of `type`.
    const lir_value_t *leaves; // Or NULL; never set for REPR_BOXED.
    lir_value_t box;           // Or 0.
    jl_value_t *constant;      // Or NULL. Then neither of the above need be set.
    lir_value_t copy;          // The address of a copy on the stack, or 0.
    bool may_be_null;          // It may be a variable that was never assigned.
} value_t;

typedef struct {
    codegen_unit_t *unit;
    const codegen_request_t *request;
    arena_t *arena; // For the length of the emission.
    map_t reprs, import_indices, location_indices, member_indices;

    // The function being generated.
    lir_builder_t *builder;
    const ir_function_t *body;
    uint32_t function_index;
    lir_value_t argument_area; // For boxed calls.
} generator_t;

// gen_unit.c: imports, and calls of C.

lir_value_t gen_object(generator_t *g, const void *object);
lir_value_t gen_call_cache(generator_t *g); // A new, empty one.
lir_value_t gen_address(generator_t *g, const void *address, const char *name);
lir_value_t gen_function_address(generator_t *g, const void *address, const char *name);

// Calls a function of the runtime that has one result or none.
#define GEN_C_CALL(g, function, result, flags, ...)                                            \
    lir_call_simple((g)->builder, gen_function_address(g, function, #function), result, flags, \
                    (lir_value_t[]){__VA_ARGS__}, COUNT_OF(((lir_value_t[]){__VA_ARGS__})))

// When `test` holds, calls a function of the runtime that takes nothing and throws.
#define GEN_THROW_IF(g, test, function) gen_throw_if(g, test, function, #function)
void gen_throw_if(generator_t *g, lir_value_t test, void (*thrower)(void), const char *name);

bool gen_is_cold(const generator_t *g);
// Whether the code here should be short rather than fast.
bool gen_is_terse(const generator_t *g);
lir_label_t gen_block(generator_t *g); // As cold as the current one.
void gen_set_location(generator_t *g, const ir_location_t *location);
const codegen_member_t *gen_add_member(generator_t *g, const ir_function_t *body);

// gen_repr.c

const repr_t *repr_of(generator_t *g, jl_value_t *type);
const repr_t *repr_boxed(generator_t *g);

// How the contents of a field or element of this type travel; NULL if only C can move them.
const repr_t *repr_of_storage(generator_t *g, const field_layout_t *storage, jl_value_t *type);

// The representation of argument `i` of an unboxed call, or NULL if the callee has no such entry.
const repr_t *repr_of_parameter(generator_t *g, const specialization_t *callee, uint32_t i);

static inline bool is_concrete(const jl_value_t *type)
{
    return type_has_flags(type, TYPE_IS_CONCRETE);
}

// gen_values.c

value_t value_constant(generator_t *g, jl_value_t *constant);
value_t value_boxed(generator_t *g, jl_value_t *type, lir_value_t box);
value_t value_from_leaves(generator_t *g, const repr_t *repr, const lir_value_t *leaves);
value_t value_scalar(generator_t *g, void *type, lir_value_t leaf); // Of a primitive type.
value_t value_undefined(generator_t *g, jl_value_t *type);

lir_value_t *leaves_new(generator_t *g, uint32_t count);

// These convert without a check: the value must be known to fit.
lir_value_t gen_box(generator_t *g, value_t value);
const lir_value_t *gen_leaves(generator_t *g, value_t value, const repr_t *repr);
lir_value_t gen_scalar(generator_t *g, value_t value); // Its type must be primitive and flat.
value_t gen_narrow(generator_t *g, value_t value, jl_value_t *type);

// Keeps every reference in the value alive until here.
void gen_keep(generator_t *g, value_t value);

// Where several paths join, each bringing scalars of the same types.
typedef struct {
    lir_label_t block;
    lir_value_t *phis;
    uint32_t count;
} merge_t;

merge_t merge_new(generator_t *g, const lir_type_t *types, uint32_t count);
void merge_add(generator_t *g, const merge_t *merge, const lir_value_t *inputs); // Ends the block.
const lir_value_t *merge_finish(generator_t *g, const merge_t *merge);

// Branches on the members of a union that is held as leaves. Each turn starts a block, which the
// caller ends.
typedef struct {
    value_t whole;
    uint32_t next;
    lir_label_t otherwise;
} cases_t;

bool gen_next_case(generator_t *g, cases_t *cases, value_t *part);

// gen_memory.c: loads, stores, allocation and barriers.

// Reads what is laid out as `repr`: a reference, a flat value, or the payload and selector of a
// union of `size` bytes. With `is_rooted`, the references are known to stay alive.
void gen_load(generator_t *g, const repr_t *repr, uint32_t size, lir_place_t place, bool is_rooted,
              lir_value_t *leaves);
void gen_store(generator_t *g, const repr_t *repr, uint32_t size, lir_place_t place,
               const lir_value_t *leaves);
void gen_describe_reference(generator_t *g, lir_value_t load, jl_value_t *type, bool is_set);

// A field or an element, of a declared type.
typedef struct {
    const field_layout_t *storage;
    const repr_t *repr; // From repr_of_storage.
    lir_place_t place;
} slot_t;

// The leaf that is null while a slot is undefined, or 0 if there is none.
lir_value_t leaves_witness(const repr_t *repr, const field_layout_t *storage,
                           const lir_value_t *leaves);
void gen_check_defined(generator_t *g, lir_value_t witness);
lir_value_t gen_slot_is_defined(generator_t *g, const field_layout_t *storage, lir_place_t place);
void gen_store_slot(generator_t *g, slot_t slot, lir_value_t owner, value_t value);

lir_value_t gen_allocate(generator_t *g, jl_datatype_t *type);          // Only the header is set.
lir_value_t gen_allocate_on_stack(generator_t *g, jl_datatype_t *type); // If it has no references.
void gen_barrier(generator_t *g, lir_value_t parent, lir_value_t child);
void gen_barrier_all(generator_t *g, lir_value_t parent);
lir_value_t gen_type_word(generator_t *g, lir_value_t box); // The type's address, as an integer.

// gen_fields.c. The functions that return bool emit nothing when they return false.

lir_place_t field_place(const jl_datatype_t *type, lir_value_t box, uint32_t i);
enum { ALIAS_LENGTH = LIR_ALIAS_DATA - 2, ALIAS_MEMORY_DATA }; // Of a Memory; they never change.
bool gen_new(generator_t *g, jl_datatype_t *type, const value_t *fields, uint32_t count,
             bool is_on_stack, value_t *result);
bool gen_get_field(generator_t *g, value_t object, uint32_t i, bool is_defined, value_t *result);
bool gen_set_field(generator_t *g, value_t object, uint32_t i, value_t value);
void gen_copy_to_stack(generator_t *g, value_t *value);

// gen_tests.c: each gives a LIR_I1.

lir_value_t gen_isa(generator_t *g, value_t value, jl_value_t *type);
lir_value_t gen_egal(generator_t *g, value_t a, value_t b);
value_t gen_typeof(generator_t *g, value_t value);
// Under --stress=tiers, checks at run time what inference has promised.
void gen_check_inferred(generator_t *g, value_t value, jl_value_t *type);

// A call of a builtin, as those that try to inline it see it.
typedef struct {
    builtin_id_t id;
    const value_t *arguments;
    uint32_t count;
    jl_value_t *type; // Of the result.
    value_t result;
} builtin_call_t;

bool gen_field_builtin(generator_t *g, builtin_call_t *call); // gen_fields.c
bool gen_array_builtin(generator_t *g, builtin_call_t *call); // gen_arrays.c
bool gen_intrinsic(generator_t *g, builtin_call_t *call);     // gen_intrinsics.c
bool gen_foreign_call(generator_t *g, builtin_call_t *call);  // gen_foreign.c

// gen_calls.c

value_t gen_builtin(generator_t *g, builtin_call_t call);
value_t gen_builtin_in_c(generator_t *g, const builtin_call_t *call);
// When `test` holds, has the C version of the builtin throw the error for these arguments.
void gen_builtin_fails_if(generator_t *g, const builtin_call_t *call, lir_value_t test);
value_t gen_invoke(generator_t *g, specialization_t *callee, const value_t *arguments,
                   uint32_t count, jl_value_t *type, bool is_pure);
value_t gen_dynamic_call(generator_t *g, const value_t *arguments, uint32_t count,
                         jl_value_t *type);
value_t gen_helper(generator_t *g, ir_helper_id_t id, const value_t *arguments, uint32_t count,
                   jl_value_t *type);
const lir_value_t *gen_unboxed_call(generator_t *g, lir_value_t entry, uint16_t flags,
                                    const specialization_t *callee, const value_t *arguments,
                                    uint32_t count, const repr_t *result);

// gen_body.c

void gen_declare(generator_t *g, codegen_member_t *member);
void gen_define(generator_t *g, codegen_member_t member);

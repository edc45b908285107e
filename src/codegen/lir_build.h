// Making and editing the low-level IR.
#pragma once
#include "codegen/lir.h"

// Instructions go after `cursor` in `block`, or first if that is 0.
typedef struct {
    lir_function_t *function;
    lir_label_t block;
    lir_value_t cursor;
    uint32_t location;
} lir_builder_t;

lir_unit_t *lir_unit_new(int level);
void lir_unit_free(lir_unit_t *unit);
uint32_t lir_unit_add_import(lir_unit_t *unit, const char *name, bool is_function, uint32_t size);

// The new function, which is the unit's last, has an empty entry block and the task parameter.
lir_function_t *lir_function_new(lir_unit_t *unit, const char *name);
enum { LIR_TASK = 1 };

// Parameters must be added before any other value is made.
lir_value_t lir_parameter(lir_function_t *function, lir_type_t type);

lir_label_t lir_block_new(lir_builder_t *builder, uint16_t flags);
void lir_position_at_end(lir_builder_t *builder, lir_label_t block);
void lir_position_after_phis(lir_builder_t *builder, lir_label_t block);
void lir_position_before_terminator(lir_builder_t *builder, lir_label_t block);

// Moves what follows the cursor, successors included, to a new block.
lir_label_t lir_split_block(lir_builder_t *builder);

// Adds any instruction as it is. A floating one joins no block.
lir_value_t lir_add(lir_builder_t *builder, lir_instruction_t instruction);

static inline lir_type_t lir_type_of(const lir_builder_t *builder, lir_value_t value)
{
    return lir_at(builder->function, value)->type;
}

static inline lir_value_t lir_flag(lir_builder_t *builder, lir_value_t value, uint16_t flags)
{
    lir_at(builder->function, value)->flags |= flags;
    return value;
}

lir_value_t lir_constant(lir_builder_t *builder, lir_type_t type, int64_t bits);
lir_value_t lir_undef(lir_builder_t *builder, lir_type_t type);
lir_value_t lir_import(lir_builder_t *builder, uint32_t index);
lir_value_t lir_stack(lir_builder_t *builder, uint32_t size);
bool lir_is_constant(const lir_builder_t *builder, lir_value_t value, int64_t *bits);

static inline lir_value_t lir_int(lir_builder_t *builder, int64_t value)
{
    return lir_constant(builder, LIR_I64, value);
}

// These fold the constants that would otherwise leave a dead branch behind.
lir_value_t lir_unary(lir_builder_t *builder, lir_op_t op, lir_value_t a);
lir_value_t lir_binary(lir_builder_t *builder, lir_op_t op, lir_value_t a, lir_value_t b);
lir_value_t lir_compare(lir_builder_t *builder, lir_op_t op, lir_value_t a, lir_value_t b);
lir_value_t lir_not(lir_builder_t *builder, lir_value_t a);
lir_value_t lir_select(lir_builder_t *builder, lir_value_t test, lir_value_t yes, lir_value_t no);
lir_value_t lir_cast(lir_builder_t *builder, lir_op_t op, lir_type_t type, lir_value_t a);

// `op` with a constant of the other operand's type on the right.
lir_value_t lir_binary_with(lir_builder_t *builder, lir_op_t op, lir_value_t a, int64_t b);
lir_value_t lir_compare_with(lir_builder_t *builder, lir_op_t op, lir_value_t a, int64_t b);

// The same bits as another type, cut or extended with zeros if the sizes differ.
lir_value_t lir_reinterpret(lir_builder_t *builder, lir_type_t type, lir_value_t a);

lir_value_t lir_element(lir_builder_t *builder, lir_value_t base, lir_value_t index, uint32_t size);
lir_value_t lir_offset(lir_builder_t *builder, lir_value_t base, int64_t offset);

// A place in memory, and how to access it.
typedef struct {
    lir_value_t base;
    int32_t offset;
    uint16_t alias;
    uint16_t flags;
} lir_place_t;

static inline lir_place_t lir_place_at(lir_place_t place, uint32_t offset)
{
    place.offset += (int32_t)offset;
    return place;
}

// A LIR_I1 is a byte in memory.
lir_value_t lir_load(lir_builder_t *builder, lir_type_t type, lir_place_t place);
void lir_store(lir_builder_t *builder, lir_place_t place, lir_value_t value);
void lir_zero(lir_builder_t *builder, lir_place_t place, uint32_t size);

// It is read afresh each time, since a task may have moved to another thread.
lir_value_t lir_load_thread(lir_builder_t *builder);

lir_value_t lir_phi(lir_builder_t *builder, lir_type_t type);
void lir_phi_add(lir_builder_t *builder, lir_value_t phi, lir_label_t from, lir_value_t value);

typedef struct {
    lir_value_t callee;
    uint16_t flags;
    const lir_value_t *arguments;
    uint32_t argument_count;
    const lir_type_t *result_types;
    uint32_t result_count;
} lir_call_t;

void lir_call(lir_builder_t *builder, const lir_call_t *call, lir_value_t *results);

// For a callee with one result or none.
lir_value_t lir_call_simple(lir_builder_t *builder, lir_value_t callee, lir_type_t result,
                            uint16_t flags, const lir_value_t *arguments, uint32_t count);

void lir_keep(lir_builder_t *builder, lir_value_t value); // Ignores all but a LIR_REF.

void lir_jump(lir_builder_t *builder, lir_label_t target);
void lir_branch(lir_builder_t *builder, lir_value_t test, lir_label_t yes, lir_label_t no);
void lir_return(lir_builder_t *builder, const lir_value_t *results, uint32_t count);
void lir_unreachable(lir_builder_t *builder);

// Continues in a cold block that runs when `test` holds, and returns the block that runs otherwise.
lir_label_t lir_if_rarely(lir_builder_t *builder, lir_value_t test);

void lir_print(FILE *stream, const lir_unit_t *unit);

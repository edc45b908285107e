// The passes that run on a unit once everything is inlined into it. Private to the compiler.
//
// Each pass takes an ordered function (ir_order_blocks), and says whether it changed anything.
// One that changed something must be followed by optimize_simplify.
#pragma once
#include "compiler/ir_edit.h"
#include "compiler/lattice.h"

// Runs all passes, and leaves the function as ir.h promises.
void optimize_function(ir_function_t *function);

// Simplifies one instruction that is in a block: returns a value to use in its stead, or else
// NULL, having perhaps made the instruction more specific. May insert before it.
ir_value_t *optimize_fold(ir_function_t *function, ir_value_t *value);

// What is known of a value.
lattice_t optimize_known(const ir_value_t *value);
ir_value_t *optimize_constant(ir_function_t *function, lattice_t constant);

// The IR flags for an instruction with these effects.
unsigned optimize_effect_flags(unsigned effects);

// Whether an instruction may go when nothing uses its value.
bool optimize_is_removable(const ir_value_t *value);

// Whether `x isa type` surely holds (1), surely fails (0), or is open (-1).
int optimize_decide_isa(const ir_value_t *x, jl_value_t *type);

// The field that an instruction reads, from 0, or -1 when it is no read of a known field.
int optimize_field_read(ir_value_t *value);

// Whether an instruction makes an immutable object whose fields are its operands.
bool optimize_is_aggregate(const ir_value_t *value);

// Folds instructions and branches, merges blocks, narrows phis, and orders the blocks.
void optimize_simplify(ir_function_t *function);

bool optimize_thread_jumps(ir_function_t *function);
bool optimize_repeated_tests(ir_function_t *function);
bool optimize_lift_through_phis(ir_function_t *function);
bool optimize_replace_mutables(ir_function_t *function);
bool optimize_forward_loads(ir_function_t *function);

// Gives each side exit its own copy of the objects that escape through nothing else.
bool optimize_sink_into_exits(ir_function_t *function);

// Marks the objects that only lend out their address, as a Ref does to C. Changes no instruction.
void optimize_place_on_stack(ir_function_t *function);

// The last pass: see side_exit_t.
void optimize_pack_exits(ir_function_t *function);

// Whether an instruction only reads, writes or tests a field of `object`, its first operand, in a
// way that optimize_replace_mutables can do without the object.
bool optimize_is_local_access(ir_value_t *user, const ir_value_t *object);

static inline bool optimize_is_mutable_new(const ir_value_t *value)
{
    return value->op == IR_NEW && ((jl_datatype_t *)value->type)->name->is_mutable;
}

// Needs no simplification afterwards.
bool optimize_remove_dead_code(ir_function_t *function);

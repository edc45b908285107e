// Templates: bytecode in SSA form, without types. Private to the compiler.
//
// One template serves every specialization of a method. Inference annotates it from outside, and
// emission copies it into a unit. Its arguments are the method's parameters, varargs packed, and
// have the first ids. Every call is an IR_CALL, whose `index` is its value site or -1; globals
// are not yet resolved; IR_STORE_REGISTER has a second operand, whether the value is defined; and
// the `analysis` of a constant is its lattice element.
#pragma once
#include "compiler/ir_edit.h"
#include "runtime/task.h"

// The `analysis` of an IR_CHECKPOINT, which follows the instruction of a value site: how the
// interpreter would go on from there.
typedef struct {
    uint32_t site, pc;
    uint32_t destination; // The register of the site's value.
    bool is_used;         // Whether `destination` is live.
    uint32_t handler_depth;
    uint32_t register_count; // The other live ones; in a loop unit, those that it assigns.
    uint32_t registers[];
} checkpoint_t;

typedef struct {
    const ir_function_t *function;
    const bytecode_t *code;
    uint32_t *operand_starts; // By value id: where its operands begin, were all in one array.
    uint32_t operand_total;
    // For a loop: the registers that it assumes to be undefined on entry.
    uint32_t *undefined_registers, undefined_count;
} template_t;

// Cached. Only with `checkpoints` can a unit speculate.
const template_t *template_of_method(bytecode_t *code, bool checkpoints, arena_t *scratch);

void template_forget(void); // Before `compiler_arena` is freed.

// The loop at frame->pc, or NULL if it cannot be left at some place where it must be.
const template_t *template_of_loop(const interp_frame_t *frame, bool checkpoints, arena_t *scratch);

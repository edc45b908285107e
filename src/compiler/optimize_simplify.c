// The cleanup between passes, and the removal of dead code.
#include "compiler/optimize.h"
#include "runtime/builtins.h"

// Each phi gets the union of what can reach it, starting from nothing so that loops do not keep
// their own types wide.
static void narrow_phis(ir_function_t *function)
{
    VECTOR(struct wide_phi {
        ir_value_t *phi;
        lattice_t bound;
    })
    phis = {0};
    IR_FOR_EACH_BLOCK (function, block) {
        IR_FOR_EACH_PHI(block, phi)
        {
            if (type_is_concrete(phi->type))
                continue;
            VECTOR_PUSH(function->arena, &phis, (struct wide_phi){phi, lattice_of_type(phi->type)});
            phi->type = jl_bottom_type;
        }
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (struct wide_phi *wide = phis.items; wide != phis.items + phis.count; wide++) {
            ir_value_t *phi = wide->phi;
            if (phi->type == wide->bound->type)
                continue;
            lattice_t all = lattice_of_type(phi->type);
            for (uint32_t i = 0; i < phi->operand_count; i++)
                all = lattice_join(all, optimize_known(ir_operand(phi, i))->widened);
            jl_value_t *type = lattice_isa(all, wide->bound->type) ? all->type : wide->bound->type;
            changed |= type != phi->type;
            phi->type = type;
        }
    }
    for (struct wide_phi *wide = phis.items; wide != phis.items + phis.count; wide++) {
        lattice_t known = lattice_of_type(wide->phi->type);
        if (known->constant || known == lattice_bottom)
            ir_replace(wide->phi,
                       known->constant ? optimize_constant(function, known) : ir_undef(function));
    }
}

// A value that is never defined is only ever used where control cannot come.
static bool uses_undefined(ir_value_t *value)
{
    bool found = false;
    for (uint32_t i = 0; i < value->operand_count; i++)
        found |= ir_operand(value, i)->op == IR_UNDEF;
    return found && value->op != IR_PHI && value->op != IR_PI && value->op != IR_STORE_SLOT;
}

static bool fold_branch(ir_block_t *block)
{
    ir_value_t *branch = block->last, *condition = branch->operands[0];
    while (condition->op == IR_INTRINSIC && condition->index == INTRINSIC_not_int &&
           ir_operand(condition, 0)->type == VALUE(jl_bool_type)) {
        ir_block_t *if_true = block->successors[0];
        block->successors[0] = block->successors[1];
        block->successors[1] = if_true;
        condition = branch->operands[0] = condition->operands[0];
    }
    if (condition->op != IR_CONSTANT)
        return false;
    bool is_true = condition->object == jl_true;
    ir_remove_predecessor(block->successors[is_true], block);
    block->successors[0] = block->successors[!is_true];
    block->successor_count = 1;
    branch->op = IR_JUMP;
    branch->operand_count = 0;
    return true;
}

// Returns whether it changed the block's edges.
static bool fold_block(ir_function_t *function, ir_block_t *block, bool *replaced)
{
    IR_FOR_EACH_VALUE (block, value) {
        if (uses_undefined(value)) {
            ir_truncate(function, block, value->previous);
            return true;
        }
        if (value == block->last)
            break;
        ir_value_t *simpler = optimize_fold(function, value);
        if (simpler) {
            ir_replace(value, simpler);
            *replaced = true;
        } else if (value->type == jl_bottom_type && value->next->op != IR_UNREACHABLE) {
            ir_truncate(function, block, value);
            return true;
        }
    }
    return block->last->op == IR_BRANCH && fold_branch(block);
}

static void absorb_successor(ir_block_t *block)
{
    ir_block_t *next = block->successors[0];
    ir_remove(block->last);
    IR_FOR_EACH_VALUE (next, value) {
        if (value->op == IR_PHI) {
            ir_replace(value, value->operands[0]);
        } else {
            ir_remove(value);
            ir_append(block, value);
        }
    }
    block->flags |= next->flags & IR_BLOCK_COLD;
    block->successor_count = next->successor_count;
    for (uint32_t i = 0; i < next->successor_count; i++) {
        ir_block_t *after = block->successors[i] = next->successors[i];
        after->predecessors[ir_predecessor_index(after, next)] = block;
    }
    next->successor_count = next->predecessor_count = 0;
}

// Lets the predecessors of a block that only jumps go straight to its target.
static bool bypass(ir_function_t *function, ir_block_t *block)
{
    ir_block_t *target = block->successors[0];
    if (block->flags || target == block)
        return false;
    bool changed = false;
    for (uint32_t i = block->predecessor_count; i-- > 0;) {
        ir_block_t *from = block->predecessors[i];
        bool needs_edge_block = from->last->op != IR_JUMP && target->first->op == IR_PHI;
        if (needs_edge_block || from->last->op == IR_ENTER ||
            (from->successor_count == 2 &&
             (from->successors[0] == target || from->successors[1] == target)))
            continue;
        uint32_t edge = ir_predecessor_index(target, block);
        IR_FOR_EACH_PHI(target, phi)
        ir_phi_add(function, phi, phi->operands[edge]);
        ARENA_PUSH(function->arena, target->predecessors, target->predecessor_count, from);
        from->successors[from->successors[0] == block ? 0 : 1] = target;
        ir_remove_predecessor(block, from);
        changed = true;
    }
    if (changed && block->predecessor_count == 0)
        ir_remove_predecessor(block->successors[--block->successor_count], block);
    return changed;
}

// Needs every block to be reachable.
static bool merge_blocks(ir_function_t *function)
{
    bool changed = false;
    IR_FOR_EACH_BLOCK (function, block) {
        while (block->successor_count == 1 && block->successors[0]->predecessor_count == 1) {
            absorb_successor(block);
            changed = true;
        }
        if (block->successor_count == 1 && block->first == block->last)
            changed |= bypass(function, block);
    }
    return changed;
}

void optimize_simplify(ir_function_t *function)
{
    for (bool changed = true; changed;) {
        ir_order_blocks(function);
        if (merge_blocks(function))
            ir_order_blocks(function);
        ir_remove_trivial_phis(function);
        narrow_phis(function);
        changed = false;
        bool replaced = false;
        IR_FOR_EACH_BLOCK (function, block)
            changed |= fold_block(function, block, &replaced);
        changed = changed || (replaced && ir_remove_trivial_phis(function));
    }
}

// Marking, unlike counting uses, also finds phis that only feed each other.
bool optimize_remove_dead_code(ir_function_t *function)
{
    bool *is_live = ARENA_ARRAY(function->arena, bool, function->value_count);
    ir_value_t **pending = ARENA_ARRAY(function->arena, ir_value_t *, function->value_count);
    uint32_t count = 0;
    IR_FOR_EACH_BLOCK (function, block) {
        IR_FOR_EACH_VALUE (block, value) {
            if (!optimize_is_removable(value)) {
                is_live[value->id] = true;
                pending[count++] = value;
            }
        }
    }
    while (count) {
        ir_value_t *user = pending[--count];
        for (uint32_t i = 0; i < user->operand_count; i++) {
            ir_value_t *used = ir_operand(user, i);
            if (!is_live[used->id]) {
                is_live[used->id] = true;
                pending[count++] = used;
            }
        }
    }
    bool changed = false;
    IR_FOR_EACH_BLOCK (function, block) {
        IR_FOR_EACH_VALUE (block, value) {
            if (!is_live[value->id]) {
                ir_remove(value);
                changed = true;
            }
        }
    }
    return changed;
}

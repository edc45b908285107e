// Iterating a range gives `(i, i)`: the element and the state. A whole method sees that they are
// one value, but a loop unit reads the pair from a register, and would count with two variables
// that differ only in where they start. LLVM does not vectorize such a loop.
//
// So where the frame's pair holds the same integer twice, both start from the first, and the unit
// is entered only with such a pair.
#include "compiler/unit.h"

static bool holds_twins(jl_value_t *value)
{
    const int64_t *halves = (const int64_t *)value;
    return halves[0] == halves[1];
}

static bool is_half_of_pair(const ir_value_t *value, int32_t half)
{
    if (value->op != IR_GET_FIELD || value->index != half || value->operands[0]->op != IR_ARGUMENT)
        return false;
    const jl_datatype_t *type = (const jl_datatype_t *)value->operands[0]->type;
    return type->name == jl_tuple_typename && type_parameter_count(type) == 2 &&
           type_parameter(type, 0) == VALUE(jl_int64_type) &&
           type_parameter(type, 1) == VALUE(jl_int64_type);
}

// Whether two phis agree on every edge but `entry`, where they take the halves of one pair.
static bool are_twins(const ir_value_t *first, const ir_value_t *second, uint32_t entry)
{
    for (uint32_t i = 0; i < first->operand_count; i++) {
        if (i != entry && first->operands[i] != second->operands[i])
            return false;
    }
    const ir_value_t *a = first->operands[entry], *b = second->operands[entry];
    return is_half_of_pair(a, 0) && is_half_of_pair(b, 1) && a->operands[0] == b->operands[0];
}

void unit_join_twins(unit_t *unit, jl_value_t *const *registers)
{
    const ir_block_t *start = unit->function.blocks[0];
    if (start->successor_count != 1)
        return;
    const ir_block_t *header = start->successors[0];
    uint32_t entry = ir_predecessor_index(header, start);
    for (const ir_value_t *first = header->first; first->op == IR_PHI; first = first->next) {
        if (!is_half_of_pair(first->operands[entry], 0))
            continue;
        const ir_value_t *pair = first->operands[entry]->operands[0];
        for (ir_value_t *second = header->first; second->op == IR_PHI; second = second->next) {
            if (are_twins(first, second, entry) && holds_twins(registers[pair->index])) {
                second->operands[entry] = first->operands[entry];
                unit->twins = pair;
                return;
            }
        }
    }
}

bool unit_accepts_twins(const unit_t *unit, jl_value_t *const *registers)
{
    return !unit->twins || holds_twins(registers[unit->twins->index]);
}

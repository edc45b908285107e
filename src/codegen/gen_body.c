// Walks a function of the compiler's IR, and makes its entries.
#include "codegen/gen.h"

#include "codegen/lir_graph.h"
#include "interp/interp.h"
#include "runtime/errors.h"

typedef struct {
    generator_t *g;
    const ir_function_t *body;
    value_t *values;      // By id.
    bool *is_indexed;     // By id: a tuple that is read at positions known only at run time.
    lir_label_t *labels;  // By block id.
    lir_value_t **slots;  // For each slot, the address of each leaf.
    lir_words_t handlers; // By depth: the address of a handler_t.
    lir_value_t registers;
    const repr_t *result;
} walker_t;

static value_t value_of(walker_t *w, const ir_value_t *value)
{
    if (value->op == IR_CONSTANT)
        return value_constant(w->g, value->object);
    if (value->op == IR_UNDEF)
        return value_undefined(w->g, VALUE(jl_any_type));
    return w->values[value->id];
}

static void define(walker_t *w, const ir_value_t *source, value_t value)
{
    value.may_be_null |= (source->flags & IR_MAYBE_UNDEFINED) != 0;
    // Copying here, and not at the use, keeps the copy out of the loop that indexes it.
    if (w->is_indexed[source->id] && source->op != IR_PHI)
        gen_copy_to_stack(w->g, &value);
    w->values[source->id] = value;
}

static value_t *operands_of(walker_t *w, const ir_value_t *source, uint32_t room_before)
{
    value_t *values = ARENA_ARRAY(w->g->arena, value_t, room_before + source->operand_count + 1);
    for (uint32_t i = 0; i < source->operand_count; i++)
        values[room_before + i] = value_of(w, source->operands[i]);
    return values + room_before;
}

static lir_place_t slot_place(const walker_t *w, int32_t slot, uint32_t leaf)
{
    return (lir_place_t){w->slots[slot][leaf], 0, LIR_ALIAS_STACK,
                         LIR_VOLATILE | LIR_OVERWRITES_REF};
}

static void store_slot(walker_t *w, int32_t slot, value_t value)
{
    const repr_t *repr = repr_of(w->g, w->body->slot_types[slot]);
    const lir_value_t *leaves = gen_leaves(w->g, value, repr);
    for (uint32_t i = 0; i < repr->leaf_count; i++)
        lir_store(w->g->builder, slot_place(w, slot, i), leaves[i]);
}

static value_t load_slot(walker_t *w, int32_t slot)
{
    const repr_t *repr = repr_of(w->g, w->body->slot_types[slot]);
    lir_value_t *leaves = leaves_new(w->g, repr->leaf_count);
    for (uint32_t i = 0; i < repr->leaf_count; i++)
        leaves[i] = lir_load(w->g->builder, repr->leaf_types[i], slot_place(w, slot, i));
    return value_from_leaves(w->g, repr, leaves);
}

static void make_slots(walker_t *w)
{
    lir_builder_t *b = w->g->builder;
    w->slots = ARENA_ARRAY(w->g->arena, lir_value_t *, w->body->slot_count);
    for (uint32_t slot = 0; slot < w->body->slot_count; slot++) {
        const repr_t *repr = repr_of(w->g, w->body->slot_types[slot]);
        w->slots[slot] = leaves_new(w->g, repr->leaf_count);
        for (uint32_t i = 0; i < repr->leaf_count; i++)
            w->slots[slot][i] = repr->leaf_types[i] == LIR_REF
                                    ? lir_add(b, (lir_instruction_t){LIR_ROOT, 0, LIR_PTR})
                                    : lir_stack(b, lir_size_of(repr->leaf_types[i]));
        store_slot(w, (int32_t)slot, value_undefined(w->g, repr->type));
    }
}

static lir_place_t global_place(generator_t *g, const jl_value_t *binding)
{
    return (lir_place_t){gen_object(g, binding), offsetof(binding_t, value), LIR_ALIAS_BINDING};
}

static value_t get_global(generator_t *g, const ir_value_t *source)
{
    lir_builder_t *b = g->builder;
    const binding_t *binding = (const binding_t *)source->object;
    lir_value_t box = lir_load(b, LIR_REF, global_place(g, source->object));
    bool is_set = binding->value != NULL; // A variable is never unset again.
    gen_describe_reference(g, box, source->type, is_set);
    if (!is_set) {
        lir_label_t assigned = lir_if_rarely(b, lir_compare_with(b, LIR_EQ, box, 0));
        GEN_C_CALL(g, throw_undefined_variable, LIR_VOID, LIR_NO_RETURN,
                   gen_object(g, binding->name), gen_object(g, binding->module));
        lir_unreachable(b);
        lir_position_at_end(b, assigned);
    }
    return value_boxed(g, source->type, box);
}

static void set_global(generator_t *g, const ir_value_t *source, value_t value)
{
    static const field_layout_t reference = {.size = sizeof(void *), .kind = FIELD_BOXED};
    lir_place_t place = global_place(g, source->object);
    gen_store_slot(g, (slot_t){&reference, repr_boxed(g), place}, place.base, value);
}

static lir_place_t register_place(const walker_t *w, int32_t index)
{
    return (lir_place_t){w->registers, index * (int32_t)sizeof(void *), LIR_ALIAS_STACK};
}

// Fields that only C can move are reached through the builtin, which counts them from 1.
static value_t field_in_c(walker_t *w, const ir_value_t *source, builtin_id_t id)
{
    generator_t *g = w->g;
    value_t *in = operands_of(w, source, 1) - 1;
    in[0] = in[1];
    in[1] = value_scalar(g, jl_int64_type, lir_int(g->builder, source->index + 1));
    jl_value_t *type = id == BUILTIN_getfield ? source->type : VALUE(jl_any_type);
    return gen_builtin_in_c(g, &(builtin_call_t){id, in, source->operand_count + 1, type});
}

static value_t new_in_c(walker_t *w, const ir_value_t *source)
{
    value_t *in = operands_of(w, source, 1) - 1;
    in[0] = value_constant(w->g, source->type);
    return gen_builtin_in_c(
        w->g, &(builtin_call_t){BUILTIN_new, in, source->operand_count + 1, source->type});
}

static value_t gen_instruction(walker_t *w, const ir_value_t *source)
{
    generator_t *g = w->g;
    const value_t *in = operands_of(w, source, 0);
    uint32_t count = source->operand_count, field = (uint32_t)source->index;
    value_t result = value_constant(g, jl_nothing);
    switch ((ir_op_t)source->op) {
    case IR_PI:
        gen_check_inferred(g, in[0], source->type);
        return gen_narrow(g, in[0], source->type);
    case IR_ISA: return value_scalar(g, jl_bool_type, gen_isa(g, in[0], source->object));
    case IR_NEW:
        return gen_new(g, (jl_datatype_t *)source->type, in, count, source->flags & IR_ON_STACK,
                       &result)
                   ? result
                   : new_in_c(w, source);
    case IR_GET_FIELD:
        if (in[0].type != source->operands[0]->type ||
            !gen_get_field(g, in[0], field, source->flags & IR_NO_THROW, &result))
            return field_in_c(w, source, BUILTIN_getfield);
        return gen_narrow(g, result, source->type);
    case IR_SET_FIELD:
        if (in[0].type != source->operands[0]->type || !gen_set_field(g, in[0], field, in[1]))
            field_in_c(w, source, BUILTIN_setfield);
        break;
    case IR_BUILTIN:
    case IR_INTRINSIC:
        return gen_builtin(g,
                           (builtin_call_t){(builtin_id_t)source->index, in, count, source->type});
    case IR_INVOKE:
        return gen_invoke(g, (specialization_t *)source->object, in, count, source->type,
                          source->flags & IR_PURE);
    case IR_CALL: return gen_dynamic_call(g, in, count, source->type);
    case IR_HELPER: return gen_helper(g, (ir_helper_id_t)source->index, in, count, source->type);
    case IR_GET_GLOBAL: return get_global(g, source);
    case IR_SET_GLOBAL: set_global(g, source, in[0]); break;
    case IR_LOAD_SLOT: return gen_narrow(g, load_slot(w, source->index), source->type);
    case IR_STORE_SLOT: store_slot(w, source->index, in[0]); break;
    case IR_STORE_REGISTER: {
        lir_place_t place = register_place(w, source->index);
        place.flags = LIR_VOLATILE | LIR_OVERWRITES_REF;
        lir_store(g->builder, place,
                  count ? gen_box(g, in[0]) : lir_constant(g->builder, LIR_PTR, 0));
        break;
    }
    case IR_LEAVE:
        for (int32_t i = 0; i < source->index; i++)
            GEN_C_CALL(g, handler_pop, LIR_VOID, 0, LIR_TASK);
        break;
    default: fatal("the code generator was given an instruction `%s`", ir_op_names[source->op]);
    }
    return result;
}

static void jump(walker_t *w, const ir_block_t *from)
{
    generator_t *g = w->g;
    const ir_block_t *target = from->successors[0];
    uint32_t position = ir_predecessor_index(target, from);
    lir_words_t pairs = {0};
    for (const ir_value_t *phi = target->first; phi->op == IR_PHI; phi = phi->next) {
        const repr_t *repr = repr_of(g, phi->type);
        value_t made = w->values[phi->id];
        const lir_value_t *inputs = gen_leaves(g, value_of(w, phi->operands[position]), repr);
        for (uint32_t i = 0; i < repr->leaf_count; i++) {
            VECTOR_PUSH(g->arena, &pairs, made.leaves ? made.leaves[i] : made.box);
            VECTOR_PUSH(g->arena, &pairs, inputs[i]);
        }
    }
    // Only now is the block that the edge leaves known, since converting may have started others.
    for (uint32_t i = 0; i < pairs.count; i += 2)
        lir_phi_add(g->builder, pairs.items[i], g->builder->block, pairs.items[i + 1]);
    lir_jump(g->builder, w->labels[target->id]);
}

static void enter_handler(walker_t *w, const ir_block_t *block)
{
    generator_t *g = w->g;
    lir_builder_t *b = g->builder;
    while (w->handlers.count <= block->successors[0]->handler_depth)
        VECTOR_PUSH(g->arena, &w->handlers, lir_stack(b, sizeof(handler_t)));
    lir_value_t handler = w->handlers.items[block->successors[0]->handler_depth];
    static_assert(offsetof(handler_t, jump) == 0, "a handler starts with its jump buffer");
    GEN_C_CALL(g, handler_push, LIR_VOID, 0, LIR_TASK, handler);
    lir_value_t thrown = GEN_C_CALL(g, _setjmp, LIR_I32, LIR_RETURNS_TWICE, handler);
    lir_label_t caught = w->labels[block->successors[1]->id];
    lir_block_at(b->function, caught)->flags |= LIR_BLOCK_HANDLER;
    lir_branch(b, lir_compare_with(b, LIR_EQ, thrown, 0), w->labels[block->successors[0]->id],
               caught);
}

static void gen_terminator(walker_t *w, const ir_block_t *block)
{
    generator_t *g = w->g;
    lir_builder_t *b = g->builder;
    const ir_value_t *source = block->last;
    switch (source->op) {
    case IR_JUMP: jump(w, block); break;
    case IR_BRANCH: {
        const repr_t *repr = repr_of(g, VALUE(jl_bool_type));
        lir_branch(b, gen_leaves(g, value_of(w, source->operands[0]), repr)[0],
                   w->labels[block->successors[0]->id], w->labels[block->successors[1]->id]);
        break;
    }
    case IR_ENTER: enter_handler(w, block); break;
    case IR_RETURN:
        gen_check_inferred(g, value_of(w, source->operands[0]), w->body->result_type);
        lir_return(b, gen_leaves(g, value_of(w, source->operands[0]), w->result),
                   w->result->leaf_count);
        break;
    case IR_EXIT: lir_return(b, (lir_value_t[]){lir_constant(b, LIR_I32, source->index)}, 1); break;
    default: lir_unreachable(b);
    }
}

static void make_blocks_and_phis(walker_t *w)
{
    generator_t *g = w->g;
    lir_builder_t builder = *g->builder;
    IR_FOR_EACH_BLOCK (w->body, block) {
        w->labels[block->id] = lir_block_new(
            &builder, LIR_BLOCK_CONSISTENT | (block->flags & IR_BLOCK_COLD ? LIR_BLOCK_COLD : 0));
        lir_position_at_end(&builder, w->labels[block->id]);
        IR_FOR_EACH_VALUE (block, value) {
            if (value->op == IR_BUILTIN && value->index == BUILTIN_getfield &&
                value->operand_count >= 2 && value->operands[0]->op >= IR_ARGUMENT)
                w->is_indexed[value->operands[0]->id] = true;
            if (value->op != IR_PHI)
                continue;
            const repr_t *repr = repr_of(g, value->type);
            lir_value_t *leaves = leaves_new(g, repr->leaf_count);
            for (uint32_t i = 0; i < repr->leaf_count; i++)
                leaves[i] = lir_phi(&builder, repr->leaf_types[i]);
            define(w, value, value_from_leaves(g, repr, leaves));
        }
    }
}

enum { UNSEEN, DOES_NOT_FEED, FEEDS };

// Lets the arithmetic between an accumulator and its next value be regrouped. `seen` is by value.
static bool loosen_reduction(lir_function_t *function, lir_value_t accumulator, lir_value_t value,
                             uint8_t *seen, int depth)
{
    if (value == accumulator || seen[value] != UNSEEN || depth == 0)
        return value == accumulator || seen[value] == FEEDS;
    seen[value] = DOES_NOT_FEED;
    lir_instruction_t *step = lir_at(function, value);
    bool computes =
        step->op == LIR_FADD || step->op == LIR_FSUB || step->op == LIR_FMUL || step->op == LIR_FMA;
    bool feeds = false;
    if (step->op == LIR_PHI) {
        LIR_FOR_EACH_EDGE (function, value, edge)
            feeds |= loosen_reduction(function, accumulator, edge->value, seen, depth - 1);
    } else if (computes || step->op == LIR_SELECT) {
        LIR_FOR_EACH_USE (function, value, use)
            feeds |= loosen_reduction(function, accumulator, *use, seen, depth - 1);
    }
    if (feeds && computes)
        step->flags |= LIR_REASSOCIATE;
    seen[value] = feeds ? FEEDS : DOES_NOT_FEED;
    return feeds;
}

// `first_inside` is the first value that was made for the loop; an earlier one is outside it.
static void loosen_simd_loop(walker_t *w, lir_label_t header, lir_value_t first_inside)
{
    enum { LONGEST_CHAIN = 64 };
    lir_function_t *function = w->g->builder->function;
    LIR_FOR_EACH_VALUE (function, header, phi) {
        if (lir_at(function, phi)->op != LIR_PHI || !lir_is_float(lir_at(function, phi)->type))
            continue;
        uint8_t *seen = ARENA_ARRAY(w->g->arena, uint8_t, function->instructions.count);
        for (lir_value_t value = 1; value < first_inside; value++)
            seen[value] = lir_at(function, value)->op == LIR_PHI ? UNSEEN : DOES_NOT_FEED;
        LIR_FOR_EACH_EDGE (function, phi, edge)
            loosen_reduction(function, phi, edge->value, seen, LONGEST_CHAIN);
    }
}

static void gen_blocks(walker_t *w)
{
    generator_t *g = w->g;
    lir_value_t *first_values = leaves_new(g, w->body->block_count);
    make_slots(w);
    lir_jump(g->builder, w->labels[0]);
    IR_FOR_EACH_BLOCK (w->body, block) {
        lir_position_at_end(g->builder, w->labels[block->id]);
        first_values[block->id] = g->builder->function->instructions.count;
        IR_FOR_EACH_VALUE (block, value) {
            gen_set_location(g, value->location);
            if (ir_is_terminator(value))
                gen_terminator(w, block);
            else if (value->op != IR_PHI)
                define(w, value, gen_instruction(w, value));
            else if (w->is_indexed[value->id])
                gen_copy_to_stack(g, &w->values[value->id]);
        }
    }
    IR_FOR_EACH_BLOCK (w->body, block) {
        if (block->flags & IR_BLOCK_SIMD)
            loosen_simd_loop(w, w->labels[block->id], first_values[block->id]);
    }
}

static walker_t walker_new(generator_t *g, const ir_function_t *body)
{
    walker_t w = {
        .g = g,
        .body = body,
        .values = ARENA_ARRAY(g->arena, value_t, body->value_count),
        .is_indexed = ARENA_ARRAY(g->arena, bool, body->value_count),
        .labels = ARENA_ARRAY(g->arena, lir_label_t, body->block_count),
        .result = repr_boxed(g),
    };
    make_blocks_and_phis(&w);
    return w;
}

// The parameters of a boxed entry, and of a loop's.
enum { BOXED_ARGUMENTS = LIR_TASK + 2, BOXED_COUNT, LOOP_REGISTERS = LIR_TASK + 1 };

static value_t boxed_argument(generator_t *g, uint32_t i, jl_value_t *type)
{
    lir_place_t place = {BOXED_ARGUMENTS, (int32_t)(i * sizeof(void *)), LIR_ALIAS_STACK};
    lir_value_t box = lir_load(g->builder, LIR_PTR, place);
    gen_describe_reference(g, box, type, true);
    return value_boxed(g, type, box);
}

// The input of a header's phi that comes from outside the loop.
static lir_edge_t *entry_edge(lir_function_t *function, lir_value_t phi)
{
    lir_edge_t *earliest = NULL;
    LIR_FOR_EACH_EDGE (function, phi, edge)
        earliest = edge;
    return earliest;
}

static bool differ_only_on_entry(lir_function_t *function, lir_value_t a, lir_value_t b)
{
    const lir_edge_t *edges = function->edges.items;
    const lir_edge_t *left = &edges[lir_at(function, a)->a],
                     *right = &edges[lir_at(function, b)->a];
    if (lir_at(function, a)->type != LIR_I64 || lir_at(function, b)->type != LIR_I64 || !left->next)
        return false;
    for (; left->next != 0; left = &edges[left->next], right = &edges[right->next]) {
        if (left->value != right->value)
            return false;
    }
    return true;
}

// A range's item and its state are one counter, but they enter a loop unit as two, which would
// keep it from vectorizing. Variables that are equal after any turn are made to start equal, by
// leaving the turn to the interpreter if they are not.
static void unite_counters(walker_t *w)
{
    lir_builder_t *b = w->g->builder;
    lir_function_t *function = b->function;
    const ir_block_t *entry = w->body->blocks[0];
    if (entry->first->op != IR_JUMP)
        return;
    LIR_FOR_EACH_VALUE (function, w->labels[entry->successors[0]->id], phi) {
        if (lir_at(function, phi)->op != LIR_PHI)
            return;
        lir_value_t twin = lir_at(function, phi)->next;
        while (lir_at(function, twin)->op == LIR_PHI && !differ_only_on_entry(function, phi, twin))
            twin = lir_at(function, twin)->next;
        if (lir_at(function, twin)->op != LIR_PHI)
            continue;
        lir_position_before_terminator(b, entry_edge(function, phi)->from);
        lir_label_t agree = lir_split_block(b), differ = lir_block_new(b, LIR_BLOCK_COLD);
        lir_value_t start = entry_edge(function, phi)->value;
        lir_branch(b, lir_compare(b, LIR_EQ, start, entry_edge(function, twin)->value), agree,
                   differ);
        entry_edge(function, twin)->value = start;
        lir_position_at_end(b, differ);
        lir_return(b, (lir_value_t[]){lir_constant(b, LIR_I32, LOOP_NOT_ENTERED)}, 1);
    }
}

static void define_loop(generator_t *g, const ir_function_t *body)
{
    walker_t w = walker_new(g, body);
    w.registers = LOOP_REGISTERS;
    for (uint32_t i = 0; i < body->argument_count; i++) {
        const ir_value_t *argument = body->arguments[i];
        lir_value_t box = lir_load(g->builder, LIR_REF, register_place(&w, argument->index));
        bool is_set = !(argument->flags & IR_MAYBE_UNDEFINED);
        gen_describe_reference(g, box, argument->type, is_set);
        value_t value = value_boxed(g, argument->type, box);
        if (is_set && !value.constant && value.repr->kind == REPR_FLAT)
            value = value_from_leaves(g, value.repr, gen_leaves(g, value, value.repr));
        define(&w, argument, value);
    }
    gen_blocks(&w);
    unite_counters(&w);
}

static void define_boxed_body(generator_t *g, const ir_function_t *body)
{
    lir_builder_t *b = g->builder;
    walker_t w = walker_new(g, body);
    uint32_t fixed = body->argument_count - body->has_rest;
    for (uint32_t i = 0; i < fixed; i++)
        define(&w, body->arguments[i], boxed_argument(g, i, body->arguments[i]->type));
    if (body->has_rest) {
        lir_value_t count =
            lir_binary_with(b, LIR_SUB, lir_cast(b, LIR_ZEXT, LIR_I64, BOXED_COUNT), fixed);
        lir_value_t rest =
            GEN_C_CALL(g, tuple_new, LIR_REF, 0,
                       lir_offset(b, BOXED_ARGUMENTS, (int64_t)(fixed * sizeof(void *))), count);
        define(&w, body->arguments[fixed], value_boxed(g, body->arguments[fixed]->type, rest));
    }
    gen_blocks(&w);
}

static void define_unboxed_body(generator_t *g, const ir_function_t *body)
{
    walker_t w = walker_new(g, body);
    w.result = repr_of(g, body->result_type);
    lir_value_t parameter = LIR_TASK + 1;
    for (uint32_t i = 0; i < body->argument_count; i++) {
        const repr_t *repr = repr_of_parameter(g, body->specialization, i);
        lir_value_t *leaves = leaves_new(g, repr->leaf_count);
        for (uint32_t j = 0; j < repr->leaf_count; j++)
            leaves[j] = parameter++;
        if (repr->kind == REPR_BOXED)
            gen_describe_reference(g, leaves[0], repr->type, true);
        const ir_value_t *argument = body->arguments[i];
        define(&w, argument, gen_narrow(g, value_from_leaves(g, repr, leaves), argument->type));
    }
    gen_blocks(&w);
}

// It has no location, and so leaves no frame in a backtrace.
static void define_adapter(generator_t *g, codegen_member_t member)
{
    const ir_function_t *body = member.body;
    value_t *arguments = ARENA_ARRAY(g->arena, value_t, body->argument_count);
    for (uint32_t i = 0; i < body->argument_count; i++)
        arguments[i] = boxed_argument(g, i, repr_of_parameter(g, body->specialization, i)->type);
    const repr_t *result = repr_of(g, body->result_type);
    lir_value_t entry = lir_add(
        g->builder, (lir_instruction_t){LIR_FUNCTION, 0, LIR_PTR, .a = member.unboxed_entry});
    const lir_value_t *leaves = gen_unboxed_call(g, entry, 0, body->specialization, arguments,
                                                 body->argument_count, result);
    lir_return(g->builder, (lir_value_t[]){gen_box(g, value_from_leaves(g, result, leaves))}, 1);
}

static lir_function_t *declare(generator_t *g, const ir_function_t *body, const char *suffix,
                               const lir_type_t *results, uint32_t result_count, uint32_t *index)
{
    text_t name = {0};
    const method_t *method = body->specialization ? body->specialization->def : NULL;
    text_format(g->arena, &name, "%s%s", method ? method->name->name : "top-level", suffix);
    *index = g->unit->lir->functions.count;
    lir_function_t *function = lir_function_new(g->unit->lir, name.bytes);
    for (uint32_t i = 0; i < result_count; i++)
        VECTOR_PUSH(function->arena, &function->result_types, results[i]);
    return function;
}

void gen_declare(generator_t *g, codegen_member_t *member)
{
    const ir_function_t *body = member->body;
    member->unboxed_entry = CODEGEN_NO_ENTRY;
    if (body->is_loop) {
        lir_parameter(declare(g, body, " (loop)", (lir_type_t[]){LIR_I32}, 1, &member->boxed_entry),
                      LIR_PTR);
        return;
    }
    if (!body->has_rest && repr_of_parameter(g, body->specialization, 0)) {
        const repr_t *result = repr_of(g, body->result_type);
        lir_function_t *function =
            declare(g, body, "", result->leaf_types, result->leaf_count, &member->unboxed_entry);
        for (uint32_t i = 0; i < body->argument_count; i++) {
            const repr_t *repr = repr_of_parameter(g, body->specialization, i);
            for (uint32_t j = 0; j < repr->leaf_count; j++) // The caller roots the arguments.
                lir_parameter(function,
                              repr->leaf_types[j] == LIR_REF ? LIR_PTR : repr->leaf_types[j]);
        }
    }
    lir_function_t *boxed =
        declare(g, body, " (boxed)", (lir_type_t[]){LIR_REF}, 1, &member->boxed_entry);
    boxed->is_plain = member->unboxed_entry != CODEGEN_NO_ENTRY;
    lir_parameter(boxed, LIR_PTR);
    lir_parameter(boxed, LIR_PTR);
    lir_parameter(boxed, LIR_I32);
}

static void begin_function(generator_t *g, uint32_t index)
{
    *g->builder = (lir_builder_t){g->unit->lir->functions.items[index]};
    g->function_index = index;
    g->argument_area = 0;
}

void gen_define(generator_t *g, codegen_member_t member)
{
    begin_function(g, member.boxed_entry);
    if (member.body->is_loop) {
        define_loop(g, member.body);
    } else if (member.unboxed_entry == CODEGEN_NO_ENTRY) {
        define_boxed_body(g, member.body);
    } else {
        define_adapter(g, member);
        begin_function(g, member.unboxed_entry);
        define_unboxed_body(g, member.body);
    }
}

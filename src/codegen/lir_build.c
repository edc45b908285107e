// The builder of the low-level IR, and its printer.
#include "codegen/lir_build.h"

#include "runtime/task.h"
#include <inttypes.h>

static uint32_t add_text(lir_unit_t *unit, const char *text)
{
    uint32_t start = unit->text.count;
    do
        VECTOR_PUSH(&unit->arena, &unit->text, *text);
    while (*text++);
    return start;
}

lir_unit_t *lir_unit_new(int level)
{
    lir_unit_t *unit = must_calloc(1, sizeof *unit);
    unit->level = level;
    unit->thread_offset = offsetof(jl_task_t, thread);
    static_assert(offsetof(thread_t, poll) == 0, "a poll reads the first word of the thread");
    return unit;
}

void lir_unit_free(lir_unit_t *unit)
{
    arena_free(&unit->arena);
    free(unit);
}

uint32_t lir_unit_add_import(lir_unit_t *unit, const char *name, bool is_function, uint32_t size)
{
    VECTOR_PUSH(&unit->arena, &unit->imports,
                (lir_import_t){add_text(unit, name), is_function, size});
    return unit->imports.count - 1;
}

lir_function_t *lir_function_new(lir_unit_t *unit, const char *name)
{
    lir_function_t *function = ARENA_NEW(&unit->arena, lir_function_t);
    function->arena = &unit->arena;
    function->name = add_text(unit, name);
    VECTOR_PUSH(function->arena, &function->instructions, (lir_instruction_t){.op = LIR_UNDEF});
    VECTOR_PUSH(function->arena, &function->edges, (lir_edge_t){0});
    VECTOR_PUSH(function->arena, &function->blocks, (lir_block_t){0});
    lir_parameter(function, LIR_PTR);
    VECTOR_PUSH(&unit->arena, &unit->functions, function);
    return function;
}

lir_value_t lir_parameter(lir_function_t *function, lir_type_t type)
{
    assert(function->instructions.count == function->parameter_count + 1);
    VECTOR_PUSH(
        function->arena, &function->instructions,
        (lir_instruction_t){.op = LIR_PARAMETER, .type = type, .a = function->parameter_count});
    return ++function->parameter_count;
}

lir_label_t lir_block_new(lir_builder_t *builder, uint16_t flags)
{
    lir_function_t *function = builder->function;
    VECTOR_PUSH(function->arena, &function->blocks, (lir_block_t){.flags = flags});
    return function->blocks.count - 1;
}

void lir_position_at_end(lir_builder_t *builder, lir_label_t block)
{
    builder->block = block;
    builder->cursor = lir_block_at(builder->function, block)->last;
}

void lir_position_after_phis(lir_builder_t *builder, lir_label_t block)
{
    builder->block = block;
    builder->cursor = 0;
    LIR_FOR_EACH_VALUE (builder->function, block, value) {
        builder->location = lir_at(builder->function, value)->location;
        if (lir_at(builder->function, value)->op != LIR_PHI)
            return;
        builder->cursor = value;
    }
}

void lir_position_before_terminator(lir_builder_t *builder, lir_label_t block)
{
    builder->block = block;
    builder->cursor = 0;
    LIR_FOR_EACH_VALUE (builder->function, block, value) {
        builder->location = lir_at(builder->function, value)->location;
        if (lir_at(builder->function, value)->next != 0)
            builder->cursor = value;
    }
}

static lir_value_t *link_after_cursor(const lir_builder_t *builder)
{
    return builder->cursor ? &lir_at(builder->function, builder->cursor)->next
                           : &lir_block_at(builder->function, builder->block)->first;
}

lir_label_t lir_split_block(lir_builder_t *builder)
{
    lir_function_t *function = builder->function;
    lir_label_t label = lir_block_new(builder, 0);
    lir_block_t *head = lir_block_at(function, builder->block);
    lir_block_t *tail = lir_block_at(function, label);
    *tail = *head;
    tail->flags &= LIR_BLOCK_COLD;
    tail->first = *link_after_cursor(builder);
    *link_after_cursor(builder) = 0;
    head->last = builder->cursor;
    head->successor_count = 0;
    for (uint32_t i = 0; i < tail->successor_count; i++) {
        LIR_FOR_EACH_VALUE (function, tail->successors[i], phi) {
            if (lir_at(function, phi)->op != LIR_PHI)
                break;
            LIR_FOR_EACH_EDGE (function, phi, edge) {
                if (edge->from == builder->block)
                    edge->from = label;
            }
        }
    }
    return label;
}

lir_value_t lir_add(lir_builder_t *builder, lir_instruction_t instruction)
{
    lir_function_t *function = builder->function;
    lir_value_t value = function->instructions.count;
    if (!lir_is_floating(instruction.op)) {
        lir_value_t *link = link_after_cursor(builder);
        instruction.location = builder->location;
        instruction.next = *link;
        *link = builder->cursor = value;
        if (instruction.next == 0)
            lir_block_at(function, builder->block)->last = value;
    }
    VECTOR_PUSH(function->arena, &function->instructions, instruction);
    return value;
}

#define ADD(builder, ...) lir_add(builder, (lir_instruction_t){__VA_ARGS__})

lir_value_t lir_constant(lir_builder_t *builder, lir_type_t type, int64_t bits)
{
    // One form for each value, so that folding can compare them.
    if (type == LIR_I1)
        bits &= 1;
    else if (lir_size_of(type) < 8)
        bits = (int64_t)((uint64_t)bits << (64 - 8 * lir_size_of(type))) >>
               (64 - 8 * lir_size_of(type));
    return ADD(builder, .op = LIR_CONSTANT, .type = type == LIR_REF ? LIR_PTR : type,
               .a = (uint32_t)bits, .b = (uint32_t)((uint64_t)bits >> 32));
}

lir_value_t lir_undef(lir_builder_t *builder, lir_type_t type)
{
    // The collector may be shown any reference, used or not.
    if (type == LIR_REF)
        return lir_constant(builder, type, 0);
    return ADD(builder, .op = LIR_UNDEF, .type = type);
}

lir_value_t lir_import(lir_builder_t *builder, uint32_t index)
{
    return ADD(builder, .op = LIR_IMPORT, .type = LIR_PTR, .a = index);
}

lir_value_t lir_stack(lir_builder_t *builder, uint32_t size)
{
    return ADD(builder, .op = LIR_STACK, .type = LIR_PTR, .a = size);
}

bool lir_is_constant(const lir_builder_t *builder, lir_value_t value, int64_t *bits)
{
    const lir_instruction_t *instruction = lir_at(builder->function, value);
    *bits = lir_constant_bits(instruction);
    return instruction->op == LIR_CONSTANT;
}

lir_value_t lir_unary(lir_builder_t *builder, lir_op_t op, lir_value_t a)
{
    return ADD(builder, .op = op, .type = lir_type_of(builder, a), .a = a);
}

lir_value_t lir_binary(lir_builder_t *builder, lir_op_t op, lir_value_t a, lir_value_t b)
{
    lir_type_t type = lir_type_of(builder, a);
    int64_t left = 0, right = 0;
    bool knows_left = lir_is_constant(builder, a, &left);
    bool knows_right = lir_is_constant(builder, b, &right);
    if (type == LIR_I1 && (op == LIR_AND || op == LIR_OR) && (knows_left || knows_right)) {
        bool decides = (knows_left ? left : right) == (op == LIR_OR);
        return decides == knows_left ? a : b;
    }
    if (type == LIR_I1 && op == LIR_XOR && knows_left && knows_right)
        return lir_constant(builder, type, left ^ right);
    return ADD(builder, .op = op, .type = type, .a = a, .b = b);
}

lir_value_t lir_compare(lir_builder_t *builder, lir_op_t op, lir_value_t a, lir_value_t b)
{
    int64_t left = 0, right = 0;
    if ((op == LIR_EQ || op == LIR_NE) && lir_is_constant(builder, a, &left) &&
        lir_is_constant(builder, b, &right))
        return lir_constant(builder, LIR_I1, (left == right) == (op == LIR_EQ));
    return ADD(builder, .op = op, .type = LIR_I1, .a = a, .b = b);
}

lir_value_t lir_binary_with(lir_builder_t *builder, lir_op_t op, lir_value_t a, int64_t b)
{
    return lir_binary(builder, op, a, lir_constant(builder, lir_type_of(builder, a), b));
}

lir_value_t lir_compare_with(lir_builder_t *builder, lir_op_t op, lir_value_t a, int64_t b)
{
    return lir_compare(builder, op, a, lir_constant(builder, lir_type_of(builder, a), b));
}

lir_value_t lir_not(lir_builder_t *builder, lir_value_t a)
{
    return lir_binary_with(builder, LIR_XOR, a, -1);
}

lir_value_t lir_select(lir_builder_t *builder, lir_value_t test, lir_value_t yes, lir_value_t no)
{
    int64_t known = 0;
    if (lir_is_constant(builder, test, &known) || yes == no)
        return known ? yes : no;
    lir_type_t type = lir_type_of(builder, no) == LIR_REF ? LIR_REF : lir_type_of(builder, yes);
    return ADD(builder, .op = LIR_SELECT, .type = type, .a = test, .b = yes, .c = no);
}

lir_value_t lir_cast(lir_builder_t *builder, lir_op_t op, lir_type_t type, lir_value_t a)
{
    if (lir_type_of(builder, a) == type)
        return a;
    int64_t bits = 0;
    if (lir_is_constant(builder, a, &bits) && (op == LIR_TRUNC || (op == LIR_ZEXT && bits >= 0)))
        return lir_constant(builder, type, bits);
    return ADD(builder, .op = op, .type = type, .a = a);
}

static lir_type_t integer_like(lir_type_t type)
{
    return type == LIR_I1 ? type : (lir_type_t)(8 * lir_size_of(type));
}

lir_value_t lir_reinterpret(lir_builder_t *builder, lir_type_t type, lir_value_t a)
{
    lir_type_t from = lir_type_of(builder, a);
    if (from == type || (lir_is_pointer(from) && lir_is_pointer(type)))
        return a;
    a = lir_cast(builder, lir_is_pointer(from) ? LIR_PTRTOINT : LIR_BITCAST, integer_like(from), a);
    a = lir_cast(builder, integer_like(type) < integer_like(from) ? LIR_TRUNC : LIR_ZEXT,
                 integer_like(type), a);
    return lir_cast(builder, lir_is_pointer(type) ? LIR_INTTOPTR : LIR_BITCAST, type, a);
}

lir_value_t lir_element(lir_builder_t *builder, lir_value_t base, lir_value_t index, uint32_t size)
{
    return ADD(builder, .op = LIR_ELEMENT, .type = LIR_PTR, .a = base, .b = index, .c = size);
}

lir_value_t lir_offset(lir_builder_t *builder, lir_value_t base, int64_t offset)
{
    return offset == 0 ? base : lir_element(builder, base, lir_int(builder, offset), 1);
}

lir_value_t lir_load(lir_builder_t *builder, lir_type_t type, lir_place_t place)
{
    // Memory that was never written may hold any byte where a Bool belongs, so claim no range.
    if (type == LIR_I1)
        return lir_cast(builder, LIR_TRUNC, type, lir_load(builder, LIR_I8, place));
    return ADD(builder, .op = LIR_LOAD, .type = type, .flags = place.flags, .a = place.base,
               .c = (uint32_t)place.offset, .d = place.alias);
}

void lir_store(lir_builder_t *builder, lir_place_t place, lir_value_t value)
{
    if (lir_type_of(builder, value) == LIR_I1)
        value = lir_cast(builder, LIR_ZEXT, LIR_I8, value);
    ADD(builder, .op = LIR_STORE, .flags = place.flags, .a = place.base, .b = value,
        .c = (uint32_t)place.offset, .d = place.alias);
}

void lir_zero(lir_builder_t *builder, lir_place_t place, uint32_t size)
{
    enum { MOST_STORED_ONE_BY_ONE = 48 };
    if (size > MOST_STORED_ONE_BY_ONE) {
        lir_value_t start = lir_offset(builder, place.base, place.offset);
        lir_value_t zero = lir_constant(builder, LIR_I8, 0), length = lir_int(builder, size);
        ADD(builder, .op = LIR_FILL, .flags = place.flags, .a = start, .b = zero, .c = length,
            .d = place.alias);
        return;
    }
    for (uint32_t done = 0, step = 8; done < size; done += step) {
        while (step > size - done)
            step /= 2;
        lir_place_t part = lir_place_at(place, done);
        if (part.offset % (int32_t)step != 0 || size % step != 0)
            part.flags |= LIR_UNALIGNED;
        lir_store(builder, part, lir_constant(builder, (lir_type_t)(8 * step), 0));
    }
}

lir_value_t lir_load_thread(lir_builder_t *builder)
{
    return lir_load(
        builder, LIR_PTR,
        (lir_place_t){LIR_TASK, offsetof(jl_task_t, thread), LIR_ALIAS_THREAD, LIR_VOLATILE});
}

lir_value_t lir_phi(lir_builder_t *builder, lir_type_t type)
{
    return ADD(builder, .op = LIR_PHI, .type = type);
}

void lir_phi_add(lir_builder_t *builder, lir_value_t phi, lir_label_t from, lir_value_t value)
{
    lir_function_t *function = builder->function;
    VECTOR_PUSH(function->arena, &function->edges,
                (lir_edge_t){from, value, lir_at(function, phi)->a});
    lir_at(function, phi)->a = function->edges.count - 1;
}

static uint32_t add_operands(lir_function_t *function, const lir_value_t *values, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        VECTOR_PUSH(function->arena, &function->operands, values[i]);
    return function->operands.count - count;
}

void lir_call(lir_builder_t *builder, const lir_call_t *call, lir_value_t *results)
{
    lir_function_t *function = builder->function;
    uint32_t start = add_operands(function, call->arguments, call->argument_count);
    for (uint32_t i = 0; i < call->result_count; i++)
        VECTOR_PUSH(function->arena, &function->operands, call->result_types[i]);
    lir_value_t made =
        ADD(builder, .op = LIR_CALL, .flags = call->flags,
            .type = call->result_count == 1 ? call->result_types[0] : LIR_VOID, .a = call->callee,
            .b = start, .c = call->argument_count, .d = call->result_count);
    for (uint32_t i = 0; i < call->result_count; i++)
        results[i] =
            call->result_count == 1
                ? made
                : ADD(builder, .op = LIR_RESULT, .type = call->result_types[i], .a = made, .b = i);
}

lir_value_t lir_call_simple(lir_builder_t *builder, lir_value_t callee, lir_type_t result,
                            uint16_t flags, const lir_value_t *arguments, uint32_t count)
{
    lir_value_t value = 0;
    lir_call(builder, &(lir_call_t){callee, flags, arguments, count, &result, result != LIR_VOID},
             &value);
    return value;
}

void lir_keep(lir_builder_t *builder, lir_value_t value)
{
    if (lir_type_of(builder, value) == LIR_REF)
        ADD(builder, .op = LIR_KEEP, .a = value);
}

void lir_jump(lir_builder_t *builder, lir_label_t target)
{
    ADD(builder, .op = LIR_JUMP);
    lir_block_t *block = lir_block_at(builder->function, builder->block);
    block->successors[0] = target;
    block->successor_count = 1;
}

void lir_branch(lir_builder_t *builder, lir_value_t test, lir_label_t yes, lir_label_t no)
{
    int64_t known = 0;
    if (lir_is_constant(builder, test, &known) || yes == no) {
        lir_jump(builder, known ? yes : no);
        return;
    }
    bool cold_yes = lir_block_at(builder->function, yes)->flags & LIR_BLOCK_COLD;
    bool cold_no = lir_block_at(builder->function, no)->flags & LIR_BLOCK_COLD;
    ADD(builder, .op = LIR_BRANCH, .a = test,
        .flags = cold_yes == cold_no ? 0
                 : cold_yes          ? LIR_UNLIKELY
                                     : LIR_LIKELY);
    lir_block_t *block = lir_block_at(builder->function, builder->block);
    block->successors[0] = yes;
    block->successors[1] = no;
    block->successor_count = 2;
}

void lir_return(lir_builder_t *builder, const lir_value_t *results, uint32_t count)
{
    ADD(builder, .op = LIR_RETURN, .b = add_operands(builder->function, results, count),
        .c = count);
}

void lir_unreachable(lir_builder_t *builder)
{
    ADD(builder, .op = LIR_UNREACHABLE);
}

lir_label_t lir_if_rarely(lir_builder_t *builder, lir_value_t test)
{
    uint16_t warmth = lir_block_at(builder->function, builder->block)->flags & LIR_BLOCK_COLD;
    lir_label_t rare = lir_block_new(builder, LIR_BLOCK_COLD);
    lir_label_t usual = lir_block_new(builder, warmth);
    lir_branch(builder, test, rare, usual);
    lir_position_at_end(builder, rare);
    return usual;
}

static void print_type(FILE *stream, lir_type_t type)
{
    static const char *const names[] = {"void", "i1", "f16", "f32", "f64", "ptr", "ref"};
    if (type < LIR_I8)
        fputs(names[type], stream);
    else
        fprintf(stream, "i%u", type);
}

static void print_value(FILE *stream, const lir_unit_t *unit, const lir_function_t *function,
                        lir_value_t value)
{
    const lir_instruction_t *source = lir_at(function, value);
    const char *text = unit->text.items;
    switch (source->op) {
    case LIR_CONSTANT: fprintf(stream, " %" PRId64, lir_constant_bits(source)); break;
    case LIR_UNDEF: fputs(" undef", stream); break;
    case LIR_IMPORT: fprintf(stream, " @%s", text + unit->imports.items[source->a].name); break;
    case LIR_FUNCTION:
        fprintf(stream, " @%s", text + unit->functions.items[source->a]->name);
        break;
    case LIR_STACK: fprintf(stream, " stack%u", value); break;
    default: fprintf(stream, " v%u", value);
    }
}

static void print_instruction(FILE *stream, const lir_unit_t *unit, const lir_function_t *function,
                              lir_value_t value)
{
#define AS_NAME(name, values, form, llvm) #name,
    static const char *const names[] = {LIR_OP_TABLE(AS_NAME)};
#undef AS_NAME
    const lir_instruction_t *source = lir_at(function, value);
    fprintf(stream, "    v%u = %s ", value, names[source->op]);
    print_type(stream, source->type);
    for (uint32_t i = 0; i < lir_value_count(source->op); i++)
        print_value(stream, unit, function, source->words[i]);
    if (source->op == LIR_CALL || source->op == LIR_RETURN) {
        for (uint32_t i = 0; i < source->c; i++)
            print_value(stream, unit, function, function->operands.items[source->b + i]);
    } else if (source->op == LIR_PHI) {
        LIR_FOR_EACH_EDGE (function, value, edge) {
            fprintf(stream, " b%u:", edge->from);
            print_value(stream, unit, function, edge->value);
        }
    } else if (source->op == LIR_LOAD || source->op == LIR_STORE || source->op == LIR_ELEMENT) {
        fprintf(stream, " [%d]", (int32_t)source->c);
    }
    if (source->flags)
        fprintf(stream, " flags=%#x", source->flags);
}

void lir_print(FILE *stream, const lir_unit_t *unit)
{
    for (uint32_t i = 0; i < unit->functions.count; i++) {
        const lir_function_t *function = unit->functions.items[i];
        fprintf(stream, "function %s", unit->text.items + function->name);
        for (lir_value_t value = 1; value <= function->parameter_count; value++) {
            fprintf(stream, " v%u:", value);
            print_type(stream, lir_at(function, value)->type);
        }
        for (uint32_t j = 0; j < function->order.count; j++) {
            lir_label_t label = function->order.items[j];
            const lir_block_t *block = lir_block_at(function, label);
            fprintf(stream, "\n  b%u:%s", label, block->flags & LIR_BLOCK_COLD ? " cold" : "");
            LIR_FOR_EACH_VALUE (function, label, value) {
                fputc('\n', stream);
                print_instruction(stream, unit, function, value);
            }
            for (uint32_t k = 0; k < block->successor_count; k++)
                fprintf(stream, " b%u", block->successors[k]);
        }
        fputs("\n\n", stream);
    }
}

// The builtins on the elements of arrays and the bytes of strings. Base has checked the bounds.
#include "codegen/gen.h"

#include "gc/gc.h"

// One element of an Array, a Memory or a MemoryRef.
typedef struct {
    slot_t slot; // Its `repr` is NULL if only C can move the contents.
    jl_value_t *type;
    lir_value_t memory;
    value_t container;
} element_t;

static bool is_container(value_t value)
{
    const jl_datatype_t *type = (jl_datatype_t *)value.type;
    return is_concrete(value.type) &&
           ((type->flags & TYPE_IS_MEMORY) || type->name == jl_array_typename ||
            type->name == jl_memoryref_typename);
}

static bool is_index(value_t value)
{
    return value.type == VALUE(jl_int64_type);
}

static bool holds_references(const field_layout_t *storage)
{
    return storage->kind == FIELD_BOXED || (storage->kind == FIELD_INLINE && storage->witness >= 0);
}

static lir_value_t data_of_memory(generator_t *g, lir_value_t memory)
{
    return lir_load(
        g->builder, LIR_PTR,
        (lir_place_t){memory, offsetof(memory_t, data), ALIAS_MEMORY_DATA, LIR_INVARIANT});
}

static element_t first_element(generator_t *g, value_t container)
{
    const jl_datatype_t *type = (jl_datatype_t *)container.type;
    const field_layout_t *storage = &type->layout->element;
    element_t element = {.type = type_parameter(type, 0), .container = container};
    lir_value_t data = 0;
    if (type->flags & TYPE_IS_MEMORY) {
        element.memory = gen_box(g, container);
        data = data_of_memory(g, element.memory);
    } else {
        value_t reference = container;
        if (type->name == jl_array_typename)
            gen_get_field(g, container, 0, true, &reference);
        const lir_value_t *leaves = gen_leaves(g, reference, reference.repr);
        data = leaves[0];
        element.memory = leaves[1];
    }
    uint16_t alias = holds_references(storage) ? LIR_ALIAS_REF_ELEMENT : LIR_ALIAS_ELEMENT;
    element.slot = (slot_t){storage, repr_of_storage(g, storage, element.type), {data, 0, alias}};
    return element;
}

static element_t element_at(generator_t *g, value_t container, value_t index)
{
    lir_builder_t *b = g->builder;
    element_t element = first_element(g, container);
    lir_value_t position =
        lir_flag(b, lir_binary_with(b, LIR_ADD, gen_scalar(g, index), -1), LIR_NO_SIGNED_WRAP);
    lir_place_t *place = &element.slot.place;
    place->base = lir_element(b, place->base, position, element.slot.storage->offset);
    lir_flag(b, place->base, LIR_IN_BOUNDS);
    return element;
}

static bool load_element(generator_t *g, builtin_call_t *call, element_t element)
{
    slot_t slot = element.slot;
    if (!slot.repr)
        return false;
    lir_value_t *leaves = leaves_new(g, slot.repr->leaf_count);
    gen_load(g, slot.repr, slot.storage->size, slot.place, false, leaves);
    gen_keep(g, element.container);
    gen_check_defined(g, leaves_witness(slot.repr, slot.storage, leaves));
    call->result = value_from_leaves(g, slot.repr, leaves);
    return true;
}

static bool store_element(generator_t *g, builtin_call_t *call)
{
    const value_t *in = call->arguments;
    if (!is_index(in[2]) || !first_element(g, in[0]).slot.repr)
        return false;
    gen_builtin_fails_if(g, call,
                         lir_not(g->builder, gen_isa(g, in[1], type_parameter(in[0].type, 0))));
    element_t element = element_at(g, in[0], in[2]);
    gen_store_slot(g, element.slot, element.memory, in[1]);
    gen_keep(g, in[0]);
    call->result = in[0];
    return true;
}

static bool copy_elements(generator_t *g, builtin_call_t *call)
{
    lir_builder_t *b = g->builder;
    const value_t *in = call->arguments;
    if (!is_container(in[2]) || !is_index(in[3]) || !is_index(in[4]) ||
        type_parameter(in[0].type, 0) != type_parameter(in[2].type, 0))
        return false;
    lir_value_t count = gen_scalar(g, in[4]);
    lir_label_t some = gen_block(g), done = gen_block(g);
    lir_branch(b, lir_compare(b, LIR_SLT, lir_int(b, 0), count), some, done);
    lir_position_at_end(b, some);
    element_t to = element_at(g, in[0], in[1]), from = element_at(g, in[2], in[3]);
    bool has_references = holds_references(to.slot.storage);
    lir_value_t size = lir_binary_with(b, LIR_MUL, count, to.slot.storage->offset);
    lir_add(b, (lir_instruction_t){LIR_MOVE, has_references ? LIR_OVERWRITES_REF : 0,
                                   .a = to.slot.place.base, .b = from.slot.place.base, .c = size,
                                   .d = to.slot.place.alias});
    if (has_references)
        gen_barrier_all(g, to.memory);
    gen_keep(g, in[0]);
    gen_keep(g, in[2]);
    lir_jump(b, done);
    lir_position_at_end(b, done);
    call->result = in[0];
    return true;
}

static value_t offset_in_memory(generator_t *g, element_t element)
{
    lir_builder_t *b = g->builder;
    lir_value_t bytes = lir_binary(b, LIR_SUB, lir_reinterpret(b, LIR_I64, element.slot.place.base),
                                   lir_reinterpret(b, LIR_I64, data_of_memory(g, element.memory)));
    lir_value_t count = lir_binary_with(b, LIR_UDIV, bytes, element.slot.storage->offset);
    return value_scalar(g, jl_int64_type, lir_binary_with(b, LIR_ADD, count, 1));
}

static bool container_builtin(generator_t *g, builtin_call_t *call)
{
    const value_t *in = call->arguments;
    if (call->id == BUILTIN_memoryrefoffset) {
        call->result = offset_in_memory(g, first_element(g, in[0]));
        return true;
    }
    if (call->id == BUILTIN_arrayset)
        return store_element(g, call);
    if (!is_index(in[1]))
        return false;
    if (call->id == BUILTIN_arraycopy)
        return copy_elements(g, call);

    element_t element = element_at(g, in[0], in[1]);
    slot_t slot = element.slot;
    switch (call->id) {
    case BUILTIN_arrayref: return load_element(g, call, element);
    case BUILTIN_memoryrefnew: {
        lir_value_t leaves[] = {slot.place.base, element.memory};
        const repr_t *repr = repr_of(g, type_apply(jl_memoryref_type, &element.type, 1));
        call->result = value_from_leaves(g, repr, arena_copy(g->arena, leaves, sizeof leaves));
        return true;
    }
    case BUILTIN_arrayisassigned:
        call->result =
            value_scalar(g, jl_bool_type, gen_slot_is_defined(g, slot.storage, slot.place));
        break;
    case BUILTIN_arrayunset:
        slot.place.flags |= LIR_OVERWRITES_REF;
        if (holds_references(slot.storage))
            lir_zero(g->builder, slot.place, slot.storage->offset);
        call->result = in[0];
        break;
    default: return false;
    }
    gen_keep(g, in[0]);
    return true;
}

static lir_value_t length_of(generator_t *g, value_t value)
{
    static_assert(offsetof(string_t, length) == 0 && offsetof(jl_svec_t, length) == 0, "");
    return lir_load(g->builder, LIR_I64,
                    (lir_place_t){gen_box(g, value), 0, ALIAS_LENGTH, LIR_IS_LENGTH});
}

static bool string_builtin(generator_t *g, builtin_call_t *call)
{
    lir_builder_t *b = g->builder;
    value_t string = call->arguments[0];
    lir_value_t bytes = lir_offset(b, gen_box(g, string), offsetof(string_t, bytes));
    if (call->id == BUILTIN_size_of) {
        call->result = value_scalar(g, jl_int64_type, length_of(g, string));
    } else if (call->id == BUILTIN_stringdata) {
        call->result = value_scalar(g, jl_uint8pointer_type, bytes);
    } else if (call->id == BUILTIN_stringbyte && is_index(call->arguments[1])) {
        lir_place_t byte = {lir_element(b, bytes, gen_scalar(g, call->arguments[1]), 1), -1,
                            LIR_ALIAS_ELEMENT};
        call->result = value_scalar(g, jl_uint8_type, lir_load(b, LIR_I8, byte));
        gen_keep(g, string);
    } else {
        return false;
    }
    return true;
}

bool gen_array_builtin(generator_t *g, builtin_call_t *call)
{
    lir_builder_t *b = g->builder;
    const value_t *in = call->arguments;
    switch (call->id) {
    case BUILTIN_memorynew:
        if (!in[0].constant || !type_has_flags(in[0].constant, TYPE_IS_MEMORY) || !is_index(in[1]))
            return false;
        call->result = value_boxed(g, in[0].constant,
                                   GEN_C_CALL(g, memory_new, LIR_REF, LIR_KEEPS_HEAP,
                                              gen_box(g, in[0]), gen_scalar(g, in[1])));
        return true;
    case BUILTIN_stringnew:
        if (!is_index(in[0]))
            return false;
        gen_builtin_fails_if(g, call, lir_compare_with(b, LIR_SLT, gen_scalar(g, in[0]), 0));
        call->result = value_boxed(
            g, VALUE(jl_string_type),
            GEN_C_CALL(g, string_allocate, LIR_REF, LIR_KEEPS_HEAP, gen_scalar(g, in[0])));
        return true;
    case BUILTIN_svec_len:
        if (in[0].type != VALUE(jl_simplevector_type))
            return false;
        call->result = value_scalar(g, jl_int64_type, length_of(g, in[0]));
        return true;
    case BUILTIN_size_of:
    case BUILTIN_stringdata:
    case BUILTIN_stringbyte: return in[0].type == VALUE(jl_string_type) && string_builtin(g, call);
    default: return is_container(in[0]) && container_builtin(g, call);
    }
}

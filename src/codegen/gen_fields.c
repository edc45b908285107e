// Making structs, and reading and writing their fields.
#include "codegen/gen.h"

#include "object/symbol.h"

enum { MOST_SELECTED_LEAVES = 6, MOST_BRANCHED_FIELDS = 16 };

static unsigned flags_of(const jl_datatype_t *type, uint32_t i)
{
    return type->name->field_flags ? (unsigned char)type->name->field_flags->bytes[i] : 0;
}

lir_place_t field_place(const jl_datatype_t *type, lir_value_t box, uint32_t i)
{
    uint32_t offset = type->layout->fields[i].offset;
    lir_place_t place = {box, (int32_t)offset, LIR_ALIAS_IMMUTABLE};
    if (type->flags & TYPE_IS_MEMORY) {
        place.alias = i == 0 ? ALIAS_LENGTH : ALIAS_MEMORY_DATA;
        place.flags = LIR_INVARIANT | (i == 0 ? LIR_IS_LENGTH : 0);
    } else if (type->name == jl_array_typename) {
        place.alias = (uint16_t)(LIR_ALIAS_SHAPE + i);
    } else if (type == jl_task_type || type == jl_binding_type || type == jl_weakref_type) {
        place.alias = LIR_ALIAS_ANY; // The runtime changes these behind the program's back.
        place.flags = type == jl_weakref_type ? LIR_VOLATILE : 0;
    } else if (type->name->is_mutable) {
        place.alias = (uint16_t)(LIR_ALIAS_FIELD + i % (LIR_ALIAS_COUNT - LIR_ALIAS_FIELD));
    }
    return place;
}

static slot_t field_slot(generator_t *g, const jl_datatype_t *type, lir_value_t box, uint32_t i)
{
    const field_layout_t *storage = &type->layout->fields[i];
    return (slot_t){storage, repr_of_storage(g, storage, type->types->items[i]),
                    field_place(type, box, i)};
}

static bool is_word_sized(slot_t slot)
{
    uint32_t size = slot.storage->size;
    return slot.repr->kind != REPR_UNION && slot.repr->leaf_count == 1 && size <= 8 &&
           (size & (size - 1)) == 0 && lir_size_of(slot.repr->leaf_types[0]) == size;
}

bool gen_new(generator_t *g, jl_datatype_t *type, const value_t *fields, uint32_t count,
             bool is_on_stack, value_t *result)
{
    const repr_t *repr = repr_of(g, VALUE(type));
    uint32_t field_count = type->layout->field_count;
    if (type->instance) {
        *result = value_constant(g, type->instance);
        return true;
    }
    if (repr->kind == REPR_FLAT) {
        lir_value_t *leaves = leaves_new(g, repr->leaf_count);
        for (uint32_t i = 0; i < field_count; i++) {
            const repr_part_t *part = &repr->parts[i];
            value_t field = i < count ? fields[i] : value_undefined(g, part->repr->type);
            memcpy(leaves + part->first_leaf, gen_leaves(g, field, part->repr),
                   part->repr->leaf_count * sizeof *leaves);
        }
        *result = value_from_leaves(g, repr, leaves);
        return true;
    }

    for (uint32_t i = 0; i < count; i++) {
        if (!field_slot(g, type, 0, i).repr)
            return false;
    }
    lir_value_t box = is_on_stack ? gen_allocate_on_stack(g, type) : gen_allocate(g, type);
    for (uint32_t i = 0; i < field_count; i++) {
        slot_t slot = field_slot(g, type, box, i);
        if (i < count)
            gen_store(g, slot.repr, slot.storage->size, slot.place,
                      gen_leaves(g, fields[i], slot.repr));
        else
            lir_zero(g->builder, slot.place,
                     slot.storage->size + (slot.storage->kind == FIELD_UNION));
    }
    *result = value_boxed(g, VALUE(type), box);
    return true;
}

static bool is_always_set(const jl_datatype_t *type, uint32_t i)
{
    return (int64_t)i < (int64_t)type->layout->field_count - type->name->uninitialized_count;
}

// An array's fields are read in every loop, so tell LLVM all that is known of them.
static void describe_array_field(generator_t *g, uint32_t i, const repr_t *repr,
                                 const lir_value_t *leaves)
{
    for (uint32_t leaf = 0; leaf < repr->leaf_count; leaf++) {
        if (i == 1)
            lir_flag(g->builder, leaves[leaf], LIR_IS_LENGTH);
        else if (repr->leaf_types[leaf] == LIR_REF)
            lir_flag(g->builder, leaves[leaf], LIR_NOT_NULL);
    }
}

static bool read_field(generator_t *g, value_t object, uint32_t i, bool is_defined, uint16_t order,
                       value_t *result)
{
    const jl_datatype_t *type = (jl_datatype_t *)object.type;
    const field_layout_t *storage = &type->layout->fields[i];
    const repr_t *repr = NULL;
    const lir_value_t *leaves = NULL;
    if (object.repr->kind == REPR_FLAT && !object.box) {
        repr = object.repr->parts[i].repr;
        leaves = gen_leaves(g, object, object.repr) + object.repr->parts[i].first_leaf;
    } else {
        slot_t slot = field_slot(g, type, gen_box(g, object), i);
        if (!slot.repr || (order && !is_word_sized(slot)))
            return false;
        repr = slot.repr;
        slot.place.flags |= order;
        bool stays = !type->name->is_mutable || (flags_of(type, i) & FIELD_IS_CONST);
        lir_value_t *loaded = leaves_new(g, repr->leaf_count);
        gen_load(g, repr, storage->size, slot.place,
                 stays && lir_type_of(g->builder, slot.place.base) == LIR_PTR, loaded);
        if (type->name == jl_array_typename)
            describe_array_field(g, i, repr, loaded);
        else if (repr->kind == REPR_BOXED && is_defined && is_always_set(type, i))
            lir_flag(g->builder, loaded[0], LIR_NOT_NULL);
        leaves = loaded;
    }
    if (!is_defined)
        gen_check_defined(g, leaves_witness(repr, storage, leaves));
    *result = value_from_leaves(g, repr, leaves);
    return true;
}

bool gen_get_field(generator_t *g, value_t object, uint32_t i, bool is_defined, value_t *result)
{
    if (!is_concrete(object.type))
        return false;
    bool is_atomic = flags_of((jl_datatype_t *)object.type, i) & FIELD_IS_ATOMIC;
    return read_field(g, object, i, is_defined, is_atomic ? LIR_SEQUENTIAL : 0, result);
}

static bool write_field(generator_t *g, value_t object, uint32_t i, value_t value, uint16_t order)
{
    lir_value_t box = gen_box(g, object);
    slot_t slot = field_slot(g, (jl_datatype_t *)object.type, box, i);
    if (!slot.repr || (order && !is_word_sized(slot)))
        return false;
    slot.place.flags |= order;
    gen_store_slot(g, slot, box, value);
    return true;
}

bool gen_set_field(generator_t *g, value_t object, uint32_t i, value_t value)
{
    return is_concrete(object.type) && write_field(g, object, i, value, 0);
}

// Whether all fields have one type and are always set, so that they can be indexed like an array.
static bool is_uniform(generator_t *g, const jl_datatype_t *type)
{
    uint32_t count = type->layout->field_count;
    for (uint32_t i = 1; i < count; i++) {
        if (type->types->items[i] != type->types->items[0])
            return false;
    }
    return count > 1 && !type->name->is_mutable && type->name->uninitialized_count == 0 &&
           field_slot(g, type, 0, 0).repr;
}

void gen_copy_to_stack(generator_t *g, value_t *value)
{
    const jl_datatype_t *type = (jl_datatype_t *)value->type;
    if (!value->leaves || value->box || value->copy || value->repr->kind != REPR_FLAT ||
        value->repr->leaf_count <= MOST_SELECTED_LEAVES || !is_uniform(g, type))
        return;
    value->copy = lir_stack(g->builder, type->size);
    gen_store(g, value->repr, 0, (lir_place_t){value->copy, 0, LIR_ALIAS_STACK}, value->leaves);
}

static value_t index_uniform(generator_t *g, value_t object, lir_value_t index)
{
    lir_builder_t *b = g->builder;
    const jl_datatype_t *type = (jl_datatype_t *)object.type;
    slot_t slot = field_slot(g, type, 0, 0);
    uint32_t width = slot.repr->leaf_count;
    lir_value_t *leaves = leaves_new(g, width);
    gen_copy_to_stack(g, &object);
    if (object.leaves && !object.box && !object.copy) {
        memcpy(leaves, object.leaves, width * sizeof *leaves);
        for (uint32_t i = 1; i < type->layout->field_count; i++) {
            lir_value_t is_this = lir_compare_with(b, LIR_EQ, index, i);
            for (uint32_t j = 0; j < width; j++)
                leaves[j] = lir_select(b, is_this, object.leaves[i * width + j], leaves[j]);
        }
    } else {
        lir_value_t start = object.copy ? object.copy : gen_box(g, object);
        lir_value_t address = lir_element(b, start, index, type->layout->fields[1].offset);
        lir_place_t place = {lir_flag(b, address, LIR_IN_BOUNDS), 0,
                             object.copy ? LIR_ALIAS_STACK : LIR_ALIAS_IMMUTABLE};
        gen_load(g, slot.repr, slot.storage->size, place, false, leaves);
        gen_keep(g, object);
    }
    return value_from_leaves(g, slot.repr, leaves);
}

static value_t index_by_branching(generator_t *g, value_t object, lir_value_t index,
                                  jl_value_t *result_type)
{
    lir_builder_t *b = g->builder;
    const jl_datatype_t *type = (jl_datatype_t *)object.type;
    const repr_t *repr = repr_of(g, result_type);
    merge_t merge = merge_new(g, repr->leaf_types, repr->leaf_count);
    for (uint32_t i = 0, count = type->layout->field_count; i < count; i++) {
        lir_label_t otherwise = 0;
        if (i + 1 < count) {
            lir_label_t chosen = gen_block(g);
            otherwise = gen_block(g);
            lir_branch(b, lir_compare_with(b, LIR_EQ, index, i), chosen, otherwise);
            lir_position_at_end(b, chosen);
        }
        value_t field;
        read_field(g, object, i, is_always_set(type, i), 0, &field);
        merge_add(g, &merge, gen_leaves(g, field, repr));
        lir_position_at_end(b, otherwise);
    }
    return value_from_leaves(g, repr, merge_finish(g, &merge));
}

static bool get_field_by_position(generator_t *g, builtin_call_t *call)
{
    lir_builder_t *b = g->builder;
    value_t object = call->arguments[0];
    const jl_datatype_t *type = (jl_datatype_t *)object.type;
    uint32_t count = type->layout->field_count;
    bool uniform = is_uniform(g, type);
    if (!uniform && (object.repr->kind != REPR_FLAT || count == 0 || count > MOST_BRANCHED_FIELDS))
        return false;
    lir_value_t index = lir_binary_with(b, LIR_SUB, gen_scalar(g, call->arguments[1]), 1);
    if (call->count < 3 || call->arguments[2].constant != jl_false)
        gen_builtin_fails_if(g, call, lir_compare(b, LIR_ULE, lir_int(b, count), index));
    call->result = uniform ? index_uniform(g, object, index)
                           : index_by_branching(g, object, index, call->type);
    return true;
}

// The position of the field that a constant names, or -1.
static ptrdiff_t named_field(const jl_datatype_t *type, const jl_value_t *name)
{
    if (name && is_symbol(name))
        return object_field_index(type, (const jl_sym_t *)name);
    if (name && is_int(name) && (uint64_t)unbox_int64(name) - 1 < type->layout->field_count)
        return unbox_int64(name) - 1;
    return -1;
}

// The flag for a constant atomic order, or 0 if it is not one that suits the access.
static uint16_t order_flag(value_t order, bool loads, bool stores)
{
    const jl_sym_t *name = (jl_sym_t *)order.constant;
    if (name == SYMBOL("sequentially_consistent"))
        return LIR_SEQUENTIAL;
    if (name == SYMBOL("monotonic") || (name == SYMBOL("unordered") && loads != stores))
        return LIR_MONOTONIC;
    if ((name == SYMBOL("acquire") && loads) || (name == SYMBOL("release") && stores) ||
        (name == SYMBOL("acquire_release") && loads && stores))
        return LIR_ACQUIRE_RELEASE;
    return 0;
}

static bool swap_atomic_field(generator_t *g, builtin_call_t *call, uint32_t i)
{
    lir_builder_t *b = g->builder;
    const value_t *in = call->arguments;
    const jl_datatype_t *type = (jl_datatype_t *)in[0].type;
    slot_t slot = field_slot(g, type, gen_box(g, in[0]), i);
    if (!slot.repr || !is_word_sized(slot) || !type_has_flags(slot.repr->type, TYPE_IS_PRIMITIVE))
        return false;
    lir_type_t word = (lir_type_t)(8 * slot.storage->size);
    lir_value_t address = lir_offset(b, slot.place.base, slot.place.offset);
    lir_value_t given = lir_reinterpret(b, word, gen_scalar(g, in[2]));
    lir_instruction_t swap = {LIR_EXCHANGE, LIR_SEQUENTIAL, word, .a = address, .b = given};
    if (call->id == BUILTIN_replacefield) {
        if (!is_concrete(call->type))
            return false;
        swap.op = LIR_COMPARE_SWAP;
        swap.c = lir_reinterpret(b, word, gen_scalar(g, in[3]));
    }
    lir_value_t old = lir_add(b, swap);
    gen_keep(g, in[0]);
    value_t outcome[] = {value_scalar(g, slot.repr->type, old),
                         value_scalar(g, jl_bool_type, lir_compare(b, LIR_EQ, old, given))};
    call->result = outcome[0];
    return call->id == BUILTIN_swapfield ||
           gen_new(g, (jl_datatype_t *)call->type, outcome, 2, false, &call->result);
}

static bool access_atomic_field(generator_t *g, builtin_call_t *call, uint32_t i)
{
    const value_t *in = call->arguments;
    jl_value_t *field_type = ((jl_datatype_t *)in[0].type)->types->items[i];
    if (call->id == BUILTIN_getfield && call->count >= 3) {
        uint16_t order = order_flag(in[2], true, false);
        return order && read_field(g, in[0], i, false, order, &call->result);
    }
    if (call->count < 4 || !jl_subtype(in[2].type, field_type))
        return false;
    switch (call->id) {
    case BUILTIN_setfield:
        call->result = in[2];
        return order_flag(in[3], false, true) &&
               write_field(g, in[0], i, in[2], order_flag(in[3], false, true));
    case BUILTIN_swapfield: return order_flag(in[3], true, true) && swap_atomic_field(g, call, i);
    case BUILTIN_replacefield:
        return call->count >= 5 && in[3].type == field_type && order_flag(in[4], true, true) &&
               (call->count == 5 || order_flag(in[5], true, false)) &&
               swap_atomic_field(g, call, i);
    default: return false;
    }
}

static lir_value_t field_is_defined(generator_t *g, value_t object, uint32_t i)
{
    const jl_datatype_t *type = (jl_datatype_t *)object.type;
    const field_layout_t *storage = &type->layout->fields[i];
    if (!object.leaves)
        return gen_slot_is_defined(g, storage, field_place(type, gen_box(g, object), i));
    const repr_part_t *part = &object.repr->parts[i];
    lir_value_t witness = leaves_witness(part->repr, storage, object.leaves + part->first_leaf);
    return witness ? lir_compare_with(g->builder, LIR_NE, witness, 0)
                   : lir_constant(g->builder, LIR_I1, true);
}

bool gen_field_builtin(generator_t *g, builtin_call_t *call)
{
    const value_t *in = call->arguments;
    const jl_datatype_t *type = (jl_datatype_t *)in[0].type;
    if (!is_concrete(in[0].type) || type == jl_module_type)
        return false;
    bool has_no_order = call->count == 2 || (call->count == 3 && in[2].type == VALUE(jl_bool_type));
    ptrdiff_t found = named_field(type, in[1].constant);
    if (found < 0)
        return call->id == BUILTIN_getfield && has_no_order && in[1].type == VALUE(jl_int64_type) &&
               get_field_by_position(g, call);

    uint32_t i = (uint32_t)found;
    if (flags_of(type, i) & FIELD_IS_ATOMIC)
        return access_atomic_field(g, call, i);
    switch (call->id) {
    case BUILTIN_getfield: return has_no_order && read_field(g, in[0], i, false, 0, &call->result);
    case BUILTIN_isdefined:
        call->result = value_scalar(g, jl_bool_type, field_is_defined(g, in[0], i));
        return call->count == 2;
    case BUILTIN_setfield:
        if (call->count != 3 || !type->name->is_mutable || flags_of(type, i) != 0 ||
            !field_slot(g, type, 0, i).repr)
            return false;
        gen_builtin_fails_if(g, call,
                             lir_not(g->builder, gen_isa(g, in[2], type->types->items[i])));
        call->result = in[2];
        return write_field(g, in[0], i, in[2], 0);
    default: return false;
    }
}

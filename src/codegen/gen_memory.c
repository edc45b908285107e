// Moves values between leaves and memory, and speaks to the collector: allocation and barriers.
//
// LLVM is told that a poll changes no memory, so that loops keep their invariants across one. What
// a collection does change, the allocator's runs and the bits in headers, is read as volatile.
#include "codegen/gen.h"

#include "gc/gc.h"
#include "runtime/errors.h"

static const field_layout_t *field_of(const repr_t *repr, uint32_t i)
{
    return &((const jl_datatype_t *)repr->type)->layout->fields[i];
}

static bool is_scalar(const repr_t *repr)
{
    return repr->part_count == 0 && repr->leaf_count == 1;
}

void gen_describe_reference(generator_t *g, lir_value_t load, jl_value_t *type, bool is_set)
{
    lir_instruction_t *instruction = lir_at(g->builder->function, load);
    uint32_t size = is_concrete(type) ? ((jl_datatype_t *)type)->size : 0;
    if (instruction->op == LIR_LOAD)
        instruction->b = size;
    else if (instruction->op == LIR_PARAMETER && is_set)
        instruction->d = size;
    else
        return;
    instruction->flags |= is_set ? LIR_NOT_NULL : 0;
}

void gen_load(generator_t *g, const repr_t *repr, uint32_t size, lir_place_t place, bool is_rooted,
              lir_value_t *leaves)
{
    if (repr->kind == REPR_BOXED) {
        leaves[0] = lir_load(g->builder, is_rooted ? LIR_PTR : LIR_REF, place);
        gen_describe_reference(g, leaves[0], repr->type, false);
        return;
    }
    if (is_scalar(repr)) {
        leaves[0] = lir_load(g->builder, repr->leaf_types[0], place);
        return;
    }
    // The members of a union overlap and hold no reference, so all of them can be read at once.
    bool is_union = repr->kind == REPR_UNION;
    if (is_union)
        leaves[0] = lir_load(g->builder, LIR_I8, lir_place_at(place, size));
    for (uint32_t i = 0; i < repr->part_count; i++) {
        const field_layout_t field = is_union ? (field_layout_t){0} : *field_of(repr, i);
        gen_load(g, repr->parts[i].repr, field.size, lir_place_at(place, field.offset), is_rooted,
                 leaves + repr->parts[i].first_leaf);
    }
}

static void store_union(generator_t *g, const repr_t *repr, uint32_t size, lir_place_t place,
                        const lir_value_t *leaves)
{
    lir_builder_t *b = g->builder;
    for (uint32_t i = 0; i < repr->part_count; i++) {
        const repr_part_t *member = &repr->parts[i];
        if (member->repr->leaf_count == 0)
            continue;
        lir_label_t chosen = gen_block(g), next = gen_block(g);
        lir_branch(b, lir_compare_with(b, LIR_EQ, leaves[0], member->selector), chosen, next);
        lir_position_at_end(b, chosen);
        gen_store(g, member->repr, 0, place, leaves + member->first_leaf);
        lir_jump(b, next);
        lir_position_at_end(b, next);
    }
    lir_store(b, lir_place_at(place, size), leaves[0]);
}

void gen_store(generator_t *g, const repr_t *repr, uint32_t size, lir_place_t place,
               const lir_value_t *leaves)
{
    if (repr->kind == REPR_UNION) {
        store_union(g, repr, size, place, leaves);
    } else if (is_scalar(repr)) {
        if (repr->kind == REPR_BOXED)
            place.flags |= LIR_OVERWRITES_REF;
        lir_store(g->builder, place, leaves[0]);
    } else {
        for (uint32_t i = 0; i < repr->part_count; i++)
            gen_store(g, repr->parts[i].repr, field_of(repr, i)->size,
                      lir_place_at(place, field_of(repr, i)->offset),
                      leaves + repr->parts[i].first_leaf);
    }
}

static lir_value_t leaf_at_offset(const repr_t *repr, uint32_t offset, const lir_value_t *leaves)
{
    for (uint32_t i = 0; i < repr->part_count; i++) {
        const field_layout_t *field = field_of(repr, i);
        if (offset >= field->offset && offset < field->offset + field->size)
            return leaf_at_offset(repr->parts[i].repr, offset - field->offset,
                                  leaves + repr->parts[i].first_leaf);
    }
    return leaves[0];
}

lir_value_t leaves_witness(const repr_t *repr, const field_layout_t *storage,
                           const lir_value_t *leaves)
{
    if (storage->kind == FIELD_BOXED)
        return leaves[0];
    if (storage->kind == FIELD_UNION || storage->witness < 0)
        return 0;
    return leaf_at_offset(repr, (uint32_t)storage->witness, leaves);
}

void gen_check_defined(generator_t *g, lir_value_t witness)
{
    if (witness)
        GEN_THROW_IF(g, lir_compare_with(g->builder, LIR_EQ, witness, 0),
                     throw_undefined_reference);
}

lir_value_t gen_slot_is_defined(generator_t *g, const field_layout_t *storage, lir_place_t place)
{
    lir_builder_t *b = g->builder;
    if (storage->kind == FIELD_UNION || (storage->kind == FIELD_INLINE && storage->witness < 0))
        return lir_constant(b, LIR_I1, true);
    place = lir_place_at(place, storage->kind == FIELD_BOXED ? 0 : (uint32_t)storage->witness);
    return lir_compare_with(b, LIR_NE, lir_load(b, LIR_PTR, place), 0);
}

static lir_place_t header_of(lir_value_t box, uint16_t flags)
{
    return (lir_place_t){box, -(int32_t)sizeof(uintptr_t), LIR_ALIAS_HEADER, flags};
}

lir_value_t gen_type_word(generator_t *g, lir_value_t box)
{
    return lir_binary_with(g->builder, LIR_AND, lir_load(g->builder, LIR_I64, header_of(box, 0)),
                           (int64_t)~HEADER_GC_BITS);
}

static void remember_if(generator_t *g, lir_value_t bits, lir_value_t parent)
{
    lir_builder_t *b = g->builder;
    lir_label_t done = lir_if_rarely(b, lir_compare_with(b, LIR_NE, bits, 0));
    GEN_C_CALL(g, gc_remember, LIR_VOID, LIR_KEEPS_HEAP | LIR_KEEPS_REFS, parent);
    lir_jump(b, done);
    lir_position_at_end(b, done);
}

static lir_value_t watch_bits(generator_t *g, lir_value_t parent)
{
    return lir_binary_with(g->builder, LIR_AND,
                           lir_load(g->builder, LIR_I8, header_of(parent, LIR_VOLATILE)),
                           GC_WATCH_OLD | GC_WATCH_PERMANENT);
}

void gen_barrier_all(generator_t *g, lir_value_t parent)
{
    remember_if(g, watch_bits(g, parent), parent);
}

void gen_barrier(generator_t *g, lir_value_t parent, lir_value_t child)
{
    lir_builder_t *b = g->builder;
    lir_value_t watched = watch_bits(g, parent);
    lir_label_t check = gen_block(g), done = gen_block(g);
    lir_branch(b, lir_compare_with(b, LIR_NE, watched, 0), check, done);
    lir_position_at_end(b, check);
    lir_value_t bits = lir_load(b, LIR_I8, header_of(child, LIR_VOLATILE));
    remember_if(g,
                lir_binary(b, LIR_AND, lir_binary_with(b, LIR_LSHR, watched, 1), lir_not(b, bits)),
                parent);
    lir_jump(b, done);
    lir_position_at_end(b, done);
}

void gen_store_slot(generator_t *g, slot_t slot, lir_value_t owner, value_t value)
{
    const lir_value_t *leaves = gen_leaves(g, value, slot.repr);
    gen_store(g, slot.repr, slot.storage->size, slot.place, leaves);

    uint32_t reference_count = 0;
    for (uint32_t i = 0; i < slot.repr->leaf_count; i++)
        reference_count += slot.repr->leaf_types[i] == LIR_REF;
    if (reference_count == 0 || (value.constant && (*object_header(value.constant) & GC_PERMANENT)))
        return;
    // The witness is the one reference that cannot be null.
    lir_value_t child = leaves_witness(slot.repr, slot.storage, leaves);
    if (reference_count == 1 && child && !value.may_be_null && !gen_is_terse(g))
        gen_barrier(g, owner, child);
    else
        gen_barrier_all(g, owner);
}

static void *allocate_out_of_line(jl_task_t *task, jl_datatype_t *type, size_t size)
{
    return gc_allocate(task, type, size);
}

lir_value_t gen_allocate(generator_t *g, jl_datatype_t *type)
{
    lir_builder_t *b = g->builder;
    lir_value_t tag = gen_object(g, type), size = lir_int(b, type->size);
    if (gen_is_terse(g) || type->size > GC_MAX_SMALL_SIZE)
        return GEN_C_CALL(g, allocate_out_of_line, LIR_REF, LIR_ALLOCATES, LIR_TASK, tag, size);

    unsigned size_class = gc_size_class(type->size);
    lir_place_t run = {lir_load_thread(b),
                       (int32_t)(offsetof(thread_t, runs) + size_class * sizeof(gc_run_t)),
                       LIR_ALIAS_THREAD, LIR_VOLATILE};
    lir_place_t next = lir_place_at(run, offsetof(gc_run_t, next));
    lir_value_t cell = lir_load(b, LIR_PTR, next);
    lir_value_t limit = lir_load(b, LIR_PTR, lir_place_at(run, offsetof(gc_run_t, limit)));
    merge_t merge = merge_new(g, (lir_type_t[]){LIR_REF}, 1);
    lir_label_t has_room = lir_if_rarely(b, lir_compare(b, LIR_EQ, cell, limit));
    lir_value_t box = GEN_C_CALL(g, gc_allocate_slow, LIR_REF, LIR_ALLOCATES, LIR_TASK, tag, size);
    merge_add(g, &merge, &box);

    lir_position_at_end(b, has_room);
    lir_store(b, next, lir_offset(b, cell, (int64_t)gc_cell_size(size_class)));
    lir_store(b, (lir_place_t){cell, 0, LIR_ALIAS_HEADER}, lir_reinterpret(b, LIR_I64, tag));
    box = lir_flag(b, lir_offset(b, cell, sizeof(uintptr_t)), LIR_IN_BOUNDS);
    merge_add(g, &merge, &box);
    return merge_finish(g, &merge)[0];
}

// It has a header like an image's object, in case a builtin in C is given it.
lir_value_t gen_allocate_on_stack(generator_t *g, jl_datatype_t *type)
{
    enum { ROOM_BEFORE = 16 };
    lir_builder_t *b = g->builder;
    lir_value_t box = lir_offset(b, lir_stack(b, ROOM_BEFORE + type->size), ROOM_BEFORE);
    lir_value_t tag = lir_reinterpret(b, LIR_I64, gen_object(g, type));
    lir_store(b, header_of(box, 0), lir_binary_with(b, LIR_OR, tag, GC_OLD | GC_PERMANENT));
    return box;
}

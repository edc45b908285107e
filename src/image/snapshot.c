// Making the bytes of an image: find every reachable object, give each an offset, then copy and
// patch it. Objects are laid out depth first, so that what is used together shares a page.
#include "image/snapshot.h"
#include "gc/gc.h"
#include "image/plan.h"
#include "image/processor.h"
#include "jit/saved_unit.h"
#include "object/bytecode.h"
#include "object/module.h"
#include "object/symbol.h"
#include "support/build_id.h"
#include "support/options.h"
#include <stdio.h>

static size_t memory_bytes(const memory_t *memory)
{
    return memory->length * type_of(memory)->layout->element.offset;
}

static size_t object_size(const jl_value_t *object)
{
    const jl_datatype_t *type = type_of(object);
    if (type == jl_symbol_type)
        return sizeof(jl_sym_t) + ((const jl_sym_t *)object)->length + 1;
    if (type == jl_string_type)
        return sizeof(string_t) + ((const string_t *)object)->length + 1;
    if (type == jl_simplevector_type)
        return sizeof(jl_svec_t) + ((const jl_svec_t *)object)->length * sizeof(jl_value_t *);
    if (type->flags & TYPE_IS_MEMORY)
        return sizeof(memory_t) + memory_bytes((const memory_t *)object);
    return type == jl_task_type ? sizeof(jl_task_t) : type->size;
}

void snapshot_visit(jl_value_t *object, gc_visitor_t visit, void *context)
{
    if (type_of(object) != jl_task_type) {
        gc_visit_references(object, visit, context);
        return;
    }
    jl_task_t *task = (jl_task_t *)object;
    for (jl_value_t **slot = &task->next; slot <= &task->code; slot++)
        visit(slot, context);
}

// Finding.

// Whether a call that reads an object of type `parent` is unlikely to go on to `object`. The arrays
// are lists of edges.
static bool is_seldom_followed(const jl_datatype_t *parent, const jl_value_t *object)
{
    const jl_datatype_t *type = type_of(object);
    if (type->name == jl_array_typename)
        return parent != jl_binding_type;
    return parent == jl_code_instance_type || type == jl_module_type || type == jl_bytecode_type ||
           type == jl_method_instance_type ||
           (parent == jl_simplevector_type && type == jl_simplevector_type);
}

static saved_t *discover(snapshot_t *snapshot, jl_value_t *object)
{
    void **slot = map_slot(&snapshot->arena, &snapshot->known, object);
    saved_t *saved = *slot;
    if (saved && !saved->is_postponed)
        return saved;
    if (!saved) {
        saved = *slot = ARENA_NEW(&snapshot->arena, saved_t);
        saved->object = saved->contents = object;
        if (snapshot->admit)
            snapshot->admit(snapshot, saved);
    }
    bool was_postponed = saved->is_postponed;
    saved->is_postponed = snapshot->parent && is_seldom_followed(snapshot->parent, object);
    if (saved->contents && !saved->is_postponed)
        VECTOR_PUSH(&snapshot->arena, &snapshot->pending, saved);
    else if (saved->contents && !was_postponed)
        VECTOR_PUSH(&snapshot->arena, &snapshot->postponed, saved);
    return saved;
}

static void discover_slot(jl_value_t **slot, void *snapshot)
{
    discover(snapshot, *slot);
}

// Equal parts of bytecode and of types are saved once. Other strings and simple vectors may be
// tables that the engine fills in place.

typedef struct twin {
    saved_t *saved;
    struct twin *next;
} twin_t;

static bool is_shareable(const jl_value_t *object)
{
    const jl_datatype_t *type = type_of(object);
    return type == jl_string_type || type == jl_simplevector_type || type == jl_uniontype_type ||
           type == jl_linenumbernode_type || type == jl_quotenode_type ||
           type == jl_globalref_type || type == jl_int64_type || type == jl_uint64_type ||
           type == jl_float64_type || type == jl_char_type;
}

// The words of a shareable object that refer to others.
static size_t first_reference(const jl_value_t *object)
{
    if (is_string(object) || type_of(object)->flags & TYPE_IS_BITS)
        return object_size(object);
    return is_svec(object) || is_line_node(object) ? sizeof(size_t) : 0;
}

static saved_t *saved_at(const snapshot_t *snapshot, const jl_value_t *object, size_t offset)
{
    const jl_value_t *child = *(jl_value_t *const *)((const char *)object + offset);
    return child ? map_get(&snapshot->known, child) : NULL;
}

static bool are_twins(const snapshot_t *snapshot, const jl_value_t *a, const jl_value_t *b)
{
    size_t size = object_size(a), plain = first_reference(a);
    if (type_of(a) != type_of(b) || object_size(b) != size || memcmp(a, b, plain) != 0)
        return false;
    for (size_t offset = plain; offset < size; offset += sizeof(void *)) {
        if (saved_at(snapshot, a, offset) != saved_at(snapshot, b, offset))
            return false;
    }
    return true;
}

static saved_t *discover_shared(snapshot_t *snapshot, void *object, unsigned depth)
{
    enum { DEEPEST = 32 };
    if (!object)
        return NULL;
    if (!is_shareable(object) || depth == DEEPEST || map_get(&snapshot->known, object) ||
        (snapshot->admit && *object_header(object) & GC_PERMANENT))
        return discover(snapshot, object);
    size_t size = object_size(object), plain = first_reference(object);
    uint64_t hash = hash_bytes(object, plain, (uintptr_t)type_of(object));
    for (size_t offset = plain; offset < size; offset += sizeof(void *)) {
        void *child = *(void **)((char *)object + offset);
        hash = hash_mix(hash, (uintptr_t)discover_shared(snapshot, child, depth + 1));
    }
    twin_t **twins = (twin_t **)map_slot(&snapshot->arena, &snapshot->shared, (void *)(hash | 1));
    for (const twin_t *twin = *twins; twin; twin = twin->next) {
        if (are_twins(snapshot, twin->saved->object, object)) {
            map_put(&snapshot->arena, &snapshot->known, object, twin->saved);
            return twin->saved;
        }
    }
    twin_t first = {discover(snapshot, object), *twins};
    *twins = arena_copy(&snapshot->arena, &first, sizeof first);
    return first.saved;
}

static void share_slot(jl_value_t **slot, void *snapshot)
{
    discover_shared(snapshot, *slot, 0);
}

static group_t group_of(const jl_value_t *object)
{
    enum { LONG_STRING = 1024 };
    const jl_datatype_t *type = type_of(object);
    if (type == jl_method_instance_type || type == jl_code_instance_type)
        return GROUP_CODE_STATE;
    if (type == jl_binding_type)
        return GROUP_BINDINGS;
    if (type == jl_symbol_type)
        return GROUP_SYMBOLS;
    if (type == jl_string_type)
        return ((const string_t *)object)->length >= LONG_STRING ? GROUP_BULK : GROUP_OTHER;
    const jl_svec_t *list = (const jl_svec_t *)object;
    const jl_value_t *sample =
        is_svec(object) && list->length ? list->items[list->length - 1] : object;
    bool is_seldom_read = (sample && type_of(sample)->name->name == SYMBOL("SourceLocation")) ||
                          type == jl_expr_type || type->name == jl_array_typename ||
                          type->flags & TYPE_IS_MEMORY;
    return is_seldom_read ? GROUP_SELDOM : GROUP_OTHER;
}

static saved_t *take_in(snapshot_t *snapshot, jl_value_t *object, bool is_sparing)
{
    saved_t *first = discover(snapshot, object);
    while (snapshot->pending.count > 0) {
        saved_t *saved = snapshot->pending.items[--snapshot->pending.count];
        jl_datatype_t *type = type_of(saved->object);
        snapshot->parent = is_sparing ? type : NULL;
        VECTOR_PUSH(&snapshot->arena, &snapshot->groups[group_of(saved->object)], saved);
        discover(snapshot, VALUE(type));
        bool has_fixed_parts =
            type == jl_bytecode_type || type == jl_datatype_type || type == jl_method_instance_type;
        snapshot_visit(saved->contents, has_fixed_parts ? share_slot : discover_slot, snapshot);
    }
    snapshot->parent = NULL;
    return first;
}

saved_t *snapshot_add(snapshot_t *snapshot, jl_value_t *object)
{
    return take_in(snapshot, object, false);
}

void snapshot_gather(snapshot_t *snapshot, specialization_t *const *calls, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        take_in(snapshot, VALUE(calls[i]), true);
        if (calls[i]->code)
            take_in(snapshot, VALUE(calls[i]->code), true);
    }
    for (size_t i = 0; i < count; i++) {
        const saved_unit_t *unit =
            calls[i]->native ? (saved_unit_t *)calls[i]->native->roots : NULL;
        if (unit) {
            take_in(snapshot, VALUE(unit), true);
            take_in(snapshot, VALUE(unit->imports), true);
            take_in(snapshot, VALUE(unit->members), true);
        }
    }
}

// Placing and copying.

#define FOR_EACH_SAVED(snapshot, saved)                                                      \
    for (saved_list_t *group = (snapshot)->groups; group < (snapshot)->groups + GROUP_COUNT; \
         group++)                                                                            \
        for (saved_t **at = group->items, *saved;                                            \
             at < group->items + group->count && (saved = *at); at++)

// Returns the offset at which the objects end.
static size_t place_all(snapshot_t *snapshot, size_t end)
{
    FOR_EACH_SAVED(snapshot, saved)
    {
        size_t words_before = object_id_is_address(type_of(saved->object)) ? 2 : 1;
        saved->offset = align_up(end + words_before * sizeof(uintptr_t), 16);
        end = saved->offset + object_size(saved->object);
    }
    return align_up(end, 16);
}

typedef struct {
    snapshot_t *snapshot;
    const char *source; // What is being copied, and where to.
    char *copy;
} copier_t;

// Makes the word at `place` refer to `target`, plus `addend`.
static void write_address(snapshot_t *snapshot, void *place, const void *target, size_t addend)
{
    image_header_t *image = snapshot->image;
    saved_t *saved = map_get(&snapshot->known, target);
    size_t word = (size_t)((char *)place - (char *)image) / sizeof(uint64_t);
    *(uint64_t *)place = addend;
    if (saved->contents) {
        *(uint64_t *)place += image->base + saved->offset;
        ((uint64_t *)image_at(image, image->bitmap.offset))[word / 64] |= (uint64_t)1 << word % 64;
    }
    if (saved->link)
        snapshot->use(snapshot, saved, word);
}

static void *place_of(const copier_t *copier, const void *original)
{
    return copier->copy + ((const char *)original - copier->source);
}

static void patch_reference(jl_value_t **slot, void *context)
{
    const copier_t *copier = context;
    write_address(copier->snapshot, place_of(copier, slot), *slot, 0);
}

// Patches the raw addresses in the value at `bytes`: one into a Memory follows it, and a Ptr that
// the program could set again is cleared.
static void patch_raw_addresses(const copier_t *copier, const jl_datatype_t *type,
                                const char *bytes, bool is_mutable)
{
    if (type->name == jl_memoryref_typename || type->name == jl_array_typename) {
        const memory_ref_t *reference = (const memory_ref_t *)bytes;
        if (reference->memory) {
            size_t within = (size_t)((char *)reference->data - (char *)reference->memory->data);
            write_address(copier->snapshot, place_of(copier, &reference->data), reference->memory,
                          sizeof(memory_t) + within);
        }
        return;
    }
    if (type->name == jl_pointer_typename && is_mutable)
        *(void **)place_of(copier, bytes) = NULL;
    for (uint32_t i = 0; type->layout && i < type->layout->field_count; i++) {
        const field_layout_t *field = &type->layout->fields[i];
        if (field->kind == FIELD_INLINE && field->size >= sizeof(void *)) {
            patch_raw_addresses(copier, (const jl_datatype_t *)type->types->items[i],
                                bytes + field->offset, is_mutable);
        }
    }
}

static void copy_memory(copier_t *copier, memory_t *memory)
{
    const jl_datatype_t *type = type_of(memory);
    const field_layout_t *element = &type->layout->element;
    memory_t *copy = (memory_t *)copier->copy;
    copy->length = memory->length;
    write_address(copier->snapshot, &copy->data, memory, sizeof(memory_t));
    if (memory->length == 0)
        return;
    copier->source = memory->data;
    copier->copy = memcpy(copy + 1, memory->data, memory_bytes(memory));
    const jl_datatype_t *stored = (const jl_datatype_t *)type_parameter(type, 0);
    if (element->kind != FIELD_INLINE || element->size < sizeof(void *) ||
        (stored->flags & TYPE_IS_PRIMITIVE && stored->name != jl_pointer_typename))
        return;
    for (size_t i = 0; i < memory->length; i++)
        patch_raw_addresses(copier, stored, copier->source + i * element->offset, true);
}

static void copy_object(snapshot_t *snapshot, const saved_t *saved)
{
    jl_value_t *object = saved->contents;
    const jl_datatype_t *type = type_of(object);
    copier_t copier = {snapshot, (const char *)object, image_at(snapshot->image, saved->offset)};
    write_address(snapshot, object_header(copier.copy), type, GC_PERMANENT_BITS);
    if (object_id_is_address(type))
        *object_saved_id(copier.copy) = jl_object_id(saved->object);
    if (type->flags & TYPE_IS_MEMORY) {
        copy_memory(&copier, (memory_t *)object);
    } else if (type == jl_task_type) {
        memcpy(copier.copy, object, offsetof(jl_task_t, roots));
        ((jl_task_t *)copier.copy)->finished = true;
    } else {
        memcpy(copier.copy, object, object_size(object));
        patch_raw_addresses(&copier, type, copier.source, type->name->is_mutable);
    }
    snapshot_visit(object, patch_reference, &copier);
}

void snapshot_copy(snapshot_t *snapshot, image_kind_t kind, jl_value_t *const *roots, size_t count)
{
    size_t end = place_all(snapshot, image_header_size(count));
    image_span_t bitmap = {end, align_up(end / sizeof(uint64_t), 64) / 8};
    image_header_t *image = snapshot->image = must_calloc(1, end + bitmap.size);
    *image = (image_header_t){
        .kind = kind,
        .base = kind == IMAGE_SYSTEM ? IMAGE_PREFERRED_BASE : 0,
        .file_size = end + bitmap.size,
        .world = counters.world,
        .gensyms = counters.gensyms,
        .bitmap = bitmap,
        .root_count = count,
    };
    memcpy(image->magic, IMAGE_MAGIC, sizeof(image->magic));
    snprintf(image->build_id, sizeof(image->build_id), "%s", runtime_build_id());
    for (size_t i = 0; i < count; i++) {
        if (roots[i])
            write_address(snapshot, &image->roots[i], roots[i], 0);
    }
    FOR_EACH_SAVED(snapshot, saved)
    {
        copy_object(snapshot, saved);
    }
}

image_span_t snapshot_append(snapshot_t *snapshot, const void *bytes, size_t size)
{
    image_span_t span = {snapshot->image->file_size, size};
    size_t padded = align_up(size, sizeof(uint64_t));
    snapshot->image = must_realloc(snapshot->image, span.offset + padded);
    snapshot->image->file_size += padded;
    memset(image_at(snapshot->image, span.offset), 0, padded);
    if (size > 0)
        memcpy(image_at(snapshot->image, span.offset), bytes, size);
    return span;
}

void snapshot_seal(snapshot_t *snapshot)
{
    snapshot->image->id = image_sum_contents(snapshot->image);
    snapshot->image->header_sum = image_sum_header(snapshot->image);
}

void snapshot_heap(snapshot_t *snapshot)
{
    jl_value_t **roots = ARENA_ARRAY(&snapshot->arena, jl_value_t *, object_root_count);
    for (size_t i = 0; i < object_root_count; i++) {
        if ((roots[i] = *object_roots[i]))
            snapshot_add(snapshot, roots[i]);
    }
    for (uint32_t i = 0; i < snapshot->postponed.count; i++)
        snapshot_add(snapshot, snapshot->postponed.items[i]->object);
    snapshot_copy(snapshot, IMAGE_SYSTEM, roots, object_root_count);
    snapshot->image->features = options.bootstrap_path ? 0 : processor_features(plan_processor());
    snapshot_seal(snapshot);
}

void snapshot_free(void *opaque)
{
    snapshot_t *snapshot = opaque;
    free(snapshot->image);
    arena_free(&snapshot->arena);
}

// Writing an image: find every reachable object, give each an offset, then copy and patch it.
//
// Objects are laid out depth first, so that what is used together shares a page, but grouped by how
// likely a run is to write to them, because each page that it writes must be copied.
#include "gc/gc.h"
#include "image/format.h"
#include "image/image.h"
#include "object/symbol.h"
#include "runtime/errors.h"
#include "support/build_id.h"
#include "support/hash.h"
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

typedef enum { GROUP_CODE_STATE, GROUP_BINDINGS, GROUP_SYMBOLS, GROUP_OTHER, GROUP_COUNT } group_t;

typedef VECTOR(jl_value_t *) object_list_t;

typedef struct {
    arena_t arena;
    map_t offsets; // For each object found: where it goes in the file, once that is known.
    object_list_t pending, groups[GROUP_COUNT];
    char *bytes;
    uint64_t *bitmap;
    const char *source; // What is being copied, and where to.
    char *copy;
} writer_t;

static group_t group_of(const jl_value_t *object)
{
    const jl_datatype_t *type = type_of(object);
    if (type == jl_method_instance_type || type == jl_code_instance_type)
        return GROUP_CODE_STATE;
    if (type == jl_binding_type)
        return GROUP_BINDINGS;
    return type == jl_symbol_type ? GROUP_SYMBOLS : GROUP_OTHER;
}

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

// A task is saved without its stack and exceptions.
static void visit_saved_references(jl_value_t *object, gc_visitor_t visit, writer_t *writer)
{
    if (type_of(object) != jl_task_type) {
        gc_visit_references(object, visit, writer);
        return;
    }
    jl_task_t *task = (jl_task_t *)object;
    for (jl_value_t **slot = &task->next; slot <= &task->code; slot++)
        visit(slot, writer);
}

// Finding and placing.

static void discover(jl_value_t **slot, void *context)
{
    writer_t *writer = context;
    void **offset = map_slot(&writer->arena, &writer->offsets, *slot);
    if (!*offset)
        VECTOR_PUSH(&writer->arena, &writer->pending, *slot);
    *offset = *slot;
}

static void discover_all(writer_t *writer)
{
    for (size_t i = 0; i < object_root_count; i++) {
        if (*object_roots[i])
            discover(object_roots[i], writer);
    }
    while (writer->pending.count > 0) {
        jl_value_t *object = writer->pending.items[--writer->pending.count];
        jl_value_t *type = VALUE(type_of(object));
        VECTOR_PUSH(&writer->arena, &writer->groups[group_of(object)], object);
        discover(&type, writer);
        visit_saved_references(object, discover, writer);
    }
}

// Returns the offset at which the objects end.
static size_t place_all(writer_t *writer)
{
    size_t end = sizeof(image_header_t) + object_root_count * sizeof(uint64_t);
    for (const object_list_t *group = writer->groups; group < writer->groups + GROUP_COUNT;
         group++) {
        for (uint32_t i = 0; i < group->count; i++) {
            size_t offset = align_up(end + sizeof(uintptr_t), 16);
            map_put(&writer->arena, &writer->offsets, group->items[i], (void *)offset);
            end = offset + object_size(group->items[i]);
        }
    }
    return align_up(end, 16);
}

// Copying.

static size_t offset_of(const writer_t *writer, const void *object)
{
    return (size_t)map_get(&writer->offsets, object);
}

static void write_address(writer_t *writer, void *place, size_t offset)
{
    size_t word = (size_t)((char *)place - writer->bytes) / sizeof(uint64_t);
    *(uint64_t *)place = IMAGE_PREFERRED_BASE + offset;
    writer->bitmap[word / 64] |= (uint64_t)1 << word % 64;
}

static void *place_of(const writer_t *writer, const void *original)
{
    return writer->copy + ((const char *)original - writer->source);
}

static void patch_reference(jl_value_t **slot, void *context)
{
    write_address(context, place_of(context, slot), offset_of(context, *slot));
}

// Patches the raw addresses in the value at `bytes`: one into a Memory follows it, and a Ptr that
// the program could set again is cleared.
static void patch_raw_addresses(writer_t *writer, const jl_datatype_t *type, const char *bytes,
                                bool is_mutable)
{
    if (type->name == jl_memoryref_typename || type->name == jl_array_typename) {
        const memory_ref_t *reference = (const memory_ref_t *)bytes;
        if (reference->memory) {
            size_t within = (size_t)((char *)reference->data - (char *)reference->memory->data);
            write_address(writer, place_of(writer, &reference->data),
                          offset_of(writer, reference->memory) + sizeof(memory_t) + within);
        }
        return;
    }
    if (type->name == jl_pointer_typename && is_mutable)
        *(void **)place_of(writer, bytes) = NULL;
    for (uint32_t i = 0; type->layout && i < type->layout->field_count; i++) {
        const field_layout_t *field = &type->layout->fields[i];
        if (field->kind == FIELD_INLINE && field->size >= sizeof(void *)) {
            patch_raw_addresses(writer, (const jl_datatype_t *)type->types->items[i],
                                bytes + field->offset, is_mutable);
        }
    }
}

static void copy_memory(writer_t *writer, memory_t *memory)
{
    const jl_datatype_t *type = type_of(memory);
    const field_layout_t *element = &type->layout->element;
    memory_t *copy = (memory_t *)writer->copy;
    copy->length = memory->length;
    write_address(writer, &copy->data, offset_of(writer, memory) + sizeof(memory_t));
    if (memory->length == 0)
        return;
    writer->source = memory->data;
    writer->copy = memcpy(copy + 1, memory->data, memory_bytes(memory));
    if (element->kind != FIELD_INLINE || element->size < sizeof(void *))
        return;
    for (size_t i = 0; i < memory->length; i++) {
        patch_raw_addresses(writer, (const jl_datatype_t *)type_parameter(type, 0),
                            writer->source + i * element->offset, true);
    }
}

static void copy_object(writer_t *writer, jl_value_t *object)
{
    const jl_datatype_t *type = type_of(object);
    writer->source = (const char *)object;
    writer->copy = writer->bytes + offset_of(writer, object);
    write_address(writer, object_header(writer->copy), offset_of(writer, type) | GC_PERMANENT_BITS);
    if (type->flags & TYPE_IS_MEMORY) {
        copy_memory(writer, (memory_t *)object);
    } else if (type == jl_task_type) {
        memcpy(writer->copy, object, offsetof(jl_task_t, roots));
        ((jl_task_t *)writer->copy)->finished = true;
    } else {
        memcpy(writer->copy, object, object_size(object));
        patch_raw_addresses(writer, type, writer->source, type->name->is_mutable);
    }
    visit_saved_references(object, patch_reference, writer);
}

// Returns the size of the file, whose bytes are then in the writer.
static size_t build_image(writer_t *writer)
{
    discover_all(writer);
    size_t bitmap_offset = place_all(writer);
    size_t size = bitmap_offset + image_bitmap_size(bitmap_offset);
    writer->bytes = arena_allocate(&writer->arena, size);
    writer->bitmap = (uint64_t *)(writer->bytes + bitmap_offset);

    image_header_t *header = (image_header_t *)writer->bytes;
    *header = (image_header_t){
        .base = IMAGE_PREFERRED_BASE,
        .file_size = size,
        .bitmap_offset = bitmap_offset,
        .world = counters.world,
        .gensyms = counters.gensyms,
        .root_count = object_root_count,
    };
    memcpy(header->magic, IMAGE_MAGIC, sizeof(header->magic));
    snprintf(header->build_id, sizeof(header->build_id), "%s", runtime_build_id());
    for (size_t i = 0; i < object_root_count; i++) {
        if (*object_roots[i])
            write_address(writer, &header->roots[i], offset_of(writer, *object_roots[i]));
    }
    for (const object_list_t *group = writer->groups; group < writer->groups + GROUP_COUNT;
         group++) {
        for (uint32_t i = 0; i < group->count; i++)
            copy_object(writer, group->items[i]);
    }
    return size;
}

// Returns 0 or an errno. `path` is either left alone or replaced whole.
static int replace_file(const char *path, const char *temporary, const char *bytes, size_t size)
{
    FILE *file = fopen(temporary, "wbe");
    if (!file)
        return errno;
    int failure = fwrite(bytes, 1, size, file) == size ? 0 : errno;
    if (fclose(file) && !failure)
        failure = errno;
    if (!failure && rename(temporary, path))
        failure = errno;
    if (failure)
        unlink(temporary);
    return failure;
}

void image_write(const char *path)
{
    symbol_snapshot();
    writer_t writer = {0};
    size_t size = build_image(&writer);
    text_t temporary = {0};
    text_format(&writer.arena, &temporary, "%s.%d.tmp", path, getpid());
    int failure = replace_file(path, temporary.bytes, writer.bytes, size);
    arena_free(&writer.arena);
    if (failure)
        jl_errorf("cannot write the image %s: %s", path, strerror(failure));
}

// Loading a package image: read it, link it to what the process has, then enter its modules,
// methods and machine code.
//
// A copy that gives way to an object of the process is left with that object's address in place of
// its header, since images above may import the copy. Nothing here reaches a safepoint.
#include "dispatch/dispatch.h"
#include "gc/gc.h"
#include "image/assumptions.h"
#include "image/image.h"
#include "image/mapped.h"
#include "jit/saved_code.h"
#include "object/symbol.h"
#include "runtime/errors.h"
#include "types/types.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

static const char *check_package(int file, header_room_t *room)
{
    const char *fault = file < 0 ? strerror(errno) : mapped_read_header(file, room);
    if (fault)
        return fault;
    if (room->header.kind != IMAGE_PACKAGE)
        return "it is a system image";
    return room->header.system_id == mapped_system_image()->id
               ? NULL
               : "it was made on another system image";
}

static bool read_span(int file, image_span_t span, char *bytes)
{
    for (ssize_t count; span.size > 0; bytes += count) {
        if ((count = pread(file, bytes, span.size, (off_t)span.offset)) <= 0)
            return false;
        span = (image_span_t){span.offset + (size_t)count, span.size - (size_t)count};
    }
    return true;
}

jl_value_t *image_describe_package(const char *path)
{
    header_room_t room;
    jl_value_t *description = jl_nothing;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (!check_package(file, &room)) {
        string_t *notes = string_allocate(room.header.notes.size);
        if (read_span(file, room.header.notes, notes->bytes))
            description = tuple_new((jl_value_t *[]){box_uint64(room.header.id), VALUE(notes)}, 2);
    }
    if (file >= 0)
        close(file);
    return description;
}

static const image_header_t *find_mapped(uint64_t id)
{
    const mapped_image_t *mapped = mapped_newest();
    while (mapped && mapped->image->id != id)
        mapped = mapped->older;
    return mapped ? mapped->image : NULL;
}

static const char *check_contents(const image_header_t *image)
{
    if (image_sum_contents(image) != image->id)
        return "its contents are damaged";
    if (find_mapped(image->id))
        return "it is loaded already";
    const uint64_t *beneath = image_at(image, image->beneath.offset);
    for (size_t i = 0; i < image->beneath.size / sizeof *beneath; i++) {
        if (!find_mapped(beneath[i]))
            return "it refers to an image that is not loaded";
    }
    return NULL;
}

// Nearly every page is written by relocating, so the file is read rather than mapped.
static const char *read_package(int file, image_header_t **image)
{
    header_room_t room;
    const char *fault = check_package(file, &room);
    if (fault)
        return fault;
    size_t size = room.header.file_size;
    *image =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (*image == MAP_FAILED)
        return strerror(errno);
    fault = read_span(file, (image_span_t){0, size}, (char *)*image) ? check_contents(*image)
                                                                     : "it is cut short";
    if (fault)
        munmap(*image, size);
    return fault;
}

// Linking.

typedef struct {
    image_header_t *image;
    const image_link_t *link; // The next one to resolve, and its uses.
    const uint32_t *uses;
} linker_t;

// Moves on to the next link, after making the uses of this one refer to `target`.
static void resolve(linker_t *linker, void *target)
{
    const image_link_t *link = linker->link++;
    const uint32_t *uses = linker->uses;
    linker->uses += link->use_count;
    void *copy = link->kind == LINK_IMPORT ? NULL : image_at(linker->image, link->offset);
    if (target == copy)
        return;
    for (uint32_t i = 0; i < link->use_count; i++)
        ((uintptr_t *)linker->image)[uses[i]] += (uintptr_t)target - (uintptr_t)copy;
    if (copy)
        *object_header(copy) = (uintptr_t)target;
    gc_pin(target); // No barrier has seen these stores.
}

static void *find_import(const linker_t *linker)
{
    const uint64_t *beneath = image_at(linker->image, linker->image->beneath.offset);
    const image_header_t *image = find_mapped(beneath[linker->link->image]);
    void *object = image_at(image, linker->link->offset);
    bool gave_way = image->kind == IMAGE_PACKAGE && !(*object_header(object) & GC_PERMANENT);
    return gave_way ? (void *)*object_header(object) : object;
}

static void *find_name(const linker_t *linker)
{
    void *copy = image_at(linker->image, linker->link->offset);
    if (linker->link->kind == LINK_SYMBOL)
        return jl_symbol_n(((jl_sym_t *)copy)->name, ((jl_sym_t *)copy)->length);
    return module_binding(((binding_t *)copy)->module, ((binding_t *)copy)->name);
}

static void resolve_type(jl_datatype_t *copy, jl_datatype_t *interned, void *linker)
{
    bool has_instance = copy->instance;
    resolve(linker, interned);
    if (has_instance)
        resolve(linker, interned->instance);
}

static void link_names_and_types(linker_t *linker, const image_link_t *end)
{
    while (linker->link < end && linker->link->kind < LINK_TYPE)
        resolve(linker,
                linker->link->kind == LINK_IMPORT ? find_import(linker) : find_name(linker));
    jl_svec_t *types = svec_allocate((size_t)(end - linker->link));
    size_t count = 0;
    for (const image_link_t *link = linker->link; link < end; link++) {
        if (link->kind == LINK_TYPE)
            types->items[count++] = image_at(linker->image, link->offset);
    }
    type_adopt_all((jl_datatype_t **)types->items, count, resolve_type, linker);
}

// A specialization can be looked up only once its method is in a table.
static void link_specializations(linker_t *linker, const image_link_t *end)
{
    while (linker->link < end) {
        const specialization_t *copy = image_at(linker->image, linker->link->offset);
        specialization_t *found =
            method_specialize(copy->def, copy->signature, copy->static_values);
        if (!found->code)
            GC_STORE(found, code, copy->code);
        resolve(linker, found);
    }
}

static const jl_svec_t *root_list(const image_header_t *image, package_root_t root)
{
    return (jl_svec_t *)image->roots[root];
}

static void add_definitions(image_header_t *image)
{
    for (size_t used = counters.gensyms; used < image->gensyms;)
        atomic_compare_exchange_weak(&counters.gensyms, &used, image->gensyms);
    const jl_svec_t *modules = root_list(image, PACKAGE_MODULES);
    for (size_t i = 0; i < modules->length; i++)
        module_attach((jl_module_t *)modules->items[i]);
    const jl_svec_t *methods = root_list(image, PACKAGE_METHODS);
    for (size_t i = 0; i < methods->length; i++)
        dispatch_insert_method((method_t *)methods->items[i]);
    image->world = world_latest();
}

static void add_code(const image_header_t *image)
{
    saved_code_verify = assumptions_verify;
    const jl_svec_t *code = root_list(image, PACKAGE_CODE);
    for (size_t i = 0; i < code->length; i++) {
        code_instance_t *instance = (code_instance_t *)code->items[i];
        if (!saved_code_instance(instance->def, world_latest()) &&
            (!instance->def->native || instance->def->native->max_world != WORLD_MAX))
            GC_STORE(instance->def, native, instance);
    }
}

jl_value_t *image_load_package(const char *path)
{
    image_header_t *image = NULL;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    const char *fault = read_package(file, &image);
    if (file >= 0)
        close(file);
    if (fault)
        jl_errorf("cannot load the image %s: %s", path, fault);

    linker_t linker = {image, image_at(image, image->links.offset),
                       image_at(image, image->uses.offset)};
    const image_link_t *end = linker.link + image->links.size / sizeof *end;
    mapped_relocate(image);
    link_names_and_types(&linker, end);
    add_definitions(image);
    link_specializations(&linker, end);
    mapped_add(image);
    add_code(image);
    return (jl_value_t *)image->roots[PACKAGE_VALUE];
}

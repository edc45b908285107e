// Writing a package image: what this process has made on top of the images that it mapped.
//
// An object in one of those is imported, and changes to it are lost; only methods added to its
// functions are kept. What ties a new object to the rest of this process (method tables, backedges,
// caches, world ages) is left out, and made again by loading.
#include "dispatch/dispatch_internal.h"
#include "gc/gc.h"
#include "image/assumptions.h"
#include "image/image.h"
#include "image/mapped.h"
#include "image/output.h"
#include "image/plan.h"
#include "image/processor.h"
#include "image/snapshot.h"
#include "image/workloads.h"
#include "interp/interp.h"
#include "runtime/errors.h"
#include "support/options.h"
#include "types/types.h"

typedef struct link {
    saved_t *saved;
    image_link_t entry;
    VECTOR(uint32_t) uses;
    bool is_ordered;
} link_t;

typedef VECTOR(link_t *) link_list_t;

typedef struct {
    snapshot_t snapshot;
    link_list_t found[LINK_KIND_COUNT], ordered;
    assumptions_t assumptions;
    VECTOR(uint64_t) beneath;
    VECTOR(jl_value_t *) modules;
    const jl_module_t *package, *stray; // The first and any other root module on the heap.
} writer_t;

static link_t *add_link(writer_t *writer, saved_t *saved, image_link_kind_t kind)
{
    link_t *link = saved->link = ARENA_NEW(&writer->snapshot.arena, link_t);
    *link = (link_t){saved, {.kind = (uint16_t)kind}};
    VECTOR_PUSH(&writer->snapshot.arena, &writer->found[kind], link);
    return link;
}

static void add_import(writer_t *writer, saved_t *saved, const image_header_t *image)
{
    uint16_t index = 0;
    while (index < writer->beneath.count && writer->beneath.items[index] != image->id)
        index++;
    if (index == writer->beneath.count)
        VECTOR_PUSH(&writer->snapshot.arena, &writer->beneath, image->id);
    link_t *link = add_link(writer, saved, LINK_IMPORT);
    link->entry.image = index;
    link->entry.offset = (uintptr_t)saved->object - (uintptr_t)image;
    saved->contents = NULL;
}

// Has a copy saved in the object's place, and returns that for editing.
static void *stand_in(saved_t *saved)
{
    jl_datatype_t *type = type_of(saved->object);
    return saved->contents = memcpy(object_allocate(type), saved->object, type->size);
}

static void admit_binding(writer_t *writer, saved_t *saved)
{
    const binding_t *binding = (binding_t *)saved->object;
    binding_t *copy = stand_in(saved);
    *copy = (binding_t){binding->module, binding->name, .cached_world = WORLD_MAX};
    if (mapped_holder(binding->module)) {
        add_link(writer, saved, LINK_BINDING);
        return;
    }
    copy->value = binding->value;
    copy->flags = binding->flags;
    const binding_partition_t *newest = binding->partitions;
    if (newest) {
        binding_partition_t *only = (binding_partition_t *)object_allocate(type_of(newest));
        *only = (binding_partition_t){newest->restriction, .kind = newest->kind};
        copy->partitions = only;
    }
}

static void admit_module(writer_t *writer, saved_t *saved)
{
    const jl_module_t *module = (jl_module_t *)saved->object;
    ((jl_module_t *)stand_in(saved))->users = list_new(NULL, 0);
    VECTOR_PUSH(&writer->snapshot.arena, &writer->modules, saved->object);
    if (module->parent == module)
        *(writer->package ? &writer->stray : &writer->package) = module;
}

static void admit_instance(writer_t *writer, saved_t *saved)
{
    code_instance_t *copy = stand_in(saved);
    *copy = (code_instance_t){
        .def = copy->def,
        .rettype = copy->rettype,
        .roots = copy->roots,
        .assumptions = assumptions_describe(&writer->assumptions, (code_instance_t *)saved->object),
        .min_world = WORLD_MAX,
        .max_world = copy->max_world == WORLD_MAX ? WORLD_MAX : 0,
    };
}

static bool is_interned(const jl_datatype_t *type)
{
    return type_find_interned(type) == type;
}

static void admit(snapshot_t *snapshot, saved_t *saved)
{
    writer_t *writer = (writer_t *)snapshot;
    const image_header_t *image = mapped_holder(saved->object);
    const jl_datatype_t *type = type_of(saved->object);
    if (image) {
        add_import(writer, saved, image);
    } else if (type == jl_symbol_type) {
        add_link(writer, saved, LINK_SYMBOL);
    } else if (type == jl_datatype_type && is_interned((jl_datatype_t *)saved->object)) {
        add_link(writer, saved, LINK_TYPE);
    } else if (type->instance && is_interned(type)) {
        add_link(writer, saved, LINK_INSTANCE);
    } else if (type == jl_binding_type) {
        admit_binding(writer, saved);
    } else if (type == jl_module_type) {
        admit_module(writer, saved);
    } else if (type == jl_typename_type) {
        jl_typename_t *name = stand_in(saved);
        name->methods = name->constructors = NULL;
    } else if (type == jl_method_type) {
        ((method_t *)stand_in(saved))->last_world = 0; // Until it is added.
    } else if (type == jl_method_instance_type) {
        specialization_t *copy = stand_in(saved);
        *copy = (specialization_t){copy->def, copy->signature, copy->static_values, copy->code};
        if (copy->def)
            add_link(writer, saved, LINK_SPECIALIZATION);
    } else if (type == jl_code_instance_type) {
        admit_instance(writer, saved);
    }
}

static void note_use(snapshot_t *snapshot, saved_t *target, size_t word)
{
    VECTOR_PUSH(&snapshot->arena, &target->link->uses, (uint32_t)word);
}

// Ordering: a type can be looked up only once those in its parameters have been.

static void order_link(writer_t *writer, link_t *link)
{
    link->is_ordered = true;
    VECTOR_PUSH(&writer->snapshot.arena, &writer->ordered, link);
}

static void order_within(jl_value_t **slot, void *context)
{
    writer_t *writer = context;
    jl_value_t *value = *slot;
    const saved_t *saved = map_get(&writer->snapshot.known, value);
    if (!saved->contents || (saved->link && saved->link->is_ordered))
        return;
    check_stack(jl_current_task);
    if (!is_datatype(value)) {
        order_within(&(jl_value_t *){VALUE(type_of(value))}, writer);
        if (is_typevar(value) || !type_of(value)->name->is_mutable)
            gc_visit_references(value, order_within, writer);
        return;
    }
    const jl_datatype_t *type = (jl_datatype_t *)value;
    gc_visit_references(VALUE(type->parameters), order_within, writer);
    if (!saved->link)
        return;
    order_link(writer, saved->link);
    if (type->instance)
        order_link(writer, ((saved_t *)map_get(&writer->snapshot.known, type->instance))->link);
}

static void order_links(writer_t *writer)
{
    for (image_link_kind_t kind = LINK_IMPORT; kind < LINK_TYPE; kind++) {
        for (uint32_t i = 0; i < writer->found[kind].count; i++)
            order_link(writer, writer->found[kind].items[i]);
    }
    for (uint32_t i = 0; i < writer->found[LINK_TYPE].count; i++)
        order_within(&writer->found[LINK_TYPE].items[i]->saved->object, writer);
    for (uint32_t i = 0; i < writer->found[LINK_SPECIALIZATION].count; i++)
        order_link(writer, writer->found[LINK_SPECIALIZATION].items[i]);
}

static void append_tables(writer_t *writer, const string_t *notes)
{
    snapshot_t *snapshot = &writer->snapshot;
    image_link_t *links = ARENA_ARRAY(&snapshot->arena, image_link_t, writer->ordered.count);
    text_t uses = {0};
    for (uint32_t i = 0; i < writer->ordered.count; i++) {
        const link_t *link = writer->ordered.items[i];
        links[i] = link->entry;
        links[i].use_count = link->uses.count;
        if (link->entry.kind != LINK_IMPORT)
            links[i].offset = link->saved->offset;
        if (link->uses.count > 0)
            text_append(&snapshot->arena, &uses, link->uses.items,
                        link->uses.count * sizeof(uint32_t));
    }
    image_header_t header = *snapshot->image;
    header.beneath =
        snapshot_append(snapshot, writer->beneath.items, writer->beneath.count * sizeof(uint64_t));
    header.links = snapshot_append(snapshot, links, writer->ordered.count * sizeof *links);
    header.uses = snapshot_append(snapshot, uses.bytes, uses.length);
    header.notes = snapshot_append(snapshot, notes->bytes, notes->length);
    header.file_size = snapshot->image->file_size;
    header.system_id = mapped_system_image()->id;
    *snapshot->image = header;
}

static int by_age(const void *a, const void *b)
{
    size_t x = (*(method_t *const *)a)->primary_world, y = (*(method_t *const *)b)->primary_world;
    return (x > y) - (x < y);
}

static size_t first_world; // Methods from before it belong to whatever drives this process.

void image_begin_package(void)
{
    options.is_making_package = true;
    interp_hooks.first_call = saved_code_note;
    first_world = world_latest() + 1;
}

static bool collect_method(method_t *method, void *methods)
{
    if (method->primary_world < first_world || method->last_world != WORLD_MAX ||
        mapped_holder(method))
        return true;
    if (mapped_holder(method->module))
        jl_errorf("cannot save a package image: %s was defined by evaluating in the closed "
                  "module %s",
                  method->name->name, method->module->name->name);
    list_push(methods, method);
    return true;
}

// Those that the package has defined, oldest first.
static jl_svec_t *new_methods(void)
{
    jl_array_t *own = list_new(NULL, 0);
    filter_t anything = filter_of(VALUE(jl_anytuple_type));
    visit_candidates(callee_of(VALUE(jl_anytuple_type)), &anything, collect_method, own);
    jl_svec_t *methods = svec_new(list_items(own), list_length(own));
    qsort(methods->items, methods->length, sizeof(jl_value_t *), by_age);
    return methods;
}

uint64_t image_save_package(const char *path, jl_value_t *value, const string_t *notes,
                            bool with_code)
{
    if (!options.is_making_package)
        jl_error("cannot save a package image: none was begun");
    // Code that is compiled under such options would be wrong for a process without them.
    with_code = with_code && options.check_bounds == BOUNDS_AUTO;
    const jl_array_t *code = with_code ? plan_compile_package() : list_new(NULL, 0);
    jl_value_t *roots[PACKAGE_ROOT_COUNT] = {
        [PACKAGE_VALUE] = value,
        [PACKAGE_METHODS] = VALUE(new_methods()),
        [PACKAGE_CODE] = VALUE(svec_new(list_items(code), list_length(code))),
    };
    writer_t writer = {.snapshot = {admit, note_use}};
    snapshot_t *snapshot = &writer.snapshot;
    cleanup_t cleanup;
    cleanup_push(&cleanup, snapshot_free, snapshot);
    writer.assumptions = (assumptions_t){&snapshot->arena};
    if (list_length(code) > 0)
        writer.assumptions = assumptions_collect(&snapshot->arena);
    snapshot_add(snapshot, roots[PACKAGE_VALUE]);
    snapshot_add(snapshot, roots[PACKAGE_METHODS]);
    snapshot_add(snapshot, roots[PACKAGE_CODE]);
    specialization_list_t tagged = workloads_tagged();
    for (uint32_t i = 0; i < tagged.count; i++) {
        if (saved_code_can_be_called(tagged.items[i]))
            snapshot_add(snapshot, VALUE(tagged.items[i]));
    }
    if (writer.stray)
        jl_errorf("cannot save a package image: it would hold both %s and %s",
                  writer.package->name->name, writer.stray->name->name);
    roots[PACKAGE_MODULES] = VALUE(svec_new(writer.modules.items, writer.modules.count));
    snapshot_add(snapshot, roots[PACKAGE_MODULES]);
    snapshot_copy(snapshot, IMAGE_PACKAGE, roots, PACKAGE_ROOT_COUNT);
    snapshot->image->features = processor_features(plan_processor());
    order_links(&writer);
    append_tables(&writer, notes);
    snapshot_seal(snapshot);
    uint64_t id = snapshot->image->id;
    int failure = output_replace(path, snapshot->image, snapshot->image->file_size, 0666);
    if (failure)
        jl_errorf("cannot write the image %s: %s", path, strerror(failure));
    cleanup_pop(&cleanup);
    return id;
}

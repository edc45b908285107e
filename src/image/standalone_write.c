// Making an executable or library out of this process.
#include "gc/gc.h"
#include "image/mapped.h"
#include "image/output.h"
#include "image/plan.h"
#include "image/prune.h"
#include "image/snapshot.h"
#include "image/standalone.h"
#include "jit/saved_unit.h"
#include "jit/worker.h"
#include "runtime/errors.h"
#include "support/library.h"
#include "support/options.h"
#include "types/intern_set.h"
#include "types/types.h"
#include <lz4hc.h>

enum { PACKING_LEVEL = LZ4HC_CLEVEL_OPT_MIN, MOST_READY_BYTES = 2 << 20 };

// Base.Shipment.
typedef struct {
    jl_array_t *signatures, *values, *modules, *exports, *reports, *registrars, *reflections,
        *writers;
    string_t *header, *header_path;
} shipment_t;

static bool may_be_called(const reach_t *reach, jl_value_t *signature)
{
    for (uint32_t i = 0; is_datatype(signature) && i < reach->open_calls.count; i++) {
        const open_call_t *call = &reach->open_calls.items[i];
        if (call->place && type_parameter(call->signature, 0) == type_parameter(signature, 0) &&
            jl_subtype(signature, call->signature))
            return true;
    }
    return false;
}

// The system image has code for much that an open call may reach. Keep it, nearest first.
static void add_ready_code(reach_t *reach, specialization_list_t *list)
{
    uint32_t next = list->count;
    INTERN_SET_FOR_EACH(interned_specializations, member)
    {
        specialization_t *specialization = (specialization_t *)member;
        if (specialization->native && may_be_called(reach, specialization->signature))
            VECTOR_PUSH(&reach->arena, list, specialization);
    }
    map_t seen = {0};
    for (size_t size = 0; next < list->count && size < MOST_READY_BYTES; next++) {
        const code_instance_t *instance = list->items[next]->native;
        const saved_unit_t *unit = instance ? (saved_unit_t *)instance->roots : NULL;
        if (!unit || map_get(&seen, unit))
            continue;
        map_put(&reach->arena, &seen, unit, (void *)unit);
        size += unit->object->length;
        for (size_t i = 0; i < unit->imports->length; i++) {
            if (unit->import_kinds->bytes[i] == SAVED_CELL)
                VECTOR_PUSH(&reach->arena, list, ((code_instance_t *)unit->imports->items[i])->def);
        }
    }
    list->count = next;
}

// Runs Base's sample error reports in the interpreter, and returns what they call.
static specialization_list_t rehearse(arena_t *arena)
{
    VECTOR(code_instance_t *) hidden = {0};
    INTERN_SET_FOR_EACH(interned_specializations, member)
    {
        specialization_t *specialization = (specialization_t *)member;
        if (specialization->native)
            VECTOR_PUSH(arena, &hidden, specialization->native);
        specialization->native = NULL;
        specialization->profile = NULL;
        specialization->shortcut = NULL;
        specialization->call_count = 0;
    }
    CALL_LATEST(module_get(jl_base_module, "rehearse_reports"));
    for (uint32_t i = 0; i < hidden.count; i++)
        GC_STORE(hidden.items[i]->def, native, hidden.items[i]);
    specialization_list_t called = {0};
    INTERN_SET_FOR_EACH(interned_specializations, member)
    {
        if (((specialization_t *)member)->call_count > 0)
            VECTOR_PUSH(arena, &called, (specialization_t *)member);
    }
    return called;
}

static void compile_and_prune(const shipment_t *shipment, specialization_list_t ran)
{
    specialization_list_t kept = {0};
    reach_t reach = {0};
    for (size_t i = 0; i < list_length(shipment->signatures); i++)
        reach_signature(&reach, list_items(shipment->signatures)[i]);
    plan_compile_system(&reach);
    if (!worker_can_compile())
        jl_error("the code generator is missing from this installation");
    output_progress("%s", "");
    reach_report(&reach);

    output_progress("Pruning");
    for (uint32_t i = 0; i < ran.count; i++) {
        if (!options.trim || mapped_holder(ran.items[i]->native) != mapped_system_image())
            VECTOR_PUSH(&reach.arena, &kept, ran.items[i]);
    }
    if (!options.trim)
        add_ready_code(&reach, &kept);
    prune_roots_t roots = {.reports = shipment->reports,
                           .registrars = shipment->registrars,
                           .reflections = shipment->reflections,
                           .writers = shipment->writers,
                           .values = shipment->values,
                           .modules = options.trim ? NULL : shipment->modules,
                           .is_closed = options.trim,
                           .reach = &reach,
                           .ran = kept};
    if (options.output_kind == OUTPUT_EXECUTABLE)
        roots.signatures = shipment->signatures;
    if (roots.signatures && options.trim)
        roots.rehearsed = rehearse(&reach.arena);
    prune_heap(&roots);
    arena_free(&reach.arena);
}

static void pack(standalone_t *output, arena_t *arena)
{
    const char *problem;
    __typeof__(LZ4_compress_HC) *compress =
        library_find_symbol(PACKING_LIBRARY, "LZ4_compress_HC", &problem);
    if (!compress)
        jl_error(problem);
    size_t size = output->payload.image.size;
    if (size > LZ4_MAX_INPUT_SIZE)
        return;
    int room = (int)LZ4_COMPRESSBOUND(size);
    void *packed = arena_allocate(arena, (size_t)room);
    size_t packed_size = (size_t)compress(output->image, packed, (int)size, room, PACKING_LEVEL);
    if (packed_size == 0)
        throw_out_of_memory();
    output->image = packed;
    output->payload.packed_from = size;
    output->payload.image.size = packed_size;
}

static void check_written(const char *path, int failure)
{
    if (failure)
        jl_errorf("cannot write %s: %s", path, strerror(failure));
}

void standalone_write(const char *path, entry_points_t entries)
{
    bool is_library = options.output_kind == OUTPUT_LIBRARY;
    specialization_list_t ran = saved_code_stop();
    const shipment_t *shipment =
        (shipment_t *)CALL_LATEST(module_get(jl_base_module, "prepare_shipment"),
                                  jl_cstr_to_string(path), box_bool(is_library));
    gc_pin((void *)shipment);
    compile_and_prune(shipment, ran);

    output_progress("Writing %s", path);
    snapshot_t snapshot = {0};
    snapshot_heap(&snapshot);
    standalone_t output = {
        .image = snapshot.image,
        .payload = {.image.size = snapshot.image->file_size, .is_trimmed = options.trim},
        .entries = entries,
        .library_name = is_library ? basename(path) : NULL,
        .exports = shipment->exports,
    };
    if (options.trim)
        pack(&output, &snapshot.arena);
    text_t file = {0};
    standalone_link(&output, &snapshot.arena, &file);
    output_progress("%s", "");
    check_written(path, output_replace(path, file.bytes, file.length, 0777));
    if (is_library) {
        const char *header_path = shipment->header_path->bytes;
        check_written(header_path, output_replace(header_path, shipment->header->bytes,
                                                  shipment->header->length, 0666));
    }
    snapshot_free(&snapshot);
}

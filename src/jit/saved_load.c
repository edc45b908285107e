// Loading an image's machine code, a unit at a time and only once it would pay: linking a unit
// costs about as much as a hundred interpreted calls. Units reach each other through cells, so
// loading one never loads another.
#include "interp/interp.h"
#include "jit/code_map.h"
#include "jit/policy.h"
#include "jit/saved_code.h"
#include "jit/saved_unit.h"
#include "jit/units.h"
#include "runtime/builtins.h"
#include "support/options.h"
#include "types/types.h"

static const void *import_address(const saved_unit_t *unit, size_t i)
{
    jl_value_t *import = unit->imports->items[i];
    switch ((saved_import_t)unit->import_kinds->bytes[i]) {
    case SAVED_OBJECT: return import;
    case SAVED_RUNTIME: return (const char *)saved_code_init + unbox_int64(import);
    case SAVED_FOREIGN: return foreign_find(import);
    case SAVED_CELL: return (void *)&units_native_of((code_instance_t *)import)->unboxed;
    default: break;
    }
    call_cache_t *cache = must_calloc(1, sizeof *cache);
    call_cache_attach(cache, NULL);
    return cache;
}

static void install(const saved_unit_t *unit, const loaded_object_t *loaded)
{
    const saved_entries_t *entries = (const saved_entries_t *)unit->entries->bytes;
    for (size_t i = 0; i < unit->members->length; i++) {
        code_instance_t *instance = (code_instance_t *)unit->members->items[i];
        native_t *native = units_native_of(instance);
        if (!loaded) {
            native->state = NATIVE_FAILED;
            continue;
        }
        native->entry = loaded->functions[entries[i].boxed].start;
        if (entries[i].unboxed != CODEGEN_NO_ENTRY)
            native->unboxed = loaded->functions[entries[i].unboxed].start;
        native->state = NATIVE_READY;
        instance->entry = (boxed_entry_t)native->entry;
    }
}

// Two threads may load the same unit at once; either copy will do.
static void load(const saved_unit_t *unit)
{
    arena_t arena = {0};
    uint32_t import_count = (uint32_t)unit->imports->length;
    const void **imports = ARENA_ARRAY(&arena, const void *, import_count);
    for (uint32_t i = 0; i < import_count; i++)
        imports[i] = import_address(unit, i);
    loader_input_t input = {arena_copy(&arena, unit->object->bytes, unit->object->length),
                            unit->object->length, imports, import_count,
                            (uint32_t)unbox_int64(unit->function_count)};
    loaded_object_t loaded;
    bool failed = loader_load(&input, &arena, &loaded); // As when a C library is missing.
    if (!failed)
        code_map_add((const ir_location_t *const *)unit->locations->items,
                     (uint32_t)unit->locations->length, &loaded, input.function_count);
    install(unit, failed ? NULL : &loaded);
    arena_free(&arena);
}

void (*saved_code_verify)(code_instance_t *instance);

code_instance_t *saved_code_instance(const specialization_t *specialization, size_t world)
{
    code_instance_t *instance = specialization->native;
    if (!instance || !instance->roots)
        return NULL;
    if (instance->assumptions)
        saved_code_verify(instance);
    return instance->min_world <= world && world <= instance->max_world ? instance : NULL;
}

static native_t *loaded_native(code_instance_t *instance)
{
    native_t *native = units_native_of(instance);
    if (native->state == NATIVE_NONE)
        load((const saved_unit_t *)instance->roots);
    return native;
}

void *saved_code_unboxed_entry(specialization_t *callee, size_t world, jl_value_t *result_type)
{
    code_instance_t *instance = interp_hooks.use_saved ? saved_code_instance(callee, world) : NULL;
    return instance && type_identical(instance->rettype, result_type)
               ? loaded_native(instance)->unboxed
               : NULL;
}

static bool use_saved(const jl_task_t *task, specialization_t *specialization, boxed_entry_t *entry)
{
    code_instance_t *instance = saved_code_instance(specialization, task->world);
    if (!instance)
        return false;
    if (specialization->call_count < SAVED_CODE_CALLS && !interp_hooks.profile_first_call &&
        !task->measures_allocation && !(specialization->code->flags & CODE_HAS_LOOP) &&
        ((const saved_unit_t *)instance->roots)->is_eager == jl_false)
        return true;
    *entry = (boxed_entry_t)loaded_native(instance)->entry;
    return *entry;
}

void saved_code_init(void)
{
    // Saved code has left out the checks under @inbounds, and stress is for the JIT.
    if (options.check_bounds != BOUNDS_ALWAYS && !options.stress_tiers && !options.no_saved_code)
        interp_hooks.use_saved = use_saved;
    if (options.output_image_path && !options.bootstrap_path)
        interp_hooks.first_call = saved_code_note;
}

// Writing a system image.
#include "gc/gc.h"
#include "image/image.h"
#include "image/mapped.h"
#include "image/output.h"
#include "image/plan.h"
#include "image/processor.h"
#include "image/snapshot.h"
#include "object/symbol.h"
#include "runtime/errors.h"
#include "support/options.h"

static void take_snapshot(snapshot_t *snapshot)
{
    jl_value_t **roots = ARENA_ARRAY(&snapshot->arena, jl_value_t *, object_root_count);
    for (size_t i = 0; i < object_root_count; i++) {
        if ((roots[i] = *object_roots[i]))
            snapshot_add(snapshot, roots[i]);
    }
    snapshot_copy(snapshot, IMAGE_SYSTEM, roots, object_root_count);
    snapshot->image->features = options.bootstrap_path ? 0 : processor_features(plan_processor());
    snapshot_seal(snapshot);
}

void image_write(const char *path)
{
    reach_t reach = {0};
    if (mapped_system_image())
        plan_compile_system(&reach);
    arena_free(&reach.arena);
    module_warm_caches(jl_core_module);
    module_warm_caches(jl_base_module);
    module_warm_caches(jl_main_module);
    symbol_snapshot();

    output_progress("Writing %s", path);
    snapshot_t snapshot = {0};
    take_snapshot(&snapshot);
    int failure = output_replace(path, snapshot.image, snapshot.image->file_size, 0666);
    snapshot_free(&snapshot);
    output_progress("%s", "");
    if (failure)
        jl_errorf("cannot write the image %s: %s", path, strerror(failure));
}

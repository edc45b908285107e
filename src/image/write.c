// Writing a system image.
#include "image/image.h"
#include "image/mapped.h"
#include "image/output.h"
#include "image/plan.h"
#include "image/snapshot.h"
#include "object/symbol.h"
#include "runtime/errors.h"

void image_write(const char *path)
{
    reach_t reach = {0};
    specialization_list_t ran = {0};
    if (mapped_system_image())
        ran = plan_compile_system(&reach);
    arena_free(&reach.arena);
    module_warm_caches(jl_core_module);
    module_warm_caches(jl_base_module);
    module_warm_caches(jl_main_module);
    symbol_snapshot(NULL, NULL);

    output_progress("Writing %s", path);
    snapshot_t snapshot = {0};
    snapshot_gather(&snapshot, ran.items, ran.count);
    snapshot_heap(&snapshot);
    int failure = output_replace(path, snapshot.image, snapshot.image->file_size, 0666);
    snapshot_free(&snapshot);
    output_progress("%s", "");
    if (failure)
        jl_errorf("cannot write the image %s: %s", path, strerror(failure));
}

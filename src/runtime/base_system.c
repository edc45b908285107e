// What Base.Libc, Base.Sys and the loader ask of the process.
#include "object/object.h"
#include "support/library.h"
#include "support/options.h"
#include <unistd.h>

jl_value_t *system_bin_folder(void)
{
    char *path = library_own_path("../bin");
    char *resolved = realpath(path, NULL);
    jl_value_t *folder = jl_cstr_to_string(resolved ? resolved : path);
    free(resolved);
    free(path);
    return folder;
}

const char *system_joule_version(void)
{
    return JOULE_VERSION;
}

// Base's `EngineSettings`, with the numbers that Julia programs compare with.
typedef struct {
    int8_t compile_enabled, check_bounds, opt_level, can_inline, warn_overwrite, warn_scope;
    int8_t handle_signals, use_sysimage_native_code, image_file_specified;
    size_t heap_size_hint;
    const char *image_file;
} engine_settings_t;

engine_settings_t system_engine_settings(void)
{
    static const int8_t modes[] = {[COMPILE_DEFAULT] = 1, [COMPILE_ALL] = 2, [COMPILE_MIN] = 3};
    static char *installed_image;
    if (!installed_image)
        installed_image = library_own_path("joule/sys.img");
    return (engine_settings_t){
        .compile_enabled = modes[options.compile],
        .check_bounds = (int8_t)options.check_bounds,
        .opt_level = (int8_t)options.optimization_level,
        .can_inline = (int8_t)!options.no_inlining,
        .warn_overwrite = (int8_t)options.warn_overwrite,
        .warn_scope = (int8_t)!options.no_scope_warnings,
        .handle_signals = (int8_t)!options.no_signal_handlers,
        .use_sysimage_native_code = (int8_t)!options.no_saved_code,
        .image_file_specified = (int8_t)(options.image_path != NULL),
        .heap_size_hint = options.heap_size_hint,
        .image_file = options.image_path ? options.image_path : installed_image,
    };
}

int jl_generating_output(void)
{
    return options.output_image_path || options.is_making_package;
}

long jl_getpagesize(void)
{
    return sysconf(_SC_PAGESIZE);
}

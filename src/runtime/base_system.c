// What Base.Libc, Base.Sys and the loader ask of the process.
#include "object/object.h"
#include "support/library.h"
#include "support/options.h"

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

int system_bounds_mode(void)
{
    return (int)options.check_bounds;
}

int system_optimization_level(void)
{
    return options.optimization_level;
}

int jl_generating_output(void)
{
    return options.output_image_path != NULL;
}

// The embedding interface: starting, ending, and the host's threads.
#define JOULE_RUNTIME
#include "api/command_line.h"
#include "api/include/joule.h"
#include "api/start.h"
#include "gc/gc.h"
#include "object/module.h"
#include "runtime/base_stdio.h"
#include "runtime/scheduler.h"
#include "support/options.h"

jl_options_t jl_options = {.handle_signals = JL_OPTIONS_HANDLE_SIGNALS_ON};

const char *joule_init_with_options(const char *image, const char *option_text)
{
    if (start_is_done)
        return NULL;
    command_line_t line;
    options.image_path = NULL; // An earlier try may have left one.
    const char *problem = command_line_parse_for_host(option_text, &line);
    if (problem)
        return problem;
    options.no_signal_handlers |= jl_options.handle_signals == JL_OPTIONS_HANDLE_SIGNALS_OFF;
    if (image || jl_options.image_file)
        options.image_path = must_strdup(image ? image : jl_options.image_file);
    if ((problem = start_layers()))
        return problem;
    jl_value_t *settings = start_string_list(line.settings.items, line.settings.count);
    return jl_call1(module_get(jl_base_module, "start_embedded"), settings)
               ? NULL
               : "a module's __init__ failed";
}

const char *joule_init(const char *image)
{
    return joule_init_with_options(image, NULL);
}

void jl_init(void)
{
    start_exit_if_failed(joule_init(NULL));
}

void jl_init_with_image_file(const char *bin_folder, const char *image)
{
    arena_t arena = {0};
    text_t path = {0};
    bool is_relative = bin_folder && image && image[0] != '/';
    if (is_relative)
        text_format(&arena, &path, "%s/%s", bin_folder, image);
    start_exit_if_failed(joule_init(is_relative ? path.bytes : image));
    arena_free(&arena);
}

int jl_is_initialized(void)
{
    return start_is_done;
}

void jl_atexit_hook(int status)
{
    if (!start_is_done)
        return;
    jl_call1(module_get(jl_base_module, "run_exit_hooks"), box_int64(status));
    gc_run_all_finalizers();
    stdio_flush();
}

const char *jl_ver_string(void)
{
    return JULIA_VERSION_STRING;
}

void joule_thread_enter(void)
{
    thread_enter_julia();
}

void joule_thread_leave(void)
{
    thread_leave_julia(true);
}

// Start-up: brings the layers up in order, from an image or from Base's source, and hands the
// command line to Base.
#define JOULE_RUNTIME
#include "api/start.h"
#include "api/command_line.h"
#include "api/include/joule.h"
#include "compiler/compiler.h"
#include "gc/gc.h"
#include "image/image.h"
#include "image/output.h"
#include "interp/interp.h"
#include "jit/jit.h"
#include "lower/lower.h"
#include "object/symbol.h"
#include "runtime/base_stdio.h"
#include "runtime/builtins.h"
#include "runtime/errors.h"
#include "runtime/signals.h"
#include "support/library.h"
#include "support/options.h"
#include "types/types.h"
#include <limits.h>
#include <unistd.h>

bool start_is_done;

static const char *load_image(void)
{
    const payload_t *payload = standalone_payload();
    if (payload) {
        static char message[PATH_MAX + 256];
        const char *fault = standalone_load(payload);
        if (fault)
            snprintf(message, sizeof message, "cannot start %s: %s", library_own_file(), fault);
        return fault ? message : NULL;
    }
    char *installed = library_own_path("joule/sys.img");
    const char *problem = image_load(options.image_path ? options.image_path : installed);
    free(installed);
    return problem;
}

const char *start_layers(void)
{
    static bool has_heap; // A host may try again with another image.
    bool bootstrapping = options.bootstrap_path;
    if (!has_heap)
        gc_init();
    has_heap = true;
    const char *problem = bootstrapping ? NULL : load_image();
    if (problem)
        return problem;
    if (bootstrapping)
        types_bootstrap();
    task_init();
    dispatch_init(bootstrapping);
    interp_init();
    compiler_init();
    jit_init();
    if (bootstrapping) {
        builtins_bootstrap();
        lower_bootstrap();
        toplevel_include(jl_core_module, "core/core.jl");
        toplevel_include(jl_base_module, "base.jl");
        module_add_defaults(jl_main_module);
    }
    start_is_done = true;
    return NULL;
}

void start_exit_if_failed(const char *problem)
{
    if (problem) {
        fprintf(stderr, "ERROR: %s\n", problem);
        exit(1);
    }
}

jl_value_t *start_string_list(const char *const *texts, size_t count)
{
    jl_array_t *list = list_new(NULL, count);
    for (size_t i = 0; i < count; i++)
        list_set(list, i, jl_cstr_to_string(texts[i]));
    return VALUE(list);
}

static int run(const command_line_t *line)
{
    start_exit_if_failed(start_layers());
    signals_catch_termination();
    int status = 0;
    if (!options.bootstrap_path || line->settings.count || line->argument_count) {
        options.bootstrap_path = NULL;
        jl_value_t *result = CALL_LATEST(
            module_get(jl_base_module, "_start"),
            start_string_list(line->settings.items, line->settings.count),
            start_string_list((const char *const *)line->arguments, (size_t)line->argument_count));
        status = (int)unbox_int64(result);
    }
    return status;
}

static NORETURN void write_output(void)
{
    volatile int status = 0;
    JL_TRY
    {
        if (options.output_kind == OUTPUT_IMAGE)
            image_write(options.output_image_path);
        else
            standalone_write(options.output_image_path, standalone_entries);
    }
    JL_CATCH
    {
        // The heap may be past running Julia code.
        jl_value_t *error = jl_current_exception(jl_current_task);
        output_progress("%s", "");
        if (VALUE(type_of(error)) == module_get(jl_core_module, "ErrorException"))
            fprintf(stderr, "ERROR: %s\n", jl_string_ptr(object_get_field(error, 0)));
        else
            exception_print_raw(jl_current_task);
        status = 1;
    }
    if (options.output_kind == OUTPUT_IMAGE)
        gc_run_all_finalizers();
    fflush(NULL);
    _exit(status);
}

NORETURN void process_exit(int status)
{
    if (options.output_image_path && status == 0)
        write_output();
    gc_run_all_finalizers();
    if (stdio_flush() != 0 && status == 0)
        status = 1;
    fflush(NULL);
    signals_end_process(status);
}

int jl_repl_entrypoint(int argc, char **argv)
{
    command_line_t line = command_line_parse(argc - 1, argv + 1);
    process_exit(run(&line));
}

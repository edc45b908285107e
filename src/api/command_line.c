// The command line: one table gives each option its spelling, its checks and its help.
#include "api/command_line.h"
#include "image/image.h"
#include "image/output.h"
#include "image/processor.h"
#include "runtime/scheduler.h"
#include "support/options.h"
#include <limits.h>
#include <setjmp.h>
#include <stdarg.h>
#include <unistd.h>

enum { HELP_COLUMN = 38 };

typedef enum { NO_VALUE, OPTIONAL_VALUE, REQUIRED_VALUE } value_rule_t;

typedef struct {
    const char *name;
    char letter;
    value_rule_t rule;
    const char *values; // Shown in the help; if it starts with '{', the only ones allowed.
    void (*apply)(const char *value); // NULL for an option that Base handles.
    const char *help;
} option_t;

static arena_t arena;
static char refusal[PATH_MAX + 256];
static jmp_buf *on_refusal; // If set, a bad option does not end the process.

static NORETURN PRINTF_LIKE(1) void refuse(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(refusal, sizeof refusal, format, arguments);
    va_end(arguments);
    if (on_refusal)
        longjmp(*on_refusal, 1);
    fprintf(stderr, "ERROR: %s\n", refusal);
    exit(1);
}

static bool is(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

static void print_help(const char *value);

static void print_version(const char *value)
{
    printf("joule version %s (Julia 1.12.5)\n", JOULE_VERSION);
    exit(0);
}

static void set_compile(const char *value)
{
    options.compile = is(value, "all")   ? COMPILE_ALL
                      : is(value, "yes") ? COMPILE_DEFAULT
                                         : COMPILE_MIN;
}

static void set_optimization(const char *value)
{
    options.optimization_level = value ? value[0] - '0' : 3;
}

static void set_bounds(const char *value)
{
    options.check_bounds = is(value, "yes")  ? BOUNDS_ALWAYS
                           : is(value, "no") ? BOUNDS_NEVER
                                             : BOUNDS_AUTO;
}

static void set_threads(const char *value)
{
    if (!scheduler_configure(value))
        refuse("--threads needs `auto` or a number from 1 to 1024, not `%s`", value);
}

static void set_gc_threads(const char *value)
{
    char *end;
    long count = strtol(value, &end, 10);
    if (count < 1 || count > 1024 || (*end && !is(end, ",0") && !is(end, ",1")))
        refuse("--gcthreads needs a positive number, not `%s`", value);
    options.gc_thread_count = (int)count;
}

static void set_heap_hint(const char *value)
{
    static const char units[] = "kKmMgGtT";
    char *end;
    double size = strtod(value, &end);
    const char *unit = *end ? strchr(units, *end) : NULL;
    if (unit)
        size *= (double)((size_t)1 << (10 * ((unit - units) / 2 + 1)));
    else if (*end == '%')
        size *= (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE) / 100;
    if (!(size > 0 && size < 0x1p62) || (*end && !unit && *end != '%' && *end != 'B'))
        refuse("--heap-size-hint needs a size such as 500M, not `%s`", value);
    options.heap_size_hint = (size_t)size;
}

static void set_stress(const char *value)
{
    *(is(value, "gc") ? &options.stress_gc : &options.stress_tiers) = true;
}

static void set_trace(const char *value)
{
    options.trace_compile = true;
}

static void set_processes(const char *value)
{
    refuse("worker processes are not supported; use --threads, or MPI");
}

static void set_dump(const char *value)
{
#define AS_NAME(name, text) text,
#define AS_LIST(name, text) " " text
    static const char *const stages[] = {DUMP_STAGE_TABLE(AS_NAME)};
    char *list = arena_copy(&arena, value, strlen(value) + 1), *rest;
    for (char *name = strtok_r(list, ",", &rest); name; name = strtok_r(NULL, ",", &rest)) {
        size_t stage = 0;
        while (stage < COUNT_OF(stages) && !is(name, stages[stage]))
            stage++;
        if (stage == COUNT_OF(stages))
            refuse("--dump has no stage `%s`; it has" DUMP_STAGE_TABLE(AS_LIST), name);
        options.dump |= 1U << stage;
    }
}

// The path is made absolute, since the script may change folder.
static void set_output(output_kind_t kind, const char *path)
{
    if (options.output_image_path)
        refuse("only one of --output-sysimage, --output-exe and --output-lib may be given");
    text_t absolute = {0};
    char *folder = path[0] == '/' ? NULL : getcwd(NULL, 0);
    text_format(&arena, &absolute, "%s%s%s", folder ? folder : "", folder ? "/" : "", path);
    free(folder);
    options.output_image_path = absolute.bytes;
    options.output_kind = kind;
}

static void set_output_image(const char *value)
{
    set_output(OUTPUT_IMAGE, value);
}

static void set_output_executable(const char *value)
{
    set_output(OUTPUT_EXECUTABLE, value);
}

static void set_output_library(const char *value)
{
    set_output(OUTPUT_LIBRARY, value);
}

static void verify_image(const char *value)
{
    const char *problem = image_verify(value);
    if (problem)
        refuse("%s", problem);
    printf("%s is intact\n", value);
    exit(0);
}

#define DEFINE_SETTER(name, field, expression) \
    static void name(const char *value)        \
    {                                          \
        options.field = (expression);          \
    }
DEFINE_SETTER(set_dump_filter, dump_filter, value)
DEFINE_SETTER(set_image, image_path, value)
DEFINE_SETTER(set_trim, trim, !value || !is(value, "no"))
DEFINE_SETTER(set_cpu_target, cpu_target, value)
DEFINE_SETTER(set_bootstrap, bootstrap_path, value)
DEFINE_SETTER(set_keep_going, keep_going, true)
DEFINE_SETTER(set_inline, no_inlining, is(value, "no"))
DEFINE_SETTER(set_signals, no_signal_handlers, is(value, "no"))
DEFINE_SETTER(set_native_code, no_saved_code, is(value, "no"))
DEFINE_SETTER(set_warn_overwrite, warn_overwrite, is(value, "yes"))
DEFINE_SETTER(set_warn_scope, no_scope_warnings, is(value, "no"))

static const option_t table[] = {
    {"help", 'h', NO_VALUE, NULL, print_help, "Print this help"},
    {"help-hidden", 0, NO_VALUE, NULL, print_help, "The same; no option is hidden"},
    {"version", 'v', NO_VALUE, NULL, print_version, "Print the version"},
    {"eval", 'e', REQUIRED_VALUE, "CODE", NULL, "Run the code"},
    {"print", 'E', REQUIRED_VALUE, "CODE", NULL, "Run the code and show its value"},
    {"module", 'm', REQUIRED_VALUE, "PACKAGE", NULL, "Run the package's @main; ends the options"},
    {"load", 'L', REQUIRED_VALUE, "FILE", NULL, "Run the file first"},
    {"interactive", 'i', NO_VALUE, NULL, NULL, "Enter the REPL afterwards"},
    {"quiet", 'q', NO_VALUE, NULL, NULL, "Start the REPL without a banner"},
    {"banner", 0, REQUIRED_VALUE, "{yes|no|short|auto}", NULL, "Show the REPL's banner"},
    {"color", 0, OPTIONAL_VALUE, "{yes|no|auto}", NULL, "Colour the output"},
    {"startup-file", 0, REQUIRED_VALUE, "{yes|no}", NULL, "Run config/startup.jl in the depot"},
    {"history-file", 0, REQUIRED_VALUE, "{yes|no}", NULL, "Load and save the REPL's history"},
    {"project", 0, OPTIONAL_VALUE, "FOLDER", NULL, "Set the active project"},
    {"depwarn", 0, REQUIRED_VALUE, "{yes|no|error}", NULL, "Report uses of deprecated methods"},
    {"warn-overwrite", 0, REQUIRED_VALUE, "{yes|no}", set_warn_overwrite,
     "Report each method that replaces another"},
    {"warn-scope", 0, REQUIRED_VALUE, "{yes|no}", set_warn_scope,
     "Report ambiguous assignments in top-level loops"},
    {"compiled-modules", 0, REQUIRED_VALUE, "{yes|no|existing|strict}", NULL,
     "Load and save precompiled packages"},
    {"pkgimages", 0, REQUIRED_VALUE, "{yes|no|existing}", NULL, "Keep machine code in them"},
    {"threads", 't', REQUIRED_VALUE, "N[,M]", set_threads,
     "Run tasks on N threads, and M interactive; or `auto`"},
    {"procs", 'p', REQUIRED_VALUE, "N", set_processes, "Not supported"},
    {"machine-file", 0, REQUIRED_VALUE, "FILE", set_processes, "Not supported"},
    {"handle-signals", 0, REQUIRED_VALUE, "{yes|no}", set_signals, "Install signal handlers"},
    {"gcthreads", 0, REQUIRED_VALUE, "N", set_gc_threads, "Mark the heap on N threads"},
    {"heap-size-hint", 0, REQUIRED_VALUE, "SIZE", set_heap_hint, "Collect harder above this size"},
    {"check-bounds", 0, REQUIRED_VALUE, "{yes|no|auto}", set_bounds, "Overrule @inbounds"},
    {"optimize", 'O', OPTIONAL_VALUE, "{0|1|2|3}", set_optimization,
     "How hard LLVM works; 2 by default"},
    {"compile", 0, REQUIRED_VALUE, "{yes|no|min|all}", set_compile,
     "Compile hot code, nothing (no, min), or all"},
    {"inline", 0, REQUIRED_VALUE, "{yes|no}", set_inline, "Let the compiler inline calls"},
    {"math-mode", 0, REQUIRED_VALUE, "{ieee|user}", NULL, "With ieee, ignore @fastmath"},
    {"min-optlevel", 0, REQUIRED_VALUE, "{0|1|2|3}", NULL, "Accepted; every module gets -O"},
    {"cpu-target", 'C', REQUIRED_VALUE, "NAME", set_cpu_target,
     "What output runs on: x86-64-v3 by default, or native"},
    {"home", 'H', REQUIRED_VALUE, "FOLDER", NULL, "Accepted; files are found beside the library"},
    {"experimental", 0, NO_VALUE, NULL, NULL, "Accepted; no feature needs it"},
    {"code-coverage", 0, REQUIRED_VALUE, "{none}", NULL, "Lines are not counted"},
    {"track-allocation", 0, REQUIRED_VALUE, "{none}", NULL, "Nor are their allocations"},
    {"debug-info", 'g', OPTIONAL_VALUE, "{0|1|2}", NULL, "Accepted; line tables are always kept"},
    {"profile", 0, REQUIRED_VALUE, "FILE", NULL, "Sample the program, and write a flame graph"},
    {"trace-compile", 0, REQUIRED_VALUE, "{stderr}", set_trace,
     "Report each unit compiled, exited or invalidated"},
    {"stress", 0, REQUIRED_VALUE, "{tiers|gc}", set_stress,
     "Exercise the compiler or the collector"},
    {"dump", 0, REQUIRED_VALUE, "STAGES", set_dump, "Print the output of these stages"},
    {"dump-filter", 0, REQUIRED_VALUE, "NAME", set_dump_filter, "Dump only functions of this name"},
    {"sysimage", 'J', REQUIRED_VALUE, "FILE", set_image, "Start from this image"},
    {"sysimage-native-code", 0, REQUIRED_VALUE, "{yes|no}", set_native_code,
     "Use the image's machine code"},
    {"output-sysimage", 0, REQUIRED_VALUE, "FILE", set_output_image,
     "Save the heap as an image at the end"},
    {"output-exe", 0, REQUIRED_VALUE, "FILE", set_output_executable,
     "Make an executable that calls @main"},
    {"output-lib", 0, REQUIRED_VALUE, "FILE", set_output_library,
     "Make a C library of the @ccallable functions"},
    {"trim", 0, OPTIONAL_VALUE, "{yes|no|safe|unsafe|unsafe-warn}", set_trim,
     "Drop from those what only eval could reach"},
    {"verify-image", 0, REQUIRED_VALUE, "FILE", verify_image, "Check all of an image, and exit"},
    {"bootstrap", 0, REQUIRED_VALUE, "FOLDER", set_bootstrap,
     "Load Base from its source, with no image"},
    {"keep-going", 0, NO_VALUE, NULL, set_keep_going,
     "Report a failed top-level statement and go on"},
};

static void print_help(const char *value)
{
    puts("usage: joule [options] [--] [script [arguments...]]\n");
    for (const option_t *option = table; option < table + COUNT_OF(table); option++) {
        int width = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
        width += printf("--%s", option->name);
        if (option->values)
            width += printf(option->rule == OPTIONAL_VALUE ? "[=%s]" : "=%s", option->values);
        if (width >= HELP_COLUMN)
            width = printf("\n") - 1;
        printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
    }
    puts("\nOptions may also be given in $JOULE_OPTIONS; the command line wins.");
    exit(0);
}

static bool is_allowed(const char *choices, const char *value)
{
    for (const char *choice = choices + 1; *choice;) {
        size_t length = strcspn(choice, "|}");
        if (length == strlen(value) && strncmp(choice, value, length) == 0)
            return true;
        choice += length + 1;
    }
    return false;
}

static const option_t *find_short_option(char letter)
{
    for (const option_t *option = table; option < table + COUNT_OF(table); option++) {
        if (option->letter == letter)
            return option;
    }
    refuse("unknown option `-%c`", letter);
}

// A name may be cut short, so long as only one option starts that way.
static const option_t *find_long_option(const char *word)
{
    size_t length = strcspn(word + 2, "="), matches = 0;
    const option_t *found = NULL;
    for (const option_t *option = table; option < table + COUNT_OF(table); option++) {
        if (strncmp(option->name, word + 2, length) != 0)
            continue;
        if (!option->name[length])
            return option;
        found = option;
        matches++;
    }
    if (matches != 1)
        refuse("%s option `%s`", matches ? "ambiguous" : "unknown", word);
    return found;
}

static bool has_choices(const option_t *option)
{
    return option->values && option->values[0] == '{';
}

static void use_option(command_line_t *line, const option_t *option, const char *word,
                       const char *value)
{
    if (option->rule == REQUIRED_VALUE && !value)
        refuse("option `%s` is missing an argument", word);
    if (option->rule == NO_VALUE && value)
        refuse("option `%s` does not accept an argument", word);
    if (value && has_choices(option) && !is_allowed(option->values, value))
        refuse("invalid argument to --%s=%s (%s)", option->name, option->values, value);
    if (option->apply) {
        option->apply(value);
    } else {
        VECTOR_PUSH(&arena, &line->settings, option->name);
        VECTOR_PUSH(&arena, &line->settings, value ? value : "");
    }
}

// Uses the letters of `word` that take no value. Returns its last option, and any attached value.
static const option_t *read_word(command_line_t *line, const char *word, const char **value)
{
    if (word[1] == '-') {
        const char *equals = strchr(word, '=');
        *value = equals ? equals + 1 : NULL;
        return find_long_option(word);
    }
    for (const char *letter = word + 1;; letter++) {
        const option_t *option = find_short_option(*letter);
        *value = letter[1] ? letter + 1 : NULL;
        if (option->rule != NO_VALUE || !*value)
            return option;
        use_option(line, option, word, NULL);
    }
}

// Returns how many of the words were options.
static int read_options(command_line_t *line, int count, char **words)
{
    int i = 0;
    while (i < count && words[i][0] == '-' && words[i][1]) {
        const char *word = words[i++], *value;
        if (is(word, "--"))
            break;
        const option_t *option = read_word(line, word, &value);
        if (!value && i < count &&
            (option->rule == REQUIRED_VALUE ||
             (word[1] != '-' && has_choices(option) && is_allowed(option->values, words[i]))))
            value = words[i++];
        use_option(line, option, word, value);
        if (option->letter == 'm')
            break;
    }
    return i;
}

// Julia's variables that stand for options. Its thread count is the scheduler's to read.
static void read_variables(void)
{
    const char *value = getenv("JULIA_NUM_GC_THREADS");
    if (value && *value)
        set_gc_threads(value);
    value = getenv("JULIA_HEAP_SIZE_HINT");
    if (value && *value)
        set_heap_hint(value);
}

static void read_text(command_line_t *line, const char *text, const char *source)
{
    if (!text)
        return;
    VECTOR(char *) words = {0};
    char *copy = arena_copy(&arena, text, strlen(text) + 1), *rest;
    for (char *word = strtok_r(copy, " \t\n", &rest); word; word = strtok_r(NULL, " \t\n", &rest))
        VECTOR_PUSH(&arena, &words, word);
    int used = read_options(line, (int)words.count, words.items);
    if (used < (int)words.count)
        refuse("%s may hold only options, not `%s`", source, words.items[used]);
}

// A run that writes nothing compiles for this processor, whatever the target is called.
static void check_output_options(void)
{
    lir_processor_t processor;
    if (options.output_image_path && !processor_find(options.cpu_target, &processor))
        refuse("unknown --cpu-target `%s`; use %s", options.cpu_target, processor_names);
    if (options.trim && options.output_kind == OUTPUT_IMAGE)
        refuse("--trim needs --output-exe or --output-lib");
    int failure = options.output_image_path ? output_check(options.output_image_path) : 0;
    if (failure)
        refuse("cannot write %s: %s", options.output_image_path, strerror(failure));
}

command_line_t command_line_parse(int count, char **arguments)
{
    command_line_t line = {0};
    read_variables();
    read_text(&line, getenv("JOULE_OPTIONS"), "$JOULE_OPTIONS");
    int used = read_options(&line, count, arguments);
    check_output_options();
    line.arguments = count ? arguments + used : NULL;
    line.argument_count = count - used;
    return line;
}

const char *command_line_parse_for_host(const char *text, command_line_t *line)
{
    jmp_buf refused;
    on_refusal = &refused;
    if (setjmp(refused)) {
        on_refusal = NULL;
        return refusal;
    }
    *line = command_line_parse(0, NULL);
    read_text(line, text, "the host's text");
    on_refusal = NULL;
    return NULL;
}

// perf reads names from a map file, and gdb reads symbol files from a list in memory: see
// tools/perf/Documentation/jit-interface.txt in Linux, and "JIT Interface" in gdb's manual.
#include "jit/tools.h"

#include <inttypes.h>
#include <pthread.h>
#include <unistd.h>

typedef struct symbol_file {
    struct symbol_file *next, *previous;
    const char *bytes;
    uint64_t size;
} symbol_file_t;

enum { GDB_REGISTER = 1 };

// gdb finds these two by name, and stops in the function to read the variable.
struct {
    uint32_t version, action;
    symbol_file_t *changed, *first;
} gdb_descriptor __asm__("__jit_debug_descriptor") = {.version = 1};

NOINLINE void notify_gdb(void) __asm__("__jit_debug_register_code");
NOINLINE void notify_gdb(void)
{
    __asm__ volatile("" ::: "memory");
}

static bool is_traced, wants_perf_map;

static void find_tools(void)
{
    static const char field[] = "TracerPid:";
    wants_perf_map =
        getenv("JOULE_PERF_MAP") || getenv("PERF_BUILDID_DIR"); // perf sets the second.
    is_traced = getenv("ENABLE_GDBLISTENER");
    FILE *status = fopen("/proc/self/status", "re");
    if (!status)
        return;
    char line[256];
    while (fgets(line, sizeof line, status)) {
        if (strncmp(line, field, sizeof field - 1) == 0)
            is_traced |= strtol(line + sizeof field - 1, NULL, 10) != 0;
    }
    fclose(status);
}

bool tools_want_debug_info(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_tools);
    return is_traced;
}

static void write_perf_map(const described_code_t *code)
{
    char path[64];
    snprintf(path, sizeof path, "/tmp/perf-%d.map", getpid()); // Where perf looks.
    FILE *file = fopen(path, "ae");
    if (!file)
        return;
    for (uint32_t i = 0; i < code->function_count; i++) {
        const loaded_function_t *function = &code->loaded->functions[i];
        fprintf(file, "%" PRIxPTR " %zx %s\n", (uintptr_t)function->start, function->size,
                function->name);
    }
    fclose(file);
}

static void register_with_gdb(const described_code_t *code)
{
    arena_t arena = {0};
    text_t file = tools_symbol_file(&arena, code);
    symbol_file_t *entry = must_malloc(sizeof *entry + file.length);
    *entry = (symbol_file_t){gdb_descriptor.first, NULL, memcpy(entry + 1, file.bytes, file.length),
                             file.length};
    arena_free(&arena);
    if (entry->next)
        entry->next->previous = entry;
    gdb_descriptor.changed = gdb_descriptor.first = entry;
    gdb_descriptor.action = GDB_REGISTER;
    notify_gdb();
}

void tools_announce(const described_code_t *code)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    bool wants_debug_info = tools_want_debug_info();
    pthread_mutex_lock(&lock);
    if (wants_perf_map)
        write_perf_map(code);
    if (wants_debug_info)
        register_with_gdb(code);
    pthread_mutex_unlock(&lock);
}

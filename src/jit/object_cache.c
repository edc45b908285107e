// Each object is one file, named by its key and ending in a checksum. A key covers everything
// that the code depends on, so nothing ever goes stale; and files arrive by renaming, so processes
// share a folder without locks.
#include "jit/object_cache.h"

#include "jit/policy.h"
#include "support/build_id.h"
#include "support/hash.h"
#include "support/library.h"
#include <cpuid.h>
#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[PATH_MAX / 2]; // Empty if there is no depot.
static cache_key_t environment_key;

static void absorb(cache_key_t *key, const void *bytes, size_t size)
{
    for (size_t i = 0; i < COUNT_OF(key->words); i++)
        key->words[i] = hash_bytes(size ? bytes : "", size, hash_mix(key->words[i], size + i));
}

#define ABSORB_VECTOR(key, vector) \
    absorb(key, (vector).items, (vector).count * sizeof *(vector).items)

static void absorb_text(cache_key_t *key, const char *text)
{
    absorb(key, text, text ? strlen(text) : 0);
}

static void absorb_processor(cache_key_t *key)
{
    static const unsigned leaves[] = {0, 1, 7, 0x80000001};
    for (size_t i = 0; i < COUNT_OF(leaves); i++) {
        unsigned words[4] = {0};
        __get_cpuid_count(leaves[i], 0, &words[0], &words[1], &words[2], &words[3]);
        if (leaves[i] == 1)
            words[1] = 0; // It tells which core is asking.
        absorb(key, words, sizeof words);
    }
}

static void initialize(void)
{
    const char *depot = getenv("JOULE_DEPOT_PATH"), *home = getenv("HOME");
    int length = 0;
    if (depot && *depot && *depot != ':')
        length = snprintf(folder, sizeof folder, "%.*s/objects", (int)strcspn(depot, ":"), depot);
    else if (home && *home)
        length = snprintf(folder, sizeof folder, "%s/.joule/objects", home);
    if (length >= (int)sizeof folder)
        folder[0] = '\0';

    absorb_text(&environment_key, runtime_build_id());
    absorb_text(&environment_key, getenv("JOULE_LLVM_ARGS"));
    absorb_processor(&environment_key);
    char *path = library_own_path(LIR_BACKEND_LIBRARY);
    struct stat status;
    if (stat(path, &status) == 0)
        absorb(&environment_key, (int64_t[]){status.st_size, status.st_mtime}, 2 * sizeof(int64_t));
    free(path);
}

cache_key_t object_cache_key_of_bytes(const void *bytes, size_t size)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, initialize);
    cache_key_t key = environment_key;
    absorb(&key, bytes, size);
    return key;
}

cache_key_t object_cache_key(const lir_unit_t *unit)
{
    cache_key_t key = object_cache_key_of_bytes(&unit->level, sizeof unit->level);
    absorb(&key, &unit->processor, sizeof unit->processor);
    ABSORB_VECTOR(&key, unit->imports);
    ABSORB_VECTOR(&key, unit->text);
    for (uint32_t i = 0; i < unit->functions.count; i++) {
        const lir_function_t *function = unit->functions.items[i];
        ABSORB_VECTOR(&key, function->instructions);
        ABSORB_VECTOR(&key, function->blocks);
        ABSORB_VECTOR(&key, function->edges);
        ABSORB_VECTOR(&key, function->operands);
        ABSORB_VECTOR(&key, function->result_types);
        absorb(&key, &function->is_plain, sizeof function->is_plain);
    }
    return key;
}

static void path_of(cache_key_t key, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%s/%016" PRIx64 "%016" PRIx64 ".o", folder, key.words[0],
             key.words[1]);
}

static uint64_t checksum(cache_key_t key, lir_object_t object)
{
    return hash_bytes(object.bytes, object.size, key.words[0]);
}

lir_object_t object_cache_find(cache_key_t key)
{
    char path[PATH_MAX];
    path_of(key, path);
    int file = folder[0] ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
    if (file < 0)
        return (lir_object_t){0};
    struct stat status;
    uint64_t stored = 0;
    lir_object_t object = {0};
    if (fstat(file, &status) == 0 && status.st_size > (off_t)sizeof stored &&
        status.st_size < OBJECT_CACHE_BYTES) {
        object.size = (size_t)status.st_size - sizeof stored;
        object.bytes = must_malloc(object.size);
        if (read(file, object.bytes, object.size) != (ssize_t)object.size ||
            read(file, &stored, sizeof stored) != sizeof stored ||
            stored != checksum(key, object)) {
            free(object.bytes);
            object = (lir_object_t){0};
        }
    }
    close(file);
    return object;
}

typedef struct {
    const char *name;
    time_t used_at;
    size_t size;
} cached_file_t;

static int newest_first(const void *left, const void *right)
{
    time_t a = ((const cached_file_t *)left)->used_at, b = ((const cached_file_t *)right)->used_at;
    return (a < b) - (a > b);
}

// Deletes the files that were read longest ago, until the rest fit.
static void trim(void)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    arena_t arena = {0};
    VECTOR(cached_file_t) files = {0};
    struct stat status;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (fstatat(dirfd(listing), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
            S_ISREG(status.st_mode))
            VECTOR_PUSH(
                &arena, &files,
                (cached_file_t){arena_copy(&arena, entry->d_name, strlen(entry->d_name) + 1),
                                status.st_atime, (size_t)status.st_blocks * 512});
    }
    if (files.count > 0)
        qsort(files.items, files.count, sizeof *files.items, newest_first);
    size_t total = 0;
    for (uint32_t i = 0; i < files.count; i++) {
        total += files.items[i].size;
        if (total > OBJECT_CACHE_BYTES)
            unlinkat(dirfd(listing), files.items[i].name, 0);
    }
    arena_free(&arena);
    closedir(listing);
}

static void make_folders(void)
{
    char path[sizeof folder];
    for (size_t length = 1; length <= strlen(folder); length++) {
        if (folder[length] != '/' && folder[length] != '\0')
            continue;
        snprintf(path, sizeof path, "%.*s", (int)length, folder);
        mkdir(path, 0777);
    }
}

void object_cache_add(cache_key_t key, lir_object_t object)
{
    if (!folder[0])
        return;
    char path[PATH_MAX], draft[PATH_MAX];
    path_of(key, path);
    snprintf(draft, sizeof draft, "%s/draft-XXXXXX", folder);
    if (access(folder, F_OK) != 0)
        make_folders();
    int file = mkostemp(draft, O_CLOEXEC);
    if (file < 0)
        return;
    uint64_t sum = checksum(key, object);
    bool is_whole = write(file, object.bytes, object.size) == (ssize_t)object.size &&
                    write(file, &sum, sizeof sum) == sizeof sum;
    if (close(file) != 0 || !is_whole || rename(draft, path) != 0)
        unlink(draft);
    if (key.words[1] % OBJECT_CACHE_TRIM_EVERY == 0)
        trim();
}

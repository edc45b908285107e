// Allocation, and sweeping.
//
// A thread bump-allocates from a run: a stretch of unmarked cells in a page that it has taken. So
// sweeping a page is only reading its marks, when it is next allocated from; a collection just
// sorts pages by their number of live cells.
#include "gc/heap.h"
#include "runtime/errors.h"
#include "support/options.h"
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    HUGE_PAGE_BYTES = 2 << 20,
    EMERGENCY_PAGES = 64, // Kept back so that an OutOfMemoryError can be handled.
    PERMANENT_CHUNK_BYTES = 64 << 10,
    LARGE_ALIGNMENT = 64,
    POISON_BYTE = 0xdb,
};

heap_t heap;

static pthread_mutex_t page_lock = PTHREAD_MUTEX_INITIALIZER;
static page_t *partial_pages[GC_CLASS_COUNT];
static page_t *free_pages;     // Empty, most recently used first.
static page_t *returned_pages; // Empty, and given back to the system.
static size_t page_count;      // Those that have ever been used.
static size_t page_limit;
static large_object_t *old_large;

static void *reserve(size_t size)
{
    void *range = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return range == MAP_FAILED ? NULL : range;
}

void heap_init(void)
{
    size_t size = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur / 2 < size)
        size = limit.rlim_cur / 2;
    size = align_up(size, HUGE_PAGE_BYTES);
    char *range = reserve(size + HUGE_PAGE_BYTES);
    heap.pages = reserve((size >> PAGE_SHIFT) * sizeof(page_t));
    heap.marks = reserve((size >> PAGE_SHIFT) * MARK_WORDS_PER_PAGE * sizeof(uint64_t));
    if (!range || !heap.pages || !heap.marks)
        exit_out_of_memory();
    heap.base = (char *)align_up((uintptr_t)range, HUGE_PAGE_BYTES);
    heap.size = size;
    page_limit = (size >> PAGE_SHIFT) - EMERGENCY_PAGES;

    // A short script touches little, and should not pay for clearing a huge page.
    madvise(heap.base, HUGE_PAGE_BYTES, MADV_NOHUGEPAGE);
    madvise(heap.base + HUGE_PAGE_BYTES, size - HUGE_PAGE_BYTES, MADV_HUGEPAGE);

    // Large objects die in batches; keep their memory for the next batch.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
}

void object_stack_grow(object_stack_t *stack, size_t extra)
{
    stack->capacity = 2 * (stack->count + extra) + 64;
    stack->items = must_realloc(stack->items, stack->capacity * sizeof(*stack->items));
}

// Pages.

static char *page_memory(const page_t *page)
{
    return heap.base + ((size_t)(page - heap.pages) << PAGE_SHIFT);
}

// Cells start one word in, so that the objects after their headers are aligned.
static char *page_first_cell(const page_t *page)
{
    return page_memory(page) + sizeof(uintptr_t);
}

static size_t page_cell_count(const page_t *page)
{
    return (uint32_t)(PAGE_BYTES - sizeof(uintptr_t)) / (uint32_t)gc_cell_size(page->size_class);
}

static void page_push(page_t **list, page_t *page)
{
    page->next = *list;
    *list = page;
}

static page_t *page_pop(page_t **list)
{
    page_t *page = *list;
    if (page)
        *list = page->next;
    return page;
}

static NORETURN void run_out_of_memory(thread_t *thread)
{
    heap.wants_full = true;
    gc_request_collection(thread);
    throw_out_of_memory();
}

static page_t *take_page(thread_t *thread, unsigned size_class)
{
    pthread_mutex_lock(&page_lock);
    page_t *page = page_pop(&partial_pages[size_class]);
    if (!page)
        page = page_pop(free_pages ? &free_pages : &returned_pages);
    if (!page && page_count < page_limit)
        page = &heap.pages[page_count++];
    if (!page)
        page_limit = heap.size >> PAGE_SHIFT;
    pthread_mutex_unlock(&page_lock);
    if (!page)
        run_out_of_memory(thread);
    page->size_class = (uint8_t)size_class;
    page->end = (uint16_t)(sizeof(uintptr_t) + page_cell_count(page) * gc_cell_size(size_class));
    page->in_use = true;
    page_push(&thread->heap->used_pages, page);
    return page;
}

// Finds the first run of `page` that starts at or after the cell `from`.
ALWAYS_INLINE bool find_run(const page_t *page, char *from, gc_run_t *run)
{
    size_t cell_size = gc_cell_size(page->size_class);
    char *end = page_memory(page) + page->end;
    if (page->live_cells == 0) {
        *run = (gc_run_t){from, end};
        return from < end;
    }
    while (from < end && heap_is_marked(from + sizeof(uintptr_t)))
        from += cell_size;
    if (from == end)
        return false;

    size_t granule = (size_t)(from + sizeof(uintptr_t) - heap.base) >> GRANULE_SHIFT;
    size_t word = granule >> 6;
    size_t last_word = word | (MARK_WORDS_PER_PAGE - 1);
    uint64_t marks = heap.marks[word] & ~(uint64_t)0 << (granule & 63);
    while (!marks && word < last_word)
        marks = heap.marks[++word];
    if (marks) {
        size_t next_live = (word * 64 + (size_t)__builtin_ctzll(marks)) << GRANULE_SHIFT;
        end = heap.base + next_live - sizeof(uintptr_t);
    }
    *run = (gc_run_t){from, end};
    return true;
}

// Counts new memory, and asks for a collection once there is enough of it.
ALWAYS_INLINE void charge(thread_t *thread, size_t bytes)
{
    thread_heap_t *local = thread->heap;
    local->unreported_bytes += bytes;
    if (local->unreported_bytes < PAGE_BYTES / 2 && !options.stress_gc)
        return;
    size_t total = atomic_fetch_add(&heap.young_bytes, local->unreported_bytes);
    if (total + local->unreported_bytes > heap.young_budget)
        gc_request_collection(thread);
    local->unreported_bytes = 0;
}

static void refill(thread_t *thread, unsigned size_class)
{
    thread_heap_t *local = thread->heap;
    gc_run_t found;
    page_t *page = local->pages[size_class];
    char *from = thread->runs[size_class].limit;
    while (!page || !find_run(page, from, &found)) {
        page = take_page(thread, size_class);
        from = page_first_cell(page);
    }
    if (options.stress_gc)
        found.limit = found.next + gc_cell_size(size_class);
    local->pages[size_class] = page;
    thread->runs[size_class] = found;

    uint32_t bytes = (uint32_t)(found.limit - found.next);
    local->small_bytes[size_class] += bytes;
    charge(thread, bytes);
}

void heap_retire_runs(thread_t *thread)
{
    for (unsigned i = 0; i < GC_CLASS_COUNT; i++) {
        thread->heap->small_bytes[i] -= (size_t)(thread->runs[i].limit - thread->runs[i].next);
        thread->runs[i] = (gc_run_t){0};
        thread->heap->pages[i] = NULL;
    }
}

// Large objects.

// What follows the two words of a Memory starts on a cache line.
static void *allocate_large(thread_t *thread, jl_datatype_t *type, size_t size, bool zeroed)
{
    size_t overhead = sizeof(large_object_t) + LARGE_ALIGNMENT;
    if (size > PTRDIFF_MAX - overhead)
        throw_out_of_memory();
    char *block = zeroed ? calloc(1, size + overhead) : malloc(size + overhead);
    if (!block)
        run_out_of_memory(thread);
    if (size >= (size_t)2 * HUGE_PAGE_BYTES) {
        uintptr_t start = align_up((uintptr_t)block, HUGE_PAGE_BYTES);
        size_t length = ((uintptr_t)block + size - start) & ~(size_t)(HUGE_PAGE_BYTES - 1);
        madvise((void *)start, length, MADV_HUGEPAGE);
    }
    uintptr_t data = (uintptr_t)block + sizeof(large_object_t) + sizeof(memory_t);
    char *object = (char *)align_up(data, LARGE_ALIGNMENT) - sizeof(memory_t);
    large_object_t *large = large_object_of(object);
    *large = (large_object_t){thread->heap->young_large, block, size, false, (uintptr_t)type};
    thread->heap->young_large = large;
    thread->heap->large_bytes += size;
    thread->heap->large_count++;
    charge(thread, size);
    return object;
}

void *gc_allocate_slow(jl_task_t *task, jl_datatype_t *type, size_t size)
{
    if (size > GC_MAX_SMALL_SIZE)
        return allocate_large(task->thread, type, size, false);
    unsigned size_class = gc_size_class(size);
    gc_run_t *run = &task->thread->runs[size_class];
    if (run->next == run->limit)
        refill(task->thread, size_class);
    char *cell = run->next;
    run->next += gc_cell_size(size_class);
    *(jl_datatype_t **)cell = type;
    return cell + sizeof(uintptr_t);
}

memory_t *gc_allocate_memory(jl_datatype_t *type, size_t length, size_t size, bool zeroed)
{
    jl_task_t *task = jl_current_task;
    memory_t *memory;
    if (size <= GC_MAX_SMALL_SIZE - sizeof(memory_t)) {
        memory = gc_allocate(task, type, sizeof(memory_t) + size);
        if (zeroed)
            memset(memory + 1, 0, size);
    } else {
        size_t total = size > PTRDIFF_MAX ? size : sizeof(memory_t) + size;
        memory = allocate_large(task->thread, type, total, zeroed);
    }
    *memory = (memory_t){length, memory + 1};
    return memory;
}

memory_t *memory_wrap(jl_datatype_t *type, void *data, size_t length, bool owned)
{
    memory_t *memory = gc_allocate(jl_current_task, type, sizeof(memory_t));
    *memory = (memory_t){length, data};
    if (owned) {
        finalizers_own_data(memory);
        gc_count_external(length * type->layout->element.offset);
    }
    return memory;
}

void gc_count_external(size_t bytes)
{
    if (jl_current_task)
        charge(jl_current_task->thread, bytes);
}

void *gc_allocate_permanent(jl_datatype_t *type, size_t size)
{
    static char *next, *end;
    size_t cell_size = align_up(size + sizeof(uintptr_t), 16);
    pthread_mutex_lock(&page_lock);
    if (cell_size > (size_t)(end - next)) {
        size_t chunk_size = cell_size + PERMANENT_CHUNK_BYTES;
        next = (char *)must_calloc(1, chunk_size + sizeof(uintptr_t)) + sizeof(uintptr_t);
        end = next + chunk_size;
    }
    char *cell = next;
    next += cell_size;
    pthread_mutex_unlock(&page_lock);
    *(uintptr_t *)cell = (uintptr_t)type | GC_PERMANENT_BITS;
    return cell + sizeof(uintptr_t);
}

// Sweeping.

static uint64_t *page_marks(const page_t *page)
{
    return heap.marks + (page - heap.pages) * MARK_WORDS_PER_PAGE;
}

void heap_clear_marks(void)
{
    for (page_t *page = heap.pages; page < heap.pages + page_count; page++) {
        if (page->live_cells)
            memset(page_marks(page), 0, MARK_WORDS_PER_PAGE * sizeof(uint64_t));
        page->live_cells = 0;
    }
    for (large_object_t *large = old_large; large; large = large->next)
        large->marked = false;
    heap.old_bytes = 0;
}

static void poison_page(const page_t *page)
{
    gc_run_t run = {.limit = page_first_cell(page)};
    while (find_run(page, run.limit, &run))
        memset(run.next, POISON_BYTE, (size_t)(run.limit - run.next));
}

// Each run costs about as much as allocating a few hundred bytes, so among small cells only wide
// gaps are worth filling.
static bool is_worth_refilling(const page_t *page)
{
    size_t eighths = gc_cell_size(page->size_class) <= 32 ? 3 : 6;
    return page->live_cells <= page_cell_count(page) * eighths / 8;
}

static void sort_page(page_t *page)
{
    const uint64_t *marks = page_marks(page);
    size_t live_cells = 0;
    for (size_t i = 0; i < MARK_WORDS_PER_PAGE; i++)
        live_cells += (size_t)__builtin_popcountll(marks[i]);
    heap.old_bytes += (live_cells - page->live_cells) * gc_cell_size(page->size_class);
    page->live_cells = (uint16_t)live_cells;
    if (options.stress_gc)
        poison_page(page);
    if (page->live_cells == 0) {
        page->in_use = false;
        page_push(&free_pages, page);
    } else if (is_worth_refilling(page)) {
        page_push(&partial_pages[page->size_class], page);
    }
}

// Moves the marked objects of `list` to `old_large` and frees the others.
static void sweep_large(large_object_t *list)
{
    while (list) {
        large_object_t *large = list;
        list = large->next;
        if (large->marked) {
            heap.old_bytes += large->size;
            large->next = old_large;
            old_large = large;
            continue;
        }
        if (options.stress_gc)
            memset(&large->header, POISON_BYTE, PAGE_BYTES >> 3);
        free(large->block);
    }
}

// Keeps as many empty pages as the heap may soon grow into, and gives the others back.
static void return_spare_pages(void)
{
    size_t kept = (2 * heap.young_budget + heap.old_bytes + (64 << 20)) >> PAGE_SHIFT;
    page_t **link = &free_pages;
    for (; *link && kept > 0; kept--)
        link = &(*link)->next;
    while (*link) {
        page_t *first = page_pop(link), *last = first;
        page_push(&returned_pages, first);
        while (*link == last + 1)
            page_push(&returned_pages, last = page_pop(link));
        madvise(page_memory(first), (size_t)(last + 1 - first) << PAGE_SHIFT, MADV_DONTNEED);
    }
}

void heap_sweep(bool full)
{
    if (full) {
        large_object_t *old = old_large;
        old_large = NULL;
        sweep_large(old);
        memset((void *)partial_pages, 0, sizeof(partial_pages));
        for (size_t i = page_count; i-- > 0;) {
            if (heap.pages[i].in_use)
                sort_page(&heap.pages[i]);
        }
    }
    FOR_EACH_THREAD (thread) {
        thread_heap_t *local = thread->heap;
        while (!full && local->used_pages)
            sort_page(page_pop(&local->used_pages));
        local->used_pages = NULL;
        sweep_large(local->young_large);
        local->young_large = NULL;
    }
    if (full)
        return_spare_pages();
}

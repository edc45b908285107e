// Marking.
//
// References go on an explicit stack unexamined, and pass through a short queue on their way out so
// that their objects can be prefetched. Marking an object makes it old and watched. A collection
// starts on one thread with plain stores, and calls for helpers only once it has proved long.
#include "gc/heap.h"
#include "gc/mark_sharing.h"

enum {
    ARRAY_CHUNK = 256,
    CHUNK_TAG = 1, // On a stack entry that is the address of ARRAY_CHUNK references.
    STEPS_BETWEEN_OFFERS = 512,
    STEPS_BEFORE_HELP = 16384, // Long enough to pay for waking a thread.
};

static marker_t collector;

static void push_unmarked(jl_value_t **slot, void *context)
{
    marker_t *marker = context;
    marker->work++;
    if (!heap_is_marked(*slot))
        object_stack_push(&marker->pending, *slot);
}

static void push_slots(marker_t *marker, jl_value_t **slots, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (slots[i])
            push_unmarked(&slots[i], marker);
    }
}

static void push_children(marker_t *marker, jl_value_t *object)
{
    jl_datatype_t *type = type_of(object);
    if (type == jl_weakref_type) {
        object_stack_push(&marker->weak_references, object);
    } else if ((type->flags & TYPE_IS_MEMORY) && type->layout->element.kind == FIELD_BOXED) {
        jl_value_t **items = ((memory_t *)object)->data;
        size_t count = ((memory_t *)object)->length;
        for (; count >= ARRAY_CHUNK; count -= ARRAY_CHUNK)
            object_stack_push(&marker->pending, (char *)(items + count - ARRAY_CHUNK) + CHUNK_TAG);
        push_slots(marker, items, count);
    } else {
        gc_visit_references(object, push_unmarked, marker);
    }
}

void mark_root(jl_value_t **slot, void *context)
{
    push_unmarked(slot, &collector);
}

void mark_children(jl_value_t *object)
{
    push_children(&collector, object);
}

// Returns false if `object` was marked already.
ALWAYS_INLINE bool set_mark(const heap_t *fixed, jl_value_t *object, bool shared)
{
    size_t offset = (size_t)((char *)object - fixed->base);
    if (LIKELY(offset < fixed->size)) {
        uint64_t *word = &fixed->marks[offset >> GRANULE_SHIFT >> 6];
        uint64_t bit = (uint64_t)1 << (offset >> GRANULE_SHIFT & 63);
        if (*word & bit)
            return false;
        if (!shared)
            *word |= bit;
        else if (__atomic_fetch_or(word, bit, __ATOMIC_RELAXED) & bit)
            return false;
    } else if ((*object_header(object) & GC_PERMANENT) || large_object_of(object)->marked ||
               __atomic_exchange_n(&large_object_of(object)->marked, true, __ATOMIC_RELAXED)) {
        return false;
    }
    // Not storing what is there already keeps a full collection from dirtying the old heap.
    if (!(*object_header(object) & GC_WATCH_OLD))
        *object_header(object) |= GC_OLD | GC_WATCH_OLD;
    return true;
}

// Whether the fields of its layout are all that an instance refers to.
static bool is_plain(const jl_datatype_t *type)
{
    return !(type->flags & TYPE_IS_MEMORY) && type != jl_simplevector_type &&
           type != jl_task_type && type != jl_weakref_type && type->layout;
}

// Takes about `steps` entries off the stack, or as many as there are.
ALWAYS_INLINE void mark_some(marker_t *marker, size_t steps, bool shared)
{
    const heap_t fixed = {.base = heap.base, .size = heap.size, .marks = heap.marks};
    const jl_value_t *const nothing = jl_nothing;
    object_stack_t *pending = &marker->pending;
    jl_value_t *queue[PREFETCH_DISTANCE];
    size_t entered = 0, left = 0, depth = pending->count;
    for (;;) {
        while (depth > 0 && entered - left < PREFETCH_DISTANCE && entered < steps) {
            jl_value_t *next = pending->items[--depth];
            __builtin_prefetch(object_header(next));
            queue[entered++ % PREFETCH_DISTANCE] = next;
        }
        if (left == entered)
            break;
        jl_value_t *object = queue[left++ % PREFETCH_DISTANCE];
        if (UNLIKELY((uintptr_t)object & CHUNK_TAG)) {
            pending->count = depth;
            push_slots(marker, (jl_value_t **)((char *)object - CHUNK_TAG), ARRAY_CHUNK);
            depth = pending->count;
            continue;
        }
        if (!set_mark(&fixed, object, shared))
            continue;

        jl_datatype_t *type = type_of(object);
        bool plain = is_plain(type);
        uint32_t pointer_count = plain ? type->layout->pointer_count : 0;
        if (UNLIKELY(!plain || !(*object_header(type) & GC_PERMANENT || heap_is_marked(type)) ||
                     depth + pointer_count > pending->capacity)) {
            pending->count = depth;
            push_unmarked((jl_value_t **)&type, marker);
            push_children(marker, object);
            depth = pending->count;
            continue;
        }
        const uint32_t *offsets = layout_pointer_offsets(type->layout);
        jl_value_t **items = pending->items;
        for (uint32_t i = pointer_count; i-- > 0;) {
            jl_value_t *child = *(jl_value_t **)((char *)object + offsets[i]);
            items[depth] = child;
            depth += (child != NULL) & (child != nothing);
        }
    }
    pending->count = depth;
    marker->work += entered;
}

void mark_in_company(marker_t *marker)
{
    while (marker->pending.count > 0) {
        mark_some(marker, STEPS_BETWEEN_OFFERS, true);
        mark_offer_work(marker);
    }
}

void mark_drain(void)
{
    // While bootstrapping `nothing` is an ordinary object, and mark_some skips it in fields.
    mark_root(&jl_nothing, NULL);
    while (collector.pending.count > 0) {
        mark_some(&collector, STEPS_BEFORE_HELP, false);
        // A shallow stack is a list or two, which cannot be shared out.
        if (collector.pending.count > PREFETCH_DISTANCE)
            mark_with_helpers(&collector);
    }
}

size_t mark_take_work(void)
{
    size_t done = collector.work;
    collector.work = 0;
    return done;
}

void mark_clear_weak_references(void)
{
    object_stack_t *found = &collector.weak_references;
    while (found->count > 0) {
        cell_t *weak = (cell_t *)found->items[--found->count];
        if (weak->value && !heap_is_marked(weak->value))
            weak->value = jl_nothing;
    }
}

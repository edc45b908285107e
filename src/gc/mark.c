// Marking, and the one description of where objects keep their references.
//
// References go on an explicit stack unexamined, and pass through a short queue on their way out so
// that their objects can be prefetched. Marking an object makes it old and watched.
#include "gc/heap.h"
#include "runtime/exception_stack.h"

enum { PREFETCH_DISTANCE = 8, ARRAY_CHUNK = 256 };

static object_stack_t pending;
static object_stack_t pending_ranges; // Pairs of addresses: what is left of long arrays.
static object_stack_t weak_references;
static size_t work;

ALWAYS_INLINE void visit_slots(jl_value_t **slots, size_t count, gc_visitor_t visit, void *context)
{
    for (size_t i = 0; i < count; i++) {
        if (slots[i])
            visit(&slots[i], context);
    }
}

ALWAYS_INLINE void visit_fields(char *bytes, const layout_t *layout, gc_visitor_t visit,
                                void *context)
{
    const uint32_t *offsets = layout_pointer_offsets(layout);
    for (uint32_t i = 0; i < layout->pointer_count; i++)
        visit_slots((jl_value_t **)(bytes + offsets[i]), 1, visit, context);
}

static void visit_task(jl_task_t *task, gc_visitor_t visit, void *context)
{
    for (gc_frame_t *frame = task->roots; frame; frame = frame->previous) {
        size_t count = frame->encoded_count >> 1;
        if (!(frame->encoded_count & 1)) {
            visit_slots(frame->slots, count, visit, context);
            continue;
        }
        for (size_t i = 0; i < count; i++)
            visit_slots((jl_value_t **)frame->slots[i], 1, visit, context);
    }
    for (interp_frame_t *frame = task->interp_frame; frame; frame = frame->caller) {
        visit_slots((jl_value_t **)&frame->code, 1, visit, context);
        visit_slots((jl_value_t **)&frame->specialization, 1, visit, context);
    }
    exception_stack_visit(task, visit, context);
}

void gc_visit_references(jl_value_t *object, gc_visitor_t visit, void *context)
{
    jl_datatype_t *type = type_of(object);
    if (type == jl_simplevector_type) {
        visit_slots(((jl_svec_t *)object)->items, ((jl_svec_t *)object)->length, visit, context);
    } else if (type->flags & TYPE_IS_MEMORY) {
        const memory_t *memory = (memory_t *)object;
        const field_layout_t *element = &type->layout->element;
        if (element->kind == FIELD_BOXED) {
            visit_slots(memory->data, memory->length, visit, context);
        } else if (element->kind == FIELD_INLINE && element->witness >= 0) {
            const layout_t *layout = ((jl_datatype_t *)type_parameter(type, 0))->layout;
            for (size_t i = 0; i < memory->length; i++)
                visit_fields((char *)memory->data + i * element->offset, layout, visit, context);
        }
    } else if (type->layout) {
        visit_fields((char *)object, type->layout, visit, context);
        if (type == jl_task_type)
            visit_task((jl_task_t *)object, visit, context);
    }
}

void mark_root(jl_value_t **slot, void *context)
{
    work++;
    if (!heap_is_marked(*slot))
        object_stack_push(&pending, *slot);
}

static void push_range(jl_value_t **start, jl_value_t **end)
{
    if (end - start > ARRAY_CHUNK) {
        object_stack_push(&pending_ranges, (void *)(start + ARRAY_CHUNK));
        object_stack_push(&pending_ranges, (void *)end);
        end = start + ARRAY_CHUNK;
    }
    visit_slots(start, (size_t)(end - start), mark_root, NULL);
}

void mark_children(jl_value_t *object)
{
    jl_datatype_t *type = type_of(object);
    if (type == jl_weakref_type) {
        object_stack_push(&weak_references, object);
    } else if ((type->flags & TYPE_IS_MEMORY) && type->layout->element.kind == FIELD_BOXED) {
        jl_value_t **items = ((memory_t *)object)->data;
        push_range(items, items + ((memory_t *)object)->length);
    } else {
        gc_visit_references(object, mark_root, NULL);
    }
}

// Returns false if `object` was marked already.
ALWAYS_INLINE bool set_mark(const heap_t *fixed, jl_value_t *object, size_t *bytes)
{
    size_t offset = (size_t)((char *)object - fixed->base);
    if (LIKELY(offset < fixed->size)) {
        uint64_t *word = &fixed->marks[offset >> GRANULE_SHIFT >> 6];
        uint64_t bit = (uint64_t)1 << (offset >> GRANULE_SHIFT & 63);
        if (*word & bit)
            return false;
        *word |= bit;
        page_t *page = &fixed->pages[offset >> PAGE_SHIFT];
        page->live_cells++;
        *bytes += gc_cell_size(page->size_class);
    } else {
        if ((*object_header(object) & GC_PERMANENT) || large_object_of(object)->marked)
            return false;
        large_object_of(object)->marked = true;
        *bytes += large_object_of(object)->size;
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

static void drain_objects(void)
{
    const heap_t fixed = {heap.base, heap.size, heap.pages, heap.marks};
    jl_value_t *queue[PREFETCH_DISTANCE];
    size_t entered = 0, left = 0, bytes = 0;
    jl_datatype_t *last_type = NULL;
    const uint32_t *offsets = NULL; // Of `last_type`, if it is plain.
    uint32_t pointer_count = 0;
    size_t depth = pending.count;
    while (depth > 0 || left < entered) {
        while (depth > 0 && entered - left < PREFETCH_DISTANCE) {
            jl_value_t *next = pending.items[--depth];
            __builtin_prefetch(object_header(next));
            queue[entered++ % PREFETCH_DISTANCE] = next;
        }
        jl_value_t *object = queue[left++ % PREFETCH_DISTANCE];
        if (!set_mark(&fixed, object, &bytes))
            continue;

        jl_datatype_t *type = type_of(object);
        if (type != last_type || !offsets) {
            pending.count = depth;
            last_type = type;
            mark_root((jl_value_t **)&type, NULL);
            offsets = is_plain(type) ? layout_pointer_offsets(type->layout) : NULL;
            if (offsets)
                pointer_count = type->layout->pointer_count;
            else
                mark_children(object);
            depth = pending.count;
            if (!offsets)
                continue;
        }
        if (UNLIKELY(depth + pointer_count > pending.capacity)) {
            pending.count = depth;
            object_stack_grow(&pending, pointer_count);
        }
        for (uint32_t i = pointer_count; i-- > 0;) {
            jl_value_t *child = *(jl_value_t **)((char *)object + offsets[i]);
            pending.items[depth] = child;
            depth += child != NULL && child != jl_nothing;
        }
    }
    pending.count = 0;
    work += entered;
    heap.old_bytes += bytes;
}

void mark_drain(void)
{
    // While bootstrapping `nothing` is an ordinary object, and drain_objects skips it in fields.
    mark_root(&jl_nothing, NULL);
    for (drain_objects(); pending_ranges.count > 0; drain_objects()) {
        pending_ranges.count -= 2;
        jl_value_t **range = pending_ranges.items + pending_ranges.count;
        push_range((jl_value_t **)range[0], (jl_value_t **)range[1]);
    }
}

size_t mark_take_work(void)
{
    size_t done = work;
    work = 0;
    return done;
}

void mark_clear_weak_references(void)
{
    while (weak_references.count > 0) {
        cell_t *weak = (cell_t *)weak_references.items[--weak_references.count];
        if (weak->value && !heap_is_marked(weak->value))
            weak->value = jl_nothing;
    }
}

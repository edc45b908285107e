// The heap checker of `--stress=gc`: walks everything reachable, trusting no mark and no barrier.
#include "gc/heap.h"
#include "support/hash.h"

typedef struct {
    arena_t arena;
    map_t seen;
    map_t pins; // A package image refers to these without a barrier.
    object_stack_t pending;
    jl_value_t *parent; // NULL while visiting the roots.
} verifier_t;

static NORETURN void report(const verifier_t *verifier, jl_value_t **slot, const char *fault)
{
    if (!verifier->parent)
        fatal("a root %s", fault);
    fatal("the reference at offset %td of the %s at %p %s", (char *)slot - (char *)verifier->parent,
          type_of(verifier->parent)->name->name->name, (void *)verifier->parent, fault);
}

static void verify_reference(jl_value_t **slot, void *context)
{
    verifier_t *verifier = context;
    jl_value_t *child = *slot;
    if (!heap_is_marked(child))
        report(verifier, slot, "was not marked: a barrier or a root is missing");
    if (verifier->parent && (*object_header(verifier->parent) & GC_WATCH_PERMANENT) &&
        !(*object_header(child) & GC_PERMANENT) && !map_get(&verifier->pins, child))
        report(verifier, slot, "was stored into a permanent object without a barrier");

    void **seen = map_slot(&verifier->arena, &verifier->seen, child);
    if (!*seen)
        object_stack_push(&verifier->pending, child);
    *seen = child;
}

static void note_pin(jl_value_t **slot, void *context)
{
    verifier_t *verifier = context;
    map_put(&verifier->arena, &verifier->pins, *slot, *slot);
}

void gc_verify_heap(void)
{
    verifier_t verifier = {0};
    gc_visit_pins(note_pin, &verifier);
    gc_visit_roots(verify_reference, &verifier);
    while (verifier.pending.count > 0) {
        verifier.parent = verifier.pending.items[--verifier.pending.count];
        gc_visit_references(verifier.parent, verify_reference, &verifier);
    }
    free((void *)verifier.pending.items);
    arena_free(&verifier.arena);
}

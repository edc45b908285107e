// The steps of a reclaiming collection, and when one is due.
#include "gc/reclaim.h"
#include "gc/heap.h"
#include "support/hash.h"
#include "support/options.h"

enum {
    LEAST_DEFINITIONS = 256,
    // Roughly what the compiler and the JIT keep outside the heap, for each attachment.
    BYTES_PER_ATTACHMENT = 512,
    LEAST_NATIVE_GROWTH = 8 << 20,
};

size_t reclaim_epoch;
arena_t reclaim_scratch;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; // Never held across a safepoint.
static attachment_t *attachments;
static size_t attachment_count, attachment_capacity, old_attachment_count;
static arena_t claim_arena;
static map_t claimed;
static object_stack_t held;
static size_t old_held_count;
static _Atomic size_t definition_count, postponement_count;

// During a collection.
static VECTOR(attachment_t *) untraced;
static bool has_progressed;

static void attach(attachment_t attachment)
{
    if (attachment_count == attachment_capacity) {
        attachment_capacity = 2 * attachment_capacity + 256;
        attachments = must_realloc(attachments, attachment_capacity * sizeof *attachments);
    }
    attachments[attachment_count++] = attachment;
}

static void hold(const void *object)
{
    if (!(*object_header(object) & GC_PERMANENT))
        object_stack_push(&held, VALUE(object));
}

void reclaim_attach(const attachment_kind_t *kind, void *owner, void *data)
{
    pthread_mutex_lock(&lock);
    attach((attachment_t){kind, owner, data});
    pthread_mutex_unlock(&lock);
}

bool reclaim_claim(void *owner)
{
    pthread_mutex_lock(&lock);
    void **known = map_slot(&claim_arena, &claimed, owner);
    bool is_first = !*known;
    if (is_first)
        hold(*known = owner);
    pthread_mutex_unlock(&lock);
    return is_first;
}

void reclaim_hold(void *object)
{
    pthread_mutex_lock(&lock);
    hold(object);
    pthread_mutex_unlock(&lock);
}

static bool trace_tie(attachment_t *tie)
{
    reclaim_keep(tie->data);
    return true;
}

void reclaim_tie(void *owner, void *object)
{
    static const attachment_kind_t tie = {.trace = trace_tie};
    if (*object_header(object) & GC_PERMANENT)
        return;
    pthread_mutex_lock(&lock);
    hold(object);
    attach((attachment_t){&tie, owner, object});
    pthread_mutex_unlock(&lock);
}

// When.

void reclaim_postpone(void)
{
    postponement_count++;
}

void reclaim_allow(void)
{
    postponement_count--;
}

// A process that is to be saved keeps all that it has defined and run.
bool reclaim_is_due(void)
{
    size_t enough = options.stress_gc ? 1 : LEAST_DEFINITIONS + old_attachment_count / 64;
    return definition_count >= enough && postponement_count == 0 && !options.output_image_path &&
           !options.bootstrap_path && !options.is_making_package;
}

// Native records press on no budget of the collector's, so they ask for a collection themselves.
void reclaim_count_definition(void)
{
    static _Atomic size_t surviving_bytes;
    if (definition_count++ == 0)
        surviving_bytes = heap.old_bytes;
    size_t count = __atomic_load_n(&attachment_count, __ATOMIC_RELAXED);
    size_t bearable =
        LEAST_NATIVE_GROWTH + surviving_bytes + 2 * old_attachment_count * BYTES_PER_ATTACHMENT;
    if (count * BYTES_PER_ATTACHMENT > bearable && reclaim_is_due()) {
        heap.wants_full = true;
        gc_request_collection(jl_current_task->thread);
    }
}

// Holds never change, so a minor collection may skip those that are known to be old.
void reclaim_visit_held(bool all, gc_visitor_t visit, void *context)
{
    for (size_t i = all ? 0 : old_held_count; i < held.count; i++)
        visit(&held.items[i], context);
    old_held_count = held.count;
}

// The steps.

bool reclaim_is_live(const void *object)
{
    return heap_is_marked(object);
}

void reclaim_mark(const void *object)
{
    if (!object || heap_is_marked(object))
        return;
    mark_root((jl_value_t **)&object, NULL);
    mark_drain();
    has_progressed = true;
}

void reclaim_keep(const void *object)
{
    reclaim_mark(object);
    if (object)
        hold(object);
}

void reclaim_note_progress(void)
{
    has_progressed = true;
}

static bool has_live_owner(const attachment_t *attachment)
{
    return !attachment->owner || heap_is_marked(attachment->owner);
}

// Newest first is also the order in which most of them need each other.
void reclaim_begin(void)
{
    for (size_t i = attachment_count; i-- > 0;) {
        attachment_t *attachment = &attachments[i];
        if (attachment->kind->hide)
            attachment->kind->hide(attachment);
        if (attachment->kind->trace)
            VECTOR_PUSH(&reclaim_scratch, &untraced, attachment);
    }
}

void reclaim_trace(void)
{
    do {
        has_progressed = false;
        uint32_t left = 0;
        for (uint32_t i = 0; i < untraced.count; i++) {
            attachment_t *attachment = untraced.items[i];
            if (!has_live_owner(attachment) || !attachment->kind->trace(attachment))
                untraced.items[left++] = attachment;
        }
        untraced.count = left;
    } while (has_progressed);
}

static void drop_dead_holds(void)
{
    map_t seen = {0};
    size_t kept = 0;
    for (size_t i = 0; i < held.count; i++) {
        jl_value_t *object = held.items[i];
        if (!heap_is_marked(object) || map_get(&seen, object))
            continue;
        map_put(&reclaim_scratch, &seen, object, object);
        held.items[kept++] = object;
    }
    held.count = old_held_count = kept;
}

static void drop_dead_claims(void)
{
    arena_t arena = {0};
    map_t live = {0};
    for (size_t i = 0; i < claimed.capacity; i++) {
        void *owner = claimed.entries[i].value;
        if (owner && heap_is_marked(owner))
            map_put(&arena, &live, owner, owner);
    }
    arena_free(&claim_arena);
    claim_arena = arena;
    claimed = live;
}

void reclaim_finish(void)
{
    VECTOR(attachment_t) dead = {0};
    size_t kept = 0;
    for (size_t i = 0; i < attachment_count; i++) {
        attachment_t attachment = attachments[i];
        if (!has_live_owner(&attachment)) {
            if (attachment.kind->release)
                VECTOR_PUSH(&reclaim_scratch, &dead, attachment);
        } else if (!attachment.kind->tidy || attachment.kind->tidy(&attachment)) {
            attachments[kept++] = attachment;
        }
    }
    for (uint32_t i = 0; i < dead.count; i++)
        dead.items[i].kind->release(dead.items[i].data);
    attachment_count = old_attachment_count = kept;
    drop_dead_claims();
    drop_dead_holds();

    untraced = (__typeof__(untraced)){0};
    arena_free(&reclaim_scratch);
    definition_count = 0;
    reclaim_epoch++;
}

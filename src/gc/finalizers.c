// What happens when an object dies: finalizers, foreign data, and the stacks of tasks.
//
// Each list keeps its entries in order of registration, so that those a minor collection need not
// look at, because they were there at the last one, form a prefix.
#include "dispatch/dispatch.h"
#include "gc/heap.h"
#include "runtime/errors.h"
#include <stdio.h>

// Never held across a safepoint, so a collection needs no lock.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static object_stack_t registered; // Pairs of an object and its finalizer.
static object_stack_t due;        // Likewise, for objects that have died.
static object_stack_t owners;     // Memories and tasks with native resources.
static size_t old_registered_count, old_owner_count;

static void push_pair(object_stack_t *list, jl_value_t *object, jl_value_t *function)
{
    object_stack_push(list, object);
    object_stack_push(list, function);
}

static void add_owner(void *object)
{
    pthread_mutex_lock(&lock);
    object_stack_push(&owners, object);
    pthread_mutex_unlock(&lock);
}

void finalizers_own_data(memory_t *memory)
{
    add_owner(memory);
}

void gc_track_task(jl_task_t *task)
{
    if (!task->is_tracked)
        add_owner(task);
    task->is_tracked = true;
}

void gc_visit_started_tasks(void (*visit)(const jl_task_t *task))
{
    FOR_EACH_THREAD (thread)
        visit(thread->root_task);
    for (size_t i = 0; i < owners.count; i++) {
        if (type_of(owners.items[i]) == jl_task_type)
            visit((jl_task_t *)owners.items[i]);
    }
}

void gc_add_finalizer(jl_value_t *object, jl_value_t *function)
{
    pthread_mutex_lock(&lock);
    push_pair(&registered, object, function);
    pthread_mutex_unlock(&lock);
}

void finalizers_visit(gc_visitor_t visit, void *context)
{
    for (size_t i = 0; i < due.count; i++)
        visit(&due.items[i], context);
}

// A finalizer is marked only here, so one that captures its own object does not keep it alive.
void finalizers_find_dead(bool full)
{
    size_t kept = full ? 0 : old_registered_count;
    for (size_t i = kept; i < registered.count; i += 2) {
        jl_value_t *object = registered.items[i], *function = registered.items[i + 1];
        mark_root(&object, NULL);
        mark_root(&function, NULL);
        if (!heap_is_marked(object)) {
            push_pair(&due, object, function);
            continue;
        }
        registered.items[kept++] = object;
        registered.items[kept++] = function;
    }
    registered.count = old_registered_count = kept;
}

void finalizers_release_dead(bool full)
{
    size_t kept = full ? 0 : old_owner_count;
    for (size_t i = kept; i < owners.count; i++) {
        jl_value_t *owner = owners.items[i];
        if (heap_is_marked(owner))
            owners.items[kept++] = owner;
        else if (type_of(owner) == jl_task_type)
            task_release((jl_task_t *)owner);
        else
            free(((memory_t *)owner)->data);
    }
    owners.count = old_owner_count = kept;
}

bool finalizers_are_pending(void)
{
    return due.count > 0;
}

static void call_finalizer(jl_value_t *object, jl_value_t *function)
{
    if (type_of(function)->name == jl_pointer_typename) {
        (*(void (**)(void *))function)(object);
        return;
    }
    JL_TRY
    {
        CALL_LATEST(function, object);
    }
    JL_CATCH
    {
        fputs("error in running finalizer: ", stderr);
        exception_print_raw(jl_current_task);
    }
}

static void run_due_finalizers(jl_task_t *task)
{
    // The task may be on its way to or from a wait, with a value in hand.
    jl_value_t *result = task->result;
    bool is_exception = task->_isexception;
    JL_GC_PUSH1(&result);
    task->locks_held++;
    bool was_finalizing = task->is_finalizing;
    task->is_finalizing = true;
    for (;;) {
        pthread_mutex_lock(&lock);
        jl_value_t *function = due.count ? due.items[--due.count] : NULL;
        jl_value_t *object = due.count ? due.items[--due.count] : NULL;
        pthread_mutex_unlock(&lock);
        if (!object)
            break;
        call_finalizer(object, function);
    }
    task->is_finalizing = was_finalizing;
    task->locks_held--;
    GC_STORE(task, result, result);
    task->_isexception = is_exception;
    JL_GC_POP();
}

// If the task holds a lock they stay due, until the next collection.
void gc_run_finalizers(void)
{
    jl_task_t *task = jl_current_task;
    task->thread->poll &= ~(uint32_t)POLL_FINALIZE;
    if (task->locks_held <= 0 && task->queue == jl_nothing)
        run_due_finalizers(task);
}

// Makes the finalizers of `object`, or of everything if it is NULL, due; then runs them.
void gc_finalize(jl_value_t *object)
{
    pthread_mutex_lock(&lock);
    size_t kept = 0, old_count = old_registered_count;
    for (size_t i = 0; i < registered.count; i += 2) {
        if (!object || registered.items[i] == object) {
            push_pair(&due, registered.items[i], registered.items[i + 1]);
            old_registered_count -= i < old_count ? 2 : 0;
            continue;
        }
        registered.items[kept++] = registered.items[i];
        registered.items[kept++] = registered.items[i + 1];
    }
    registered.count = kept;
    pthread_mutex_unlock(&lock);
    run_due_finalizers(jl_current_task);
}

void gc_run_all_finalizers(void)
{
    gc_finalize(NULL);
}

// For Base.
bool gc_is_in_finalizer(void)
{
    return jl_current_task->is_finalizing;
}

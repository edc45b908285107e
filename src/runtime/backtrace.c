// Recording exceptions and backtraces, and turning the latter into names and lines.
//
// Recording stores return addresses and interpreter positions only. For Julia a backtrace is a
// Vector{Any} of those: a Ptr for native code, and svec(bytecode, word, specialization or nothing).
#include "object/bytecode.h"
#include "runtime/debug_print.h"
#include "runtime/errors.h"
#include "runtime/exception_stack.h"
#define UNW_LOCAL_ONLY
#include <libunwind.h>

enum { SHORT_TRACE = 256, LONGEST_TRACE = 1 << 16, MOST_INLINED = 64, MOST_RAW_PRINTED = 60 };

void (*exception_observer)(jl_task_t *task, jl_value_t *exception);
size_t (*backtrace_lookup_compiled)(uintptr_t address, source_frame_t *frames, size_t most);

// The linker defines these two.
extern const char interp_section_start[] __asm__("__start_interp_call_section")
    __attribute__((weak));
extern const char interp_section_end[] __asm__("__stop_interp_call_section") __attribute__((weak));

static raw_frame_t interpreted_frame(const interp_frame_t *frame)
{
    uintptr_t word = frame->pc ? (uintptr_t)(frame->pc - bytecode_words(frame->code)) : 0;
    return (raw_frame_t){word, frame->code, frame->specialization};
}

static void append_frame(raw_trace_t *trace, raw_frame_t frame)
{
    if (trace->count == trace->capacity) {
        trace->capacity = 2 * trace->capacity + 32;
        trace->items = must_realloc(trace->items, trace->capacity * sizeof(raw_frame_t));
    }
    trace->items[trace->count++] = frame;
}

static void record_trace(const jl_task_t *task, raw_trace_t *trace)
{
    void *short_buffer[SHORT_TRACE];
    void **addresses = short_buffer;
    int count = unw_backtrace(addresses, SHORT_TRACE);
    if (count == SHORT_TRACE) {
        addresses = must_malloc(LONGEST_TRACE * sizeof(void *));
        count = unw_backtrace(addresses, LONGEST_TRACE);
    }
    const interp_frame_t *frame = task->interp_frame;
    for (int i = 0; i < count; i++) {
        const char *address = addresses[i];
        if (frame && address > interp_section_start && address <= interp_section_end) {
            if (!frame->is_in_compiled_loop)
                append_frame(trace, interpreted_frame(frame));
            frame = frame->caller;
        } else if (backtrace_lookup_compiled) {
            append_frame(trace, (raw_frame_t){(uintptr_t)address});
        }
    }
    // Foreign code may have stopped the unwinder.
    for (; frame && count < LONGEST_TRACE; frame = frame->caller, count++)
        append_frame(trace, interpreted_frame(frame));
    if (addresses != short_buffer)
        free((void *)addresses);
}

static size_t trace_start(const exception_stack_t *stack, size_t depth)
{
    return depth ? stack->entries[depth - 1].trace_end : 0;
}

void exception_stack_push(jl_task_t *task, jl_value_t *exception)
{
    if (!task->exceptions) {
        task->exceptions = must_calloc(1, sizeof(exception_stack_t));
        gc_track_task(task);
    }
    exception_stack_t *stack = task->exceptions;
    size_t depth = task->exception_depth;
    if (depth == stack->capacity) {
        stack->capacity = 2 * depth + 2;
        stack->entries = must_realloc(stack->entries, stack->capacity * sizeof(exception_entry_t));
    }
    stack->frames.count = trace_start(stack, depth);
    record_trace(task, &stack->frames);
    stack->entries[depth] = (exception_entry_t){exception, stack->frames.count};
    task->exception_depth = depth + 1;
    if (UNLIKELY(exception_observer))
        exception_observer(task, exception);
}

void exception_stack_visit(jl_task_t *task, gc_visitor_t visit, void *context)
{
    exception_stack_t *stack = task->exceptions;
    for (size_t i = 0; i < task->exception_depth; i++)
        visit(&stack->entries[i].exception, context);
    for (size_t i = 0; i < trace_start(stack, task->exception_depth); i++) {
        raw_frame_t *frame = &stack->frames.items[i];
        if (frame->code)
            visit((jl_value_t **)&frame->code, context);
        if (frame->specialization)
            visit((jl_value_t **)&frame->specialization, context);
    }
}

void exception_stack_free(jl_task_t *task)
{
    if (!task->exceptions)
        return;
    free(task->exceptions->entries);
    free(task->exceptions->frames.items);
    free(task->exceptions);
    task->exceptions = NULL;
    task->exception_depth = 0;
}

// Fills in up to MOST_INLINED frames, innermost first, and returns their number.
static size_t resolve_frame(const raw_frame_t *raw, source_frame_t *frames)
{
    if (!raw->code && !backtrace_lookup_compiled)
        return 0;
    if (!raw->code)
        return backtrace_lookup_compiled(raw->address, frames, MOST_INLINED);
    frames[0] = (source_frame_t){.specialization = raw->specialization};
    frames[0].function = raw->code->flags & CODE_TOPLEVEL ? NULL : raw->code->name;
    bytecode_locate(raw->code, (uint32_t)raw->address, &frames[0].file, &frames[0].line);
    return 1;
}

void exception_print_raw(jl_task_t *task)
{
    debug_print(stderr, jl_current_exception(task));
    fputc('\n', stderr);
    exception_print_frames(task);
}

void exception_print_frames(jl_task_t *task)
{
    size_t depth = task->exception_depth, printed = 0;
    if (depth == 0)
        return;
    const exception_stack_t *stack = task->exceptions;
    for (size_t i = trace_start(stack, depth - 1); i < trace_start(stack, depth); i++) {
        source_frame_t frames[MOST_INLINED];
        size_t count = resolve_frame(&stack->frames.items[i], frames);
        for (size_t j = 0; j < count && printed++ < MOST_RAW_PRINTED; j++) {
            fprintf(stderr, "  %s at %s:%d\n",
                    frames[j].function ? frames[j].function->name : "top-level scope",
                    frames[j].file ? frames[j].file->name : "none", frames[j].line);
        }
    }
}

// For Base.

static jl_value_t *or_nothing(void *value)
{
    return value ? value : jl_nothing;
}

static jl_value_t *trace_to_list(const raw_frame_t *frames, size_t count)
{
    jl_array_t *list = list_new(NULL, 0);
    for (const raw_frame_t *frame = frames; frame < frames + count; frame++) {
        if (frame->code) {
            list_push(list, SVEC(VALUE(frame->code), box_int64((int64_t)frame->address),
                                 or_nothing(frame->specialization)));
        } else {
            list_push(list, box_pointer(jl_voidpointer_type, (void *)frame->address));
        }
    }
    return VALUE(list);
}

jl_value_t *backtrace_here(void)
{
    raw_trace_t trace = {0};
    cleanup_t cleanup;
    record_trace(jl_current_task, &trace);
    cleanup_push(&cleanup, free, trace.items);
    jl_value_t *list = trace_to_list(trace.items, trace.count);
    cleanup_pop(&cleanup);
    return list;
}

// In these two, `position` counts the task's exceptions from 1, oldest first.
jl_value_t *exception_at(jl_task_t *task, size_t position)
{
    return task->exceptions->entries[position - 1].exception;
}

jl_value_t *exception_backtrace_at(jl_task_t *task, size_t position)
{
    const exception_stack_t *stack = task->exceptions;
    size_t start = trace_start(stack, position - 1);
    return trace_to_list(stack->frames.items + start, trace_start(stack, position) - start);
}

// The source frames of one item of a backtrace, innermost first, each as
// svec(function or nothing, file or nothing, line, specialization or nothing, inlined).
jl_value_t *backtrace_lookup(jl_value_t *item)
{
    raw_frame_t raw = {0};
    if (type_of(item) == jl_voidpointer_type) {
        raw.address = *(uintptr_t *)item;
    } else if (is_svec(item) && ((jl_svec_t *)item)->length == 3) {
        jl_value_t **parts = ((jl_svec_t *)item)->items;
        raw = (raw_frame_t){(uintptr_t)unbox_int64(parts[1]), (bytecode_t *)parts[0],
                            parts[2] == jl_nothing ? NULL : (specialization_t *)parts[2]};
    } else {
        throw_argument_error("not an item of a backtrace");
    }
    source_frame_t frames[MOST_INLINED];
    size_t count = resolve_frame(&raw, frames);
    jl_array_t *list = list_new(NULL, 0);
    for (const source_frame_t *frame = frames; frame < frames + count; frame++) {
        list_push(list,
                  SVEC(or_nothing(frame->function), or_nothing(frame->file), box_int64(frame->line),
                       or_nothing(frame->specialization), box_bool(frame->inlined)));
    }
    return VALUE(list);
}

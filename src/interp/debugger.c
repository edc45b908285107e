// Picks the few instructions that the debugger must hear of, and gives it access to frames.
//
// Those are the stops in watched code, the start of top-level code, and whatever a stepped frame or
// its callers run. Stacks grow down, so a caller is a frame at a higher address. Loops in such
// frames stay interpreted; all other code is compiled as usual.
#include "interp/debugger.h"
#include "gc/gc.h"
#include "interp/interp.h"
#include "runtime/builtins.h"
#include "runtime/errors.h"
#include "runtime/exception_stack.h"

// Debugger keeps all of these objects alive.
static jl_value_t *_Atomic listener;
static jl_array_t *_Atomic stops; // Bytecode, then a string with a nonzero byte for each stop.
static jl_array_t *throws;        // By depth of the exception stack: the frames at that throw.
static const jl_task_t *session_task;
static uintptr_t session_top; // The frames above belong to whoever started the debugger.

static struct {
    const jl_task_t *task;
    uintptr_t lowest;            // Frames from here up are stepped...
    const interp_frame_t *frame; // ...but for this one while it stays on this line.
    int32_t line;
} step;

static void leave_listener(void *unused)
{
    (void)unused;
}

// The listener's own calls, and what the user evaluates there, are not watched.
static bool is_in_listener(const jl_task_t *task)
{
    const cleanup_t *cleanup = task->cleanups;
    while (cleanup && cleanup->run != leave_listener)
        cleanup = cleanup->previous;
    return cleanup;
}

static bool is_stop(const bytecode_t *code, uint32_t word)
{
    const jl_array_t *list = stops;
    for (size_t i = 0; i < list_length(list); i += 2) {
        if (list_items(list)[i] == VALUE(code))
            return ((const string_t *)list_items(list)[i + 1])->bytes[word];
    }
    return false;
}

static bool is_on_quiet_line(const interp_frame_t *frame, uint32_t word)
{
    jl_sym_t *file = NULL;
    int32_t line = 0;
    bytecode_locate(frame->code, word, &file, &line);
    return frame == step.frame && line == step.line && word > 0 &&
           (bytecode_words(frame->code)[word] & OPCODE_MASK) != OP_RETURN;
}

// Calls a function on arguments, all in `call`, without any machine code that its method may have.
static jl_value_t *call_interpreted(jl_task_t *task, jl_array_t *call)
{
    JL_GC_PUSH1(&call);
    jl_value_t **args = list_items(call);
    uint32_t count = (uint32_t)list_length(call);
    specialization_t *callee =
        builtin_id_of(args[0]) ? NULL : dispatch_lookup(args, count, task->world, NULL);
    jl_value_t *result = callee ? interp_call_plainly(task, callee, args, count)
                                : dispatch_call(task, args, count, NULL);
    JL_GC_POP();
    return result;
}

bool debugger_watch(jl_task_t *task, interp_frame_t *frame, const int32_t *pc)
{
    uint32_t flags = frame->code->flags;
    bool is_stepped = task == step.task && (uintptr_t)frame >= step.lowest;
    if (!is_stepped && !(flags & (CODE_WATCHED | CODE_TOPLEVEL)))
        return false;
    jl_value_t *function = listener;
    if (!function || (task == session_task && (uintptr_t)frame > session_top) ||
        is_in_listener(task))
        return false;

    bool is_repeat = frame->pc > pc;
    frame->pc = pc;
    uint32_t word = (uint32_t)(pc - bytecode_words(frame->code));
    if ((is_stepped && !is_on_quiet_line(frame, word)) || (flags & CODE_TOPLEVEL && word == 0) ||
        (flags & CODE_WATCHED && is_stop(frame->code, word))) {
        cleanup_t cleanup;
        cleanup_push(&cleanup, leave_listener, NULL);
        jl_value_t *call = CALL_LATEST(function, box_uint64((uintptr_t)frame), VALUE(frame->code),
                                       box_int64(word), box_bool(is_repeat));
        cleanup_pop(&cleanup);
        if (call != jl_nothing) { // It takes the place of this CALL.
            frame->registers[pc[1]] = call_interpreted(task, (jl_array_t *)call);
            return true;
        }
    }
    if ((*pc & OPCODE_MASK) != OP_LOOP || !(is_stepped || frame->code->flags & CODE_WATCHED))
        return false;
    gc_safepoint(task);
    return true;
}

// For Debugger.

jl_array_t *debugger_registers(const interp_frame_t *frame)
{
    jl_array_t *copy = list_new(NULL, frame->code->register_count);
    for (uint32_t i = 0; i < frame->code->register_count; i++) {
        if (frame->registers[i])
            list_set(copy, i, frame->registers[i]);
    }
    return copy;
}

void debugger_set_register(const interp_frame_t *frame, size_t i, jl_value_t *value)
{
    frame->registers[i] = value;
}

// svec(backtrace, frames), with svec(address, registers) for each interpreted frame of the first.
jl_svec_t *debugger_stack(void)
{
    jl_array_t *frames = list_new(NULL, 0);
    for (const interp_frame_t *frame = jl_current_task->interp_frame; frame;
         frame = frame->caller) {
        if (!frame->is_in_compiled_loop)
            list_push(frames, SVEC(box_uint64((uintptr_t)frame), VALUE(debugger_registers(frame))));
    }
    return SVEC(backtrace_here(), VALUE(frames));
}

static void note_throw(jl_task_t *task, jl_value_t *exception)
{
    if (task != session_task || is_in_listener(task))
        return;
    while (list_length(throws) < task->exception_depth)
        list_push(throws, jl_nothing);
    const char *kind = type_of(exception)->name->name->name;
    bool has_room =
        strcmp(kind, "StackOverflowError") != 0 && strcmp(kind, "OutOfMemoryError") != 0;
    list_set(throws, task->exception_depth - 1, has_room ? VALUE(debugger_stack()) : jl_nothing);
}

void debugger_keep_throws(jl_value_t *list)
{
    exception_observer = NULL;
    throws = (jl_array_t *)list;
    exception_observer = list == jl_nothing ? NULL : note_throw;
}

// Marks `code` as holding stops or not. The caller then discards what was compiled from it.
void debugger_mark(bytecode_t *code, bool is_watched)
{
    code->flags = (code->flags & ~(uint32_t)CODE_WATCHED) | (is_watched ? CODE_WATCHED : 0);
}

void debugger_set_stops(jl_array_t *list)
{
    stops = list;
}

// Steps the current task's frames from address `lowest` up, but `frame` only off `line`.
void debugger_step(uintptr_t lowest, const interp_frame_t *frame, int32_t line)
{
    step = (__typeof__(step)){jl_current_task, lowest, frame, line};
}

static void end_session(void *unused)
{
    (void)unused;
    interp_watch(false);
    listener = NULL;
    exception_observer = NULL;
    session_task = step.task = NULL;
}

// Makes `call` while `function(frame, code, word, is_repeat)` listens. That gives nothing, or a
// call to make instead of the one at `word`.
jl_value_t *debugger_run(jl_value_t *function, jl_array_t *call, bool stops_at_once)
{
    jl_task_t *task = jl_current_task;
    cleanup_t cleanup;
    cleanup_push(&cleanup, end_session, NULL);
    session_task = task;
    session_top = (uintptr_t)&cleanup;
    listener = function;
    debugger_step(stops_at_once ? 0 : UINTPTR_MAX, NULL, 0);
    interp_watch(true);
    jl_value_t *result = call_interpreted(task, call);
    cleanup_pop(&cleanup);
    return result;
}

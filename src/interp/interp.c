// The interpreter: register bytecode over boxed values.
//
// A frame's registers are its only roots. The arguments of a call are copied out of them, and stay
// rooted there until it returns. Each try region is one more C activation of `run`, which holds
// that region's handler.
#include "interp/interp.h"
#include "gc/gc.h"
#include "gc/reclaim.h"
#include "interp/debugger.h"
#include "interp/shortcuts.h"
#include "object/box.h"
#include "object/symbol.h"
#include "runtime/builtins.h"
#include "runtime/errors.h"
#include "types/types.h"

interp_hooks_t interp_hooks;

enum { ARGUMENTS_IN_FRAME = 8 };

// The profile.

ALWAYS_INLINE void count_up(uint32_t *counter)
{
    *counter += *counter != UINT32_MAX;
}

ALWAYS_INLINE void observe(value_site_t *site, const jl_value_t *value)
{
    jl_datatype_t *type = type_of(value);
    if (UNLIKELY(site->observed[0] != type) && site->observed[1] != type &&
        !(site->is_mixed && site->observed[OBSERVED_TYPE_LIMIT - 1]))
        interp_observe(site, type);
}

// Calls.

ALWAYS_INLINE jl_value_t *call(jl_task_t *task, jl_value_t **args, uint32_t count,
                               call_cache_t *cache)
{
    const dispatch_entry_t *entry =
        cache ? atomic_load_explicit(&cache->entries[0], memory_order_acquire) : NULL;
    if (entry && dispatch_entry_matches(entry, args, count, task->world)) {
        specialization_t *target = entry->specialization;
        jl_value_t *result = target->shortcut ? target->shortcut(task, target, args, count) : NULL;
        return result ? result : specialization_call(task, target, args, count);
    }
    builtin_id_t id = builtin_id_of(args[0]);
    return id ? builtin_call(task, id, args + 1, count - 1)
              : dispatch_call(task, args, count, cache);
}

// The commonest shape of call, with the two builtins that every `for` loop runs done in place.
ALWAYS_INLINE jl_value_t *call_with_two(jl_task_t *task, jl_value_t **args, jl_value_t *function,
                                        jl_value_t *a, jl_value_t *b, call_cache_t *cache)
{
    if (function == builtin_value(BUILTIN_is))
        return box_bool(a == b || (type_of(a) == type_of(b) && jl_egal(a, b)));
    if (function == builtin_value(BUILTIN_getfield) && is_int(b) && is_tuple(a) &&
        (size_t)unbox_int64(b) - 1 < object_field_count(a)) {
        size_t i = (size_t)unbox_int64(b) - 1;
        if (type_of(a)->types->items[i] == VALUE(jl_int64_type))
            return box_integer(task,
                               *(int64_t *)((char *)a + type_of(a)->layout->fields[i].offset));
        return object_get_field(a, i);
    }
    args[0] = function;
    args[1] = a;
    args[2] = b;
    return call(task, args, 3, cache);
}

ALWAYS_INLINE jl_value_t *operand(jl_value_t *const *registers, jl_value_t *const *constants,
                                  int32_t word)
{
    return *(word >= 0 ? registers + word : constants + ~word);
}

static NOINLINE jl_value_t *call_with_many(jl_task_t *task, const interp_frame_t *frame,
                                           const int32_t *words, uint32_t count,
                                           call_cache_t *cache)
{
    jl_svec_t *args = svec_allocate(count);
    for (uint32_t i = 0; i < count; i++)
        args->items[i] = operand(frame->registers, frame->code->constants->items, words[i]);
    JL_GC_PUSH1(&args);
    jl_value_t *result = call(task, args->items, count, cache);
    JL_GC_POP();
    return result;
}

// The value of a static parameter in this call, or NULL if the arguments leave it unbound.
static jl_value_t *static_parameter(const interp_frame_t *frame, int32_t index)
{
    const specialization_t *specialization = frame->specialization;
    jl_value_t *value = specialization->static_values->items[index];
    return is_typevar(value) ? NULL : value;
}

// Running.

static jl_value_t *run_region(jl_task_t *task, interp_frame_t *frame, const int32_t *const *entries,
                              size_t depth, const int32_t *start);

// Runs from `pc`. Returns the function's result, or NULL at the LEAVE_TRY of the innermost region,
// with frame->pc just after it.
// NOLINTNEXTLINE(readability-function-cognitive-complexity): one flat case for each opcode.
static jl_value_t *run(jl_task_t *task, interp_frame_t *frame, const int32_t *pc)
{
#define AS_LABEL(name, operands) &&op_##name,
    static const void *const handlers[] = {OPCODE_TABLE(AS_LABEL)};
    static const void *labels[] = {OPCODE_TABLE(AS_LABEL)};
    if (UNLIKELY(!frame)) { // From interp_watch.
        for (size_t i = 0; i < OPCODE_COUNT; i++)
            labels[i] = pc ? &&watch : handlers[i];
        return NULL;
    }
#define NEXT(length)                     \
    do {                                 \
        pc += (length);                  \
        goto *labels[*pc & OPCODE_MASK]; \
    } while (0)
#define GO_TO(word) NEXT(words + (word)-pc)
#define OPERAND(i) operand(registers, constants, pc[i])

    jl_value_t **const registers = frame->registers;
    jl_value_t *const *const constants = frame->code->constants->items;
    const int32_t *const words = bytecode_words(frame->code);
    profile_t *profile = frame->specialization ? frame->specialization->profile : NULL;
    jl_value_t *args[ARGUMENTS_IN_FRAME];
    NEXT(0);

watch:
    if (debugger_watch(task, frame, pc))
        NEXT(instruction_length(pc));
    goto *handlers[*pc & OPCODE_MASK];

op_MOVE:
    registers[pc[1]] = OPERAND(2);
    NEXT(3);

op_CALL : {
    frame->pc = pc;
    uint32_t count = (uint32_t)pc[3];
    value_site_t *site = profile ? &profile->values[pc[2]] : NULL;
    if (site)
        count_up(&site->count);
    jl_value_t *result;
    if (count == 3) {
        result = call_with_two(task, args, OPERAND(4), OPERAND(5), OPERAND(6),
                               site ? &site->cache : NULL);
    } else if (LIKELY(count <= ARGUMENTS_IN_FRAME)) {
        for (uint32_t i = 0; i < count; i++)
            args[i] = OPERAND(4 + i);
        result = call(task, args, count, site ? &site->cache : NULL);
    } else {
        result = call_with_many(task, frame, pc + 4, count, site ? &site->cache : NULL);
    }
    if (site)
        observe(site, result);
    registers[pc[1]] = result;
    NEXT(4 + count);
}

op_GET_GLOBAL : {
    binding_t *binding = (binding_t *)constants[pc[3]];
    jl_value_t *value = binding_value(binding, task->world);
    if (UNLIKELY(!value)) {
        frame->pc = pc;
        throw_undefined_variable(binding->name, VALUE(binding->module));
    }
    if (profile && !binding->cached_constant) {
        count_up(&profile->values[pc[2]].count);
        observe(&profile->values[pc[2]], value);
    }
    registers[pc[1]] = value;
    NEXT(4);
}

op_SET_GLOBAL:
    frame->pc = pc;
    global_assign(task, (binding_t *)constants[pc[1]], OPERAND(2));
    NEXT(3);

op_GLOBAL_DEFINED:
    registers[pc[1]] = box_bool(binding_value((binding_t *)constants[pc[2]], task->world));
    NEXT(3);

op_GET_STATIC:
    registers[pc[1]] = static_parameter(frame, pc[2]);
    if (UNLIKELY(!registers[pc[1]])) {
        frame->pc = pc;
        throw_undefined_variable((jl_sym_t *)frame->code->static_names->items[pc[2]],
                                 VALUE(SYMBOL("static_parameter")));
    }
    NEXT(3);

op_STATIC_DEFINED:
    registers[pc[1]] = box_bool(static_parameter(frame, pc[2]));
    NEXT(3);

op_GET_BOX : {
    jl_value_t *value = ((cell_t *)OPERAND(3))->value;
    if (UNLIKELY(!value)) {
        frame->pc = pc;
        throw_undefined_variable((jl_sym_t *)constants[pc[4]], VALUE(SYMBOL("local")));
    }
    if (profile) {
        count_up(&profile->values[pc[2]].count);
        observe(&profile->values[pc[2]], value);
    }
    registers[pc[1]] = value;
    NEXT(5);
}

op_CHECK_DEFINED:
    if (UNLIKELY(!registers[pc[1]])) {
        frame->pc = pc;
        throw_undefined_variable((jl_sym_t *)constants[pc[2]], VALUE(SYMBOL("local")));
    }
    NEXT(3);

op_IS_DEFINED:
    registers[pc[1]] = box_bool(registers[pc[2]]);
    NEXT(3);

op_UNDEFINE:
    registers[pc[1]] = NULL;
    NEXT(2);

op_BOUNDSCHECK:
    registers[pc[1]] = jl_true;
    NEXT(2);

op_JUMP:
    GO_TO(pc[1]);

op_JUMP_IF_FALSE : {
    jl_value_t *condition = OPERAND(2);
    if (condition == jl_true) {
        if (profile)
            count_up(&profile->branches[pc[1]].taken[true]);
        NEXT(4);
    }
    if (UNLIKELY(condition != jl_false)) {
        frame->pc = pc;
        jl_type_error("if", VALUE(jl_bool_type), condition);
    }
    if (profile)
        count_up(&profile->branches[pc[1]].taken[false]);
    GO_TO(pc[3]);
}

op_LOOP : {
    frame->pc = pc;
    gc_safepoint(task);
    if (UNLIKELY(!profile))
        profile = interp_profile(frame->specialization);
    loop_site_t *site = &profile->loops[pc[1]];
    if (UNLIKELY(--site->countdown <= 0)) {
        site->countdown = interp_hooks.hot_loop ? 0 : INT32_MAX;
        int32_t resume =
            interp_hooks.hot_loop ? interp_hooks.hot_loop(task, frame, site) : LOOP_NOT_ENTERED;
        if (resume != LOOP_NOT_ENTERED)
            GO_TO(resume);
    }
    NEXT(2);
}

op_ENTER_TRY : {
    jl_value_t *result = run_region(task, frame, (const int32_t *[]){pc}, 1, pc + 2);
    assert(!result && "a function returns outside its try regions");
    (void)result;
    NEXT(frame->pc - pc);
}

op_LEAVE_TRY:
    frame->pc = pc + 1;
    return NULL;

op_LATEST_WORLD:
    task->world = world_latest();
    NEXT(1);

op_RETURN:
    return OPERAND(1);
}

void interp_watch(bool on)
{
    run(NULL, NULL, on ? &(int32_t){0} : NULL);
}

// Enters the try regions of the `depth` ENTER_TRY instructions in `entries`, outermost first, and
// runs from `start` until the outermost is left. Sets frame->pc to where the code goes on.
static NOINLINE jl_value_t *run_region(jl_task_t *task, interp_frame_t *frame,
                                       const int32_t *const *entries, size_t depth,
                                       const int32_t *start)
{
    check_stack(task);
    handler_t handler;
    handler_push(task, &handler);
    if (_setjmp(handler.jump)) {
        frame->pc = bytecode_words(frame->code) + entries[0][1];
        return NULL;
    }
    if (depth > 1)
        run_region(task, frame, entries + 1, depth - 1, start);
    jl_value_t *result = run(task, frame, depth > 1 ? frame->pc : start);
    handler_pop(task);
    return result;
}

// Finds the ENTER_TRY instructions whose regions hold word `pc`, outermost first.
static size_t enclosing_regions(arena_t *arena, const bytecode_t *code, uint32_t pc,
                                const int32_t ***entries)
{
    typedef struct region {
        const int32_t *entry;
        const struct region *outer;
        size_t depth;
    } region_t;
    static const region_t outside = {0};
    const int32_t *words = bytecode_words(code);
    const region_t **regions = ARENA_ARRAY(arena, const region_t *, bytecode_length(code) + 1);
    VECTOR(uint32_t) work = {0};
#define REACH(word, region)                          \
    if (!regions[word]) {                            \
        regions[word] = (region);                    \
        VECTOR_PUSH(arena, &work, (uint32_t)(word)); \
    }
    REACH(0, &outside)
    while (work.count && !regions[pc]) {
        uint32_t at = work.items[--work.count], next = at + instruction_length(words + at);
        const region_t *region = regions[at];
        opcode_t opcode = words[at] & OPCODE_MASK;
        if (strchr(opcode_operands[opcode], 't'))
            REACH(words[next - 1], region)
        if (opcode == OP_ENTER_TRY)
            region = arena_copy(arena, &(region_t){words + at, region, region->depth + 1},
                                sizeof *region);
        else if (opcode == OP_LEAVE_TRY)
            region = region->outer;
        if (opcode != OP_JUMP && opcode != OP_RETURN && next < bytecode_length(code))
            REACH(next, region)
    }
    *entries = ARENA_ARRAY(arena, const int32_t *, regions[pc]->depth);
    for (const region_t *region = regions[pc]; region->depth; region = region->outer)
        (*entries)[region->depth - 1] = region->entry;
    return regions[pc]->depth;
}

static NOINLINE const int32_t *resume_in_regions(jl_task_t *task, interp_frame_t *frame,
                                                 uint32_t pc)
{
    arena_t arena = {0};
    cleanup_t cleanup;
    cleanup_push(&cleanup, arena_free, &arena);
    const int32_t **entries;
    size_t depth = enclosing_regions(&arena, frame->code, pc, &entries);
    if (depth)
        run_region(task, frame, entries, depth, frame->pc);
    cleanup_pop(&cleanup);
    return frame->pc;
}

// Makes a frame whose first `count` registers are `values`, and runs it from word `pc`.
static INTERP_CALL_SECTION jl_value_t *activate(jl_task_t *task, specialization_t *specialization,
                                                bytecode_t *code, jl_value_t *const *values,
                                                uint32_t count, uint32_t pc)
{
    size_t size = code->register_count;
    gc_frame_t *roots = __builtin_alloca(sizeof *roots + size * sizeof(jl_value_t *));
    for (size_t i = 0; i < size; i++) {
        roots->slots[i] = i < count ? values[i] : NULL;
        __asm__(""); // Frames are small: keep this a loop rather than two library calls.
    }
    roots->encoded_count = GC_FRAME_DIRECT(size);
    roots->previous = task->roots;
    task->roots = roots;
    interp_frame_t frame = {task->interp_frame, code, specialization, bytecode_words(code) + pc,
                            roots->slots};
    task->interp_frame = &frame;

    gc_safepoint(task);
    const int32_t *start = frame.pc;
    if (UNLIKELY(pc && (code->flags & CODE_HAS_TRY)))
        start = resume_in_regions(task, &frame, pc);
    jl_value_t *result = run(task, &frame, start);
    task->interp_frame = frame.caller;
    task->roots = roots->previous;
    return result;
}

ALWAYS_INLINE void check_frame_fits(const jl_task_t *task, const bytecode_t *code)
{
    char *lowest = (char *)__builtin_frame_address(0) - code->register_count * sizeof(jl_value_t *);
    if (UNLIKELY(lowest < task->stack_limit))
        throw_stack_overflow();
}

static NOINLINE jl_value_t *activate_with_varargs(jl_task_t *task, specialization_t *specialization,
                                                  bytecode_t *code, jl_value_t **args,
                                                  uint32_t count)
{
    uint32_t fixed = code->argument_count - 1;
    jl_value_t **values = __builtin_alloca((fixed + 1) * sizeof(jl_value_t *));
    memcpy(values, args, fixed * sizeof(jl_value_t *));
    values[fixed] = tuple_new(args + fixed, count - fixed);
    return activate(task, specialization, code, values, fixed + 1, 0);
}

// What happens at a specialization's first calls, until it has a shortcut, code from the image or
// a profile. Returns an entry to call instead, or NULL.
static NOINLINE boxed_entry_t warm_up(jl_task_t *task, specialization_t *specialization)
{
    uint64_t calls = ++specialization->call_count;
    if (calls == 1 && interp_hooks.first_call)
        interp_hooks.first_call(specialization);
    uint64_t calls_to_warm = interp_hooks.profile_first_call || task->measures_allocation ? 1 : 2;
    if (calls == calls_to_warm && (specialization->shortcut = shortcut_find(specialization)))
        return NULL;
    boxed_entry_t entry = NULL;
    if (specialization->native && interp_hooks.use_saved &&
        interp_hooks.use_saved(task, specialization, &entry))
        return entry;
    if (calls >= calls_to_warm)
        interp_profile(specialization);
    return NULL;
}

// Takes a step towards machine code, whose allocations are not the program's.
static inline boxed_entry_t prepare(jl_task_t *task, specialization_t *specialization,
                                    boxed_entry_t (*step)(jl_task_t *, specialization_t *))
{
    if (!UNLIKELY(task->measures_allocation))
        return step(task, specialization);
    gc_usage_t start = gc_usage();
    boxed_entry_t entry = step(task, specialization);
    gc_discount_since(start);
    return entry;
}

ALWAYS_INLINE jl_value_t *interpret(jl_task_t *task, specialization_t *specialization,
                                    jl_value_t **args, uint32_t count)
{
    bytecode_t *code =
        specialization->code ? specialization->code : specialization_code(specialization);
    check_frame_fits(task, code);
    if (UNLIKELY(code->flags & CODE_VARARG))
        return activate_with_varargs(task, specialization, code, args, count);
    return activate(task, specialization, code, args, count, 0);
}

jl_value_t *interp_call_plainly(jl_task_t *task, specialization_t *specialization,
                                jl_value_t **args, uint32_t count)
{
    return interpret(task, specialization, args, count);
}

jl_value_t *interp_call(jl_task_t *task, specialization_t *specialization, jl_value_t **args,
                        uint32_t count)
{
    if (!specialization->profile && !specialization->shortcut) {
        boxed_entry_t entry = prepare(task, specialization, warm_up);
        if (entry)
            return entry(task, specialization, args, count);
    }
    profile_t *profile = atomic_load_explicit(&specialization->profile, memory_order_acquire);
    if (specialization->shortcut) {
        jl_value_t *result = specialization->shortcut(task, specialization, args, count);
        if (result)
            return result;
    } else if (profile && UNLIKELY(--profile->countdown <= 0 || task->measures_allocation)) {
        profile->countdown = interp_hooks.hot_call ? 0 : INT32_MAX;
        boxed_entry_t entry =
            interp_hooks.hot_call ? prepare(task, specialization, interp_hooks.hot_call) : NULL;
        if (entry)
            return entry(task, specialization, args, count);
    }
    return interpret(task, specialization, args, count);
}

jl_value_t *interp_resume(jl_task_t *task, specialization_t *specialization, uint32_t pc,
                          jl_value_t *const *registers)
{
    bytecode_t *code = specialization->code;
    check_frame_fits(task, code);
    return activate(task, specialization, code, registers, code->register_count, pc);
}

jl_value_t *interp_run_toplevel(jl_task_t *task, bytecode_t *code)
{
    specialization_t *specialization = NULL;
    if (code->loop_site_count) {
        specialization = (specialization_t *)object_allocate(jl_method_instance_type);
        specialization->signature = VALUE(type_of_tuple(&jl_nothing, 1));
        specialization->static_values = jl_emptysvec;
        specialization->code = code;
        reclaim_hold(specialization);
        reclaim_count_definition();
    }
    check_frame_fits(task, code);
    JL_GC_PUSH1(&code);
    jl_value_t *result = activate(task, specialization, code, &jl_nothing, 1, 0);
    JL_GC_POP();
    return result;
}

// The functions behind IR_HELPER, which compiled code calls on its slow paths.
#include "compiler/compiler.h"
#include "compiler/unit.h"
#include "gc/gc.h"
#include "runtime/debug_print.h"
#include "runtime/errors.h"

#define AS_ROW(name, function) {#function, function},
const ir_helper_t ir_helpers[IR_HELPER_COUNT] = {IR_HELPER_TABLE(AS_ROW)};
#undef AS_ROW

jl_value_t *compiler_throw_undefined(jl_value_t **arguments, uint32_t count)
{
    throw_undefined_variable((jl_sym_t *)arguments[0], arguments[1]);
}

jl_value_t *compiler_throw_not_boolean(jl_value_t **arguments, uint32_t count)
{
    jl_type_error("if", VALUE(jl_bool_type), arguments[0]);
}

jl_value_t *compiler_get_global(jl_value_t **arguments, uint32_t count)
{
    binding_t *binding = (binding_t *)arguments[0];
    jl_value_t *value = binding_value(binding, jl_current_task->world);
    if (!value)
        throw_undefined_variable(binding->name, VALUE(binding->module));
    return value;
}

jl_value_t *compiler_set_global(jl_value_t **arguments, uint32_t count)
{
    global_assign(jl_current_task, (binding_t *)arguments[0], arguments[1]);
    return jl_nothing;
}

void compiler_report_wrong_type(jl_value_t *value, jl_value_t *type)
{
    fatal("a %s was inferred to be a %s", debug_text(type_of(value)), debug_text(type));
}

// An exit that stress has forced is no reason to compile again.
static _Thread_local bool is_exit_forced;

jl_value_t *compiler_stress_guard(jl_value_t **arguments, uint32_t count)
{
    enum { FAILS_ONE_IN = 64 };
    static _Thread_local uint64_t turn;
    is_exit_forced = hash_mix(0, ++turn) % FAILS_ONE_IN == 0;
    return box_bool(!is_exit_forced);
}

static jl_value_t *rebuild(const exit_part_t *part, jl_value_t **arguments, jl_value_t **parts)
{
    if (part->kind == PART_CONSTANT)
        return part->object;
    if (part->kind == PART_ARGUMENT)
        return arguments[part->index];
    if (part->kind == PART_PACKED)
        return object_get_field(arguments[1], part->index);
    jl_value_t *fields[part->index + 1];
    for (uint32_t i = 0; i < part->index; i++)
        fields[i] = parts[part->fields[i]];
    return part->kind == PART_TUPLE
               ? tuple_new(fields, part->index)
               : object_new((jl_datatype_t *)part->object, fields, part->index);
}

// `operands` are the parts that hold the frame's live registers.
static jl_value_t *finish_frame(const side_exit_t *exit, const exit_frame_t *frame,
                                jl_value_t *value, jl_value_t **parts, const uint32_t *operands)
{
    jl_task_t *task = jl_current_task;
    const checkpoint_t *checkpoint = frame->checkpoint;
    jl_value_t *fresh[frame->is_loop ? 1 : frame->specialization->code->register_count];
    jl_value_t **registers =
        frame->is_loop ? task->interp_frame->registers : memset(fresh, 0, sizeof fresh);
    registers[checkpoint->destination] = value;
    for (uint32_t i = 0; i < checkpoint->register_count; i++) {
        jl_value_t *held = parts[operands[i]];
        registers[checkpoint->registers[i]] =
            held == VALUE(exit->unit->function.instance) ? NULL : held;
    }
    return frame->is_loop ? value
                          : interp_resume(task, frame->specialization, checkpoint->pc, registers);
}

jl_value_t *compiler_side_exit(jl_value_t **arguments, uint32_t count)
{
    const side_exit_t *exit = *(side_exit_t **)arguments[0];
    jl_value_t **parts;
    JL_GC_PUSHARGS(parts, exit->part_count);
    for (uint32_t i = 0; i < exit->part_count; i++)
        parts[i] = rebuild(&exit->parts[i], arguments, parts);
    const uint32_t *operands = exit->operands;
    jl_value_t *value = parts[*operands++];
    // The interpreter resumes after the site, so it is told here what came.
    if (exit->site) {
        exit->site->count += exit->site->count == 0;
        interp_observe(exit->site, type_of(value));
    }
    uint32_t earlier = is_exit_forced ? UNIT_EXIT_LIMIT : atomic_fetch_add(&exit->unit->exits, 1);
    is_exit_forced = false;
    if (compiler_hooks.exited && earlier < UNIT_EXIT_LIMIT)
        compiler_hooks.exited(&exit->unit->function, exit->frames->specialization,
                              exit->frames->checkpoint->pc - 1, exit->site ? value : NULL);
    if (earlier + 1 == UNIT_EXIT_LIMIT)
        compiler_hooks.misspeculated(&exit->unit->function);
    for (const exit_frame_t *frame = exit->frames; frame < exit->frames + exit->frame_count;
         frame++) {
        value = finish_frame(exit, frame, value, parts, operands);
        operands += frame->checkpoint->register_count;
    }
    JL_GC_POP();
    return value;
}

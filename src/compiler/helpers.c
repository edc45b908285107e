// The functions behind IR_HELPER, which compiled code calls on its slow paths.
#include "compiler/compiler.h"
#include "compiler/unit.h"
#include "gc/gc.h"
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

// The interpreter resumes after the site, so it is told here what came.
static void observe(value_site_t *site, jl_datatype_t *type)
{
    site->count += site->count == 0;
    for (int i = 0; i < OBSERVED_TYPE_LIMIT; i++) {
        if (!site->observed[i])
            site->observed[i] = type;
        if (site->observed[i] == type)
            return;
    }
    site->megamorphic = true;
}

jl_value_t *compiler_failed_guard(jl_value_t **arguments, uint32_t count)
{
    const guard_t *guard = *(guard_t **)arguments[0];
    observe(guard->site, type_of(arguments[1]));
    guard->site->failures += guard->site->failures < UINT8_MAX;
    if (atomic_fetch_add(&guard->unit->exits, 1) + 1 == UNIT_EXIT_LIMIT)
        compiler_hooks.misspeculated(&guard->unit->function);
    return jl_nothing;
}

jl_value_t *compiler_side_exit(jl_value_t **arguments, uint32_t count)
{
    const resumption_t *resumption = *(resumption_t **)arguments[0];
    const checkpoint_t *checkpoint = resumption->checkpoint;
    specialization_t *specialization = resumption->specialization;
    uint32_t register_count = specialization->code->register_count;
    jl_value_t *registers[register_count], *undefined = arguments[1];
    memset(registers, 0, sizeof registers);
    registers[checkpoint->destination] = arguments[2];
    for (uint32_t i = 0; i < checkpoint->register_count; i++)
        registers[checkpoint->registers[i]] =
            arguments[3 + i] == undefined ? NULL : arguments[3 + i];
    return interp_resume(jl_current_task, specialization, checkpoint->pc, registers);
}

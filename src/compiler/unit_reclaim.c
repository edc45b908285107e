// A finished unit outlives the compiler's caches, so it owns its memory and keeps what it mentions.
#include "compiler/unit.h"
#include "gc/reclaim.h"

static void keep_exit(const side_exit_t *exit)
{
    for (uint32_t i = 0; i < exit->frame_count; i++)
        reclaim_keep(exit->frames[i].specialization);
    for (uint32_t i = 0; i < exit->part_count; i++)
        reclaim_keep(exit->parts[i].object);
}

static void keep_value(const ir_value_t *value)
{
    reclaim_keep(value->type);
    reclaim_keep(value->object);
}

static bool trace_unit(attachment_t *attachment)
{
    const ir_function_t *function = attachment->data;
    reclaim_keep(function->result_type);
    for (uint32_t i = 0; i < function->argument_count; i++)
        keep_value(function->arguments[i]);
    for (uint32_t i = 0; i < function->slot_count; i++)
        reclaim_keep(function->slot_types[i]);
    const ir_location_t *last = NULL;
    IR_FOR_EACH_BLOCK (function, block) {
        IR_FOR_EACH_VALUE (block, value) {
            keep_value(value);
            for (uint32_t i = 0; i < value->operand_count; i++) {
                if (ir_is_floating(value->operands[i]))
                    keep_value(value->operands[i]);
            }
            for (const ir_location_t *at = value->location; at && at != last; at = at->inlined_at)
                reclaim_keep(at->specialization);
            last = value->location;
            if (value->op == IR_HELPER && value->index == IR_HELPER_SIDE_EXIT)
                keep_exit(value->analysis);
        }
    }
    return true;
}

static void free_unit(void *unit)
{
    arena_t arena = ((unit_t *)unit)->arena;
    free(unit);
    arena_free(&arena);
}

void unit_attach(unit_t *unit)
{
    static const attachment_kind_t kind = {.trace = trace_unit, .release = free_unit};
    reclaim_attach(&kind, unit->function.instance, unit);
}

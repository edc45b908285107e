// The one description of where objects keep their references.
#include "gc/gc.h"
#include "runtime/exception_stack.h"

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

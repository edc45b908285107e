// Strings, simple vectors, memories, arrays and syntax nodes, as C makes and reads them.
#include "gc/gc.h"
#include "runtime/errors.h"
#include "types/types.h"

string_t *string_allocate(size_t length)
{
    if (length > PTRDIFF_MAX / 2)
        throw_out_of_memory();
    string_t *string = gc_allocate(jl_current_task, jl_string_type, sizeof *string + length + 1);
    string->length = length;
    string->bytes[length] = '\0';
    return string;
}

jl_value_t *jl_pchar_to_string(const char *bytes, size_t length)
{
    string_t *string = string_allocate(length);
    if (length)
        memcpy(string->bytes, bytes, length);
    return VALUE(string);
}

jl_value_t *jl_cstr_to_string(const char *text)
{
    return jl_pchar_to_string(text, strlen(text));
}

jl_svec_t *svec_new(jl_value_t *const *items, size_t length)
{
    if (length == 0 && jl_emptysvec)
        return jl_emptysvec;
    size_t size = length * sizeof(jl_value_t *);
    jl_svec_t *vector = gc_allocate(jl_current_task, jl_simplevector_type, sizeof *vector + size);
    vector->length = length;
    if (items)
        memcpy(vector->items, items, size);
    else
        memset(vector->items, 0, size);
    return vector;
}

jl_svec_t *svec_allocate(size_t length)
{
    return svec_new(NULL, length);
}

memory_t *memory_new(jl_datatype_t *memory_type, size_t length)
{
    const field_layout_t *element = &memory_type->layout->element;
    size_t size;
    if (__builtin_mul_overflow(length, element->offset, &size) || size >= PTRDIFF_MAX)
        throw_argument_error(
            "invalid GenericMemory size: the number of elements is either negative "
            "or too large for system address width");
    bool is_plain = element->kind == FIELD_INLINE && element->witness < 0 &&
                    !type_has_flags(type_parameter(memory_type, 0), TYPE_HAS_PADDING);
    return gc_allocate_memory(memory_type, length, size, !is_plain);
}

size_t array_length(const jl_array_t *array)
{
    size_t length = 1;
    for (int64_t i = 0; i < unbox_int64(type_parameter(type_of(array), 1)); i++)
        length *= array->dims[i];
    return length;
}

jl_value_t *array_get(const jl_array_t *array, size_t i)
{
    const jl_datatype_t *type = type_of(array);
    const field_layout_t *element = &type->layout->element;
    return slot_load(element, type_parameter(type, 0), (char *)array->data + i * element->offset);
}

static memory_t *reference_memory(size_t length)
{
    return gc_allocate_memory(jl_memory_any_type, length, length * sizeof(jl_value_t *), true);
}

jl_array_t *list_new(jl_value_t *const *items, size_t length)
{
    memory_t *memory = reference_memory(length);
    if (items && length)
        memcpy(memory->data, items, length * sizeof(jl_value_t *));
    jl_array_t *list =
        gc_allocate(jl_current_task, jl_array_any_type, sizeof *list + sizeof(size_t));
    list->data = memory->data;
    list->memory = memory;
    list->dims[0] = length;
    return list;
}

void list_push(jl_array_t *list, void *item)
{
    size_t length = list->dims[0];
    if (list_items(list) + length == (jl_value_t **)list->memory->data + list->memory->length) {
        memory_t *grown = reference_memory(length < 2 ? 4 : 2 * length);
        if (length)
            memcpy(grown->data, list->data, length * sizeof(jl_value_t *));
        list->data = grown->data;
        GC_STORE(list, memory, grown);
    }
    list_set(list, length, item);
    __atomic_store_n(&list->dims[0], length + 1, __ATOMIC_RELEASE);
}

void list_set(jl_array_t *list, size_t i, void *item)
{
    list_items(list)[i] = item;
    gc_write_barrier(list->memory, item);
}

jl_value_t *expr_new(jl_sym_t *head, jl_value_t *const *args, size_t count)
{
    jl_array_t *list = list_new(args, count);
    expr_t *expr = gc_allocate(jl_current_task, jl_expr_type, sizeof *expr);
    *expr = (expr_t){head, list};
    return VALUE(expr);
}

jl_value_t *quote_node_new(jl_value_t *value)
{
    cell_t *node = gc_allocate(jl_current_task, jl_quotenode_type, sizeof *node);
    node->value = value;
    return VALUE(node);
}

jl_value_t *line_node_new(int64_t line, jl_value_t *file)
{
    line_node_t *node = gc_allocate(jl_current_task, jl_linenumbernode_type, sizeof *node);
    *node = (line_node_t){line, file};
    return VALUE(node);
}

jl_value_t *global_ref_new(jl_module_t *module, jl_sym_t *name)
{
    global_ref_t *node = gc_allocate(jl_current_task, jl_globalref_type, sizeof *node);
    *node = (global_ref_t){module, name};
    return VALUE(node);
}

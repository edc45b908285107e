// A plain rendering of any value, cut off at a fixed depth so that cycles end.
#include "runtime/debug_print.h"
#include "dispatch/dispatch.h"
#include "types/types.h"
#include <inttypes.h>

enum { DEEPEST = 24, LONGEST_LIST = 64 };

typedef struct {
    arena_t *arena;
    text_t *text;
    int depth;
} printer_t;

#define PUT(...) text_format(printer->arena, printer->text, __VA_ARGS__)

static void put_value(printer_t *printer, const void *value);

static void put_list(printer_t *printer, jl_value_t *const *items, size_t count)
{
    for (size_t i = 0; i < count && i < LONGEST_LIST; i++) {
        PUT("%s", i ? ", " : "");
        put_value(printer, items[i]);
    }
    if (count > LONGEST_LIST)
        PUT(", ...");
}

static void put_datatype(printer_t *printer, const jl_datatype_t *type)
{
    const jl_typename_t *name = type->name;
    if (name->singleton_name && name->singleton_name != name->name && type->instance) {
        PUT("typeof(%s)", name->singleton_name->name);
        return;
    }
    PUT("%s", name->name->name);
    if (type != jl_anytuple_type && (type->parameters->length || name == jl_tuple_typename)) {
        PUT("{");
        put_list(printer, type->parameters->items, type->parameters->length);
        PUT("}");
    }
}

static void put_unionall(printer_t *printer, const unionall_t *type)
{
    const jl_datatype_t *body = (const jl_datatype_t *)type_unwrap(VALUE(type));
    if (is_datatype(body) && body->name->wrapper == VALUE(type)) {
        PUT("%s", body->name->name->name);
        return;
    }
    put_value(printer, type->body);
    PUT(" where ");
    if (type->var->lb != jl_bottom_type) {
        put_value(printer, type->var->lb);
        PUT("<:");
    }
    PUT("%s", type->var->name->name);
    if (type->var->ub != VALUE(jl_any_type)) {
        PUT("<:");
        put_value(printer, type->var->ub);
    }
}

static bool put_type(printer_t *printer, const void *value)
{
    if (value == jl_bottom_type) {
        PUT("Union{}");
    } else if (is_datatype(value)) {
        put_datatype(printer, value);
    } else if (is_union(value)) {
        for (size_t i = 0; i < type_union_count(VALUE(value)); i++) {
            PUT("%s", i ? ", " : "Union{");
            put_value(printer, type_union_member(VALUE(value), i));
        }
        PUT("}");
    } else if (is_unionall(value)) {
        put_unionall(printer, value);
    } else if (is_typevar(value)) {
        PUT("%s", ((const typevar_t *)value)->name->name);
    } else if (is_vararg(value)) {
        const vararg_t *vararg = value;
        PUT("Vararg{");
        put_list(printer, (jl_value_t *[]){vararg->T, vararg->N}, !!vararg->T + !!vararg->N);
        PUT("}");
    } else {
        return false;
    }
    return true;
}

static void put_primitive(printer_t *printer, const void *value)
{
    const jl_datatype_t *type = type_of(value);
    if (type == jl_int64_type) {
        PUT("%" PRId64, unbox_int64(value));
    } else if (type == jl_bool_type) {
        PUT("%s", *(const bool *)value ? "true" : "false");
    } else if (type == jl_float64_type) {
        PUT("%#.17g", *(const double *)value);
    } else {
        put_datatype(printer, type);
        PUT("(0x");
        for (size_t i = type->size; i > 0; i--)
            PUT("%02x", ((const uint8_t *)value)[i - 1]);
        PUT(")");
    }
}

// The engine's own objects, which would print as the whole heap if taken field by field.
static bool put_named(printer_t *printer, const void *value)
{
    const jl_datatype_t *type = type_of(value);
    if (type == jl_symbol_type) {
        PUT(":%s", ((const jl_sym_t *)value)->name);
    } else if (type == jl_module_type) {
        PUT("%s", ((const jl_module_t *)value)->name->name);
    } else if (type == jl_globalref_type) {
        const global_ref_t *global = value;
        PUT("%s.%s", global->mod->name->name, global->name->name);
    } else if (type == jl_binding_type) {
        const binding_t *binding = value;
        PUT("%s.%s", binding->module->name->name, binding->name->name);
    } else if (type == jl_typename_type) {
        PUT("typename(%s)", ((const jl_typename_t *)value)->name->name);
    } else if (type == jl_method_type) {
        const method_t *method = value;
        PUT("%s at %s:%d", method->name->name, method->file->name, method->line);
    } else if (type == jl_method_instance_type) {
        put_value(printer, ((const specialization_t *)value)->signature);
    } else if (type == jl_code_instance_type) {
        put_value(printer, ((const code_instance_t *)value)->def);
    } else if (type == jl_bytecode_type || type == jl_task_type) {
        PUT("<%s>", type->name->name->name);
    } else if (value == jl_nothing) {
        PUT("nothing");
    } else if (type->instance && type->super == jl_function_type) {
        PUT("%s", type->name->singleton_name->name);
    } else if (type->name->builtin) {
        PUT("Core.%s", type->name->singleton_name->name);
    } else {
        return false;
    }
    return true;
}

static void put_array(printer_t *printer, const jl_array_t *array)
{
    jl_value_t *items[LONGEST_LIST];
    size_t length = array_length(array);
    for (size_t i = 0; i < length && i < LONGEST_LIST; i++)
        items[i] = array_get(array, i);
    PUT("[");
    put_list(printer, items, length);
    PUT("]");
}

static void put_struct(printer_t *printer, const void *value)
{
    jl_value_t *fields[LONGEST_LIST];
    size_t count = object_field_count(value);
    for (size_t i = 0; i < count && i < LONGEST_LIST; i++)
        fields[i] = object_get_field(VALUE(value), i);
    if (!is_tuple(value))
        put_datatype(printer, type_of(value));
    PUT("(");
    put_list(printer, fields, count);
    PUT(")");
}

static void put_data(printer_t *printer, const void *value)
{
    if (type_of(value)->flags & TYPE_IS_PRIMITIVE) {
        put_primitive(printer, value);
    } else if (is_string(value)) {
        PUT("\"%s\"", ((const string_t *)value)->bytes);
    } else if (is_svec(value)) {
        PUT("svec(");
        put_list(printer, ((const jl_svec_t *)value)->items, ((const jl_svec_t *)value)->length);
        PUT(")");
    } else if (is_array(value)) {
        put_array(printer, value);
    } else {
        put_struct(printer, value);
    }
}

static void put_value(printer_t *printer, const void *value)
{
    if (!value || printer->depth > DEEPEST || printer->text->length > (1 << 20)) {
        PUT("%s", value ? "..." : "#undef");
        return;
    }
    printer->depth++;
    if (!put_type(printer, value) && !put_named(printer, value))
        put_data(printer, value);
    printer->depth--;
}

void debug_format(arena_t *arena, text_t *text, const void *value)
{
    put_value(&(printer_t){arena, text, 0}, value);
}

const char *debug_text(const void *value)
{
    arena_t arena = {0};
    text_t text = {0};
    debug_format(&arena, &text, value);
    const string_t *string = (const string_t *)jl_pchar_to_string(text.bytes, text.length);
    arena_free(&arena);
    return string->bytes;
}

void debug_print(FILE *file, const void *value)
{
    fputs(debug_text(value), file);
}

void jl_(const void *value)
{
    fprintf(stderr, "%s\n", debug_text(value));
}

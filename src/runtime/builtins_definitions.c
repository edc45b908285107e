// Builtins that read and assign globals, and that define globals, functions, methods and types.
#include "dispatch/dispatch.h"
#include "gc/gc.h"
#include "object/symbol.h"
#include "runtime/builtin_checks.h"
#include "runtime/debug_print.h"
#include "types/types.h"

static binding_t *named_binding(const char *name, jl_value_t **args)
{
    return module_binding(expect(name, args[0], jl_module_type),
                          expect(name, args[1], jl_symbol_type));
}

// Globals.

DEFINE_BUILTIN(getglobal)
{
    binding_t *binding = named_binding("getglobal", args);
    jl_value_t *value = binding_value(binding, task->world);
    if (!value)
        throw_undefined_variable(binding->name, args[0]);
    return value;
}

DEFINE_BUILTIN(setglobal)
{
    binding_store(named_binding("setglobal!", args), args[2]);
    return args[2];
}

DEFINE_BUILTIN(isdefinedglobal)
{
    binding_t *binding = named_binding("isdefined", args);
    if (count > 2 && args[2] == jl_false && binding_resolve(binding, task->world).owner != binding)
        return jl_false;
    return box_bool(binding_value(binding, task->world));
}

DEFINE_BUILTIN(get_binding_type)
{
    resolution_t resolution = binding_resolve(named_binding("get_binding_type", args), task->world);
    return resolution.kind == BINDING_VARIABLE ? resolution.restriction : VALUE(jl_any_type);
}

void global_assign(jl_task_t *task, binding_t *binding, jl_value_t *value)
{
    jl_value_t *type = binding_assignable_type(binding);
    if (!value_isa(value, type))
        value = CALL(module_get(jl_base_module, "convert"), type, value);
    binding_store(binding, value);
}

DEFINE_BUILTIN(declare_const)
{
    binding_declare_constant(named_binding("const", args), args[2]);
    return args[2];
}

DEFINE_BUILTIN(declare_global)
{
    binding_t *binding = named_binding("global", args);
    binding_kind_t kind = binding_own_kind(binding);
    if (args[2] == jl_false)
        binding_declare_variable(binding, NULL);
    else if (args[2] != jl_true)
        binding_declare_variable(binding, expect_type("global", args[2]));
    else if (kind == BINDING_UNDECLARED || kind == BINDING_DECLARED)
        binding_declare_variable(binding, VALUE(jl_any_type));
    return jl_nothing;
}

// Functions.

DEFINE_BUILTIN(generic_function)
{
    binding_t *binding = named_binding("function", args);
    binding_kind_t kind = binding_own_kind(binding);
    resolution_t resolution = binding_resolve(binding, world_latest());
    jl_value_t *value = resolution.kind == BINDING_CONSTANT ? resolution.restriction : NULL;
    if (value && is_type(value))
        return value;
    if (kind == BINDING_USED && resolution.owner)
        jl_errorf("invalid method definition in %s: function %s.%s must be explicitly imported to "
                  "be extended",
                  binding->module->name->name, resolution.owner->module->name->name,
                  resolution.owner->name->name);
    if (kind == BINDING_IMPORTED && !resolution.owner) {
        // The import came before the definition: make the function where it is expected.
        const binding_t *source = (binding_t *)binding->partitions->restriction;
        return builtin_generic_function(
            task, (jl_value_t *[]){VALUE(source->module), VALUE(source->name)}, 2);
    }
    if (kind != BINDING_UNDECLARED && (kind != BINDING_DECLARED || binding->value)) {
        if (!value || !type_of(value)->instance)
            jl_errorf("cannot define function %s; it already has a value", binding->name->name);
        return value;
    }
    jl_value_t *function = function_new(binding->module, binding->name, jl_function_type);
    binding_declare_constant(binding, function);
    return function;
}

static void check_argument_type(const bytecode_t *code, const jl_svec_t *types, size_t i)
{
    jl_value_t *type = types->items[i];
    bool is_misplaced = is_vararg(type) && i + 1 < types->length;
    if (!is_misplaced && type != jl_bottom_type &&
        (is_type(type) || is_typevar(type) || is_vararg(type)))
        return;
    const jl_svec_t *names = code->register_names;
    const char *name = names && i < names->length && names->items[i]
                           ? ((jl_sym_t *)names->items[i])->name
                           : "#unused#";
    throw_argument_error("%s argument %s in method definition for %s at %s:%d",
                         is_misplaced ? "Vararg on non-final" : "invalid type for", name,
                         code->name->name, code->file->name, code->line);
}

DEFINE_BUILTIN(method)
{
    const jl_svec_t *types = expect("method", args[0], jl_simplevector_type);
    const jl_svec_t *variables = expect("method", args[1], jl_simplevector_type);
    bytecode_t *code = expect("method", args[2], jl_bytecode_type);
    for (size_t i = 0; i < types->length; i++)
        check_argument_type(code, types, i);
    if (is_datatype(types->items[0]) && ((jl_datatype_t *)types->items[0])->name->builtin)
        jl_errorf("cannot add methods to builtin function `%s`",
                  ((jl_datatype_t *)types->items[0])->name->singleton_name->name);

    // Each `where` stays, used or not, since static parameters are found by position.
    jl_value_t *signature = type_tuple(types->items, types->length);
    for (size_t i = variables->length; i > 0; i--) {
        jl_value_t *variable = expect("method signature", variables->items[i - 1], jl_tvar_type);
        signature = object_new(jl_unionall_type, (jl_value_t *[]){variable, signature}, 2);
    }
    if (type_has_free_vars(signature))
        throw_argument_error("method definition for %s at %s:%d has free type variables",
                             code->name->name, code->file->name, code->line);
    return VALUE(dispatch_add_method(signature, code, count > 3 ? args[3] : NULL));
}

// Types.

static type_definition_t type_heading(jl_value_t **args)
{
    return (type_definition_t){.module = expect("type definition", args[0], jl_module_type),
                               .name = expect("type definition", args[1], jl_symbol_type),
                               .parameters =
                                   expect("type definition", args[2], jl_simplevector_type)};
}

DEFINE_BUILTIN(abstracttype)
{
    type_definition_t definition = type_heading(args);
    definition.is_abstract = true;
    return type_define(&definition)->name->wrapper;
}

DEFINE_BUILTIN(primitivetype)
{
    type_definition_t definition = type_heading(args);
    if (!is_int(args[3]))
        jl_errorf("invalid declaration of primitive type %s", definition.name->name);
    int64_t bits = unbox_int64(args[3]);
    if (bits < 1 || bits >= 1 << 23 || bits % 8 != 0)
        jl_errorf("invalid number of bits in primitive type %s", definition.name->name);
    definition.primitive_bits = (uint32_t)bits;
    return type_define(&definition)->name->wrapper;
}

DEFINE_BUILTIN(structtype)
{
    type_definition_t definition = type_heading(args);
    definition.field_names = expect("struct", args[3], jl_simplevector_type);
    definition.is_mutable = args[5] == jl_true;
    size_t field_count = definition.field_names->length;
    definition.uninitialized_count =
        (int32_t)((int64_t)field_count - expect_int("struct", args[6]));

    const jl_svec_t *flags = expect("struct", args[4], jl_simplevector_type);
    string_t *bytes = string_allocate(field_count);
    for (size_t i = 0; i < field_count; i++) {
        bytes->bytes[i] = (char)(i < flags->length ? expect_int("struct", flags->items[i]) : 0);
        if (bytes->bytes[i])
            definition.field_flags = bytes;
        if (bytes->bytes[i] && !definition.is_mutable)
            jl_errorf("invalid field attribute %s for immutable struct",
                      bytes->bytes[i] & FIELD_IS_CONST ? "const" : "atomic");
    }
    return type_define(&definition)->name->wrapper;
}

static jl_datatype_t *defined_type(jl_value_t *wrapper)
{
    return expect("type definition", type_unwrap(wrapper), jl_datatype_type);
}

DEFINE_BUILTIN(setsuper)
{
    type_define_super(defined_type(args[0]), args[1]);
    return jl_nothing;
}

DEFINE_BUILTIN(typebody)
{
    type_define_fields(defined_type(args[0]), expect("struct", args[1], jl_simplevector_type));
    return jl_nothing;
}

DEFINE_BUILTIN(declare_type)
{
    const jl_typename_t *name = defined_type(args[0])->name;
    binding_t *binding = module_binding(name->module, name->name);
    if (binding_own_kind(binding) == BINDING_CONSTANT) {
        jl_value_t *old = binding->partitions->restriction;
        if (is_datatype(type_unwrap(old)) && defined_type(old)->name->wrapper == old &&
            type_same_definition(old, args[0]))
            return old;
    }
    binding_declare_constant(binding, args[0]);
    return args[0];
}

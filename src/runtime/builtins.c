// The table of builtins, and the first bindings of Core.
#include "runtime/builtins.h"
#include "gc/gc.h"
#include "object/module.h"
#include "object/symbol.h"
#include "runtime/errors.h"
#include "types/types.h"

#define AS_BUILTIN(id, name, fewest, most, effects) \
    {name, builtin_##id, fewest, most, EFFECTS_##effects, RESULT_OTHER},
#define AS_INTRINSIC(id, arity, result, effects) \
    {#id, builtin_##id, arity, arity, EFFECTS_##effects, RESULT_##result},
const builtin_info_t builtin_info[BUILTIN_ID_COUNT] = {
    {NULL}, BUILTIN_TABLE(AS_BUILTIN) INTRINSIC_TABLE(AS_INTRINSIC)};

builtin_hooks_t builtin_hooks;

void builtin_throw_arity(builtin_id_t id, uint32_t count)
{
    const builtin_info_t *info = &builtin_info[id];
    if (count < info->fewest)
        throw_argument_error("%s: too few arguments (expected %u)", info->name, info->fewest);
    throw_argument_error("%s: too many arguments (expected %u)", info->name, info->most);
}

jl_value_t *function_new(jl_module_t *module, jl_sym_t *name, jl_datatype_t *super)
{
    jl_datatype_t *type = type_define(&(type_definition_t){
        .name = symbol_format("#%s", name->name), .module = module, .parameters = jl_emptysvec});
    type->name->singleton_name = name;
    type_define_super(type, VALUE(super));
    type_define_fields(type, jl_emptysvec);
    return type->instance;
}

static binding_t *bind_constant(jl_module_t *module, const char *name, void *value)
{
    binding_t *binding = module_binding(module, jl_symbol(name));
    binding_declare_constant(binding, value);
    return binding;
}

static void bind_type(const char *name, jl_typename_t *typename, void *type)
{
    GC_STORE(typename, module, jl_core_module);
    bind_constant(jl_core_module, name, type);
}

static void bind_functions(void)
{
    jl_module_t *intrinsics = module_new(SYMBOL("Intrinsics"), jl_core_module);
    bind_constant(jl_core_module, "Intrinsics", intrinsics);
    builtin_functions = svec_allocate(BUILTIN_ID_COUNT);
    for (int id = BUILTIN_NONE + 1; id < BUILTIN_ID_COUNT; id++) {
        bool is_intrinsic = id >= FIRST_INTRINSIC;
        jl_module_t *module = is_intrinsic ? intrinsics : jl_core_module;
        const char *name = builtin_info[id].name;
        jl_value_t *function = function_new(module, jl_symbol(name),
                                            is_intrinsic ? jl_intrinsic_type : jl_builtin_type);
        type_of(function)->name->builtin = (uint16_t)id;
        builtin_functions->items[id] = function;
        binding_t *binding = bind_constant(module, name, function);
        if (is_intrinsic)
            binding_publish(binding, BINDING_EXPORTED | BINDING_PUBLIC);
    }
    binding_publish(bind_constant(intrinsics, "cglobal", builtin_value(BUILTIN_cglobal)),
                    BINDING_EXPORTED);
    module_use(jl_core_module, intrinsics);
}

void builtins_bootstrap(void)
{
    jl_main_module = module_new(SYMBOL("Main"), NULL);
    jl_core_module = module_new(SYMBOL("Core"), NULL);
    jl_base_module = module_new(SYMBOL("Base"), NULL);
    GC_STORE(jl_base_module, parent, jl_main_module);
    module_use(jl_base_module, jl_core_module);
    module_use(jl_main_module, jl_core_module);
    module_use(jl_main_module, jl_base_module);
    bind_constant(jl_core_module, "Main", jl_main_module);
    bind_constant(jl_main_module, "Core", jl_core_module);
    bind_constant(jl_main_module, "Base", jl_base_module);

#define BIND_TYPE(variable, text) bind_type(text, (variable)->name, variable);
#define BIND_WRAPPER(variable, typename, text) bind_type(text, typename, variable);
    BUILTIN_TYPE_TABLE(BIND_TYPE)
    BUILTIN_WRAPPER_TABLE(BIND_WRAPPER)
    bind_constant(jl_core_module, "Vararg", jl_vararg_any);
    bind_constant(jl_core_module, "nothing", jl_nothing);
    bind_functions();
}

// `using`, `import`, `export` and `public`. Base.require finds packages, and may run any code; the
// statement itself is rooted by the evaluator, and modules by their parents.
#include "interp/imports.h"
#include "dispatch/dispatch.h"
#include "object/symbol.h"
#include "runtime/debug_print.h"
#include "runtime/errors.h"

static NORETURN void throw_malformed(const char *keyword)
{
    jl_errorf("syntax: malformed \"%s\" statement", keyword);
}

static jl_sym_t *plain_name(const char *keyword, jl_value_t *name)
{
    if (is_global_ref(name))
        return ((global_ref_t *)name)->name;
    if (!is_symbol(name))
        throw_malformed(keyword);
    return (jl_sym_t *)name;
}

static jl_module_t *require(jl_module_t *module, jl_sym_t *name)
{
    if (name == jl_core_module->name)
        return jl_core_module;
    if (name == jl_base_module->name)
        return jl_base_module;
    if (name == jl_main_module->name)
        return jl_main_module;
    jl_value_t *loader = module_get(jl_base_module, "require");
    if (!loader)
        jl_errorf("cannot load %s before Base.require is defined", name->name);
    jl_value_t *loaded = CALL_LATEST(loader, VALUE(module), VALUE(name));
    if (!is_module(loaded))
        jl_errorf("failed to load module %s", name->name);
    return (jl_module_t *)loaded;
}

static jl_module_t *submodule(const char *keyword, jl_module_t *module, jl_sym_t *name)
{
    jl_value_t *value = binding_value(module_binding(module, name), world_latest());
    if (!value)
        throw_undefined_variable(name, VALUE(module));
    if (!is_module(value))
        jl_errorf("invalid %s path: \"%s\" does not name a module", keyword, name->name);
    return (jl_module_t *)value;
}

// The binding that a path such as `..A.B.c` ends at. It starts in `from` if that is given.
static binding_t *follow(const char *keyword, jl_module_t *module, jl_module_t *from,
                         jl_value_t *path)
{
    if (!is_expr_of(path, SYMBOL(".")) || expr_count(path) == 0)
        throw_malformed(keyword);
    size_t i = 0, count = expr_count(path);
    if (!from && plain_name(keyword, expr_arg(path, 0)) != SYMBOL(".")) {
        from = require(module, plain_name(keyword, expr_arg(path, i++)));
        if (count == 1)
            return module_binding(from, from->name);
    }
    for (; i < count && plain_name(keyword, expr_arg(path, i)) == SYMBOL("."); i++)
        from = from ? from->parent : module;
    if (i == count)
        jl_error("invalid module path");
    for (; i + 1 < count; i++)
        from = submodule(keyword, from, plain_name(keyword, expr_arg(path, i)));
    return module_binding(from, plain_name(keyword, expr_arg(path, i)));
}

static jl_module_t *follow_to_module(const char *keyword, jl_module_t *module, jl_value_t *path)
{
    const binding_t *binding = follow(keyword, module, NULL, path);
    return submodule(keyword, binding->module, binding->name);
}

static void import_item(const char *keyword, jl_module_t *module, jl_module_t *from,
                        jl_value_t *item, binding_kind_t kind)
{
    bool is_renamed = is_expr_of(item, SYMBOL("as")) && expr_count(item) == 2;
    binding_t *source = follow(keyword, module, from, is_renamed ? expr_arg(item, 0) : item);
    jl_sym_t *name = is_renamed ? plain_name(keyword, expr_arg(item, 1)) : source->name;
    if ((name->name[0] == '@') != (source->name->name[0] == '@'))
        jl_errorf("cannot rename %s \"%s\" to %s \"%s\"",
                  name->name[0] == '@' ? "non-macro" : "macro", source->name->name,
                  name->name[0] == '@' ? "macro" : "non-macro", name->name);
    // Base's submodules import names that load later.
    if (!binding_resolve(source, world_latest()).owner && module_get(jl_base_module, "require"))
        fprintf(
            stderr,
            "WARNING: Imported binding %s.%s was undeclared at import time during import to %s.\n",
            source->module->name->name, source->name->name, module->name->name);
    binding_import(module_binding(module, name), source, kind);
}

static void use_or_import(jl_module_t *module, jl_value_t *statement, binding_kind_t kind)
{
    const char *keyword = ((expr_t *)statement)->head->name;
    for (size_t i = 0; i < expr_count(statement); i++) {
        jl_value_t *item = expr_arg(statement, i);
        if (is_expr_of(item, SYMBOL(":")) && expr_count(item) > 0) {
            jl_module_t *from = follow_to_module(keyword, module, expr_arg(item, 0));
            for (size_t j = 1; j < expr_count(item); j++)
                import_item(keyword, module, from, expr_arg(item, j), kind);
        } else if (kind == BINDING_IMPORTED) {
            import_item(keyword, module, NULL, item, kind);
        } else {
            if (is_expr_of(item, SYMBOL("as")))
                jl_error("syntax: invalid syntax \"using ... as ...\"");
            jl_module_t *used = follow_to_module(keyword, module, item);
            module_use(module, used);
            // The module's own name must stay visible even where two used modules export it.
            binding_t *name = module_binding(module, used->name);
            if (module == jl_main_module && !binding_resolve(name, world_latest()).owner)
                binding_declare_constant(name, VALUE(used));
        }
    }
}

static void publish(jl_module_t *module, jl_value_t *statement, size_t flags)
{
    for (size_t i = 0; i < expr_count(statement); i++) {
        jl_sym_t *name = plain_name(((expr_t *)statement)->head->name, expr_arg(statement, i));
        binding_t *binding = module_binding(module, name);
        if ((binding->flags & BINDING_PUBLIC) && (binding->flags ^ flags) & BINDING_EXPORTED)
            jl_errorf("cannot declare %s.%s %s; it is already declared %s", module->name->name,
                      name->name, flags & BINDING_EXPORTED ? "exported" : "public",
                      flags & BINDING_EXPORTED ? "public" : "exported");
        binding_publish(binding, flags);
    }
}

bool imports_evaluate(jl_module_t *module, jl_value_t *statement)
{
    if (is_expr_of(statement, SYMBOL("using")))
        use_or_import(module, statement, BINDING_USED);
    else if (is_expr_of(statement, SYMBOL("import")))
        use_or_import(module, statement, BINDING_IMPORTED);
    else if (is_expr_of(statement, SYMBOL("export")))
        publish(module, statement, BINDING_EXPORTED | BINDING_PUBLIC);
    else if (is_expr_of(statement, SYMBOL("public")))
        publish(module, statement, BINDING_PUBLIC);
    else
        return false;
    return true;
}

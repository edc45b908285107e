// Rapid type analysis (Bacon and Sweeney, 1996) over the heap.
//
// A method stays if its function is called and each argument can have a used type. A binding stays
// if kept code refers to it or its name is a used symbol, which covers reflection and quoted code.
#include "dispatch/dispatch_internal.h"
#include "image/mapped.h"
#include "image/prune_internal.h"
#include "image/snapshot.h"
#include "object/symbol.h"
#include "support/symbols.h"

void prune_mark(pruner_t *pruner, const void *object, level_t level)
{
    level_t before = object ? level_of(pruner, object) : USED;
    if (before >= level)
        return;
    if (before == UNMARKED)
        VECTOR_PUSH(&pruner->arena, &pruner->marked, VALUE(object));
    if (before == UNMARKED && is_module(object))
        VECTOR_PUSH(&pruner->arena, &pruner->modules, (jl_module_t *)object);
    map_put(&pruner->arena, &pruner->levels, object, (void *)(uintptr_t)level);
    VECTOR_PUSH(&pruner->arena, &pruner->pending, VALUE(object));
}

static void keep_slot(jl_value_t **slot, void *pruner)
{
    prune_mark(pruner, *slot, KEPT);
}

static void use_slot(jl_value_t **slot, void *pruner)
{
    prune_mark(pruner, *slot, USED);
}

// The libraries' data holds symbols that are not meant as names.
static void use_slot_unless_symbol(jl_value_t **slot, void *pruner)
{
    prune_mark(pruner, *slot, is_symbol(*slot) ? KEPT : USED);
}

static void keep_all(pruner_t *pruner, jl_value_t *const *objects, size_t count)
{
    for (size_t i = 0; i < count; i++)
        prune_mark(pruner, objects[i], KEPT);
}

#define KEEP(pruner, ...)                                                \
    keep_all(pruner, (jl_value_t *const *)(const void *[]){__VA_ARGS__}, \
             COUNT_OF(((const void *[]){__VA_ARGS__})))

static void use_names(pruner_t *pruner, const char *const *names)
{
    for (; *names; names++)
        prune_mark(pruner, jl_symbol(*names), USED);
}

static void trace_binding(pruner_t *pruner, binding_t *binding, level_t level)
{
    KEEP(pruner, binding->module, binding->name);
    prune_mark(pruner, binding->value, level);
    for (const binding_partition_t *partition = binding->partitions; partition;
         partition = partition->older)
        prune_mark(pruner, partition->restriction, level);
    const jl_array_t *usings = binding->partitions ? NULL : binding->module->usings;
    for (size_t i = 0; i < list_length(usings); i++) {
        binding_t *source =
            module_find_binding((jl_module_t *)list_items(usings)[i], binding->name);
        if (source && source->flags & BINDING_EXPORTED)
            prune_mark(pruner, source, level);
    }
    binding_resolve(binding, world_latest()); // Fills its cache.
}

static void keep_code_of(pruner_t *pruner, const specialization_t *specialization)
{
    const code_instance_t *instance = saved_code_instance(specialization, world_latest());
    if (instance)
        prune_mark(pruner, instance->roots, KEPT);
}

static const jl_module_t *root_of(const jl_module_t *module)
{
    while (module->parent != module)
        module = module->parent;
    return module;
}

// Not its machine code: a caller that finds none makes a boxed call.
static void trace_instance(pruner_t *pruner, const code_instance_t *instance)
{
    KEEP(pruner, instance->def, instance->rettype);
    const value_list_t *subjects = map_get(&pruner->assumptions.subjects, instance);
    for (uint32_t i = 0; subjects && i < subjects->count; i++) {
        prune_mark(pruner, subjects->items[i], KEPT);
        if (type_has_flags(subjects->items[i], TYPE_IS_DISPATCH_TUPLE)) // As `applicable` asks.
            prune_mark(pruner, dispatch_which(subjects->items[i], world_latest()), KEPT);
        const value_list_t *callees = map_get(&pruner->assumptions.instances, subjects->items[i]);
        if (callees)
            keep_all(pruner, callees->items, callees->count);
    }
}

static void trace_type(pruner_t *pruner, jl_datatype_t *type, level_t level)
{
    KEEP(pruner, type->layout, type->instance);
    prune_mark(pruner, type->name, level);
    prune_mark(pruner, type->super, level);
    prune_mark(pruner, type->parameters, level);
    prune_mark(pruner, type->types, level);
}

// What a generator returns is lowered at run time, which brings in names that it does not mention.
static void trace_generator(pruner_t *pruner, const method_t *method)
{
    static const char *const plain_syntax[] = {
        "getindex", "iterate", "getproperty", "convert", "indexed_iterate", "string", NULL};
    prune_mark(pruner, method->generator, USED);
    use_names(pruner, method->module == jl_base_module ? plain_syntax : lowering_base_names);
}

static void trace_method(pruner_t *pruner, const method_t *method)
{
    jl_value_t *tuple = type_unwrap(method->sig);
    jl_value_t *callee = is_datatype(tuple) ? type_parameter(tuple, 0) : NULL;
    if (callee && is_datatype(callee) && ((jl_datatype_t *)callee)->instance)
        prune_mark_code(pruner, method->code, ((jl_datatype_t *)callee)->instance);
    if (method->generator)
        trace_generator(pruner, method);
}

// Reading them is reflection, so a program whose calls could all be followed does not.
static bool keeps_docstrings(const pruner_t *pruner, const jl_module_t *module)
{
    return pruner->follows_names && !pruner->exact && reach_is_programs(module) &&
           (!pruner->roots->is_closed || root_of(module) == jl_main_module);
}

static gc_visitor_t visitor_for(const jl_value_t *object, level_t level)
{
    if (level != USED || is_typevar(object))
        return keep_slot;
    bool is_plain_data = mapped_holder(object) == mapped_system_image() && !is_global_ref(object);
    return is_plain_data ? use_slot_unless_symbol : use_slot;
}

static void trace(pruner_t *pruner, jl_value_t *object)
{
    level_t level = level_of(pruner, object);
    const jl_datatype_t *type = type_of(object);
    prune_mark(pruner, type, level);
    if (type == jl_datatype_type) {
        trace_type(pruner, (jl_datatype_t *)object, level);
    } else if (type == jl_typename_type) {
        const jl_typename_t *name = (jl_typename_t *)object;
        KEEP(pruner, name->name, name->module, name->singleton_name, name->names);
        prune_mark(pruner, name->wrapper, level);
    } else if (type == jl_module_type) {
        const jl_module_t *module = (jl_module_t *)object;
        KEEP(pruner, module->name, module->parent, module->usings);
        if (keeps_docstrings(pruner, module))
            prune_mark(pruner, module->docs, USED);
    } else if (type == jl_binding_type) {
        trace_binding(pruner, (binding_t *)object, level);
    } else if (type == jl_method_instance_type) {
        const specialization_t *specialization = (specialization_t *)object;
        KEEP(pruner, specialization->def, specialization->signature, specialization->static_values,
             specialization->code);
    } else if (type == jl_code_instance_type) {
        trace_instance(pruner, (code_instance_t *)object);
    } else if (type == jl_method_type || type == jl_bytecode_type) {
        if (type == jl_method_type)
            map_put(&pruner->arena, &pruner->entered, root_of(((method_t *)object)->module),
                    object);
        if (pruner->follows_names && type == jl_bytecode_type)
            prune_mark_code(pruner, (bytecode_t *)object, NULL);
        else if (pruner->follows_names)
            trace_method(pruner, (method_t *)object);
        snapshot_visit(object, keep_slot, pruner);
    } else {
        for (size_t i = 0; is_expr(object) && i < expr_count(object); i++)
            prune_mark(pruner, expr_arg(object, i), level);
        snapshot_visit(object, visitor_for(object, level), pruner);
    }
}

// Whether a value that the program can hold may be of this type, or have it as a parameter.
static bool is_inhabited(const pruner_t *pruner, jl_value_t *type)
{
    type = type_unwrap(type);
    if (is_typevar(type))
        return is_inhabited(pruner, ((typevar_t *)type)->ub);
    if (is_union(type))
        return is_inhabited(pruner, ((union_t *)type)->a) ||
               is_inhabited(pruner, ((union_t *)type)->b);
    if (!is_datatype(type))
        return true;
    for (size_t i = 0; i < type_parameter_count(type); i++) {
        if (!is_inhabited(pruner, type_parameter(type, i)))
            return false;
    }
    return level_of(pruner, ((jl_datatype_t *)type)->name) == USED;
}

bool prune_can_be_called(const pruner_t *pruner, jl_value_t *signature, bool has_function)
{
    const jl_datatype_t *tuple = (jl_datatype_t *)type_unwrap(signature);
    for (size_t i = has_function; is_datatype(tuple) && i < type_parameter_count(tuple); i++) {
        if (!is_inhabited(pruner, type_parameter(tuple, i)))
            return false;
    }
    return true;
}

static bool is_called_by_name(const pruner_t *pruner, const table_t *table, const filter_t *filter)
{
    uint64_t counts = (uintptr_t)map_get(&pruner->arities, table->family->name);
    counts &= UINT64_MAX << (filter->fewest < MOST_ARITY ? filter->fewest : MOST_ARITY);
    counts &= UINT64_MAX >> (filter->most < MOST_ARITY ? MOST_ARITY - filter->most : 0);
    return counts;
}

static bool is_loaded(const pruner_t *pruner, const jl_module_t *module)
{
    for (size_t i = 0; i < list_length(pruner->roots->modules); i++) {
        if (list_items(pruner->roots->modules)[i] == VALUE(root_of(module)))
            return true;
    }
    return false;
}

static bool keeps_every_name(const pruner_t *pruner, const jl_module_t *module)
{
    // That one binds the libraries that are not loaded, too.
    return VALUE(module) != module_get(jl_base_module, "__toplevel__") &&
           is_loaded(pruner, module) && (!pruner->exact || reach_is_programs(module));
}

static bool is_left_out(const pruner_t *pruner, const method_t *method)
{
    return pruner->exact && !map_get(&pruner->exact->entered, root_of(method->module)) &&
           !is_loaded(pruner, method->module);
}

static void mark_methods(pruner_t *pruner)
{
    for (const table_t *table = tables_newest(); table; table = (table_t *)table->older) {
        const jl_svec_t *methods = table->methods;
        for (size_t i = 0; methods && i < methods->length && methods->items[i]; i++) {
            const method_t *method = (method_t *)methods->items[i];
            if (!level_of(pruner, method) && !is_left_out(pruner, method) &&
                prune_can_be_called(
                    pruner, method->sig,
                    is_called_by_name(pruner, table, (filter_t *)table->filters->bytes + i)))
                prune_mark(pruner, method, KEPT);
        }
    }
}

// The engine makes values of Core's types, though of few among the numbers.
static bool is_made_by_engine(const binding_t *binding)
{
    const jl_value_t *value = binding_value((binding_t *)binding, world_latest());
    return binding->module == jl_core_module &&
           !(value && type_has_flags(value, TYPE_IS_PRIMITIVE));
}

// Calls that could not be followed may be reflection, so a script's own definitions stay.
static bool is_defined_by_script(const pruner_t *pruner, const binding_t *binding)
{
    return pruner->follows_names && binding->partitions &&
           root_of(binding->module) == jl_main_module && reach_is_programs(binding->module) &&
           binding->name != SYMBOL("eval") && binding->name != SYMBOL("include") &&
           binding->name->name[0] != '@' && binding->name->name[0] != '#';
}

// A type or function is shown with its module unless its name leads to it.
static bool names_marked_value(const pruner_t *pruner, const binding_t *binding)
{
    if (!pruner->follows_names || !level_of(pruner, binding->name) ||
        !(binding->flags & BINDING_EXPORTED || binding->partitions))
        return false;
    resolution_t found = binding_resolve((binding_t *)binding, world_latest());
    return found.kind == BINDING_CONSTANT && level_of(pruner, found.restriction);
}

static void mark_bindings(pruner_t *pruner, const jl_module_t *module)
{
    bool is_whole = keeps_every_name(pruner, module);
    const jl_svec_t *slots = module->bindings.slots;
    for (size_t i = 0; i < slots->length; i++) {
        const binding_t *binding = (binding_t *)slots->items[i];
        if (!binding)
            continue;
        if (is_whole || is_made_by_engine(binding) || is_defined_by_script(pruner, binding) ||
            level_of(pruner, binding->name) == USED)
            prune_mark(pruner, binding, USED);
        else if (binding->name == module->name || module == jl_core_module ||
                 (!level_of(pruner, binding) && names_marked_value(pruner, binding)))
            prune_mark(pruner, binding, KEPT);
    }
}

void prune_mark_made(pruner_t *pruner, jl_value_t *type)
{
    type = type_unwrap(type);
    if (is_union(type)) {
        prune_mark_made(pruner, ((union_t *)type)->a);
        prune_mark_made(pruner, ((union_t *)type)->b);
    } else if (is_datatype(type)) {
        prune_mark(pruner, type, USED);
    }
}

void prune_mark_pending(pruner_t *pruner)
{
    while (pruner->pending.count > 0) {
        while (pruner->pending.count > 0)
            trace(pruner, pruner->pending.items[--pruner->pending.count]);
        for (uint32_t i = 0; i < pruner->modules.count; i++)
            mark_bindings(pruner, pruner->modules.items[i]);
        if (pruner->follows_names)
            mark_methods(pruner);
        for (uint32_t i = 0; i < pruner->roots->ran.count; i++) {
            const specialization_t *specialization = pruner->roots->ran.items[i];
            if (level_of(pruner, specialization->def) &&
                prune_can_be_called(pruner, specialization->signature, true))
                keep_code_of(pruner, specialization);
        }
    }
}

void prune_mark_roots(pruner_t *pruner)
{
    const prune_roots_t *roots = pruner->roots;
    for (size_t i = 0; i < object_root_count; i++) {
        if (!is_interning_root(object_roots[i]) && object_roots[i] != &dispatch_root)
            prune_mark(pruner, *object_roots[i], KEPT);
    }
    const void *const numbers[] = {jl_bool_type,  jl_char_type,  jl_uint8_type,
                                   jl_int32_type, jl_int64_type, jl_uint64_type};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        prune_mark(pruner, numbers[i], USED);
    prune_mark(pruner, roots->values, USED);
    use_names(pruner, runtime_base_names);
    for (uint32_t i = 0; i < roots->reach->order.count; i++)
        keep_code_of(pruner, roots->reach->order.items[i]);
}

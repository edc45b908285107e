// The entry points of lowering, and its pipeline: expand, desugar, resolve, analyze, emit.
#include "lower/lower.h"
#include "dispatch/dispatch.h"
#include "gc/gc.h"
#include "lower/desugar.h"
#include "lower/expand.h"
#include "lower/scopes.h"
#include "runtime/builtins.h"
#include "runtime/debug_print.h"
#include "support/options.h"
#include "types/types.h"

void lower_bootstrap(void)
{
    static const char *const names[] = {"@doc", "@__doc__", "@nospecialize", "@specialize"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        jl_sym_t *name = jl_symbol(names[i]);
        binding_t *binding = module_binding(jl_core_module, name);
        binding_declare_constant(binding, function_new(jl_core_module, name, jl_function_type));
        binding_publish(binding, BINDING_EXPORTED | BINDING_PUBLIC);
    }
}

// Runs `work` on `input` as a job of its own.
static jl_value_t *run_job(const lower_context_t *context,
                           jl_value_t *(*work)(lower_t *, jl_value_t *), jl_value_t *input)
{
    lower_t lower = {.roots = list_new(&input, 1),
                     .module = context->module,
                     .file = context->file ? context->file : SYMBOL("none"),
                     .line = context->line,
                     .soft_scope = context->soft_scope};
    cleanup_t cleanup;
    JL_GC_PUSH1(&lower.roots);
    cleanup_push(&cleanup, arena_free, &lower.arena);
    jl_value_t *result = work(&lower, input);
    cleanup_pop(&cleanup);
    JL_GC_POP();
    return result;
}

static bytecode_t *lower_function(lower_t *lower, lambda_t *lambda, node_t *body)
{
    if (options_dump(DUMP_EXPANDED, lambda->flags & CODE_TOPLEVEL ? NULL : lambda->name->name))
        jl_(hygiene_spell(lower, body, (nodes_t){0}));
    lower->file = lambda->file;
    lower->line = lambda->line;
    lambda->body = desugar(lower, NODE(RETURN, body));
    lower->file = lambda->file;
    lower->line = lambda->line;
    lambdas_t lambdas = scopes_resolve(lower, lambda);
    for (int i = 0; i < lambdas.count; i++)
        flow_analyze(lower, lambdas.items[i]);
    return emit_lambda(lower, lambda);
}

static jl_value_t *lower_statement(lower_t *lower, jl_value_t *expression)
{
    lambda_t lambda = {.name = SYMBOL("top-level scope"),
                       .file = lower->file,
                       .line = lower->line,
                       .flags = CODE_TOPLEVEL};
    expander_t expander = {.lower = lower, .recursive = true, .for_running = true};
    node_t *body = expand(&expander, expression, NULL);
    if (body->kind == NODE_STATEMENT)
        return body->value;
    LIST_PUSH(lambda.arguments, node_private_name(lower, "#self#"));
    return VALUE(lower_function(lower, &lambda, body));
}

jl_value_t *lower_toplevel(const lower_context_t *context, jl_value_t *expression)
{
    return run_job(context, lower_statement, expression);
}

jl_value_t *lower_in_module(jl_module_t *module, jl_value_t *expression)
{
    return lower_toplevel(&(lower_context_t){.module = module}, expression);
}

// Macro expansion alone

static jl_value_t *expand_to_expression(lower_t *lower, jl_value_t *expression, bool recursive)
{
    expander_t expander = {.lower = lower, .recursive = recursive};
    return hygiene_spell(lower, expand(&expander, expression, NULL), (nodes_t){0});
}

static jl_value_t *expand_fully(lower_t *lower, jl_value_t *expression)
{
    return expand_to_expression(lower, expression, true);
}

static jl_value_t *expand_once(lower_t *lower, jl_value_t *expression)
{
    return expand_to_expression(lower, expression, false);
}

jl_value_t *lower_macroexpand(jl_module_t *module, jl_value_t *expression, bool recursive)
{
    return run_job(&(lower_context_t){.module = module}, recursive ? expand_fully : expand_once,
                   expression);
}

// Generated functions

static jl_value_t *run_generator(lower_t *lower, const specialization_t *specialization)
{
    const method_t *method = specialization->def;
    const jl_svec_t *types = ((jl_datatype_t *)type_unwrap(specialization->signature))->parameters;
    size_t fixed = (size_t)method->nargs - method->isva;
    jl_array_t *call = (jl_array_t *)lower_root(lower, VALUE(list_new(&method->generator, 1)));
    for (size_t i = 0; i < specialization->static_values->length; i++)
        list_push(call, specialization->static_values->items[i]);
    for (size_t i = 0; i < fixed; i++)
        list_push(call, types->items[i]);
    if (method->isva)
        list_push(call, tuple_new(types->items + fixed, types->length - fixed));
    return dispatch_call_in_world(method->primary_world, list_items(call),
                                  (uint32_t)list_length(call));
}

static jl_value_t *lower_generator_result(lower_t *lower, jl_value_t *input)
{
    const specialization_t *specialization = (specialization_t *)input;
    const bytecode_t *stub = specialization->def->code;
    lambda_t lambda = {.name = stub->name,
                       .file = stub->file,
                       .line = stub->line,
                       .flags = stub->flags & ~(uint32_t)(CODE_HAS_LOOP | CODE_HAS_TRY)};
    for (uint32_t i = 0; i < stub->argument_count; i++) {
        jl_sym_t *name = (jl_sym_t *)stub->register_names->items[i];
        LIST_PUSH(lambda.arguments, name == SYMBOL("#unused#")
                                        ? node_private_name(lower, name->name)
                                        : node_name(lower, name, NULL));
    }
    for (size_t i = 0; i < stub->static_names->length; i++)
        LIST_PUSH(lambda.statics, node_name(lower, (jl_sym_t *)stub->static_names->items[i], NULL));
    expander_t expander = {.lower = lower,
                           .world = specialization->def->primary_world,
                           .recursive = true,
                           .for_running = true};
    node_t *body = expand(&expander, lower_root(lower, run_generator(lower, specialization)), NULL);
    desugar_apply_meta(&lambda, body);
    return VALUE(lower_function(lower, &lambda, body));
}

bytecode_t *lower_generated(specialization_t *specialization)
{
    const bytecode_t *stub = specialization->def->code;
    lower_context_t context = {.module = stub->module, .file = stub->file, .line = stub->line};
    bytecode_t *volatile code = specialization->def->code;
    JL_TRY
    {
        code = (bytecode_t *)run_job(&context, lower_generator_result, VALUE(specialization));
    }
    JL_CATCH
    {
        if (!(stub->flags & CODE_IS_FALLBACK))
            jl_rethrow();
    }
    return code;
}

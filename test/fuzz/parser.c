// Fuzzes the parser, and lowering with whatever it accepts. Any exception is a fair answer.
//
// Nothing from the input may run, so only the macros named here are expanded.
#define JOULE_RUNTIME
#include "api/include/joule.h"
#include "gc/gc.h"
#include "lower/lower.h"
#include "object/module.h"
#include "object/symbol.h"
#include "runtime/errors.h"
#include "syntax/syntax.h"

static const char sandbox_source[] =
    "baremodule Sandbox\n"
    "using Base: @assert, @boundscheck, @generated, @goto, @inbounds, @inline, @isdefined, @label\n"
    "using Base: @simd, @view, @doc, @nospecialize\n"
    "macro hygienic(parts...) Expr(:block, parts...) end\n"
    "end";
static const char *const harmless_macros[] = {
    "@assert",    "@boundscheck", "@generated", "@goto", "@inbounds", "@inline",
    "@isdefined", "@label",       "@simd",      "@view", "@doc",      "@nospecialize"};

static jl_module_t *sandbox;

static bool is_harmless(const jl_value_t *macro)
{
    for (size_t i = 0; i < COUNT_OF(harmless_macros); i++) {
        if (macro == VALUE(jl_symbol(harmless_macros[i])))
            return true;
    }
    return jl_typeof(macro) == VALUE(jl_globalref_type); // One that the parser itself put in.
}

static void replace_macros(jl_value_t *tree)
{
    if (jl_typeof(tree) == VALUE(jl_quotenode_type))
        replace_macros(*(jl_value_t **)tree);
    if (!is_expr(tree))
        return;
    jl_array_t *parts = ((expr_t *)tree)->args;
    if (is_expr_of(tree, SYMBOL("macrocall")) && !is_harmless(list_items(parts)[0]))
        list_set(parts, 0, SYMBOL("@hygienic"));
    for (size_t i = 0; i < list_length(parts); i++)
        replace_macros(list_items(parts)[i]);
}

static void lower_statements(jl_value_t *tree)
{
    if (is_expr_of(tree, SYMBOL("toplevel"))) {
        const jl_array_t *statements = ((expr_t *)tree)->args;
        for (size_t i = 0; i < list_length(statements); i++)
            lower_statements(list_items(statements)[i]);
        return;
    }
    JL_TRY
    {
        lower_in_module(sandbox, tree);
    }
    JL_CATCH
    {
    }
}

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    jl_init();
    sandbox = (jl_module_t *)jl_eval_string(sandbox_source);
    assert(sandbox);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    jl_current_task->world = world_latest();
    jl_value_t *tree =
        syntax_parse((const char *)bytes, size, 0, SYMBOL("fuzz"), 1, PARSE_ALL).expression;
    JL_GC_PUSH1(&tree);
    replace_macros(tree);
    lower_statements(tree);
    JL_GC_POP();
    gc_safepoint(jl_current_task);
    return 0;
}

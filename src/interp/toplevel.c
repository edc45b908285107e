// Top-level evaluation: statements one at a time, modules, and source files.
#include "gc/gc.h"
#include "interp/imports.h"
#include "interp/interp.h"
#include "lower/lower.h"
#include "object/symbol.h"
#include "runtime/builtins.h"
#include "runtime/debug_print.h"
#include "runtime/errors.h"
#include "support/options.h"
#include "syntax/syntax.h"
#include <errno.h>

static jl_value_t *evaluate(lower_context_t *context, jl_value_t *statement);

// Statements.

static void report_and_continue(const lower_context_t *context)
{
    fprintf(stderr, "%s:%d: ", context->file->name, context->line);
    exception_print_raw(jl_current_task);
}

static jl_value_t *evaluate_or_report(lower_context_t *context, jl_value_t *statement)
{
    jl_value_t *volatile result = jl_nothing;
    JL_TRY
    {
        result = evaluate(context, statement);
    }
    JL_CATCH
    {
        report_and_continue(context);
    }
    return result;
}

static jl_value_t *evaluate_statement(lower_context_t *context, jl_value_t *statement)
{
    jl_value_t *value =
        options.keep_going ? evaluate_or_report(context, statement) : evaluate(context, statement);
    if (interp_hooks.after_statement)
        interp_hooks.after_statement();
    return value;
}

static jl_value_t *evaluate_each(lower_context_t *context, jl_value_t *block)
{
    jl_value_t *result = jl_nothing;
    for (size_t i = 0; i < expr_count(block); i++) {
        jl_value_t *statement = expr_arg(block, i);
        if (!statement)
            throw_undefined_reference();
        jl_value_t *value = evaluate_statement(context, statement);
        result = is_line_node(statement) ? result : value;
    }
    return result;
}

// Modules.

// Binds `eval` or `include` to an instance of the Core type that does that in `module`.
static void bind_helper(jl_module_t *module, jl_sym_t *name, const char *type_name)
{
    jl_value_t *type = module_get(jl_core_module, type_name);
    if (type)
        binding_declare_constant(module_binding(module, name),
                                 object_new((jl_datatype_t *)type, (jl_value_t **)&module, 1));
}

void module_add_defaults(jl_module_t *module)
{
    module_use(module, jl_base_module);
    bind_helper(module, SYMBOL("eval"), "EvalInto");
    bind_helper(module, SYMBOL("include"), "IncludeInto");
}

jl_module_t *module_new_detached(jl_sym_t *name, bool uses_base, bool uses_core)
{
    jl_module_t *module = module_new(name, jl_main_module);
    if (uses_core)
        module_use(module, jl_core_module);
    if (uses_base)
        module_use(module, jl_base_module);
    return module;
}

void toplevel_run_initializer(jl_module_t *module)
{
    binding_t *binding = module_find_binding(module, SYMBOL("__init__"));
    jl_value_t *initializer = binding && binding_own_kind(binding) != BINDING_UNDECLARED
                                  ? binding_value(binding, world_latest())
                                  : NULL;
    if (!initializer)
        return;
    if (options.output_image_path) {
        jl_array_t *modules = (jl_array_t *)module_get(jl_core_module, "image_initializers");
        size_t i = 0;
        while (i < list_length(modules) && list_items(modules)[i] != VALUE(module))
            i++;
        if (i == list_length(modules))
            list_push(modules, module);
        if (options.bootstrap_path)
            return;
    }
    JL_TRY
    {
        CALL_LATEST(initializer);
    }
    JL_CATCH
    {
        jl_value_t *fields[] = {VALUE(module->name), jl_current_exception(jl_current_task)};
        jl_rethrow_other(
            object_new((jl_datatype_t *)module_get(jl_core_module, "InitError"), fields, 2));
    }
}

// The modules whose `__init__` waits for the outermost open module to end, innermost first.
static __thread jl_array_t *waiting_modules;

static void restore_waiting(void *previous)
{
    waiting_modules = previous;
}

static jl_value_t *evaluate_module(const lower_context_t *outer, jl_value_t *definition)
{
    if (expr_count(definition) != 3 || !is_expr_of(expr_arg(definition, 2), SYMBOL("block")))
        jl_error("syntax: malformed module expression");
    jl_value_t *name = expr_arg(definition, 1);
    if (is_global_ref(name))
        name = VALUE(((global_ref_t *)name)->name);
    if (!is_symbol(name))
        jl_type_error("module", VALUE(jl_symbol_type), name);

    bool is_root = VALUE(outer->module) == module_get(jl_base_module, "__toplevel__");
    jl_module_t *module = module_new((jl_sym_t *)name, is_root ? NULL : outer->module);
    GC_STORE(module, file, VALUE(outer->file));
    module->line = outer->line;
    binding_declare_constant(module_binding(outer->module, module->name), VALUE(module));
    module_use(module, jl_core_module);
    if (expr_arg(definition, 0) == jl_true)
        module_add_defaults(module);

    bool is_outermost = is_root || !waiting_modules;
    jl_array_t *waiting = is_outermost ? list_new(NULL, 0) : waiting_modules;
    JL_GC_PUSH2(&module, &waiting);
    cleanup_t cleanup;
    cleanup_push(&cleanup, restore_waiting, waiting_modules);
    waiting_modules = waiting;
    if (is_root)
        CALL_LATEST(module_get(jl_base_module, "open_root_module"), VALUE(module));
    evaluate_each(&(lower_context_t){module, outer->file, outer->line}, expr_arg(definition, 2));
    cleanup_pop(&cleanup);
    list_push(waiting, module);
    // Base's loader decides when the modules of a package are initialized.
    bool is_package = is_root && CALL_LATEST(module_get(jl_base_module, "close_root_module"),
                                             VALUE(module), VALUE(waiting)) == jl_true;
    for (size_t i = 0; is_outermost && !is_package && i < list_length(waiting); i++)
        toplevel_run_initializer((jl_module_t *)list_items(waiting)[i]);
    JL_GC_POP();
    return VALUE(module);
}

// Takes what lowering gave: bytecode, or one of the forms that are evaluated here.
static jl_value_t *evaluate_lowered(lower_context_t *context, jl_value_t *lowered)
{
    if (type_of(lowered) == jl_bytecode_type)
        return interp_run_toplevel(jl_current_task, (bytecode_t *)lowered);
    if (is_expr_of(lowered, SYMBOL("toplevel")))
        return evaluate_each(context, lowered);
    if (is_expr_of(lowered, SYMBOL("module")))
        return evaluate_module(context, lowered);
    if (!imports_evaluate(context->module, lowered))
        jl_errorf("syntax: cannot evaluate %s", debug_text(lowered));
    return jl_nothing;
}

static jl_value_t *evaluate(lower_context_t *context, jl_value_t *statement)
{
    if (is_line_node(statement)) {
        const line_node_t *place = (line_node_t *)statement;
        context->line = (int32_t)place->line;
        if (is_symbol(place->file))
            context->file = (jl_sym_t *)place->file;
        return jl_nothing;
    }
    if (is_quote_node(statement))
        return ((cell_t *)statement)->value;
    if (!is_expr(statement) && !is_symbol(statement) && !is_global_ref(statement))
        return statement;
    jl_task_t *task = jl_current_task;
    check_stack(task);
    JL_GC_PUSH1(&statement);
    saved_world_t callers;
    world_enter(task, &callers, world_latest());
    if (!is_expr_of(statement, SYMBOL("toplevel"))) {
        if (options_dump(DUMP_AST, NULL))
            jl_(statement);
        statement = lower_toplevel(context, statement);
    }
    task->world = world_latest();
    jl_value_t *result = evaluate_lowered(context, statement);
    world_leave(task, &callers);
    JL_GC_POP();
    return result;
}

static void refuse_if_trimmed(void)
{
    if (options.trim && !options.output_image_path)
        jl_error("cannot evaluate code in a program that was built with --trim");
}

jl_value_t *toplevel_eval_scoped(jl_module_t *module, jl_value_t *expression, bool soft_scope)
{
    refuse_if_trimmed();
    JL_GC_PUSH1(&module);
    jl_value_t *result =
        evaluate(&(lower_context_t){module, SYMBOL("none"), 1, soft_scope}, expression);
    JL_GC_POP();
    return result;
}

jl_value_t *jl_toplevel_eval(jl_module_t *module, jl_value_t *expression)
{
    return toplevel_eval_scoped(module, expression, false);
}

// Source text.

static NORETURN void throw_parse_error(const parse_result_t *parsed)
{
    jl_value_t *meta = module_get(jl_base_module, "Meta");
    if (!meta)
        jl_error(((string_t *)parsed->error)->bytes);
    jl_value_t *fields[] = {parsed->error,
                            parsed->incomplete ? VALUE(SYMBOL("incomplete")) : jl_nothing};
    jl_throw(object_new((jl_datatype_t *)module_get((jl_module_t *)meta, "ParseError"), fields, 2));
}

static jl_value_t *evaluate_parsed(lower_context_t *context, const parse_result_t *parsed,
                                   jl_value_t *transform)
{
    jl_value_t *result = jl_nothing;
    for (size_t i = 0; parsed->expression && i < expr_count(parsed->expression); i++) {
        jl_value_t *statement = expr_arg(parsed->expression, i);
        if (is_line_node(statement)) {
            evaluate(context, statement);
            continue;
        }
        if (transform)
            statement = CALL_LATEST(transform, statement);
        result = evaluate_statement(context, statement);
    }
    if (parsed->error) {
        context->line = parsed->error_line;
        throw_parse_error(parsed);
    }
    return result;
}

jl_value_t *toplevel_eval_source(jl_module_t *module, string_t *source, jl_sym_t *file,
                                 jl_value_t *transform)
{
    refuse_if_trimmed();
    parse_result_t parsed = syntax_parse(source->bytes, source->length, 0, file, 1, PARSE_ALL);
    // The handler reads the context through this, since it changes after the _setjmp.
    lower_context_t *volatile context = &(lower_context_t){module, file, 1};
    jl_value_t *volatile result = jl_nothing;
    JL_GC_PUSH3(&module, &parsed.expression, &parsed.error);
    JL_TRY
    {
        result = evaluate_parsed(context, &parsed, transform == jl_nothing ? NULL : transform);
    }
    JL_CATCH
    {
        jl_value_t *type = module_get(jl_core_module, "LoadError");
        if (!type)
            report_and_continue(context);
        jl_value_t *fields[] = {jl_cstr_to_string(context->file->name), box_int64(context->line),
                                jl_current_exception(jl_current_task)};
        jl_rethrow_other(type ? object_new((jl_datatype_t *)type, fields, 3) : fields[2]);
    }
    JL_GC_POP();
    return result;
}

jl_value_t *toplevel_read_file(const char *path)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return box_int64(errno);
    arena_t arena = {0};
    text_t text = {0};
    char block[16384];
    for (size_t count = 1; count;) {
        count = feof(file) || ferror(file) ? 0 : fread(block, 1, sizeof block, file);
        text_append(&arena, &text, block, count);
    }
    int error = ferror(file) ? errno : 0;
    fclose(file);
    jl_value_t *source = error ? box_int64(error) : jl_pchar_to_string(text.bytes, text.length);
    arena_free(&arena);
    return source;
}

// The file that the bootstrap is in, by its name within base/.
static const char *including_file = "";

static void restore_including_file(void *previous)
{
    including_file = previous;
}

jl_value_t *toplevel_include(jl_module_t *module, const char *path)
{
    if (!options.bootstrap_path)
        return CALL_LATEST(module_get(jl_base_module, "include"), VALUE(module),
                           jl_cstr_to_string(path));
    // A path that starts with a slash is relative to base/.
    const char *slash = strrchr(including_file, '/');
    int folder_length = slash && path[0] != '/' ? (int)(slash + 1 - including_file) : 0;
    jl_sym_t *file =
        symbol_format("%.*s%s", folder_length, including_file, path + (path[0] == '/'));
    const char *full_path = symbol_format("%s/%s", options.bootstrap_path, file->name)->name;
    jl_value_t *source = toplevel_read_file(full_path);
    if (!is_string(source))
        jl_errorf("cannot read %s: %s", full_path, strerror((int)unbox_int64(source)));
    cleanup_t cleanup;
    cleanup_push(&cleanup, restore_including_file, (void *)including_file);
    including_file = file->name;
    jl_value_t *result = toplevel_eval_source(module, (string_t *)source, file, NULL);
    cleanup_pop(&cleanup);
    return result;
}

void interp_init(void)
{
    dispatch_hooks.interpret = interp_call;
    dispatch_hooks.expand_generated = lower_generated;
    builtin_hooks = (builtin_hooks_t){jl_toplevel_eval, toplevel_include};
}

// Desugaring of `ccall` to the builtin `_foreigncall`.
#include "lower/desugar.h"

static bool is_convention(const node_t *node)
{
    return node->kind == NODE_CALLING_CONVENTION || node_is_name(node, "cdecl") ||
           node_is_name(node, "stdcall") || node_is_name(node, "fastcall") ||
           node_is_name(node, "thiscall") || node_is_name(node, "llvmcall");
}

// What `gc_safe=true` puts in place of the count of fixed arguments.
enum { GC_SAFE_CALL = -1 };

// Whether this names a function of the C library that is for waiting.
static bool is_blocking(const node_t *target)
{
    static const char *const names[] = {"sleep",
                                        "usleep",
                                        "nanosleep",
                                        "clock_nanosleep",
                                        "pause",
                                        "read",
                                        "pread",
                                        "write",
                                        "pwrite",
                                        "fread",
                                        "fgets",
                                        "getchar",
                                        "fsync",
                                        "flock",
                                        "poll",
                                        "select",
                                        "epoll_wait",
                                        "accept",
                                        "connect",
                                        "recv",
                                        "recvfrom",
                                        "wait",
                                        "waitpid",
                                        "system",
                                        "sem_wait",
                                        "pthread_join",
                                        "pthread_mutex_lock",
                                        "pthread_cond_wait",
                                        "pthread_cond_timedwait",
                                        "pthread_barrier_wait",
                                        "uv_sleep",
                                        "uv_thread_join"};
    const jl_sym_t *name = node_quoted_symbol(target);
    for (size_t i = 0; name && i < COUNT_OF(names); i++) {
        if (strcmp(name->name, names[i]) == 0)
            return true;
    }
    return false;
}

node_t *desugar_ccall(lower_t *lower, node_t *call)
{
    int64_t fixed_count = 0;
    int next = 2;
    bool is_intrinsic = call->count > next && node_is_name(call->args[next], "llvmcall");
    if (call->count > next && is_convention(call->args[next])) {
        if (call->args[next]->count == 1)
            node_is_integer(call->args[next]->args[0], &fixed_count);
        next++;
    }
    if (call->count < next + 2)
        lower_error(lower, "too few arguments to ccall");
    node_t *result_type = call->args[next], *declared = call->args[next + 1];
    node_t **args = call->args + next + 2;
    int count = call->count - next - 2;
    if (declared->kind != NODE_TUPLE)
        lower_error(lower, "ccall argument types must be a tuple; try \"(T,)\"");
    if (node_has_kind(args, count, NODE_SPLAT) ||
        node_has_kind(call->args, call->count, NODE_PARAMETERS))
        lower_error(lower, "ccall takes neither splatted nor keyword arguments");
    int last = declared->count - 1;
    bool is_variadic = last >= 0 && node_is(declared->args[last], NODE_SPLAT, 1);
    if (is_variadic && last == 0)
        lower_error(lower, "C ABI prohibits vararg without one required argument");
    if (count < declared->count - is_variadic)
        lower_error(lower, "more types than arguments for ccall");
    if (count > declared->count && !is_variadic)
        lower_error(lower, "more arguments than types for ccall");

    nodes_t setup = {0}, types = {0}, converted = {0}, roots = {0};
    node_t *target = nodes_save(lower, &setup, call->args[1]);
    LIST_PUSH(types, CORE("Tuple"));
    for (int i = 0; i < count; i++) {
        node_t *type = is_variadic && i >= last ? declared->args[last]->args[0] : declared->args[i];
        bool is_passed_as_is = node_is_name(type, "Any") || lower->module == jl_core_module;
        type = nodes_save(lower, &setup, type);
        LIST_PUSH(types, type);
        if (is_passed_as_is) {
            LIST_PUSH(converted, nodes_save(lower, &setup, args[i]));
            continue;
        }
        node_t *root = nodes_save(lower, &setup, CALL_BASE("cconvert", type, args[i]));
        LIST_PUSH(roots, root);
        node_t *value = CALL_BASE("unsafe_convert", type, root);
        int64_t literal;
        bool is_immediate = is_intrinsic && node_is_integer(args[i], &literal);
        LIST_PUSH(converted, is_immediate ? CALL_BASE("Val", value) : value);
    }
    nodes_t arguments = {0};
    LIST_PUSH(arguments, target);
    LIST_PUSH(arguments, result_type);
    if (is_intrinsic) {
        nodes_append(lower, &arguments, converted.count, converted.items);
        node_t *result =
            nodes_save(lower, &setup,
                       node_call(lower, BASE("llvm_intrinsic"), arguments.count, arguments.items));
        LIST_PUSH(setup, node_call(lower, CORE("donotdelete"), roots.count, roots.items));
        return nodes_finish(lower, &setup, result);
    }
    LIST_PUSH(arguments, NODE_FROM(CURLY, types));
    if (is_blocking(call->args[1]))
        fixed_count = GC_SAFE_CALL;
    LIST_PUSH(arguments, node_integer(lower, is_variadic ? last : fixed_count));
    nodes_append(lower, &arguments, converted.count, converted.items);
    nodes_append(lower, &arguments, roots.count, roots.items);
    return nodes_finish(lower, &setup,
                        node_call(lower, CORE("_foreigncall"), arguments.count, arguments.items));
}

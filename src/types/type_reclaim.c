// Reclaiming interned types. One stays for as long as it could be built again, so that its address
// identifies it for good: that is, while every name and value that it mentions is live.
#include "gc/reclaim.h"
#include "types/intern_set.h"
#include "types/types_internal.h"

enum { DEEPEST_SEARCH = 100 }; // What lies deeper is taken to be live.

static bool can_recur(jl_value_t *part, unsigned depth)
{
    if (!part || reclaim_is_live(part) || depth == DEEPEST_SEARCH)
        return true;
    depth++;
    if (is_union(part))
        return can_recur(as_union(part)->a, depth) && can_recur(as_union(part)->b, depth);
    if (is_unionall(part))
        return can_recur(VALUE(((unionall_t *)part)->var), depth) &&
               can_recur(((unionall_t *)part)->body, depth);
    if (is_typevar(part))
        return can_recur(((typevar_t *)part)->lb, depth) &&
               can_recur(((typevar_t *)part)->ub, depth);
    if (is_vararg(part))
        return can_recur(((vararg_t *)part)->T, depth);
    if (!is_datatype(part))
        return !is_module(part) && can_recur(VALUE(type_of(part)), depth);
    if (!reclaim_is_live(as_datatype(part)->name))
        return false;
    for (size_t i = 0; i < type_parameter_count(part); i++) {
        if (!can_recur(type_parameter(part, i), depth))
            return false;
    }
    reclaim_mark(part); // Parts are shared, so this also keeps the search linear.
    return true;
}

bool type_can_recur(jl_value_t *type)
{
    return can_recur(type, 0);
}

static bool needs_dead_name(jl_value_t *type, unsigned depth)
{
    type = type_unwrap(type);
    if (!is_datatype(type) || reclaim_is_live(type) || depth == DEEPEST_SEARCH)
        return false;
    if (!type_has_free_vars(type) && type_can_recur(type))
        return false;
    bool needs = !reclaim_is_live(as_datatype(type)->name);
    for (size_t i = 0; i < type_parameter_count(type) && !needs; i++)
        needs = needs_dead_name(type_parameter(type, i), depth + 1);
    return needs;
}

bool type_needs_dead_name(jl_value_t *type)
{
    return needs_dead_name(type, 0);
}

static bool forget_recent_types(attachment_t *unused)
{
    memset((void *)recent_types, 0, sizeof recent_types);
    return true;
}

void types_start_reclaiming(void)
{
    static weak_intern_set_t weak = {&interned_types, type_can_recur};
    static const attachment_kind_t recent = {.tidy = forget_recent_types};
    intern_set_make_weak(&weak);
    reclaim_attach(&recent, NULL, NULL);
}

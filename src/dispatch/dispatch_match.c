// Finding the methods that take a call, or any of a set of calls, and ordering them.
#include "dispatch/dispatch_internal.h"

// Whether `a` is more specific than `b`. Answers are remembered in a table of single words, each
// holding the two methods' worlds, which identify them, and the verdict.
static bool outranks(const method_t *a, const method_t *b)
{
    static _Atomic uint64_t verdicts[2048];
    if (a == b)
        return false;
    bool swapped = a->primary_world > b->primary_world;
    const method_t *older = swapped ? b : a, *newer = swapped ? a : b;
    uint64_t key = older->primary_world << 33 | newer->primary_world << 2;
    _Atomic uint64_t *slot = &verdicts[key * 0x9e3779b97f4a7c15 >> 53];
    uint64_t verdict = atomic_load_explicit(slot, memory_order_relaxed);
    if ((verdict & ~3ull) != key || newer->primary_world > INT32_MAX) {
        verdict = key | (uint64_t)(type_compare_specificity(older->sig, newer->sig) + 1);
        atomic_store_explicit(slot, verdict, memory_order_relaxed);
    }
    return (verdict & 3) == (swapped ? 0 : 2);
}

typedef VECTOR(method_t *) method_list_t;

typedef struct {
    jl_value_t *signature;
    size_t world, min_world, max_world;
    arena_t *arena;
    method_list_t covering; // Those that take every call of the signature.
    method_list_t others;   // Those that may take some.
    bool wants_others;
} query_t;

// Narrows the query's range of worlds to one in which `method` neither comes nor goes. Returns
// whether it is there.
static bool note_lifetime(query_t *query, const method_t *method)
{
    size_t first = method->primary_world, last = method->last_world;
    bool has_come = first <= query->world, has_gone = last < query->world;
    size_t low = has_gone ? last + 1 : has_come ? first : 0;
    size_t high = !has_come ? first - 1 : has_gone ? WORLD_MAX : last;
    query->min_world = low > query->min_world ? low : query->min_world;
    query->max_world = high < query->max_world ? high : query->max_world;
    return has_come && !has_gone;
}

static bool collect_candidate(method_t *method, void *context)
{
    query_t *query = context;
    if (jl_subtype(query->signature, method->sig)) {
        if (note_lifetime(query, method))
            VECTOR_PUSH(query->arena, &query->covering, method);
    } else if (query->wants_others) {
        VECTOR_PUSH(query->arena, &query->others, method);
    }
    return true;
}

static bool is_outranked(const method_t *method, const method_list_t *rivals)
{
    for (uint32_t i = 0; i < rivals->count; i++) {
        if (outranks(rivals->items[i], method))
            return true;
    }
    return false;
}

// The one method that no other outranks, or NULL.
static method_t *sole_best(const method_list_t *methods)
{
    if (methods->count == 0)
        return NULL;
    method_t *leader = methods->items[0];
    for (uint32_t i = 1; i < methods->count; i++) {
        if (outranks(methods->items[i], leader))
            leader = methods->items[i];
    }
    uint32_t beaten = 0;
    for (uint32_t i = 0; i < methods->count; i++)
        beaten += outranks(leader, methods->items[i]);
    if (beaten == methods->count - 1)
        return leader;
    // As the order is not transitive, the best need not outrank all the others itself.
    leader = NULL;
    for (uint32_t i = 0; i < methods->count; i++) {
        if (is_outranked(methods->items[i], methods))
            continue;
        if (leader)
            return NULL;
        leader = methods->items[i];
    }
    return leader;
}

selection_t dispatch_select(jl_value_t *signature, size_t world)
{
    _Alignas(16) char bytes[512];
    arena_t arena = {bytes, bytes + sizeof bytes, NULL};
    query_t query = {signature, world, 0, WORLD_MAX, &arena};
    selection_t selection = {.callee = callee_of(signature), .filter = filter_of(signature)};
    visit_candidates(selection.callee, &selection.filter, collect_candidate, &query);
    selection.method = sole_best(&query.covering);
    selection.min_world = query.min_world;
    selection.max_world = query.max_world;
    arena_free(&arena);
    return selection;
}

method_t *dispatch_which(jl_value_t *signature, size_t world)
{
    return dispatch_select(signature, world).method;
}

static jl_svec_t *allocate_static_values(const method_t *method)
{
    size_t count = 0;
    for (jl_value_t *type = method->sig; is_unionall(type); type = ((unionall_t *)type)->body)
        count++;
    return svec_allocate(count);
}

jl_svec_t *method_static_values(const method_t *method, jl_value_t *signature)
{
    jl_svec_t *values = allocate_static_values(method);
    if (values->length > 0)
        type_subtype_matching(signature, method->sig, values->items, values->length);
    return values;
}

// A match, with the filter of the calls that it takes, so that those which share none are not
// compared.
typedef struct {
    method_match_t match;
    filter_t filter;
} candidate_t;

typedef VECTOR(candidate_t) candidates_t;

static void add_candidate(arena_t *arena, candidates_t *candidates, method_t *method,
                          jl_value_t *calls, bool covers)
{
    VECTOR_PUSH(arena, candidates, (candidate_t){{method, calls, NULL, covers}, filter_of(calls)});
}

static bool goes_before(const candidate_t *a, const candidate_t *b)
{
    return filters_overlap(&a->filter, &b->filter) && outranks(a->match.method, b->match.method);
}

// Moves each candidate after all that outrank it, as far as the order allows.
static void sort_candidates(candidate_t *items, uint32_t count)
{
    for (uint32_t placed = 0; placed + 1 < count; placed++) {
        uint32_t best = placed;
        for (uint32_t steps = 0, i = placed; i < count && steps < count;) {
            if (goes_before(&items[i], &items[best])) {
                best = i;
                i = placed;
                steps++;
            } else {
                i++;
            }
        }
        candidate_t chosen = items[best];
        memmove(items + placed + 1, items + placed, (best - placed) * sizeof *items);
        items[placed] = chosen;
    }
}

// Whether one of the first `count` candidates takes all of `calls` away from both `a` and `b`.
static bool is_shadowed(const candidate_t *items, uint32_t count, jl_value_t *calls,
                        const candidate_t *a, const candidate_t *b)
{
    for (const candidate_t *rival = items; rival < items + count; rival++) {
        if (goes_before(rival, a) && goes_before(rival, b) &&
            (rival->match.covers || jl_subtype(calls, rival->match.method->sig)))
            return true;
    }
    return false;
}

static bool may_be_ambiguous(const candidate_t *items, uint32_t count)
{
    for (uint32_t later = 1; later < count; later++) {
        const candidate_t *b = &items[later];
        for (const candidate_t *a = items; a < b; a++) {
            if (!filters_overlap(&a->filter, &b->filter) || goes_before(a, b))
                continue;
            jl_value_t *shared = type_intersect(a->match.signature, b->match.signature);
            if (shared != jl_bottom_type && !is_shadowed(items, later, shared, a, b))
                return true;
        }
    }
    return false;
}

// A few more than the limit may turn out to be shadowed.
enum { LIMIT_SLACK = 8 };

// Adds the methods that take only some of the calls. Returns false if they are too many.
static bool add_partial_matches(query_t *query, size_t limit, candidates_t *candidates)
{
    for (uint32_t i = 0; i < query->others.count; i++) {
        method_t *method = query->others.items[i];
        jl_value_t *calls = type_intersect(query->signature, method->sig);
        if (calls == jl_bottom_type || !note_lifetime(query, method) ||
            is_outranked(method, &query->covering))
            continue;
        if (candidates->count >= LIMIT_SLACK && candidates->count - LIMIT_SLACK >= limit)
            return false;
        add_candidate(query->arena, candidates, method, calls, false);
    }
    return true;
}

// Adds the best method that takes all the calls, or else those that tie for it.
static void add_covering_matches(const query_t *query, candidates_t *candidates)
{
    const method_list_t *covering = &query->covering;
    const method_t *best = sole_best(covering);
    bool is_cycle = !best;
    for (uint32_t i = 0; i < covering->count && is_cycle; i++)
        is_cycle = is_outranked(covering->items[i], covering);
    for (uint32_t i = 0; i < covering->count; i++) {
        method_t *method = covering->items[i];
        if (best ? method == best : is_cycle || !is_outranked(method, covering))
            add_candidate(query->arena, candidates, method, query->signature, true);
    }
}

static query_t run_query(jl_value_t *signature, size_t world, arena_t *arena)
{
    query_t query = {signature, world, 0, WORLD_MAX, arena};
    query.wants_others = !type_has_flags(signature, TYPE_IS_DISPATCH_TUPLE);
    filter_t filter = filter_of(signature);
    visit_candidates(callee_of(signature), &filter, collect_candidate, &query);
    return query;
}

static bool is_unknown_callee(jl_value_t *signature)
{
    callee_t callee = callee_of(signature);
    return !callee.is_leaf && (callee.family == jl_any_type || callee.family == jl_function_type);
}

bool dispatch_find_matches(jl_value_t *signature, size_t world, size_t limit, arena_t *arena,
                           method_matches_t *result)
{
    *result = (method_matches_t){.max_world = WORLD_MAX};
    if (signature == jl_bottom_type)
        return true;
    if (limit < INT32_MAX && is_unknown_callee(signature))
        return false;
    query_t query = run_query(signature, world, arena);
    candidates_t candidates = {0};
    if (!add_partial_matches(&query, limit, &candidates))
        return false;
    add_covering_matches(&query, &candidates);

    candidate_t *items = candidates.items;
    sort_candidates(items, candidates.count);
    uint32_t kept = 0;
    for (const candidate_t *item = items; item < items + candidates.count; item++) {
        if (item->match.covers || !is_shadowed(items, kept, item->match.signature, item, item))
            items[kept++] = *item;
    }
    if (kept > limit)
        return false;
    for (uint32_t i = 0; i < kept; i++) {
        method_match_t match = items[i].match;
        match.static_values = method_static_values(match.method, match.signature);
        VECTOR_PUSH(arena, &result->matches, match);
    }
    result->ambiguous = may_be_ambiguous(items, kept);
    result->min_world = query.min_world;
    result->max_world = query.max_world;
    return true;
}

jl_array_t *dispatch_list_intersecting(jl_value_t *signature, size_t world)
{
    arena_t arena = {0};
    cleanup_t cleanup;
    cleanup_push(&cleanup, arena_free, &arena);
    query_t query = run_query(signature, world, &arena);
    jl_array_t *methods = list_new((jl_value_t **)query.covering.items, query.covering.count);
    for (uint32_t i = 0; i < query.others.count; i++) {
        method_t *method = query.others.items[i];
        if (note_lifetime(&query, method) &&
            type_intersect(signature, method->sig) != jl_bottom_type)
            list_push(methods, method);
    }
    cleanup_pop(&cleanup);
    return methods;
}

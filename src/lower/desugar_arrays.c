// Desugaring of indexing, array literals, generators and comprehensions.
#include "lower/desugar.h"

// Indexing

static bool is_bound_marker(const node_t *node)
{
    return node_is_name(node, "end") || node_is_name(node, "begin");
}

// The operands of `node` in which `begin` and `end` still refer to the enclosing array.
static int inheriting_count(const node_t *node)
{
    return node->kind == NODE_REF && node->count > 0 ? 1 : node->count;
}

static bool mentions_bound(const node_t *node)
{
    lower_check_depth();
    for (int i = 0; i < inheriting_count(node); i++) {
        if (mentions_bound(node->args[i]))
            return true;
    }
    return is_bound_marker(node);
}

// `dimension` is NULL when there is a single index.
static node_t *replace_bounds(lower_t *lower, node_t *node, node_t *array, node_t *dimension)
{
    lower_check_depth();
    if (is_bound_marker(node)) {
        node_t *callee = BASE(node_is_name(node, "end") ? "lastindex" : "firstindex");
        return dimension ? NODE(CALL, callee, array, dimension) : NODE(CALL, callee, array);
    }
    if (node_is_leaf(node))
        return node;
    node_t *copy = node_copy(lower, node);
    for (int i = node->kind == NODE_KEYWORD; i < inheriting_count(node); i++)
        copy->args[i] = replace_bounds(lower, node->args[i], array, dimension);
    return copy;
}

node_t *desugar_indices(lower_t *lower, node_t *ref, bool reusable, nodes_t *setup)
{
    desugar_expect(lower, ref, 1, INT32_MAX);
    if (node_has_kind(ref->args, ref->count, NODE_PARAMETERS))
        lower_error(lower, "unexpected semicolon in array expression");
    bool has_bounds = false;
    for (int i = 1; i < ref->count; i++)
        has_bounds |= mentions_bound(ref->args[i]);
    if (!has_bounds && !reusable)
        return ref;

    node_t *result = node_copy(lower, ref);
    node_t *array = result->args[0] = nodes_save(lower, setup, ref->args[0]);
    node_t *splatted = NULL; // How many indices the splats so far stand for.
    int position = 1;
    for (int i = 1; i < ref->count; i++) {
        node_t *index = ref->args[i];
        if (has_bounds) {
            node_t *dimension = node_integer(lower, position);
            if (splatted)
                dimension = CALL_BASE("+", dimension, splatted);
            index = replace_bounds(lower, index, array, ref->count > 2 ? dimension : NULL);
        }
        if (node_is(index, NODE_SPLAT, 1)) {
            node_t *items = nodes_save(lower, setup, index->args[0]);
            node_t *length = CALL_BASE("length", items);
            splatted = splatted ? CALL_BASE("+", splatted, length) : length;
            result->args[i] = NODE(SPLAT, items);
        } else if (node_is(index, NODE_KEYWORD, 2)) {
            result->args[i] =
                NODE(KEYWORD, index->args[0], nodes_save(lower, setup, index->args[1]));
        } else {
            result->args[i] = nodes_save(lower, setup, index);
            position++;
        }
    }
    return result;
}

node_t *desugar_ref(lower_t *lower, node_t *node)
{
    nodes_t setup = {0};
    node_t *ref = desugar_indices(lower, node, false, &setup);
    return nodes_finish(lower, &setup, node_call(lower, BASE("getindex"), ref->count, ref->args));
}

// Concatenation

static void check_elements(lower_t *lower, int count, node_t *const *elements)
{
    if (node_has_kind(elements, count, NODE_PARAMETERS))
        lower_error(lower, "unexpected semicolon in array expression");
    if (node_has_kind(elements, count, NODE_ASSIGN))
        lower_error(lower, "misplaced assignment statement in array expression");
}

// `call` holds the element type, if there is one; the callee is chosen accordingly.
static node_t *finish_concatenation(lower_t *lower, nodes_t call, const char *name, bool is_typed)
{
    jl_sym_t *callee = symbol_format("%s%s", is_typed ? "typed_" : "", name);
    check_elements(lower, call.count, call.items);
    return node_call(lower, node_global(lower, jl_base_module, callee), call.count, call.items);
}

static node_t *concatenate_rows(lower_t *lower, nodes_t call, int count, node_t *const *rows)
{
    bool is_typed = call.count > 0, has_splat = false;
    nodes_t lengths = {0}, elements = {0}, tuples = {0};
    for (int i = 0; i < count; i++) {
        node_t *row = rows[i]->kind == NODE_ROW ? rows[i] : NODE(ROW, rows[i]);
        has_splat |= node_has_kind(row->args, row->count, NODE_SPLAT);
        LIST_PUSH(lengths, node_integer(lower, row->count));
        LIST_PUSH(tuples, node_call(lower, CORE("tuple"), row->count, row->args));
        nodes_append(lower, &elements, row->count, row->args);
    }
    if (has_splat) {
        nodes_append(lower, &call, tuples.count, tuples.items);
        return finish_concatenation(lower, call, "hvcat_rows", is_typed);
    }
    LIST_PUSH(call, NODE_FROM(TUPLE, lengths));
    nodes_append(lower, &call, elements.count, elements.items);
    return finish_concatenation(lower, call, "hvcat", is_typed);
}

// An N-dimensional literal. Level 1 is the separator that binds tightest: the space if the literal
// has rows, else the single semicolon.
typedef struct {
    bool row_first;
    nodes_t elements;
    nodes_t *sizes; // For each level, the number of elements in each of its groups.
} shape_t;

static bool is_group(const node_t *node)
{
    return node->kind == NODE_ROW || node->kind == NODE_NROW;
}

static bool has_row(const node_t *node)
{
    lower_check_depth();
    for (int i = 0; i < node->count; i++) {
        if (node->args[i]->kind == NODE_ROW || (is_group(node->args[i]) && has_row(node->args[i])))
            return true;
    }
    return false;
}

static int group_level(lower_t *lower, const shape_t *shape, const node_t *node)
{
    enum { MOST_DIMENSIONS = 1 << 16 };
    if (node->kind != NODE_NROW)
        return node->kind == NODE_ROW;
    int64_t dimension = 0;
    if (node->count == 0 || !node_is_integer(node->args[0], &dimension) || dimension < 1 ||
        dimension > MOST_DIMENSIONS)
        lower_error(lower, "invalid dimension in array expression");
    return shape->row_first && dimension == 1 ? 2 : (int)dimension;
}

// Records `node` as one group of each level from its own up to `level`.
static void measure(lower_t *lower, shape_t *shape, node_t *node, int level)
{
    lower_check_depth();
    int own = group_level(lower, shape, node), before = shape->elements.count;
    if (own > level)
        lower_error(lower, "cannot mix space and ;; separators in an array expression");
    if (is_group(node)) {
        for (int i = node->kind == NODE_NROW; i < node->count; i++)
            measure(lower, shape, node->args[i], own - 1);
    } else {
        LIST_PUSH(shape->elements, node);
    }
    for (int i = own > 0 ? own : 1; i <= level; i++)
        LIST_PUSH(shape->sizes[i], node_integer(lower, shape->elements.count - before));
}

// The dimensions if all groups of each level are alike, and otherwise the sizes of all groups.
static node_t *describe_shape(lower_t *lower, const shape_t *shape, int levels)
{
    nodes_t dimensions = {0}, groups = {0};
    bool is_regular = true;
    int64_t inner = 1;
    for (int level = 1; level <= levels; level++) {
        nodes_t sizes = shape->sizes[level];
        int64_t first = 0, size = 0;
        for (int i = 0; i < sizes.count; i++) {
            node_is_integer(sizes.items[i], i == 0 ? &first : &size);
            is_regular &= i == 0 || size == first;
        }
        LIST_PUSH(groups, NODE_FROM(TUPLE, sizes));
        LIST_PUSH(dimensions, node_integer(lower, inner ? first / inner : 0));
        inner = first;
    }
    if (!is_regular)
        return NODE_FROM(TUPLE, groups);
    if (shape->row_first && levels > 1) {
        node_t *columns = dimensions.items[0];
        dimensions.items[0] = dimensions.items[1];
        dimensions.items[1] = columns;
    }
    return NODE_FROM(TUPLE, dimensions);
}

// `args` are the dimension and the slices along it.
static node_t *concatenate_slices(lower_t *lower, nodes_t call, int count, node_t *const *args)
{
    bool is_typed = call.count > 0, is_flat = true;
    node_t *whole = node_of(lower, NODE_NROW, count, args);
    shape_t shape = {.row_first = has_row(whole)};
    int levels = group_level(lower, &shape, whole);
    for (int i = 1; i < count; i++)
        is_flat &= !is_group(args[i]);
    if (is_flat) {
        nodes_append(lower, &call, count, args);
        return finish_concatenation(lower, call, "hvncat", is_typed);
    }
    shape.sizes = lower_allocate(lower, (size_t)(levels + 1) * sizeof *shape.sizes);
    measure(lower, &shape, whole, levels);
    if (node_has_kind(shape.elements.items, shape.elements.count, NODE_SPLAT))
        lower_error(lower, "Splatting ... in an hvncat with multiple dimensions is not supported");
    LIST_PUSH(call, describe_shape(lower, &shape, levels));
    LIST_PUSH(call, node_bool(lower, shape.row_first));
    nodes_append(lower, &call, shape.elements.count, shape.elements.items);
    return finish_concatenation(lower, call, "hvncat", is_typed);
}

node_t *desugar_concatenation(lower_t *lower, node_t *node)
{
    node_kind_t kind = node->kind;
    bool is_typed = kind == NODE_TYPED_VCAT || kind == NODE_TYPED_HCAT || kind == NODE_TYPED_NCAT;
    desugar_expect(lower, node, is_typed, INT32_MAX);
    nodes_t call = {0};
    nodes_append(lower, &call, is_typed, node->args);
    node_t **args = node->args + is_typed;
    int count = node->count - is_typed;
    if (kind == NODE_NCAT || kind == NODE_TYPED_NCAT)
        return concatenate_slices(lower, call, count, args);
    bool is_vertical = kind == NODE_VCAT || kind == NODE_TYPED_VCAT;
    if (is_vertical && node_has_kind(args, count, NODE_ROW))
        return concatenate_rows(lower, call, count, args);
    nodes_append(lower, &call, count, args);
    const char *name = is_vertical ? "vcat" : "hcat";
    return finish_concatenation(lower, call, kind == NODE_VECT ? "vect" : name, is_typed);
}

// Generators

static void forbid_return(lower_t *lower, const node_t *node)
{
    lower_check_depth();
    if (node->kind == NODE_RETURN)
        lower_error(lower, "\"return\" not allowed inside comprehension or generator");
    if (node->kind == NODE_FUNCTION || node->kind == NODE_ARROW || node->kind == NODE_GENERATOR ||
        (node_is(node, NODE_ASSIGN, 2) && node_is_signature(node->args[0])))
        return;
    for (int i = 0; i < node->count; i++)
        forbid_return(lower, node->args[i]);
}

// The function that binds one element to `pattern` and gives `body`.
static node_t *element_function(lower_t *lower, node_t *pattern, node_t *body)
{
    forbid_return(lower, body);
    if (node_same_name(pattern, body))
        return BASE("identity");
    if (pattern->kind == NODE_NAME)
        return NODE(ARROW, pattern, body);
    node_t *element = node_private_name(lower, "#element#");
    nodes_t statements = {0};
    desugar_declare_locals(lower, pattern, &statements);
    LIST_PUSH(statements, NODE(ASSIGN, pattern, element));
    return NODE(ARROW, element, nodes_finish(lower, &statements, body));
}

node_t *desugar_generator(lower_t *lower, node_t *node)
{
    if (node->kind == NODE_FLATTEN) {
        desugar_expect(lower, node, 1, 1);
        return CALL_BASE("Flatten", node->args[0]);
    }
    desugar_expect(lower, node, 2, INT32_MAX);
    node_t *filter = node->args[1]->kind == NODE_FILTER ? node->args[1] : NULL;
    node_t *clauses = filter ? filter : node;
    desugar_expect(lower, clauses, 2, INT32_MAX);
    nodes_t patterns = {0}, sources = {0};
    for (int i = 1; i < clauses->count; i++) {
        if (!node_is(clauses->args[i], NODE_ASSIGN, 2))
            lower_error(lower, "invalid iteration specification");
        LIST_PUSH(patterns, clauses->args[i]->args[0]);
        LIST_PUSH(sources, clauses->args[i]->args[1]);
    }
    node_t *pattern = patterns.count == 1 ? patterns.items[0] : NODE_FROM(TUPLE, patterns);
    node_t *source = sources.count == 1
                         ? sources.items[0]
                         : node_call(lower, BASE("product"), sources.count, sources.items);
    if (filter)
        source = CALL_BASE("Filter", element_function(lower, pattern, filter->args[0]), source);
    return CALL_BASE("Generator", element_function(lower, pattern, node->args[0]), source);
}

node_t *desugar_comprehension(lower_t *lower, node_t *node)
{
    bool is_typed = node->kind == NODE_TYPED_COMPREHENSION;
    desugar_expect(lower, node, 1 + is_typed, INT32_MAX);
    // Macros may list the iteration clauses directly, without a generator around them.
    node_t *generator =
        node->count > 1 + is_typed
            ? node_of(lower, NODE_GENERATOR, node->count - is_typed, node->args + is_typed)
            : node->args[is_typed];
    return is_typed ? CALL_BASE("collect", node->args[0], generator)
                    : CALL_BASE("collect", generator);
}

// The tree that every stage of lowering works on, and the job that owns it.
//
// One node type serves surface syntax and the small core language that desugaring leaves, so a
// rewrite rule may mix the two. Nodes live in the job's arena; the job roots each heap value that
// a node mentions.
//
// Hygiene is kept by layers, not by renaming: a name belongs to the macro expansion that wrote it,
// and two names mean one variable only if both their symbol and their layer agree.
#pragma once
#include "object/symbol.h"
#include "runtime/errors.h"
#include "support/arena.h"

// Heads of `Expr` that lowering knows.
//    kind                 head
#define SURFACE_FORMS(X)                                  \
    X(BLOCK, "block")                                     \
    X(CALL, "call")                                       \
    X(ASSIGN, "=")                                        \
    X(DOT_ASSIGN, ".=")                                   \
    X(IF, "if")                                           \
    X(ELSEIF, "elseif")                                   \
    X(AND, "&&")                                          \
    X(OR, "||")                                           \
    X(DOT_AND, ".&&")                                     \
    X(DOT_OR, ".||")                                      \
    X(RETURN, "return")                                   \
    X(BREAK, "break")                                     \
    X(CONTINUE, "continue")                               \
    X(LABEL, "symboliclabel")                             \
    X(GOTO, "symbolicgoto")                               \
    X(WHILE, "while")                                     \
    X(FOR, "for")                                         \
    X(OUTER, "outer")                                     \
    X(LET, "let")                                         \
    X(TRY, "try")                                         \
    X(FINALLY, "tryfinally")                              \
    X(FUNCTION, "function")                               \
    X(ARROW, "->")                                        \
    X(DO, "do")                                           \
    X(MACRO, "macro")                                     \
    X(STRUCT, "struct")                                   \
    X(ABSTRACT, "abstract")                               \
    X(PRIMITIVE, "primitive")                             \
    X(CONST, "const")                                     \
    X(ATOMIC, "atomic")                                   \
    X(GLOBAL, "global")                                   \
    X(LOCAL, "local")                                     \
    X(DOT, ".")                                           \
    X(REF, "ref")                                         \
    X(CURLY, "curly")                                     \
    X(WHERE, "where")                                     \
    X(TYPED, "::")                                        \
    X(SUBTYPE, "<:")                                      \
    X(SUPERTYPE, ">:")                                    \
    X(LONG_ARROW, "-->")                                  \
    X(COMPARISON, "comparison")                           \
    X(ADJOINT, "'")                                       \
    X(TUPLE, "tuple")                                     \
    X(PARAMETERS, "parameters")                           \
    X(KEYWORD, "kw")                                      \
    X(SPLAT, "...")                                       \
    X(STRING, "string")                                   \
    X(VECT, "vect")                                       \
    X(VCAT, "vcat")                                       \
    X(HCAT, "hcat")                                       \
    X(NCAT, "ncat")                                       \
    X(TYPED_VCAT, "typed_vcat")                           \
    X(TYPED_HCAT, "typed_hcat")                           \
    X(TYPED_NCAT, "typed_ncat")                           \
    X(ROW, "row")                                         \
    X(NROW, "nrow")                                       \
    X(GENERATOR, "generator")                             \
    X(FILTER, "filter")                                   \
    X(FLATTEN, "flatten")                                 \
    X(COMPREHENSION, "comprehension")                     \
    X(TYPED_COMPREHENSION, "typed_comprehension")         \
    X(BRACES, "braces")                                   \
    X(BRACESCAT, "bracescat")                             \
    X(AMPERSAND, "&")                                     \
    X(QUOTE, "quote")                                     \
    X(INERT, "inert")                                     \
    X(INTERPOLATE, "$")                                   \
    X(MACROCALL, "macrocall")                             \
    X(ESCAPE, "escape")                                   \
    X(HYGIENIC_SCOPE, "hygienic-scope")                   \
    X(MODULE, "module")                                   \
    X(TOPLEVEL, "toplevel")                               \
    X(USING, "using")                                     \
    X(IMPORT, "import")                                   \
    X(EXPORT, "export")                                   \
    X(PUBLIC, "public")                                   \
    X(ERROR, "error")                                     \
    X(INCOMPLETE, "incomplete")                           \
    X(LINE_EXPR, "line")                                  \
    X(META, "meta")                                       \
    X(INBOUNDS, "inbounds")                               \
    X(BOUNDSCHECK, "boundscheck")                         \
    X(INLINE, "inline")                                   \
    X(NOINLINE, "noinline")                               \
    X(LOOPINFO, "loopinfo")                               \
    X(GC_PRESERVE, "gc_preserve")                         \
    X(ISDEFINED, "isdefined")                             \
    X(ISLOCAL, "islocal")                                 \
    X(NEW, "new")                                         \
    X(SPLATNEW, "splatnew")                               \
    X(LATESTWORLD, "latestworld")                         \
    X(LATESTWORLD_IF_TOPLEVEL, "latestworld-if-toplevel") \
    X(LOCALS, "locals")                                   \
    X(GENERATED, "generated")                             \
    X(SOFTSCOPE, "softscope")                             \
    X(THISMODULE, "thismodule")                           \
    X(NULL_EXPR, "null")                                  \
    X(COPYAST, "copyast")                                 \
    X(CALLING_CONVENTION, "cconv")                        \
    X(RETURN_TYPE, "return_type")

typedef enum {
    // Leaves.
    NODE_CONSTANT,   // `value`.
    NODE_QUOTED,     // `value`, written as a QuoteNode.
    NODE_NAME,       // `name` in `layer`.
    NODE_GLOBAL_REF, // `name` in `module`.
    NODE_VARIABLE,   // `variable`: a temporary, or a name once it is resolved.
    NODE_LINE,       // `value`, a LineNumberNode.
    NODE_STATEMENT,  // `value`, an Expr for the top-level evaluator, such as `module` or `using`.

#define AS_KIND(kind, head) NODE_##kind,
    SURFACE_FORMS(AS_KIND)
#undef AS_KIND
        NODE_UPDATE, // `+=` and its kin; `name` is the head.
    NODE_UNKNOWN,    // Any other head, kept in `name`.

    // The core language, besides the surface forms that desugaring lets through.
    NODE_SCOPE,          // (body), with `scope` once resolved.
    NODE_SOFT_SCOPE,     // (body): the same, for loops and `try`.
    NODE_LOOP,           // (body, finished): runs the body until the condition holds.
    NODE_BREAK_BLOCK,    // (body): what `break` leaves.
    NODE_CONTINUE_BLOCK, // (body): what `continue` leaves.
    NODE_CATCH,          // (body, handler[, otherwise]).
    NODE_EXCEPTION,      // The exception being handled.
    NODE_DECLARE_LOCAL,  // (name).
    NODE_DECLARE_GLOBAL, // (name).
    NODE_DECLARE_TYPE,   // (name), with the type's surface syntax in `syntax`.
    NODE_DEFINE_CONST,   // (name, value).
    NODE_TYPE_NAME,      // (name): a type's name, which is global and exempt from hygiene.
    NODE_REQUIRE_LOCAL,  // (name): the variable of `for outer`.
    NODE_TOPLEVEL_ONLY,  // (body): a definition, whose keyword is `name`.
    NODE_IF_USED,        // (value): not evaluated for effect alone.
    NODE_TYPED_READ,     // (variable, type): the type is asserted if the variable is boxed.
    NODE_CONSTRUCT,      // (type, values...): `new` in a struct, whose fields `syntax` lists.
    NODE_DEFINITION,     // (function, methods...): a name, an expression, or an empty CLOSURE.
    NODE_METHOD,         // (signature, body, generator), with `lambda`.
    NODE_SIGNATURE,      // (types, type variables), each a list.
    NODE_LIST,           // Operands that belong to the parent node.
    NODE_SELF_TYPE,      // In a signature: the type of the function being extended.
    NODE_TYPEOF,         // (value): its type as dispatch sees it, so Type{T} for a type.
    NODE_INHERITED,      // In a closure's signature: `variable`, an outer static parameter.
    NODE_CLOSURE,        // A new instance of `closure`.
} node_kind_t;

// One macro expansion. Code that no macro wrote has no layer.
typedef struct layer {
    struct layer *parent; // Where `esc` leads.
    jl_module_t *module;  // Where free names are looked up.
    size_t number;        // Makes its names unique when they must be spelled out; 0 until then.
} layer_t;

typedef struct node node_t;
typedef struct variable variable_t;
typedef struct lambda lambda_t;
typedef struct closure closure_t;
typedef struct scope scope_t;
typedef struct label label_t;

struct node {
    node_kind_t kind : 16;
    bool assigns : 1;          // Evaluating it may assign a variable. Set by scope resolution.
    bool may_be_undefined : 1; // For a variable that is read. Set by flow analysis.
    int count;
    node_t **args;
    union {
        jl_value_t *value;
        jl_sym_t *name;
        variable_t *variable;
        lambda_t *lambda;
        closure_t *closure;
        scope_t *scope;
        label_t *label;
        node_t *syntax;
    };
    union {
        layer_t *layer;
        jl_module_t *module;
    };
};

// A growable list of pointers in the job's arena. All zeros is an empty list.
#define LOWER_LIST(type)     \
    struct {                 \
        type **items;        \
        int count, capacity; \
    }
typedef LOWER_LIST(node_t) nodes_t;
typedef LOWER_LIST(variable_t) variables_t;

#define LIST_PUSH(list, item)                                                         \
    do {                                                                              \
        __typeof__(*(list).items) pushed = (item);                                    \
        if ((list).count == (list).capacity)                                          \
            (list).items = lower_grow(lower, (void *)(list).items, &(list).capacity); \
        (list).items[(list).count++] = pushed;                                        \
    } while (0)

typedef struct {
    arena_t arena;
    jl_array_t *roots;
    jl_module_t *module; // Where the code is evaluated.
    jl_sym_t *file;      // The place that an error would be reported at.
    int32_t line;
    bool soft_scope;
} lower_t;

static inline void lower_check_depth(void)
{
    check_stack(jl_current_task);
}

static inline void *lower_allocate(lower_t *lower, size_t size)
{
    return arena_allocate(&lower->arena, size);
}

void *lower_grow(lower_t *lower, void *items, int *capacity);
jl_value_t *lower_root(lower_t *lower, jl_value_t *value);
void lower_set_place(lower_t *lower, const node_t *line);

// Throws the ErrorException for a program that parses but is not valid.
NORETURN void lower_error(lower_t *lower, const char *format, ...) PRINTF_LIKE(2);

// Source text for `node`. It may run Julia code, so it is only for a message about to be thrown.
const char *node_text(lower_t *lower, node_t *node);

node_kind_t node_kind_of_head(jl_sym_t *head);
jl_sym_t *node_head(const node_t *node);

node_t *node_new(lower_t *lower, node_kind_t kind, int count);
node_t *node_of(lower_t *lower, node_kind_t kind, int count, node_t *const *args);
node_t *node_copy(lower_t *lower, const node_t *node); // Shallow.
node_t *node_constant(lower_t *lower, jl_value_t *value);
node_t *node_integer(lower_t *lower, int64_t value);
node_t *node_bool(lower_t *lower, bool value);
node_t *node_nothing(lower_t *lower);
node_t *node_symbol(lower_t *lower, jl_sym_t *symbol);
node_t *node_name(lower_t *lower, jl_sym_t *name, layer_t *layer);
node_t *node_global(lower_t *lower, jl_module_t *module, jl_sym_t *name);
node_t *node_variable(lower_t *lower, variable_t *variable);
node_t *node_temporary(lower_t *lower);
node_t *node_line_here(lower_t *lower);

// A name that nothing else can refer to, though it is shown as `name`.
node_t *node_private_name(lower_t *lower, const char *name);

// A number that no earlier call has given for this module; generated names are built from it.
size_t lower_next_number(jl_module_t *module);

// The spelling of a macro's own name outside the tree.
jl_sym_t *layer_rename(layer_t *layer, jl_sym_t *name);

bool node_is_name(const node_t *node, const char *name);
bool node_is_underscore(const node_t *node);
bool node_is_integer(const node_t *node, int64_t *value);
bool node_has_kind(node_t *const *nodes, int count, node_kind_t kind);
bool node_mentions(const node_t *node, const node_t *name);
bool node_is_signature(const node_t *node); // `f(x)`, possibly under `::` and `where`.

// The symbol that `node` quotes, or NULL.
jl_sym_t *node_quoted_symbol(const node_t *node);

static inline bool node_same_name(const node_t *a, const node_t *b)
{
    return a->kind == NODE_NAME && b->kind == NODE_NAME && a->name == b->name &&
           a->layer == b->layer;
}

static inline bool node_is_leaf(const node_t *node)
{
    return node->kind <= NODE_STATEMENT;
}

static inline bool node_is(const node_t *node, node_kind_t kind, int count)
{
    return node->kind == kind && node->count == count;
}

// Shorthands for building trees. Each expects the job in a variable named `lower`.
#define NODE(kind, ...)                                                                      \
    node_of(lower, NODE_##kind, (int)(sizeof((node_t *[]){__VA_ARGS__}) / sizeof(node_t *)), \
            (node_t *[]){__VA_ARGS__})
#define NODE_FROM(kind, list) node_of(lower, NODE_##kind, (list).count, (list).items)
#define CORE(name) node_global(lower, jl_core_module, jl_symbol(name))
#define BASE(name) node_global(lower, jl_base_module, jl_symbol(name))
#define CALL_CORE(name, ...) NODE(CALL, CORE(name), __VA_ARGS__)
#define CALL_BASE(name, ...) NODE(CALL, BASE(name), __VA_ARGS__)

// A call of `callee` with `count` arguments.
node_t *node_call(lower_t *lower, node_t *callee, int count, node_t *const *args);
void nodes_append(lower_t *lower, nodes_t *list, int count, node_t *const *items);

// Adds `temporary = value` to `statements`, and gives the temporary. A constant or a temporary is
// given back as it is.
node_t *nodes_save(lower_t *lower, nodes_t *statements, node_t *value);

// The statements followed by `result`, as one expression.
node_t *nodes_finish(lower_t *lower, nodes_t *statements, node_t *result);

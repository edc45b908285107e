// Macro expansion: from `Expr` to the tree of tree.h, and back.
#pragma once
#include "lower/tree.h"

typedef struct {
    lower_t *lower;
    size_t world;     // That macros run in; 0 for the latest.
    bool recursive;   // Also expand the macro calls that macros return.
    bool for_running; // The result is to be lowered, not handed back by `macroexpand`.
    int depth;        // Of the macro results being converted.
} expander_t;

// Converts `expression`, written in `layer`, running its macros and expanding its quasi-quotes.
node_t *expand(expander_t *expander, jl_value_t *expression, layer_t *layer);

// expand_quotes.c: code that builds `Expr(:quote, quoted)`'s value.
node_t *expand_quote(expander_t *expander, jl_value_t *quoted, layer_t *layer);

// expand_docs.c: `@doc` with the given arguments.
node_t *expand_doc(expander_t *expander, jl_value_t *const *args, size_t count, layer_t *layer);

// hygiene.c: the tree as an `Expr` that needs no layers. A macro's own variables are renamed,
// except for those in `kept`, and its free names become GlobalRefs. The result is not rooted.
jl_value_t *hygiene_spell(lower_t *lower, node_t *node, nodes_t kept);

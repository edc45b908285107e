// Desugaring: from surface syntax to the core language of tree.h.
//
// A rule rewrites one form by one step and leaves its operands alone; the driver in desugar.c
// applies rules until only core forms remain. Rules never change their input, so a piece of syntax
// may be used several times, while the driver's result shares no interior node.
#pragma once
#include "lower/tree.h"

node_t *desugar(lower_t *lower, node_t *node);

// Fails unless `node` has between `least` and `most` operands.
void desugar_expect(lower_t *lower, const node_t *node, int least, int most);

// `value` converted to `type` and asserted. Both must be cheap to evaluate again.
node_t *desugar_convert(lower_t *lower, node_t *type, node_t *value);

// desugar_calls.c. `desugar_call` gives NULL for a call that is already plain.
node_t *desugar_call(lower_t *lower, node_t *call);
node_t *desugar_do(lower_t *lower, node_t *node);
node_t *desugar_tuple(lower_t *lower, node_t *node);
node_t *desugar_dot(lower_t *lower, node_t *node);
node_t *desugar_comparison(lower_t *lower, node_t *node);
node_t *desugar_broadcast(lower_t *lower, node_t *node);
node_t *desugar_broadcast_into(lower_t *lower, node_t *destination, node_t *source);

// For `.+`, the name `+`; NULL for anything that is not a dotted operator.
node_t *desugar_undotted(lower_t *lower, const node_t *node);

// desugar_arrays.c
node_t *desugar_ref(lower_t *lower, node_t *node);
node_t *desugar_concatenation(lower_t *lower, node_t *node);
node_t *desugar_generator(lower_t *lower, node_t *node);
node_t *desugar_comprehension(lower_t *lower, node_t *node);

// The indexing expression `ref` with `begin` and `end` replaced. What must be evaluated first is
// added to `setup`; with `reusable`, that is everything with an effect.
node_t *desugar_indices(lower_t *lower, node_t *ref, bool reusable, nodes_t *setup);

// desugar_assignments.c. `desugar_assignment` gives NULL for one that is already plain.
node_t *desugar_assignment(lower_t *lower, node_t *node);
node_t *desugar_update(lower_t *lower, node_t *node);
node_t *desugar_declaration(lower_t *lower, node_t *node);

// Adds the names that assigning to `target` would bind.
void desugar_bound_names(lower_t *lower, node_t *target, nodes_t *names);

// Adds a `local` declaration for each of them.
void desugar_declare_locals(lower_t *lower, node_t *target, nodes_t *statements);

// desugar_control.c
node_t *desugar_while(lower_t *lower, node_t *node);
node_t *desugar_for(lower_t *lower, node_t *node);
node_t *desugar_let(lower_t *lower, node_t *node);
node_t *desugar_try(lower_t *lower, node_t *node);

// desugar_functions.c
node_t *desugar_function(lower_t *lower, node_t *node);
node_t *desugar_arrow(lower_t *lower, node_t *node);
node_t *desugar_macro(lower_t *lower, node_t *node);

// Applies the `Expr(:meta, ...)` statements of `body` to `lambda`.
void desugar_apply_meta(lambda_t *lambda, const node_t *body);

// The call inside a signature, beneath `where` and the return type.
node_t *desugar_signature_call(node_t *signature);

// desugar_types.c
node_t *desugar_where(lower_t *lower, node_t *node);
node_t *desugar_curly(lower_t *lower, node_t *node);
node_t *desugar_type_definition(lower_t *lower, node_t *node);
node_t *desugar_construct(lower_t *lower, node_t *node);

// The name that `T`, `T <: U` or `L <: T <: U` declares, and the call that makes its TypeVar.
node_t *desugar_typevar_name(lower_t *lower, node_t *declaration);
node_t *desugar_typevar(lower_t *lower, node_t *declaration);

// `body` in the scope of the declared variables, whose TypeVars the temporaries `typevars` get.
node_t *desugar_with_typevars(lower_t *lower, nodes_t declarations, nodes_t typevars, node_t *body);

// desugar_foreign.c
node_t *desugar_ccall(lower_t *lower, node_t *call);

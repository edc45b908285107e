// The atomic step on which Base builds swapglobal! and its relatives.
#include "gc/gc.h"
#include "object/module.h"
#include "types/types.h"

// Stores `desired` in the variable if it holds `expected`, or with `if_unset` if it holds nothing.
// Returns whether it did.
bool global_compare_exchange(jl_module_t *module, jl_sym_t *name, bool if_unset,
                             jl_value_t *expected, jl_value_t *desired)
{
    binding_t *binding = module_binding(module, name);
    if (!value_isa(desired, binding_assignable_type(binding)))
        binding_store(binding, desired); // Throws the TypeError.
    jl_value_t *current = atomic_load(&binding->value);
    while (if_unset ? !current : current && jl_egal(current, expected)) {
        if (atomic_compare_exchange_weak(&binding->value, &current, desired)) {
            gc_write_barrier(binding, desired);
            return true;
        }
    }
    return false;
}

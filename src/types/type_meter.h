// A limit on what work on types may cost, for types that come from data.
//
// A few parameters can describe a huge type: `NTuple{N,T}` has N fields, types that share their
// parts are exponentially long to walk, and subtyping is a search. So while a thread has a meter,
// every walk, search and layout is charged to it before it is done, and throws if it cannot pay.
#pragma once
#include "runtime/errors.h"

// base/stdlib/Serialization/allowance.jl mirrors this.
typedef struct {
    int64_t steps;   // What is left. A step is a few nanoseconds, or a few bytes of garbage.
    int64_t lasting; // The bytes that are left for interned types.
    int64_t pending; // Those of the open batch, which are paid only if it is published.
} type_meter_t;

extern __thread type_meter_t *type_meter __attribute__((tls_model("initial-exec"))); // Or NULL.

void type_meter_charge(size_t steps, size_t lasting_bytes);

ALWAYS_INLINE void type_spend(size_t steps)
{
    if (UNLIKELY(type_meter))
        type_meter_charge(steps, 0);
}

// Pays for memory that will belong to an interned type.
ALWAYS_INLINE void type_spend_lasting(size_t bytes)
{
    if (UNLIKELY(type_meter))
        type_meter_charge(0, bytes);
}

// Ends the outermost batch.
ALWAYS_INLINE void type_meter_settle(void)
{
    if (UNLIKELY(type_meter)) {
        type_meter->lasting -= type_meter->pending;
        type_meter->pending = 0;
    }
}

// The variables through which C reaches the heap.
#include "object/object.h"

#define AS_TYPE(variable, name) jl_datatype_t *variable;
#define AS_WRAPPER(variable, typename, name) \
    jl_value_t *variable;                    \
    jl_typename_t *typename;
#define AS_ROOT(type, variable) type *variable;
BUILTIN_TYPE_TABLE(AS_TYPE)
BUILTIN_WRAPPER_TABLE(AS_WRAPPER)
BUILTIN_ROOT_TABLE(AS_ROOT)

#define TYPE_ADDRESS(variable, name) (jl_value_t **)&(variable),
#define WRAPPER_ADDRESSES(variable, typename, name) &(variable), (jl_value_t **)&(typename),
#define ROOT_ADDRESS(type, variable) (jl_value_t **)&(variable),
jl_value_t **const object_roots[] = {BUILTIN_TYPE_TABLE(TYPE_ADDRESS) BUILTIN_WRAPPER_TABLE(
    WRAPPER_ADDRESSES) BUILTIN_ROOT_TABLE(ROOT_ADDRESS)};
const size_t object_root_count = COUNT_OF(object_roots);

counters_t counters = {.world = 1};

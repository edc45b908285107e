// Tells, for an address in compiled code, which source it came from.
#pragma once
#include "codegen/codegen.h"
#include "jit/loader.h"
#include "runtime/errors.h"

typedef struct code_range code_range_t;

// Copies what it needs but for the locations. It also tells gdb and perf, if they are watching.
code_range_t *code_map_add(const ir_location_t *const *locations, uint32_t location_count,
                           const loaded_object_t *loaded, uint32_t function_count);

// Needs the world stopped.
void code_map_remove(code_range_t *range);

// The function behind backtrace_lookup_compiled. It takes no lock.
size_t code_map_lookup(uintptr_t return_address, source_frame_t *frames, size_t most);

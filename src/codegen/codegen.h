// From the compiler's IR to a unit of low-level IR, and what is needed to load and describe it.
//
// Each method gets two entries. The boxed one is a boxed_entry_t. The unboxed one takes the task
// and then the scalars of each argument, and returns those of the result; their shape follows from
// the specialization's signature and result type alone (see gen.h). A loop is a loop_entry_t.
#pragma once
#include "codegen/lir.h"
#include "compiler/ir.h"
#include "dispatch/dispatch.h"

typedef int32_t (*loop_entry_t)(jl_task_t *task, jl_value_t **registers);

// How compiled code reaches a callee: by the cell if there is one, or else by the entry or the
// body. With none of them, the call is boxed.
typedef struct {
    const ir_function_t *body; // Compile it in this unit.
    void *entry;               // Its unboxed entry, which will not be replaced.
    void *_Atomic *cell;       // Where its unboxed entry will be; NULL there means a boxed call.
    jl_value_t *result_type;
} codegen_link_t;

typedef struct {
    size_t world;
    int level;
    // Asked for each call on a usual path. It may run Julia code.
    codegen_link_t (*link)(void *context, specialization_t *callee);
    void *context;
} codegen_request_t;

enum { CODEGEN_NO_ENTRY = UINT32_MAX };

// A method or loop in a unit. Its entries are indices of the unit's functions.
typedef struct {
    const ir_function_t *body;
    uint32_t boxed_entry; // For a loop, its only entry.
    uint32_t unboxed_entry;
} codegen_member_t;

typedef enum {
    IMPORT_OBJECT,  // On the heap.
    IMPORT_CACHE,   // A call cache that only this unit uses.
    IMPORT_ADDRESS, // Of a function or a cell.
} import_kind_t;

typedef struct {
    lir_unit_t *lir; // Its arena holds the rest.
    VECTOR(codegen_member_t) members;
    VECTOR(const void *) imports;
    VECTOR(import_kind_t) import_kinds;
    VECTOR(const ir_location_t *) locations; // By line number in the object file.
} codegen_unit_t;

void codegen_init(void);

// Emits `root` and the callees that `link` brings in. The result is not yet prepared.
void codegen_generate(codegen_unit_t *unit, const codegen_request_t *request,
                      const ir_function_t *root);

// Places polls and roots. It reads no heap object, and so may run on any thread.
void lir_prepare(lir_unit_t *unit);

// What a poll calls: gc_safepoint, keeping every register but r11.
void codegen_poll(jl_task_t *task);

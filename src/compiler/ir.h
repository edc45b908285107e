// The SSA IR: what the compiler optimizes and the code generator consumes.
//
// A finished function is immutable and may be shared, so consumers keep their own tables, indexed
// by `id`. It obeys these rules, which ir_verify checks:
// - Blocks are in reverse postorder, all reachable; blocks[0] is the entry and has no predecessor.
// - Phis come first in a block, and operand i belongs to predecessors[i]. An edge into a block
//   that has phis always leaves an IR_JUMP, so there is a place for conversions.
// - Every use is dominated by its definition. Constants, IR_UNDEF and arguments belong to no
//   block and dominate everything.
// - `type` covers every value that the instruction can produce. An instruction of type Union{}
//   does not return, and IR_UNREACHABLE follows it.
// - An operand's type may be wider or narrower than what its user takes (a phi, a parameter, a
//   field, a slot, the result). The value is known to fit, so convert it without a check.
// - Variables that may be undefined have become a value plus a Bool and ordinary branches. All
//   that remains of them is IR_UNDEF.
#pragma once
#include "dispatch/dispatch.h"
#include <stdio.h>

// clang-format off
//    name              text
#define IR_OP_TABLE(X)                                                                            \
    /* Values outside any block. */                                                               \
    X(CONSTANT,         "constant")      /* `object` */                                           \
    X(UNDEF,            "undef")         /* Flows into phis and slots, never read: use zeros. */  \
    X(ARGUMENT,         "argument")      /* Argument `index`; in a loop unit, that register. */   \
    /* Instructions. */                                                                           \
    X(PHI,              "phi")                                                                    \
    X(PI,               "pi")            /* (x), known here to be a `type`. */                    \
    X(ISA,              "isa")           /* (x) isa `object`. */                                  \
    X(NEW,              "new")           /* (fields...) of the concrete struct or tuple `type`;   \
                                            trailing fields may be missing. Never throws. */      \
    X(GET_FIELD,        "getfield")      /* (x), of a concrete type; field `index`, from 0.       \
                                            Throws UndefRefError unless IR_NO_THROW. */           \
    X(SET_FIELD,        "setfield")      /* (x, value), as above; never throws, gives nothing. */ \
    X(BUILTIN,          "builtin")       /* (arguments...) of builtin `index`, any types. */      \
    X(INTRINSIC,        "intrinsic")     /* (arguments...) of intrinsic `index`, a builtin id. */ \
    X(INVOKE,           "invoke")        /* (function, arguments...) of the specialization        \
                                            `object`, varargs not packed. */                      \
    X(CALL,             "call")          /* (function, arguments...), dispatched at run time. */  \
    X(HELPER,           "helper")        /* (arguments...) of ir_helpers[index]. */               \
    X(GET_GLOBAL,       "getglobal")     /* Of the variable binding `object`; may be unset. */    \
    X(SET_GLOBAL,       "setglobal")     /* (value) of the binding's type; gives nothing. */      \
    X(LOAD_SLOT,        "loadslot")      /* Slot `index`. */                                      \
    X(STORE_SLOT,       "storeslot")     /* (value) to slot `index`. */                           \
    X(STORE_REGISTER,   "storeregister") /* (value), boxed, to the interpreter's register         \
                                            `index`; () stores NULL. Loop units only. */          \
    X(LEAVE,            "leave")         /* Pops `index` handlers. */                             \
    /* Only in templates (template.h), never in a finished function. */                           \
    X(STATIC,           "static")        /* Static parameter `index`. */                          \
    X(STATIC_DEFINED,   "staticdefined")                                                          \
    X(BOUNDSCHECK,      "boundscheck")                                                            \
    X(CHECK_DEFINED,    "checkdefined")  /* (Bool), for the variable named `object`. */           \
    X(CHECKPOINT,       "checkpoint")    /* (x, live registers..., their flags...) gives x. */    \
    /* Terminators. */                                                                            \
    X(JUMP,             "jump")          /* To successors[0]. */                                  \
    X(BRANCH,           "branch")        /* (Bool): true to successors[0], else successors[1]. */ \
    X(ENTER,            "enter")         /* Pushes a handler and goes to successors[0]. An        \
                                            exception pops it and goes to successors[1], which    \
                                            has no other predecessor. What is live there stays    \
                                            live, and rooted, until the handler is popped. */     \
    X(RETURN,           "return")        /* (value) */                                            \
    X(EXIT,             "exit")          /* A loop unit returns `index`, the place to resume. */  \
    X(UNREACHABLE,      "unreachable")

// C functions that compiled code calls with boxed operands. Each may collect and throw.
//    name              function
#define IR_HELPER_TABLE(X)                                                                        \
    X(UNDEFINED_LOCAL,  compiler_throw_undefined)      /* (name, scope) */                        \
    X(NOT_BOOLEAN,      compiler_throw_not_boolean)    /* (condition) */                          \
    X(GET_GLOBAL,       compiler_get_global)           /* (binding) */                            \
    X(SET_GLOBAL,       compiler_set_global)           /* (binding, value) */                     \
    X(STRESS_GUARD,     compiler_stress_guard)         /* (): false now and then. */              \
    X(SIDE_EXIT,        compiler_side_exit)            /* (exit, live values...): see unit.h. */
// clang-format on

#define AS_ENUM(name, text) IR_##name,
typedef enum { IR_OP_TABLE(AS_ENUM) IR_OP_COUNT } ir_op_t;
#undef AS_ENUM

#define AS_ENUM(name, function) IR_HELPER_##name,
typedef enum { IR_HELPER_TABLE(AS_ENUM) IR_HELPER_COUNT } ir_helper_id_t;
#undef AS_ENUM

#define AS_PROTOTYPE(name, function) jl_value_t *function(jl_value_t **arguments, uint32_t count);
IR_HELPER_TABLE(AS_PROTOTYPE)
#undef AS_PROTOTYPE

typedef struct {
    const char *name; // The symbol of `function`.
    jl_value_t *(*function)(jl_value_t **arguments, uint32_t count);
} ir_helper_t;

extern const ir_helper_t ir_helpers[IR_HELPER_COUNT];
extern const char *const ir_op_names[IR_OP_COUNT];

enum {
    IR_NO_THROW = 1 << 0,
    IR_EFFECT_FREE = 1 << 1,     // Changes nothing that others can see, and terminates.
    IR_MAYBE_UNDEFINED = 1 << 2, // A phi or slot load that may carry IR_UNDEF's zeros.
    IR_INBOUNDS = 1 << 3,        // A call inside @inbounds.
    IR_BEFORE_THROW = 1 << 4,    // A call that only prepares an exception.
    IR_FORCE_INLINE = 1 << 5,    // A call inside @inline.
    IR_NEVER_INLINE = 1 << 6,    // A call inside @noinline.
    IR_PURE = 1 << 7,            // It changes nothing, and does the same for equal operands.
    IR_ON_STACK = 1 << 8,        // A new mutable object that may live in the frame.
};

enum {
    IR_BLOCK_LOOP_HEADER = 1 << 0, // The target of a back edge.
    IR_BLOCK_SIMD = 1 << 1,        // The header of an @simd loop.
    IR_BLOCK_IVDEP = 1 << 2,       // The header of an @simd ivdep loop.
    IR_BLOCK_COLD = 1 << 3,        // Leads only to a throw, or follows a failed guard.
};

// A place in the source, and the call that it was inlined into.
typedef struct ir_location {
    specialization_t *specialization;
    jl_sym_t *file;
    int32_t line;
    const struct ir_location *inlined_at;
} ir_location_t;

typedef struct ir_value ir_value_t;
typedef struct ir_block ir_block_t;

struct ir_value {
    uint8_t op; // An ir_op_t.
    uint16_t flags;
    uint32_t id; // Below the function's value_count; dense in a finished function.
    int32_t index;
    uint32_t operand_count;
    ir_value_t **operands;
    jl_value_t *type; // For a constant, typeof(object).
    jl_value_t *object;
    const ir_location_t *location; // May be NULL.
    ir_block_t *block;
    ir_value_t *previous, *next;
    ir_value_t *replacement; // While optimizing: uses are to be redirected here.
    const void *analysis;    // Private to the compiler.
};

struct ir_block {
    uint32_t id; // Its position in `blocks`.
    uint16_t flags;
    uint16_t handler_depth;   // Handlers that this function has pushed when the block starts.
    ir_value_t *first, *last; // `last` is the terminator.
    ir_block_t **predecessors;
    uint32_t predecessor_count;
    ir_block_t *successors[2];
    uint32_t successor_count;
    ir_block_t *dominator; // The immediate one; NULL for the entry.
};

typedef struct {
    arena_t *arena;
    ir_block_t **blocks;
    uint32_t block_count;
    uint32_t value_count;

    // A method has one argument per element of its specialization's signature, the function
    // first. If that ends in a Vararg, `has_rest` is set and the last argument is one tuple of
    // all that the method's own `rest...` parameter takes; only the boxed entry makes sense then.
    // A loop unit has one argument for each register that it reads on entry.
    ir_value_t **arguments;
    uint32_t argument_count;
    bool has_rest;
    bool is_loop;
    uint32_t header; // Of a loop: its word in the bytecode.

    // Volatile, rooted variables that carry values into exception handlers. They start as zeros.
    jl_value_t **slot_types;
    uint32_t slot_count;

    specialization_t *specialization;
    jl_value_t *result_type;   // Of a method; equal to compiler_result_type.
    code_instance_t *instance; // The worlds in which it is right. A loop has one of its own.
    bool is_speculative;       // It has side exits.
} ir_function_t;

#define IR_FOR_EACH_BLOCK(function, block)                                                   \
    for (ir_block_t **block##_at = (function)->blocks, *block;                               \
         block##_at < (function)->blocks + (function)->block_count && (block = *block##_at); \
         block##_at++)

// The body may remove `value`, or insert before it.
#define IR_FOR_EACH_VALUE(block, value)                     \
    for (ir_value_t *value = (block)->first, *value##_next; \
         value && (value##_next = value->next, true); value = value##_next)

static inline bool ir_is_terminator(const ir_value_t *value)
{
    return value->op >= IR_JUMP;
}

static inline bool ir_is_floating(const ir_value_t *value)
{
    return value->op <= IR_ARGUMENT;
}

// The value of a constant, or NULL.
static inline jl_value_t *ir_constant_of(const ir_value_t *value)
{
    return value->op == IR_CONSTANT ? value->object : NULL;
}

// Needs `dominator` and the block order to be current, as they are in a finished function.
static inline bool ir_dominates(const ir_block_t *above, const ir_block_t *below)
{
    while (below->id > above->id)
        below = below->dominator;
    return below == above;
}

// The position of `predecessor` among the predecessors of `block`, and so among phi operands.
static inline uint32_t ir_predecessor_index(const ir_block_t *block, const ir_block_t *predecessor)
{
    uint32_t i = 0;
    while (block->predecessors[i] != predecessor)
        i++;
    return i;
}

// For --stress=tiers: aborts, since a value has turned out not to be of its inferred type.
_Noreturn void compiler_report_wrong_type(jl_value_t *value, jl_value_t *type);

void ir_print(FILE *stream, const ir_function_t *function);

// Aborts, naming `pass`, when the function breaks a rule of the IR.
void ir_verify(const ir_function_t *function, const char *pass);

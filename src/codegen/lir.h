// The low-level IR: scalars, addresses and calls, and nothing of Julia.
//
// A unit is flat arrays of integers. They hold no address, neither of the heap nor of C code: those
// are imports, named by index and supplied when the object file is loaded. So a unit can cross to
// another thread while the collector runs, and equal bytes always give the same machine code.
//
// The generator marks references (LIR_REF) and the calls that may collect (LIR_SAFEPOINT);
// lir_prepare turns those marks into polls and shadow-stack stores. What remains maps one-to-one
// onto LLVM instructions. This header is all that the plug-in sees of Joule.
#pragma once
#include "support/arena.h"
#include <stdio.h>

// An integer type is its width in bits.
typedef uint16_t lir_type_t;
enum {
    LIR_VOID = 0,
    LIR_I1 = 1,
    LIR_F16 = 2,
    LIR_F32 = 3,
    LIR_F64 = 4,
    LIR_PTR = 5, // An address that needs no root. It may be used wherever a LIR_REF may.
    LIR_REF = 6, // A heap object or NULL, to be kept alive for as long as it is used.
    LIR_I8 = 8,
    LIR_I16 = 16,
    LIR_I32 = 32,
    LIR_I64 = 64,
    LIR_I128 = 128,
};

// `values` is how many of the words a, b and c name other values. `llvm` is an LLVM opcode or
// intrinsic, for the forms that need one.
// clang-format off
//    name           values  form        llvm
#define LIR_OP_TABLE(X)                                                                           \
    /* Values outside any block. */                                                               \
    X(CONSTANT,      0,      FLOATING,   0) /* The bits b:a, sign-extended. */                    \
    X(UNDEF,         0,      FLOATING,   0)                                                       \
    X(PARAMETER,     0,      FLOATING,   0) /* Number a, pointing at d readable bytes. */         \
    X(IMPORT,        0,      FLOATING,   0) /* The address of the unit's import a. */             \
    X(FUNCTION,      0,      FLOATING,   0) /* The address of the unit's function a. */           \
    X(STACK,         0,      FLOATING,   0) /* The address of a bytes in the frame. */            \
    X(ROOT,          0,      FLOATING,   0) /* The address of a word that is always a root. */    \
    /* Arithmetic. Shifts by the width or more give an arbitrary value. */                        \
    X(ADD,           2,      BINARY,     LLVMAdd)                                                 \
    X(SUB,           2,      BINARY,     LLVMSub)                                                 \
    X(MUL,           2,      BINARY,     LLVMMul)                                                 \
    X(SDIV,          2,      BINARY,     LLVMSDiv)                                                \
    X(UDIV,          2,      BINARY,     LLVMUDiv)                                                \
    X(SREM,          2,      BINARY,     LLVMSRem)                                                \
    X(UREM,          2,      BINARY,     LLVMURem)                                                \
    X(AND,           2,      BINARY,     LLVMAnd)                                                 \
    X(OR,            2,      BINARY,     LLVMOr)                                                  \
    X(XOR,           2,      BINARY,     LLVMXor)                                                 \
    X(SHL,           2,      BINARY,     LLVMShl)                                                 \
    X(LSHR,          2,      BINARY,     LLVMLShr)                                                \
    X(ASHR,          2,      BINARY,     LLVMAShr)                                                \
    X(FADD,          2,      BINARY,     LLVMFAdd)                                                \
    X(FSUB,          2,      BINARY,     LLVMFSub)                                                \
    X(FMUL,          2,      BINARY,     LLVMFMul)                                                \
    X(FDIV,          2,      BINARY,     LLVMFDiv)                                                \
    X(FNEG,          1,      PURE,       0)                                                       \
    X(BSWAP,         1,      MATH,       "llvm.bswap")                                            \
    X(CTPOP,         1,      MATH,       "llvm.ctpop")                                            \
    X(CTLZ,          1,      COUNT,      "llvm.ctlz")                                             \
    X(CTTZ,          1,      COUNT,      "llvm.cttz")                                             \
    X(FABS,          1,      MATH,       "llvm.fabs")                                             \
    X(SQRT,          1,      MATH,       "llvm.sqrt")                                             \
    X(CEIL,          1,      MATH,       "llvm.ceil")                                             \
    X(FLOOR,         1,      MATH,       "llvm.floor")                                            \
    X(FTRUNC,        1,      MATH,       "llvm.trunc")                                            \
    X(RINT,          1,      MATH,       "llvm.rint")                                             \
    X(COPYSIGN,      2,      MATH,       "llvm.copysign")                                         \
    X(FMIN,          2,      MATH,       "llvm.minimum")                                          \
    X(FMAX,          2,      MATH,       "llvm.maximum")                                          \
    X(FMA,           3,      MATH,       "llvm.fma")                                              \
    X(SADD_WRAPS,    2,      OVERFLOW,   "llvm.sadd.with.overflow")                               \
    X(UADD_WRAPS,    2,      OVERFLOW,   "llvm.uadd.with.overflow")                               \
    X(SSUB_WRAPS,    2,      OVERFLOW,   "llvm.ssub.with.overflow")                               \
    X(USUB_WRAPS,    2,      OVERFLOW,   "llvm.usub.with.overflow")                               \
    X(SMUL_WRAPS,    2,      OVERFLOW,   "llvm.smul.with.overflow")                               \
    X(UMUL_WRAPS,    2,      OVERFLOW,   "llvm.umul.with.overflow")                               \
    X(EQ,            2,      ICOMPARE,   LLVMIntEQ)                                               \
    X(NE,            2,      ICOMPARE,   LLVMIntNE)                                               \
    X(SLT,           2,      ICOMPARE,   LLVMIntSLT)                                              \
    X(SLE,           2,      ICOMPARE,   LLVMIntSLE)                                              \
    X(ULT,           2,      ICOMPARE,   LLVMIntULT)                                              \
    X(ULE,           2,      ICOMPARE,   LLVMIntULE)                                              \
    X(FEQ,           2,      FCOMPARE,   LLVMRealOEQ)                                             \
    X(FNE,           2,      FCOMPARE,   LLVMRealUNE)                                             \
    X(FLT,           2,      FCOMPARE,   LLVMRealOLT)                                             \
    X(FLE,           2,      FCOMPARE,   LLVMRealOLE)                                             \
    X(TRUNC,         1,      CAST,       LLVMTrunc)                                               \
    X(ZEXT,          1,      CAST,       LLVMZExt)                                                \
    X(SEXT,          1,      CAST,       LLVMSExt)                                                \
    X(FPTOUI,        1,      CAST,       LLVMFPToUI)                                              \
    X(FPTOSI,        1,      CAST,       LLVMFPToSI)                                              \
    X(UITOFP,        1,      CAST,       LLVMUIToFP)                                              \
    X(SITOFP,        1,      CAST,       LLVMSIToFP)                                              \
    X(FPTRUNC,       1,      CAST,       LLVMFPTrunc)                                             \
    X(FPEXT,         1,      CAST,       LLVMFPExt)                                               \
    X(PTRTOINT,      1,      CAST,       LLVMPtrToInt)                                            \
    X(INTTOPTR,      1,      CAST,       LLVMIntToPtr)                                            \
    X(BITCAST,       1,      CAST,       LLVMBitCast)                                             \
    X(FREEZE,        1,      PURE,       0) /* a, or any one value if a is arbitrary. */          \
    X(COPY,          1,      PURE,       0) /* a, as a LIR_PTR or a LIR_REF. */                   \
    X(SELECT,        3,      PURE,       0)                                                       \
    X(ELEMENT,       2,      PURE,       0) /* The address a + b * c. */                          \
    X(PHI,           0,      PURE,       0) /* a is the first of its edges. */                    \
    X(RESULT,        1,      PURE,       0) /* Result b of the call a. */                         \
    /* Memory. The address is a + c, and the low half of d is the alias class. */                 \
    X(LOAD,          1,      PURE,       0) /* The result points at b readable bytes. */          \
    X(STORE,         2,      EFFECT,     0)                                                       \
    X(EXCHANGE,      2,      EFFECT,     0) /* Gives the old value, like the next two. */         \
    X(FETCH_ADD,     2,      EFFECT,     0)                                                       \
    X(COMPARE_SWAP,  3,      EFFECT,     0) /* If a holds b, stores c. */                         \
    X(FENCE,         0,      EFFECT,     0)                                                       \
    X(MOVE,          3,      EFFECT,     0) /* memmove(a, b, c) */                                \
    X(FILL,          3,      EFFECT,     0) /* memset(a, b, c) */                                 \
    /* The operands from b are c arguments, then the types of d results. */                       \
    X(CALL,          1,      EFFECT,     0)                                                       \
    X(KEEP,          1,      EFFECT,     0) /* Uses a, so that it stays alive until here. */      \
    X(SINK,          1,      EFFECT,     0) /* Uses a, so that it is computed. */                 \
    X(POLL,          0,      EFFECT,     0) /* Where a loop's roots are stored for late polls. */ \
    /* Terminators. */                                                                            \
    X(JUMP,          0,      TERMINATOR, 0)                                                       \
    X(BRANCH,        1,      TERMINATOR, 0)                                                       \
    X(RETURN,        0,      TERMINATOR, 0) /* The c operands from b. */                          \
    X(UNREACHABLE,   0,      TERMINATOR, 0)
// clang-format on

#define AS_ENUM(name, values, form, llvm) LIR_##name,
typedef enum { LIR_OP_TABLE(AS_ENUM) LIR_OP_COUNT } lir_op_t;
#undef AS_ENUM

enum {
    // On arithmetic.
    LIR_REASSOCIATE = 1 << 0,
    LIR_FAST_MATH = 1 << 1,
    LIR_NO_SIGNED_WRAP = 1 << 2,
    LIR_IN_BOUNDS = 1 << 3, // An ELEMENT that stays inside its object.

    // On memory accesses, and parameters.
    LIR_VOLATILE = 1 << 0,
    LIR_UNALIGNED = 1 << 1,
    LIR_NOT_NULL = 1 << 2,
    LIR_IS_LENGTH = 1 << 3, // Not negative, and far from overflowing.
    LIR_INVARIANT = 1 << 5, // The same whenever it is read.
    LIR_MONOTONIC = 1 << 6,
    LIR_ACQUIRE_RELEASE = 1 << 7,
    LIR_SEQUENTIAL = 1 << 8,
    LIR_OVERWRITES_REF = 1 << 9, // A store that may make an object unreachable.
    LIR_ATOMIC = LIR_MONOTONIC | LIR_ACQUIRE_RELEASE | LIR_SEQUENTIAL,

    // On calls.
    LIR_SAFEPOINT = 1 << 0,
    LIR_NO_RETURN = 1 << 1,
    LIR_RETURNS_TWICE = 1 << 2,
    LIR_VARIADIC = 1 << 3,
    LIR_NO_MEMORY = 1 << 4,    // Depends on its arguments alone.
    LIR_READS_MEMORY = 1 << 5, // Changes nothing at all.
    LIR_KEEPS_HEAP = 1 << 6,   // May read anything, but changes only the runtime's own state.
    LIR_ALLOCATES = 1 << 7,    // Likewise, and gives new memory.
    LIR_IS_POLL = 1 << 8,
    LIR_MAY_RECURSE = 1 << 9, // May come back here with no poll on the way.
    LIR_KEEPS_REFS = 1 << 10, // Neither allocates nor stores a reference.
    LIR_REPEATABLE =
        1 << 11, // If it has returned once, doing it again gives the same, and no more.

    // On branches.
    LIR_LIKELY = 1 << 0,
    LIR_UNLIKELY = 1 << 1,
};

// Accesses in different classes never overlap, except that ANY overlaps all, and DATA those after
// it. The last two are ranges, split further by offset within the object.
enum {
    LIR_ALIAS_ANY,
    LIR_ALIAS_HEADER,
    LIR_ALIAS_THREAD,
    LIR_ALIAS_STACK,
    LIR_ALIAS_BINDING,
    LIR_ALIAS_SHAPE, // The fields of Array and Memory, by offset.
    LIR_ALIAS_DATA = LIR_ALIAS_SHAPE + 16,
    LIR_ALIAS_IMMUTABLE,
    LIR_ALIAS_ELEMENT,
    LIR_ALIAS_REF_ELEMENT,
    LIR_ALIAS_FIELD, // The fields of other mutable objects, by offset.
    LIR_ALIAS_COUNT = LIR_ALIAS_FIELD + 64,
};

// A value is the index of its instruction, and a block its index; 0 is no value.
typedef uint32_t lir_value_t;
typedef uint32_t lir_label_t;

typedef struct {
    uint16_t op;
    uint16_t flags;
    lir_type_t type;
    uint16_t unused;   // Leaves no padding for a hash to read.
    uint32_t location; // Becomes the line number in the object file; 0 is none.
    lir_value_t next;  // In its block.
    union {
        struct {
            uint32_t a, b, c, d;
        };
        uint32_t words[4];
    };
} lir_instruction_t;

enum {
    LIR_BLOCK_COLD = 1 << 0,
    LIR_BLOCK_CONSISTENT = 1 << 2, // Where it starts, no object is half made and no barrier is due.
    LIR_BLOCK_HANDLER = 1 << 1,    // Entered by the second return of a LIR_RETURNS_TWICE call.
};

typedef struct {
    lir_value_t first, last;
    lir_label_t successors[2];
    uint16_t successor_count;
    uint16_t flags;
} lir_block_t;

// One input of a phi.
typedef struct {
    lir_label_t from;
    lir_value_t value;
    uint32_t next; // 0 ends the list.
} lir_edge_t;

typedef VECTOR(uint32_t) lir_words_t;

// Block 0 is the entry. Values 1 to parameter_count are the parameters, and the first of them is
// the running task.
typedef struct {
    arena_t *arena; // The unit's.
    VECTOR(lir_instruction_t) instructions;
    VECTOR(lir_block_t) blocks;
    VECTOR(lir_edge_t) edges;
    lir_words_t operands;
    lir_words_t result_types;
    lir_words_t order; // Once prepared: the reachable blocks, in reverse postorder.
    uint32_t parameter_count;
    uint32_t name;       // An offset into the unit's `text`.
    bool is_plain;       // Not worth optimizing.
    bool has_late_polls; // The backend is to poll in each loop that has no LIR_IS_POLL call.
} lir_function_t;

typedef struct {
    uint32_t name; // An offset into the unit's `text`; only for people to read.
    uint32_t is_function;
    uint32_t size; // How many bytes may be read there at any time.
} lir_import_t;

// Every unit's first import: what a poll calls when the first word of the task's thread is set.
enum { LIR_IMPORT_POLL };

// What code is made for: this very processor, or any at a level of the architecture.
typedef enum {
    LIR_HOST,
    LIR_X86_64,
    LIR_X86_64_V2,
    LIR_X86_64_V3,
    LIR_X86_64_V4,
    LIR_PROCESSOR_COUNT
} lir_processor_t;
#define LIR_PROCESSOR_NAMES                                       \
    {                                                             \
        "native", "x86-64", "x86-64-v2", "x86-64-v3", "x86-64-v4" \
    }

typedef struct {
    arena_t arena;
    VECTOR(lir_function_t *) functions;
    VECTOR(lir_import_t) imports;
    VECTOR(char) text;
    int32_t level; // Of optimization, 0 to 3.
    lir_processor_t processor;
    uint32_t thread_offset; // Where a task points to its thread.
} lir_unit_t;

// In the object file, import 7 is the symbol "i7 name" and function 7 is "f7 name".
#define LIR_IMPORT_PREFIX 'i'
#define LIR_FUNCTION_PREFIX 'f'

#define LIR_FOR_EACH_VALUE(function, label, value)                              \
    for (lir_value_t value = (function)->blocks.items[label].first; value != 0; \
         value = (function)->instructions.items[value].next)

#define LIR_FOR_EACH_EDGE(function, phi, edge)                                               \
    for (lir_edge_t *edge = &(function)->edges.items[(function)->instructions.items[phi].a]; \
         edge != (function)->edges.items; edge = &(function)->edges.items[edge->next])

// The pointer is good until the next instruction is made.
static inline lir_instruction_t *lir_at(const lir_function_t *function, lir_value_t value)
{
    return &function->instructions.items[value];
}

static inline lir_block_t *lir_block_at(const lir_function_t *function, lir_label_t label)
{
    return &function->blocks.items[label];
}

static inline uint32_t lir_value_count(lir_op_t op)
{
#define AS_COUNT(name, values, form, llvm) values,
    static const uint8_t counts[] = {LIR_OP_TABLE(AS_COUNT)};
#undef AS_COUNT
    return counts[op];
}

static inline bool lir_is_floating(lir_op_t op)
{
    return op <= LIR_ROOT;
}

static inline bool lir_is_float(lir_type_t type)
{
    return type >= LIR_F16 && type <= LIR_F64;
}

static inline bool lir_is_pointer(lir_type_t type)
{
    return type == LIR_PTR || type == LIR_REF;
}

// In memory, in bytes.
static inline uint32_t lir_size_of(lir_type_t type)
{
    static const uint8_t sizes[] = {0, 1, 2, 4, 8, 8, 8};
    return type >= LIR_I8 ? type / 8U : sizes[type];
}

static inline int64_t lir_constant_bits(const lir_instruction_t *constant)
{
    return (int64_t)((uint64_t)constant->b << 32 | constant->a);
}

// What the plug-in exports, under the name LIR_BACKEND_SYMBOL.

enum {
    LIR_DUMP_LLVM = 1 << 0,
    LIR_DUMP_OPTIMIZED = 1 << 1,
    LIR_DUMP_ASSEMBLY = 1 << 2,
    LIR_VERIFY = 1 << 3,
    LIR_ATT_SYNTAX = 1 << 4,
};

// Either an ELF object or the reason why there is none, from malloc.
typedef struct {
    uint8_t *bytes;
    size_t size;
    char *error;
} lir_object_t;

// Takes a prepared unit. Threads may call it at the same time.
typedef lir_object_t (*lir_backend_t)(const lir_unit_t *unit, uint32_t options);

// Takes a module of LLVM IR instead.
typedef lir_object_t (*lir_text_backend_t)(const char *text);

// Gives the text of one function of a prepared unit, at the stage of the one LIR_DUMP_* option.
typedef lir_object_t (*lir_listing_backend_t)(const lir_unit_t *unit, uint32_t function,
                                              uint32_t options);

#define LIR_LISTING_BACKEND_SYMBOL "joule_list_function"
#define LIR_TEXT_BACKEND_SYMBOL "joule_compile_text"
#define LIR_BACKEND_LIBRARY "joule/libjoule-codegen.so"
#define LIR_BACKEND_SYMBOL "joule_compile_unit"

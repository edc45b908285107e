// Register bytecode: what lowering makes, and the interpreter and the compiler read.
//
// Code is an array of 32-bit words. An instruction is a word with the opcode and flags, then the
// words that its row lists:
//   d  a register that it writes          v  a value: register r as r, constant k as ~k
//   r  a register that it tests           k  a constant's index
//   t  a jump target, as a word index     i  a plain number
//   s  a value site, b a branch site, l a loop site: each kind is numbered from 0, for the profile
//   *  a count, then that many values
//
// Register 0 is the called function and the next ones are its arguments, varargs being one tuple.
// The rest start undefined (NULL). A register that is read as a value is never undefined: lowering
// puts CHECK_DEFINED first where it may be. A register may be written many times, and temporaries
// may be reused. Every backward jump goes to a LOOP. Try regions nest statically, and are left only
// by LEAVE_TRY or a throw; the handler's code is outside its region.
//
// Users store bytecode when they serialize a closure. So opcodes and flags may only be added at the
// end; any other change here needs a new format number and a migration in Serialization.
#pragma once
#include "object/object.h"

//    name           operands
#define OPCODE_TABLE(X)                                                                      \
    X(MOVE, "dv")                                                                            \
    X(CALL, "ds*")       /* The function, then its arguments. Builtins are constants. */     \
    X(GET_GLOBAL, "dsk") /* The constant is a binding. */                                    \
    X(SET_GLOBAL, "kv")  /* Converts to the declared type, which must exist by now. */       \
    X(GLOBAL_DEFINED, "dk")                                                                  \
    X(GET_STATIC, "di") /* A static parameter; throws if it is unbound. */                   \
    X(STATIC_DEFINED, "di")                                                                  \
    X(GET_BOX, "dsvk")     /* A Core.Box's contents; the constant names it in the error. */  \
    X(CHECK_DEFINED, "rk") /* Throws UndefVarError for that name. */                         \
    X(IS_DEFINED, "dr")                                                                      \
    X(UNDEFINE, "d")                                                                         \
    X(BOUNDSCHECK, "d") /* False only when inlined at a call marked FLAG_INBOUNDS. */        \
    X(JUMP, "t")                                                                             \
    X(JUMP_IF_FALSE, "bvt") /* Throws a TypeError unless the value is a Bool. */             \
    X(LOOP, "l")            /* A loop's header: counts, polls, and enters compiled loops. */ \
    X(ENTER_TRY, "t")       /* The handler. */                                               \
    X(LEAVE_TRY, "")        /* Leaves the innermost region. */                               \
    X(LATEST_WORLD, "")     /* Top-level code only. */                                       \
    X(RETURN, "v")          /* Outside every try region. */

#define AS_ENUM(name, operands) OP_##name,
typedef enum { OPCODE_TABLE(AS_ENUM) OPCODE_COUNT } opcode_t;
#undef AS_ENUM

enum {
    OPCODE_MASK = 0xff,
    FLAG_INBOUNDS = 1 << 8, // On CALL and BOUNDSCHECK, inside @inbounds.
    FLAG_INLINE = 1 << 9,   // On CALL.
    FLAG_NOINLINE = 1 << 10,
    FLAG_SIMD = 1 << 11, // On LOOP.
    FLAG_IVDEP = 1 << 12,
};

enum {
    CODE_INLINE = 1 << 0,
    CODE_NOINLINE = 1 << 1,
    CODE_PROPAGATE_INBOUNDS = 1 << 2,
    CODE_FOLDABLE = 1 << 3,
    CODE_VARARG = 1 << 4,
    CODE_TOPLEVEL = 1 << 5, // One argument, which is `nothing`.
    CODE_HAS_LOOP = 1 << 6,
    CODE_HAS_TRY = 1 << 7,
    CODE_IS_FALLBACK = 1 << 8, // The plain branches of `if @generated`.
    CODE_WATCHED = 1 << 9,     // It holds a breakpoint: it is neither compiled, inlined nor folded.
};

// Instructions from word `start` on, until the next entry, come from this line.
typedef struct {
    uint32_t start;
    int32_t line;
    uint32_t file; // The index of a symbol among the constants.
} line_entry_t;

struct bytecode {
    string_t *words;
    jl_svec_t *constants;
    string_t *lines;           // line_entry_t, by rising `start`.
    jl_svec_t *register_names; // Field `slotnames`: symbols, for the first registers.
    jl_svec_t *static_names;   // Symbols, outermost `where` first.
    jl_svec_t *keyword_names;  // Symbols, for reflection; a slurp ends with "...".
    jl_module_t *module;
    jl_sym_t *name;
    jl_sym_t *file;
    uint64_t nospecialize; // Bit i is for register i; bit 63 also covers the later ones.
    int32_t line;
    uint32_t flags;
    uint32_t argument_count; // With the function itself.
    uint32_t register_count;
    uint32_t value_site_count, branch_site_count, loop_site_count;
};

extern const char *const opcode_names[];
extern const char *const opcode_operands[];

static inline const int32_t *bytecode_words(const bytecode_t *code)
{
    return (const int32_t *)code->words->bytes;
}

static inline uint32_t bytecode_length(const bytecode_t *code)
{
    return (uint32_t)(code->words->length / sizeof(int32_t));
}

// The number of words in the instruction.
uint32_t instruction_length(const int32_t *instruction);

// The source line of the instruction that holds word `pc`.
void bytecode_locate(const bytecode_t *code, uint32_t pc, jl_sym_t **file, int32_t *line);

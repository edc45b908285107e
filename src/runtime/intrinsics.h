// Intrinsics: operations on primitive values. This table gives each its interpreter case, its type
// rule and its lowering. They are builtins, numbered after the others (see runtime/builtins.h).
#pragma once

typedef enum {
    RESULT_SAME, // The type of the first argument.
    RESULT_BOOL,
    RESULT_CHECKED, // Tuple{T,Bool} for the first argument's T.
    RESULT_CAST,    // The first argument, which is a type.
    RESULT_OTHER,
} intrinsic_result_t;

// With well-typed arguments: PURE never throws, THROWS may, MEMORY reads or writes through
// pointers.
//    name                arity result  effects
#define INTRINSIC_TABLE(X)                \
    X(neg_int, 1, SAME, PURE)             \
    X(not_int, 1, SAME, PURE)             \
    X(bswap_int, 1, SAME, PURE)           \
    X(ctpop_int, 1, SAME, PURE)           \
    X(ctlz_int, 1, SAME, PURE)            \
    X(cttz_int, 1, SAME, PURE)            \
    X(add_int, 2, SAME, PURE)             \
    X(sub_int, 2, SAME, PURE)             \
    X(mul_int, 2, SAME, PURE)             \
    X(sdiv_int, 2, SAME, PURE)            \
    X(udiv_int, 2, SAME, PURE)            \
    X(srem_int, 2, SAME, PURE)            \
    X(urem_int, 2, SAME, PURE)            \
    X(and_int, 2, SAME, PURE)             \
    X(or_int, 2, SAME, PURE)              \
    X(xor_int, 2, SAME, PURE)             \
    X(shl_int, 2, SAME, PURE)             \
    X(lshr_int, 2, SAME, PURE)            \
    X(ashr_int, 2, SAME, PURE)            \
    X(flipsign_int, 2, SAME, PURE)        \
    X(checked_sdiv_int, 2, SAME, THROWS)  \
    X(checked_udiv_int, 2, SAME, THROWS)  \
    X(checked_srem_int, 2, SAME, THROWS)  \
    X(checked_urem_int, 2, SAME, THROWS)  \
    X(checked_sadd_int, 2, CHECKED, PURE) \
    X(checked_uadd_int, 2, CHECKED, PURE) \
    X(checked_ssub_int, 2, CHECKED, PURE) \
    X(checked_usub_int, 2, CHECKED, PURE) \
    X(checked_smul_int, 2, CHECKED, PURE) \
    X(checked_umul_int, 2, CHECKED, PURE) \
    X(eq_int, 2, BOOL, PURE)              \
    X(ne_int, 2, BOOL, PURE)              \
    X(slt_int, 2, BOOL, PURE)             \
    X(ult_int, 2, BOOL, PURE)             \
    X(sle_int, 2, BOOL, PURE)             \
    X(ule_int, 2, BOOL, PURE)             \
    X(neg_float, 1, SAME, PURE)           \
    X(abs_float, 1, SAME, PURE)           \
    X(ceil_llvm, 1, SAME, PURE)           \
    X(floor_llvm, 1, SAME, PURE)          \
    X(trunc_llvm, 1, SAME, PURE)          \
    X(rint_llvm, 1, SAME, PURE)           \
    X(sqrt_llvm, 1, SAME, PURE)           \
    X(neg_float_fast, 1, SAME, PURE)      \
    X(sqrt_llvm_fast, 1, SAME, PURE)      \
    X(add_float, 2, SAME, PURE)           \
    X(sub_float, 2, SAME, PURE)           \
    X(mul_float, 2, SAME, PURE)           \
    X(div_float, 2, SAME, PURE)           \
    X(copysign_float, 2, SAME, PURE)      \
    X(min_float, 2, SAME, PURE)           \
    X(max_float, 2, SAME, PURE)           \
    X(add_float_fast, 2, SAME, PURE)      \
    X(sub_float_fast, 2, SAME, PURE)      \
    X(mul_float_fast, 2, SAME, PURE)      \
    X(div_float_fast, 2, SAME, PURE)      \
    X(fma_float, 3, SAME, PURE)           \
    X(muladd_float, 3, SAME, PURE)        \
    X(eq_float, 2, BOOL, PURE)            \
    X(ne_float, 2, BOOL, PURE)            \
    X(lt_float, 2, BOOL, PURE)            \
    X(le_float, 2, BOOL, PURE)            \
    X(fpiseq, 2, BOOL, PURE)              \
    X(eq_float_fast, 2, BOOL, PURE)       \
    X(ne_float_fast, 2, BOOL, PURE)       \
    X(lt_float_fast, 2, BOOL, PURE)       \
    X(le_float_fast, 2, BOOL, PURE)       \
    X(bitcast, 2, CAST, PURE)             \
    X(trunc_int, 2, CAST, PURE)           \
    X(sext_int, 2, CAST, PURE)            \
    X(zext_int, 2, CAST, PURE)            \
    X(fptoui, 2, CAST, PURE)              \
    X(fptosi, 2, CAST, PURE)              \
    X(uitofp, 2, CAST, PURE)              \
    X(sitofp, 2, CAST, PURE)              \
    X(fptrunc, 2, CAST, PURE)             \
    X(fpext, 2, CAST, PURE)               \
    X(add_ptr, 2, SAME, PURE)             \
    X(sub_ptr, 2, SAME, PURE)             \
    X(pointerref, 3, OTHER, MEMORY)       \
    X(pointerset, 4, SAME, MEMORY)        \
    X(atomic_fence, 1, OTHER, MEMORY)

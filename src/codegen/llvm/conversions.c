// Before AVX-512, x86 cannot convert a vector of 64-bit integers to doubles, and LLVM does it one
// lane at a time. A loop that uses its index as a float spends most of its time there.
//
// The known way round: put each half of the integer into the mantissa of a double whose exponent
// gives it the right weight, take the offsets away, and add the halves. Only that sum rounds.
#include "codegen/llvm/llvm.h"

static LLVMValueRef splat(LLVMTypeRef vector, uint64_t bits)
{
    unsigned count = LLVMGetVectorSize(vector);
    LLVMValueRef lanes[count];
    for (unsigned i = 0; i < count; i++)
        lanes[i] = LLVMConstInt(LLVMGetElementType(vector), bits, false);
    return LLVMConstVector(lanes, count);
}

static bool is_wide_conversion(LLVMValueRef instruction)
{
    if (!LLVMIsASIToFPInst(instruction))
        return false;
    LLVMTypeRef to = LLVMTypeOf(instruction), from = LLVMTypeOf(LLVMGetOperand(instruction, 0));
    return LLVMGetTypeKind(to) == LLVMVectorTypeKind && LLVMGetVectorSize(to) >= 4 &&
           LLVMGetTypeKind(LLVMGetElementType(to)) == LLVMDoubleTypeKind &&
           LLVMGetIntTypeWidth(LLVMGetElementType(from)) == 64;
}

static void expand(LLVMBuilderRef builder, LLVMValueRef conversion)
{
    const uint64_t low_offset = 0x4330000000000000;   // 2^52
    const uint64_t high_offset = 0x4530000080000000;  // 2^84 + 2^63, which also flips the sign.
    const uint64_t both_offsets = 0x4530000080100000; // Their sum.
    LLVMValueRef integers = LLVMGetOperand(conversion, 0);
    LLVMTypeRef from = LLVMTypeOf(integers), to = LLVMTypeOf(conversion);
    LLVMPositionBuilderBefore(builder, conversion);
    LLVMValueRef low =
        LLVMBuildOr(builder, LLVMBuildAnd(builder, integers, splat(from, UINT32_MAX), ""),
                    splat(from, low_offset), "");
    LLVMValueRef high = LLVMBuildXor(builder, LLVMBuildLShr(builder, integers, splat(from, 32), ""),
                                     splat(from, high_offset), "");
    high = LLVMBuildFSub(builder, LLVMBuildBitCast(builder, high, to, ""),
                         LLVMConstBitCast(splat(from, both_offsets), to), "");
    LLVMReplaceAllUsesWith(
        conversion, LLVMBuildFAdd(builder, high, LLVMBuildBitCast(builder, low, to, ""), ""));
    LLVMInstructionEraseFromParent(conversion);
}

void llvm_expand_conversions(LLVMModuleRef module, lir_processor_t processor)
{
    if (processor == LIR_HOST ? __builtin_cpu_supports("avx512dq") : processor == LIR_X86_64_V4)
        return;
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function)) {
        FOR_EACH_BLOCK (function, block) {
            for (LLVMValueRef next = LLVMGetFirstInstruction(block); next;) {
                LLVMValueRef instruction = next;
                next = LLVMGetNextInstruction(next);
                if (is_wide_conversion(instruction))
                    expand(builder, instruction);
            }
        }
    }
    LLVMDisposeBuilder(builder);
}

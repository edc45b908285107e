// What the files of the plug-in share.
#pragma once
#include <llvm-c/Core.h>
#include <llvm-c/DebugInfo.h>
#include <llvm/Config/llvm-config.h>
#include <string.h>

#include "codegen/lir.h"

// The names that a translated module gives to the poll, for llvm_place_late_polls.
#define LLVM_LATE_POLL_ATTRIBUTE "joule-late-polls"
#define LLVM_LATE_POLL_FUNCTION "joule.late_poll"

// Fills an empty module from a prepared unit.
void llvm_translate(LLVMModuleRef module, const lir_unit_t *unit);

// Defines LLVM_LATE_POLL_FUNCTION, which takes the task and is always inlined.
LLVMValueRef llvm_define_late_poll(LLVMModuleRef module, const lir_unit_t *unit);

// Calls the late poll from the loops of optimized code that need it, and tells if there were any.
bool llvm_place_late_polls(LLVMModuleRef module, const lir_unit_t *unit);

// Rewrites the vector conversions that the processor lacks.
void llvm_expand_conversions(LLVMModuleRef module, lir_processor_t processor);

#define FOR_EACH_INSTRUCTION(block, instruction)                                 \
    for (LLVMValueRef instruction = LLVMGetFirstInstruction(block); instruction; \
         instruction = LLVMGetNextInstruction(instruction))

#define FOR_EACH_BLOCK(function, block)                                     \
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block; \
         block = LLVMGetNextBasicBlock(block))

static inline unsigned llvm_metadata_kind(LLVMContextRef context, const char *name)
{
    return LLVMGetMDKindIDInContext(context, name, (unsigned)strlen(name));
}

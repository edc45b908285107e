// Puts safepoint polls into loops after they have been optimized, since a poll would have kept
// them from being vectorized.
//
// This is sound because lir_prepare has given an ordinary poll to every loop that allocates, calls
// or overwrites a reference. A cycle without one is therefore a loop whose objects all stay
// reachable from roots that were stored before it began, wherever in it the poll goes.
#include "codegen/llvm/llvm.h"

#include <stdlib.h>

typedef enum { UNSEEN, OPEN, CLOSED } visit_t;

typedef struct {
    LLVMBasicBlockRef block;
    visit_t visit;
    unsigned next_successor;
    bool needs_poll;
} node_t;

typedef struct {
    node_t *nodes; // Sorted by the address of the block.
    node_t **path;
    unsigned count;
} graph_t;

static int compare_nodes(const void *left, const void *right)
{
    uintptr_t a = (uintptr_t)((const node_t *)left)->block;
    uintptr_t b = (uintptr_t)((const node_t *)right)->block;
    return (a > b) - (a < b);
}

static node_t *node_of(const graph_t *graph, LLVMBasicBlockRef block)
{
    node_t key = {.block = block};
    return bsearch(&key, graph->nodes, graph->count, sizeof key, compare_nodes);
}

static bool is_slow_path_of_poll(LLVMBasicBlockRef block)
{
    FOR_EACH_INSTRUCTION (block, call) {
        if (LLVMIsACallInst(call) && LLVMGetInstructionCallConv(call) == LLVMPreserveAllCallConv)
            return true;
    }
    return false;
}

static bool has_poll(LLVMBasicBlockRef block)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++) {
        if (is_slow_path_of_poll(LLVMGetSuccessor(terminator, i)))
            return true;
    }
    return false;
}

// Whether `phi` moves by a constant on each turn of the loop that closes at `latch`.
static bool is_counter(LLVMValueRef phi, LLVMBasicBlockRef latch)
{
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        if (LLVMGetIncomingBlock(phi, i) != latch)
            continue;
        LLVMValueRef value = LLVMGetIncomingValue(phi, i);
        if (!LLVMIsAInstruction(value))
            return false;
        LLVMOpcode op = LLVMGetInstructionOpcode(value);
        return (op == LLVMAdd || op == LLVMGetElementPtr) && LLVMGetNumOperands(value) == 2 &&
               LLVMGetOperand(value, 0) == phi && LLVMIsAConstantInt(LLVMGetOperand(value, 1));
    }
    return false;
}

static bool follows_counter(LLVMValueRef value, LLVMBasicBlockRef header, LLVMBasicBlockRef latch,
                            int depth)
{
    if (depth == 0 || !LLVMIsAInstruction(value))
        return false;
    switch (LLVMGetInstructionOpcode(value)) {
    case LLVMPHI: return LLVMGetInstructionParent(value) == header && is_counter(value, latch);
    case LLVMShl: return follows_counter(LLVMGetOperand(value, 0), header, latch, depth - 1);
    case LLVMGetElementPtr:
    case LLVMAdd:
    case LLVMSub:
    case LLVMMul:
    case LLVMOr:
        for (int i = 0; i < LLVMGetNumOperands(value); i++) {
            if (follows_counter(LLVMGetOperand(value, (unsigned)i), header, latch, depth - 1))
                return true;
        }
        return false;
    default: return false;
    }
}

static bool steps_in(LLVMBasicBlockRef block, LLVMBasicBlockRef header, LLVMBasicBlockRef latch)
{
    FOR_EACH_INSTRUCTION (block, access) {
        bool stores = LLVMIsAStoreInst(access) != NULL;
        if ((stores || LLVMIsALoadInst(access)) &&
            follows_counter(LLVMGetOperand(access, stores), header, latch, 6))
            return true;
    }
    return false;
}

// A loop that moves on through memory on every turn ends as soon as the memory does, so it may run
// without a poll. Its enclosing loop, if it is alike, may not: the two would multiply.
static bool steps_through_memory(const graph_t *graph, unsigned depth, const node_t *header)
{
    LLVMBasicBlockRef latch = graph->path[depth]->block;
    for (unsigned i = depth; graph->path[i] != header; i--) {
        LLVMValueRef first = LLVMGetFirstInstruction(graph->path[i]->block);
        for (; LLVMIsAPHINode(first); first = LLVMGetNextInstruction(first)) {
            for (unsigned j = i; j <= depth; j++) {
                if (is_counter(first, graph->path[j]->block))
                    return false;
            }
        }
    }
    return steps_in(header->block, header->block, latch) ||
           (latch != header->block && steps_in(latch, header->block, latch));
}

static void find_loops_from(const graph_t *graph, node_t *start)
{
    unsigned depth = 0;
    graph->path[0] = start;
    start->visit = OPEN;
    for (;;) {
        node_t *node = graph->path[depth];
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(node->block);
        if (node->next_successor == LLVMGetNumSuccessors(terminator)) {
            node->visit = CLOSED;
            if (depth-- == 0)
                return;
            continue;
        }
        node_t *next = node_of(graph, LLVMGetSuccessor(terminator, node->next_successor++));
        if (next->visit == UNSEEN) {
            next->visit = OPEN;
            graph->path[++depth] = next;
        } else if (next->visit == OPEN && !steps_through_memory(graph, depth, next)) {
            next->needs_poll = true;
        }
    }
}

static void poll_in(LLVMBasicBlockRef block, LLVMValueRef function, const lir_unit_t *unit)
{
    LLVMModuleRef module = LLVMGetGlobalParent(function);
    LLVMValueRef poll = LLVMGetNamedFunction(module, LLVM_LATE_POLL_FUNCTION);
    if (!poll)
        poll = llvm_define_late_poll(module, unit);
    LLVMValueRef first = LLVMGetFirstInstruction(block);
    while (LLVMIsAPHINode(first))
        first = LLVMGetNextInstruction(first);

    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
    LLVMPositionBuilderBefore(builder, first);
    LLVMSetCurrentDebugLocation2(
        builder, LLVMDIBuilderCreateDebugLocation(context, LLVMGetDebugLocLine(first), 0,
                                                  LLVMGetSubprogram(function), NULL));
    LLVMValueRef task = LLVMGetParam(function, 0);
    LLVMBuildCall2(builder, LLVMGlobalGetValueType(poll), poll, &task, 1, "");
    LLVMDisposeBuilder(builder);
}

static void place_in_function(LLVMValueRef function, const lir_unit_t *unit)
{
    unsigned count = LLVMCountBasicBlocks(function);
    graph_t graph = {calloc(count, sizeof(node_t)), calloc(count, sizeof(node_t *)), 0};
    // Blocks that already poll are left out of the search, which breaks the cycles through them.
    FOR_EACH_BLOCK (function, block)
        graph.nodes[graph.count++] =
            (node_t){.block = block, .visit = has_poll(block) ? CLOSED : UNSEEN};
    qsort(graph.nodes, count, sizeof(node_t), compare_nodes);
    FOR_EACH_BLOCK (function, block) {
        if (node_of(&graph, block)->visit == UNSEEN)
            find_loops_from(&graph, node_of(&graph, block));
    }
    FOR_EACH_BLOCK (function, block) {
        if (node_of(&graph, block)->needs_poll)
            poll_in(block, function, unit);
    }
    free(graph.nodes);
    free(graph.path);
}

bool llvm_place_late_polls(LLVMModuleRef module, const lir_unit_t *unit)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function)) {
        if (LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                          LLVM_LATE_POLL_ATTRIBUTE,
                                          sizeof LLVM_LATE_POLL_ATTRIBUTE - 1))
            place_in_function(function, unit);
    }
    return LLVMGetNamedFunction(module, LLVM_LATE_POLL_FUNCTION) != NULL;
}

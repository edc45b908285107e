// Switching stacks on x86-64. A suspended context is its callee-saved registers and a return
// address, on its own stack.
#include "runtime/context.h"
#include <ucontext.h>

enum { SAVED_RBX = 4, SAVED_RETURN = 6, SAVED_WORDS = 7 };

// An undefined return address in `context_start` tells unwinders where a task's stack ends.
__asm__(".text\n"
        ".globl context_switch\n"
        ".type context_switch, @function\n"
        "context_switch:\n"
        "    push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
        "    mov %rsp, (%rdi)\n"
        "    mov %rsi, %rsp\n"
        "    pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
        "    ret\n"
        ".size context_switch, . - context_switch\n"
        ".type context_start, @function\n"
        "context_start:\n"
        "    .cfi_startproc\n"
        "    .cfi_undefined rip\n"
        "    call *%rbx\n"
        "    ud2\n"
        "    .cfi_endproc\n"
        ".size context_start, . - context_start\n");

__attribute__((visibility("hidden"))) void context_start(void);

void *context_prepare(char *stack_top, void (*entry)(void))
{
    uintptr_t *saved = (uintptr_t *)(stack_top - 16) - SAVED_WORDS;
    memset(saved, 0, SAVED_WORDS * sizeof(uintptr_t));
    saved[SAVED_RBX] = (uintptr_t)entry;
    saved[SAVED_RETURN] = (uintptr_t)context_start;
    return saved;
}

char *context_interrupted_stack_pointer(const void *signal_context)
{
    return (char *)((const ucontext_t *)signal_context)->uc_mcontext.gregs[REG_RSP];
}

bool context_fault_was_write(const void *signal_context)
{
    return ((const ucontext_t *)signal_context)->uc_mcontext.gregs[REG_ERR] & 2;
}

uintptr_t context_frameless_return_address(const void *signal_context)
{
    enum { PUSH_RBP = 0x55, RET = 0xc3 };
    static const uint8_t set_frame_pointer[] = {0x48, 0x89, 0xe5};
    const greg_t *registers = ((const ucontext_t *)signal_context)->uc_mcontext.gregs;
    const uint8_t *next = (const uint8_t *)registers[REG_RIP];
    const uintptr_t *stack = (const uintptr_t *)registers[REG_RSP];
    if (*next == PUSH_RBP || *next == RET)
        return stack[0];
    return memcmp(next, set_frame_pointer, sizeof set_frame_pointer) == 0 ? stack[1] : 0;
}

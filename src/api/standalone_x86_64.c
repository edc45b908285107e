// The first instructions of an executable, and of each function that a library exports.
#include "api/start.h"

__asm__(".text\n"
        "standalone_process_entry:\n"
        "    .cfi_startproc\n"
        "    .cfi_undefined rip\n"
        "    xor %ebp, %ebp\n"
        "    mov %rdx, %r9\n" // The dynamic loader's finalizer.
        "    pop %rsi\n"
        "    mov %rsp, %rdx\n"
        "    and $-16, %rsp\n"
        "    push %rax; push %rsp\n"
        "    xor %r8d, %r8d; xor %ecx, %ecx\n"
        "    mov standalone_main@GOTPCREL(%rip), %rdi\n"
        "    call *__libc_start_main@GOTPCREL(%rip)\n"
        "    ud2\n"
        "    .cfi_endproc\n"

        // The first call keeps every register that may hold an argument while the library starts.
        "standalone_exported_entry:\n"
        "    mov standalone_exports@GOTPCREL(%rip), %r10\n"
        "    mov (%r10), %r10\n"
        "    test %r10, %r10\n"
        "    jz 1f\n"
        "    jmp *(%r10, %r11, 8)\n"
        "1:  push %rbp; mov %rsp, %rbp\n"
        "    push %rdi; push %rsi; push %rdx; push %rcx; push %r8; push %r9; push %rax; push %r11\n"
        "    sub $128, %rsp\n"
        "    .irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
        "    movups %xmm\\n, 16 * \\n(%rsp)\n"
        "    .endr\n"
        "    call *standalone_start_library@GOTPCREL(%rip)\n"
        "    .irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
        "    movups 16 * \\n(%rsp), %xmm\\n\n"
        "    .endr\n"
        "    add $128, %rsp\n"
        "    pop %r11; pop %rax; pop %r9; pop %r8; pop %rcx; pop %rdx; pop %rsi; pop %rdi\n"
        "    pop %rbp\n"
        "    jmp standalone_exported_entry\n");

__attribute__((visibility("hidden"))) void standalone_process_entry(void);
__attribute__((visibility("hidden"))) void standalone_exported_entry(void);

const entry_points_t standalone_entries = {standalone_process_entry, standalone_exported_entry};

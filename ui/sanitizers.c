// The sanitizers' settings. Joule handles faults and failed allocations itself, and what it never
// frees lasts as long as the process.
#include "support/sanitizers.h"

#ifdef SANITIZED
const char *__asan_default_options(void)
{
    return "detect_leaks=0:allocator_may_return_null=1:handle_segv=0:handle_sigbus=0:"
           "use_sigaltstack=0:detect_stack_use_after_return=0:quarantine_size_mb=64";
}
#endif

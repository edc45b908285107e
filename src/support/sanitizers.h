// What AddressSanitizer must be told about the memory and the stacks that Joule manages itself.
// In a build without it these cost nothing.
#pragma once
#include "support/common.h"

#ifdef SANITIZED
#include <sanitizer/asan_interface.h>
enum { SANITIZER_GAP = 16 }; // Left poisoned after each block.
#else
enum { SANITIZER_GAP = 0 };
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#define __sanitizer_start_switch_fiber(saved, lowest, size) ((void)0)
#define __sanitizer_finish_switch_fiber(saved, lowest, size) ((void)0)
#endif

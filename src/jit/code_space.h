// Executable memory. No address is used twice, so an old backtrace never names the wrong code.
#pragma once
#include "support/common.h"

enum { CODE_ALIGNMENT = 64 };

// Returns NULL if the system has none.
char *code_space_allocate(size_t size);

// Gives back the pages that no other block lies on.
void code_space_free(char *block, size_t size);

// Executable memory. It is never given back.
#pragma once
#include "support/common.h"

enum { CODE_ALIGNMENT = 64 };

// Returns NULL if the system has none.
char *code_space_allocate(size_t size);

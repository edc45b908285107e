// Printing any value without running Julia code: for dumps, messages and the debugger.
#pragma once
#include "object/object.h"
#include "support/arena.h"
#include <stdio.h>

void debug_format(arena_t *arena, text_t *text, const void *value);
void debug_print(FILE *file, const void *value);
const char *debug_text(const void *value); // In a String, so valid until the next safepoint.
void jl_(const void *value);               // A line on standard error.

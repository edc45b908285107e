// Files that appear whole or not at all: each is made as a draft beside its place, and renamed.
// These return 0 or an errno.
#pragma once
#include "support/arena.h"
#include <sys/types.h>

// Whether writing looks possible, so that a long build can fail early.
int output_check(const char *path);

// `mode` is cut by the umask.
int output_replace(const char *path, const void *bytes, size_t size, mode_t mode);

// Progress is one line on standard error, if that is a terminal. An empty text clears it.
bool output_shows_progress(void);
void output_progress(const char *format, ...) PRINTF_LIKE(1);

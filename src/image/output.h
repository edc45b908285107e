// Files that appear whole or not at all: each is made as a draft beside its place, and renamed.
// These return 0 or an errno.
#pragma once
#include "support/arena.h"
#include <sys/types.h>

// Writes `path` itself. `mode` is cut by the umask.
int output_write(const char *path, const void *bytes, size_t size, mode_t mode);

// A name for a draft of `path`, in the same folder.
char *output_draft_path(arena_t *arena, const char *path);

// Renames the draft, unless making it ended in `failure`; no draft is left either way.
int output_finish(const char *draft, const char *path, int failure);

int output_replace(const char *path, const void *bytes, size_t size, mode_t mode);

// Progress is one line on standard error, if that is a terminal. An empty text clears it.
bool output_shows_progress(void);
void output_progress(const char *format, ...) PRINTF_LIKE(1);

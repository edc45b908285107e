// Standard output and error, for Base to call.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Writes to descriptor 1 or 2, with a newline after if asked. Returns 0 or a negated errno.
int stdio_write(int fd, const char *bytes, size_t count, bool newline);
int stdio_flush(void);

// The usual case of the above for descriptor 1, which never waits: the bytes fit in the buffer of a
// burst, and `*lock_state` is 0, so no task has locked the stream. Returns whether it wrote them.
bool stdio_try_write(const _Atomic uint8_t *lock_state, const char *bytes, size_t count,
                     bool newline);

// The rows (high half) and columns (low half) of the terminal at `fd`, or 0 if it is none.
uint32_t stdio_terminal_size(int fd);

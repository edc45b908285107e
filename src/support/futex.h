// Waiting for another thread: spinning, sleeping on a word, and a lock for very short sections.
#pragma once
#include "support/common.h"
#include <limits.h>
#include <linux/futex.h>
#include <sched.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static inline void spin_pause(void)
{
    __builtin_ia32_pause();
}

// The thread that is awaited may not be running, so after a while give it the processor. Yielding
// would, on a busy machine, also give away a whole time slice.
static inline void spin_back_off(size_t attempt)
{
    if (attempt < 1000)
        spin_pause();
    else
        nanosleep(&(struct timespec){.tv_nsec = 1000}, NULL);
}

// Sleeps if `word` still holds `expected`. May return for no reason.
static inline void futex_wait(_Atomic uint32_t *word, uint32_t expected)
{
    syscall(SYS_futex, word, FUTEX_WAIT_PRIVATE, expected, NULL, NULL, 0);
}

static inline void futex_wake_all(_Atomic uint32_t *word)
{
    syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, INT_MAX, NULL, NULL, 0);
}

typedef _Atomic bool spin_lock_t;

static inline void spin_lock(spin_lock_t *lock)
{
    for (size_t attempt = 0; atomic_exchange_explicit(lock, true, memory_order_acquire); attempt++)
        spin_back_off(attempt);
}

static inline void spin_unlock(spin_lock_t *lock)
{
    atomic_store_explicit(lock, false, memory_order_release);
}

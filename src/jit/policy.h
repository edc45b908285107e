// Every threshold of the JIT. *Work* is calls plus loop iterations in the interpreter.
#pragma once

enum {
    CALL_THRESHOLD = 2000, // The work after which a method is compiled.
    LOOP_THRESHOLD = 400,  // The iterations after which a loop is timed.

    // A loop is compiled on its own only when a single run of it lasts this long. Otherwise the
    // loop or method around it is, which serves better and saves compiling the same code twice.
    LOOP_PATIENCE_NANOSECONDS = 1500000,

    RECHECK_WORK = 64, // Between looks at the clock, or at whether code is ready.

    // A hot method waits for its caller, which would inline it, if that has done this much work...
    WARM_CALLER_WORK = CALL_THRESHOLD / 8,
    MOST_DEFERRALS = 8, // ...but only so many times.
    MOST_FRAMES_EXAMINED = 24,

    // A callee joins its caller's unit if it has done this much work, and the unit is not full.
    WARM_CALLEE_WORK = 24,
    MOST_BATCHED_VALUES = 4000,

    MOST_UNITS_PER_LOOP = 6, // Valid at once, for different types of its variables.

    SAVED_CODE_CALLS =
        8, // Interpreted calls of a method without loops before its image code is loaded.
    MOST_SAVED_VALUES = 1500, // In one unit of an image.

    STRESS_CALL_THRESHOLD = 2,
    STRESS_LOOP_THRESHOLD = 3,
    STRESS_OPTIMIZED_EVERY = 16, // The other units are plain, to keep the run short.

    OBJECT_CACHE_BYTES = 256 << 20,
    OBJECT_CACHE_TRIM_EVERY = 512, // Additions, on average.

    MOST_WORKERS = 4,
    WORKER_STACK_SIZE = 64 << 20,
};

// Every threshold of the JIT. *Work* is calls plus loop iterations in the interpreter.
#pragma once

enum {
    SAMPLE_WORK = 256,
    MOST_SAMPLED = 48, // Frames, and methods and loops in them.

    // A method or loop is compiled once this much work has been done inside it, which takes the
    // interpreter a few milliseconds, unless single runs of it are longer than the second figure.
    HOT_WORK = 40000,
    MOST_WORK_PER_START = 4000,

    // A callee joins its caller's unit if it has reached either of these, and the unit is not full.
    WARM_CALLEE_STARTS = 64,
    WARM_CALLEE_WORK = 2000,
    MOST_BATCHED_VALUES = 4000,

    // A run that has so far found all its code in the cache passes over a newcomer this many
    // times, which takes about as long as loading LLVM and compiling it would.
    DEFERRALS_BEFORE_LLVM = 12,

    MOST_UNITS_PER_LOOP = 6, // Valid at once, for different types of its variables.
    TURNS_TO_SETTLE = 4,     // A variable often changes its type in a loop's first turns.

    SAVED_CODE_CALLS =
        8, // Interpreted calls of a method without loops before its image code is loaded.
    THRIFTY_CALLS = 8,        // While a package loads, for its image to get code for the method.
    MOST_SAVED_VALUES = 1500, // In one unit of an image.

    STRESS_CALL_THRESHOLD = 2,
    STRESS_LOOP_THRESHOLD = 3,
    STRESS_OPTIMIZED_EVERY = 16, // The other units are plain, to keep the run short.

    OBJECT_CACHE_BYTES = 256 << 20,
    OBJECT_CACHE_TRIM_EVERY = 512, // Additions, on average.

    MOST_WORKERS = 4,
    WORKER_STACK_SIZE = 64 << 20,
};

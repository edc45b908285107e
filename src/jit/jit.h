// The JIT: decides what is worth compiling, and moves the interpreter over to it.
#pragma once

// Sets the interpreter's hooks, as `options` ask. Nothing is loaded or started until code gets hot.
void jit_init(void);

// Waits for the code that is on its way, and installs it. Base calls this before it times
// something, so that a run after a warm-up measures machine code.
void jit_catch_up(void);

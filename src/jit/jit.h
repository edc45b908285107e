// The JIT: decides what is worth compiling, and moves the interpreter over to it.
#pragma once

// Sets the interpreter's hooks, as `options` ask. Nothing is loaded or started until code gets hot.
void jit_init(void);

// The engine's part of the debugger; base/stdlib/Debugger has the rest.
#pragma once
#include "runtime/task.h"

// Called before the instruction at `pc` while the interpreter is watched. Returns true if it has
// seen to the instruction itself. May run Julia code.
bool debugger_watch(jl_task_t *task, interp_frame_t *frame, const int32_t *pc);

"""
A debugger under which code runs at full speed, but for the methods that hold a breakpoint or are
being stepped. Start with `@enter` or `@run`, and type `?` at its prompt. The REPL has it loaded.
"""
module Debugger

import InteractiveUtils
import REPL
using Base: Instruction, StackFrame, instruction_at, instructions, isexpr
using Core: Bytecode, SlotNumber

export @bp, @enter, @run, break_off, break_on, breakpoint
public breakpoints, disable, enable, remove, toggle

include("code.jl")
include("breakpoints.jl")
include("frames.jl")
include("session.jl")
include("stepping.jl")
include("showing.jl")
include("commands.jl")

"""
    @enter f(arguments...)

Make the call under the debugger, and stop at its first line. Gives the call's value, or `nothing`
if the user quits.
"""
macro enter(ex)
    return :(debug(collect(Any, $(esc(InteractiveUtils.call_values(__module__, ex)))), true))
end

"""
    @run f(arguments...)

Make the call under the debugger, and stop only at breakpoints, or at errors after `break_on`.

```jldoctest
julia> @run sum(abs, -3:3)
12
```
"""
macro run(ex)
    return :(debug(collect(Any, $(esc(InteractiveUtils.call_values(__module__, ex)))), false))
end

end

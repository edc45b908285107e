# The frames of a stopped program, and their variables.

mutable struct Frame
    const place::StackFrame
    const code::Union{Bytecode,Nothing} # `nothing` if it is compiled, and so has no variables.
    const pc::Int
    const address::UInt
    const registers::Vector{Any}        # A copy.
    const extras::Dict{Symbol,Any}      # Variables that the user made.
    is_live::Bool
    has_compiled_caller::Bool
end

is_own(place::StackFrame) = startswith(String(place.file), "stdlib/Debugger/")

function all_frames(stack::Core.SimpleVector, is_live::Bool)
    trace, interpreted = stack
    frames, next = Frame[], 0
    for item in trace, place in stacktrace(Any[item])
        if item isa Core.SimpleVector
            address, registers = interpreted[next+=1]
            push!(frames, Frame(place, item[1], item[2], address, registers, Dict{Symbol,Any}(), is_live, false))
        else
            push!(frames, Frame(place, nothing, 0, 0, Any[], Dict{Symbol,Any}(), is_live, false))
        end
    end
    return frames
end

# The program's frames in a result of `debugger_stack`, innermost first, from the one at `address` if
# that is not 0. Those that only forward arguments are left out.
function program_frames(stack::Core.SimpleVector, address::UInt)
    frames = all_frames(stack, address != 0)
    start = address == 0 ? 1 : findfirst(frame -> frame.address == address, frames)::Int
    frames = frames[start:something(findnext(frame -> is_own(frame.place), frames, start), end + 1)-1]
    last_compiled = something(findlast(frame -> frame.code === nothing, frames), 0)
    foreach(i -> frames[i].has_compiled_caller = true, 1:last_compiled-1)
    return Frame[frame for (i, frame) in enumerate(frames) if i == 1 || frame.code === nothing || forwarding_call(frame.code) != frame.pc]
end

live_frames(address::UInt) = program_frames(ccall(:debugger_stack, Any, ())::Core.SimpleVector, address)

home_module(frame::Frame) = frame.code === nothing ? something(parentmodule(frame.place), Main) : frame.code.module

unboxed(@nospecialize value) = value isa Core.Box ? value.contents : value
has_value(registers::Vector{Any}, i::Int) = isassigned(registers, i) && !(registers[i] isa Core.Box && !isdefined(registers[i], :contents))

# Each variable's register, in order. Of several with one name, it is the one last written before `pc`.
function variable_registers(code::Bytecode, pc::Int)
    written = Dict{Int,Int}(instruction.destination => instruction.pc for instruction in instructions(code) if instruction.pc < pc)
    chosen = Pair{Symbol,Int}[]
    for (i, name) in enumerate(code.slotnames)
        Base.isidentifier(name) || continue
        other = findfirst(entry -> entry.first === name, chosen)
        other === nothing ? push!(chosen, name => i) : get(written, i, -1) > get(written, chosen[other].second, -1) && (chosen[other] = name => i)
    end
    return chosen
end

local_variables(code::Bytecode, pc::Int, registers::Vector{Any}) =
    Pair{Symbol,Any}[name => unboxed(registers[i]) for (name, i) in variable_registers(code, pc) if has_value(registers, i)]

function variables(frame::Frame)
    found = frame.code === nothing ? Pair{Symbol,Any}[] : local_variables(frame.code, frame.pc, frame.registers)
    if frame.code !== nothing && frame.place.linfo !== nothing
        append!(found, name => value for (name, value) in zip(frame.code.static_names, frame.place.linfo.sparam_vals) if !(value isa TypeVar))
    end
    return append!(found, frame.extras)
end

function assign!(frame::Frame, name::Symbol, @nospecialize(value))
    i = frame.code === nothing ? nothing : get(Dict(variable_registers(frame.code, frame.pc)), name, nothing)
    i === nothing && return frame.extras[name] = value
    registers = frame.registers
    isassigned(registers, i) && registers[i] isa Core.Box && return registers[i].contents = value
    if frame.is_live && frame.has_compiled_caller && !(isassigned(registers, i) && Core.Typeof(registers[i]) === Core.Typeof(value))
        error("`$name` can be given only another value of the type that it has, since compiled callers rely on that")
    end
    registers[i] = value
    frame.is_live && ccall(:debugger_set_register, Cvoid, (UInt, Int, Any), frame.address, i - 1, value)
end

# Evaluates as if in the frame, and writes back the variables that were assigned.
function evaluate(frame::Frame, @nospecialize(ex))
    before = variables(frame)
    isempty(before) && frame.code !== nothing && is_toplevel(frame.code) && return REPL.evaluate_entry(home_module(frame), ex)
    bindings = Expr(:block, (:($name = $(QuoteNode(value))) for (name, value) in before)...)
    result = gensym()
    value, after = Core.eval(home_module(frame), Expr(:let, bindings, Expr(:block, :($result = $ex), Expr(:tuple, result, Expr(:locals)))))
    old = Dict{Symbol,Any}(before)
    for (name, new) in after
        Base.isidentifier(name) && !(haskey(old, name) && old[name] === new) && assign!(frame, name, new)
    end
    return value
end

# Deciding, at each instruction that the engine reports, whether to stop.
#
# The motions are `:continue`; `:arrive`, which stops at the next visible instruction; `:line` and
# `:until`, which wait for another or a later line of the frame; `:call`, which waits for the next
# call; `:into`, which enters it; and `:out`, which waits for a caller.

function set_motion!(session::Session, motion::Symbol, address::UInt, line::Int=0)
    session.motion, session.task, session.address, session.line = motion, current_task(), address, line
    lowest = motion === :continue ? typemax(UInt) : motion === :out ? address + 1 : address
    ccall(:debugger_step, Cvoid, (UInt, UInt, Int32), lowest, motion in (:line, :until) ? address : 0, line)
    return nothing
end

registers_at(address::UInt) = ccall(:debugger_registers, Any, (UInt,), address)::Vector{Any}

# The function and arguments of a call, with splats and `invokelatest` undone where that runs no code.
function call_operands(instruction::Instruction, registers::Vector{Any})
    call = Any[operand isa SlotNumber ? registers[operand.id] : operand.val for operand in instruction.operands]
    if call[1] === Core._apply_iterate && all(part -> part isa Union{Tuple,Vector,NamedTuple}, call[4:end])
        return Any[call[3], Iterators.flatten(call[4:end])...]
    end
    return call
end

function is_enterable(call::Vector{Any})
    call[1] isa Union{Core.Builtin,Type{<:NamedTuple},typeof(marker)} && return false
    method = Base.covering_method(Base.typesof(call...))
    return method !== nothing && !(method.module === Base && (call[1] === getproperty || call[1] === setproperty!))
end

# A condition is compiled once for each set of variables that it meets.
function holds(session::Session, stop::Stop, address::UInt)
    (stop.point === nothing || stop.point.condition === nothing) && return true
    registers = registers_at(address)
    named = get!(() -> variable_registers(stop.code, stop.pc), session.conditions, stop)::Vector{Pair{Symbol,Int}}
    known = filter(entry -> has_value(registers, entry.second), named)
    try
        test = get!(session.conditions, (stop, known)) do
            Core.eval(stop.code.module, Expr(:->, Expr(:tuple, first.(known)...), stop.point.condition))
        end
        return invokelatest(test, Any[unboxed(registers[i]) for (_, i) in known]...)::Bool
    catch failure
        failure isa InterruptException && rethrow()
        println(session.terminal.err_stream, "The condition `", stop.point.condition, "` failed: ", sprint(showerror, failure))
        return true
    end
end

function hits_breakpoint(session::Session, address::UInt, code::Bytecode, pc::Int, is_repeat::Bool)
    for stop in session.stops
        stop.code === code && stop.pc == pc || continue
        is_entry = stop.point !== nothing && stop.point.line == 0
        !(is_entry && is_repeat) && holds(session, stop, address) && return true
    end
    return false
end

# Whether the motion under way has got far enough with this instruction.
function has_arrived(session::Session, address::UInt, instruction::Instruction)
    motion = session.motion
    (motion === :arrive || address > session.address) && return true
    motion === :out && return false
    instruction.pc == 0 && instruction.op !== :LOOP && return true # Compiled code has made a new frame here.
    motion === :call && return instruction.op === :RETURN || (instruction.op === :CALL && is_enterable(call_operands(instruction, registers_at(address))))
    return motion === :until ? instruction.line > session.line : instruction.line != session.line
end

function enter!(session::Session, call::Vector{Any})
    set_motion!(session, :arrive, UInt(0))
    return call
end

# A frame that only forwards is passed through, on the way in and on the way out.
function pass_through(session::Session, address::UInt, instruction::Instruction, forwarding::Int)
    instruction.pc == forwarding && return enter!(session, call_operands(instruction, registers_at(address)))
    return set_motion!(session, :arrive, address)
end

function stop_here(session::Session, address::UInt, code::Bytecode, instruction::Instruction)
    motion, line = converse(session, live_frames(address), 1)
    session.has_quit && (update_session(); set_motion!(session, :continue, address); throw(Quit()))
    frame = session.frames[session.level]
    frame.code === nothing && (frame = session.frames[findprev(frame -> frame.code !== nothing, session.frames, session.level)]; motion = motion === :continue ? motion : :out)
    motion === :into && (frame = session.frames[1])
    set_motion!(session, motion, frame.address, something(line, frame.place.line))
    return motion === :into ? step_into(session, address, instruction) : nothing
end

function step_into(session::Session, address::UInt, instruction::Instruction)
    call = instruction.op === :CALL ? call_operands(instruction, registers_at(address)) : nothing
    return call !== nothing && is_enterable(call) ? enter!(session, call) : nothing
end

function consider(session::Session, address::UInt, code::Bytecode, pc::Int, is_repeat::Bool)
    pc == 0 && is_toplevel(code) && !is_repeat && watch_definitions(session, code)
    if hits_breakpoint(session, address, code, pc, is_repeat)
        session.motion === :continue && printstyled(session.terminal.out_stream, "Hit a breakpoint.\n"; bold=true)
        set_motion!(session, :arrive, address)
    end
    session.motion !== :continue && session.task === current_task() && address >= session.address || return nothing
    instruction, = instruction_at(code, pc)
    has_arrived(session, address, instruction) || return session.motion === :into ? step_into(session, address, instruction) : nothing
    forwarding = forwarding_call(code)
    forwarding >= 0 && return pass_through(session, address, instruction, forwarding)
    return is_visible(code, instruction) ? stop_here(session, address, code, instruction) : set_motion!(session, :arrive, address)
end

# The engine calls this; see `debugger_run`.
function listen(address::UInt, code::Bytecode, pc::Int, is_repeat::Bool)
    session = SESSION[]
    session === nothing && return nothing
    return @lock session.lock session.has_quit ? nothing : consider(session, address, code, pc, is_repeat)
end

# One call under the debugger. Breakpoints are applied to code when it starts, and taken off when it
# ends, so that they cost nothing in between.

Base.@kwdef mutable struct Session
    const terminal::REPL.Terminals.TTYTerminal = REPL.Terminals.TTYTerminal()
    const lock::ReentrantLock = ReentrantLock() # One task at a time has the prompt.
    const throws::Vector{Any} = Any[]
    const watches::Vector{Any} = Any[]
    const conditions::Dict{Any,Any} = Dict{Any,Any}()
    stops::Vector{Stop} = Stop[]
    stop_tables::Vector{Any} = Any[] # What the engine reads.
    editor::Union{REPL.Editor,Nothing} = nothing
    last_command::String = ""
    has_quit::Bool = false

    # What is under way: see stepping.jl.
    motion::Symbol = :continue
    task::Union{Task,Nothing} = nothing
    address::UInt = 0
    line::Int = 0

    # While it is stopped.
    frames::Vector{Frame} = Frame[]
    level::Int = 1
end

const SESSION = Ref{Union{Session,Nothing}}(nothing)

struct Quit <: Exception end

function stop_table(code::Bytecode, stops::Vector{Stop})
    table = zeros(UInt8, ncodeunits(code.words) ÷ 4)
    foreach(stop -> stop.code === code && (table[stop.pc+1] = 1), stops)
    return String(table)
end

codes_in(stops::Vector{Stop}) = unique(objectid, Bytecode[stop.code for stop in stops])

function apply_stops!(session::Session, stops::Vector{Stop}, candidates::Vector{Method})
    before, after = codes_in(session.stops), codes_in(stops)
    tables = Any[part for code in after for part in (code, stop_table(code, stops))]
    ccall(:debugger_set_stops, Cvoid, (Any,), tables)
    session.stops, session.stop_tables = stops, tables
    for code in symdiff(before, after)
        ccall(:debugger_mark, Cvoid, (Any, Bool), code, code in after)
        foreach(method -> method.code === code && ccall(:dispatch_discard_code, Cvoid, (Any,), method), candidates)
    end
end

function candidate_codes(session::Session, candidates::Vector{Method})
    codes = Bytecode[method.code for method in candidates]
    for frame in session.frames
        frame.code !== nothing && is_toplevel(frame.code) && push!(codes, frame.code)
    end
    return codes
end

function update_session()
    session = SESSION[]
    session === nothing && return nothing
    candidates = Base.all_methods()
    apply_stops!(session, session.has_quit ? Stop[] : find_stops(candidate_codes(session, candidates), false), candidates)
    ccall(:debugger_keep_throws, Cvoid, (Any,), BREAKS_ON_ERROR[] && !session.has_quit ? session.throws : nothing)
    return nothing
end

# Top-level code is about to run, and nothing has been compiled from it or from what it defines.
function watch_definitions(session::Session, code::Bytecode)
    any(stop -> stop.code === code, session.stops) && return nothing
    added = find_stops(nested_codes!(Bytecode[], code), true)
    isempty(added) || apply_stops!(session, [session.stops; added], Method[])
    return nothing
end

function inspect_failure(session::Session, stack::Base.ExceptionStack)
    thrown = get(session.throws, length(stack), nothing)
    frames = thrown === nothing ? Frame[] : program_frames(thrown, UInt(0))
    isempty(frames) && return nothing
    output = session.terminal.out_stream
    printstyled(output, "Breaking on error: "; bold=true, color=:light_red)
    println(output, sprint(showerror, stack[end].exception; context=output))
    level = findfirst(frame -> !REPL.is_built_in(home_module(frame)), frames)
    converse(session, frames, something(level, 1))
    return nothing
end

function debug(call::Vector{Any}, stops_at_once::Bool)
    SESSION[] === nothing || error("the debugger is already running")
    session = SESSION[] = Session(; motion=stops_at_once ? :arrive : :continue, task=current_task())
    try
        update_session()
        return ccall(:debugger_run, Any, (Any, Any, Bool), listen, call, stops_at_once)
    catch
        session.has_quit || !BREAKS_ON_ERROR[] || invokelatest(inspect_failure, session, current_exceptions())
        session.has_quit || rethrow()
        return nothing
    finally
        session.has_quit = true
        isempty(session.stops) || update_session()
        SESSION[] = nothing
    end
end

# Backtraces, the exceptions being handled, and how both are printed.

"Backtraces as data: lists of `StackFrame`s."
baremodule StackTraces

export StackFrame, StackTrace, stacktrace

"One call in a stack trace: its `func`, `file` and `line`, and whether it was `inlined`."
struct StackFrame
    func::Symbol
    file::Symbol
    line::Int
    linfo::Union{Core.MethodInstance,Nothing}
    from_c::Bool
    inlined::Bool
    pointer::UInt64
end

"A vector of `StackFrame`s, innermost first."
const StackTrace = Array{StackFrame,1}

function lookup end
function remove_frames! end
function stacktrace end

end

import .StackTraces: StackFrame, stacktrace

StackFrame(func, file, line) = StackFrame(Symbol(func), Symbol(file), line, nothing, false, false, 0)
Core.eval(StackTraces, :(const UNKNOWN = $(StackFrame(Symbol(""), Symbol(""), -1, nothing, true, false, 0))))

const TOP_LEVEL_SCOPE = Symbol("top-level scope")

==(a::StackFrame, b::StackFrame) = a.func === b.func && a.file === b.file && a.line == b.line && a.inlined == b.inlined
hash(frame::StackFrame, h::UInt) = hash(frame.func, hash(frame.file, hash(frame.line, h)))

"""
    rethrow([exception])

Inside `catch`, throw the current exception again, or another in its place, keeping the backtrace.
"""
rethrow() = ccall(:jl_rethrow, Union{}, ())
rethrow(@nospecialize exception) = ccall(:jl_rethrow_other, Union{}, (Any,), exception)

"The calls in progress, in the raw form that `stacktrace` reads."
@noinline function backtrace()
    trace = ccall(:backtrace_here, Any, ())::Vector{Any}
    own = findfirst(item -> !isempty(source_frames(item)), trace)
    return own === nothing ? trace : deleteat!(trace, 1:own)
end

exception_count(task::Task) = ccall(:exception_depth, Int, (Any,), task)
backtrace_at(task::Task, i::Int) = ccall(:exception_backtrace_at, Any, (Any, Int), task, i)::Vector{Any}

"The backtrace of the exception being handled."
function catch_backtrace()
    count = exception_count(Core.current_task())
    return count == 0 ? Any[] : backtrace_at(Core.current_task(), count)
end

struct ExceptionStack <: AbstractVector{Any}
    stack::Vector{Any}
end

size(s::ExceptionStack) = size(s.stack)
getindex(s::ExceptionStack, i::Int) = s.stack[i]

"""
    current_exceptions(task=current_task(); backtrace=true)

The `(exception, backtrace)` of each exception that `task` is handling or has failed with, oldest first.
"""
function current_exceptions(task::Task=Core.current_task(); backtrace::Bool=true)
    stack = Any[]
    for i in 1:exception_count(task)
        exception = ccall(:exception_at, Any, (Any, Int), task, i)
        push!(stack, (exception=exception, backtrace=backtrace ? backtrace_at(task, i) : nothing))
    end
    return ExceptionStack(stack)
end

source_frames(@nospecialize item) = ccall(:backtrace_lookup, Any, (Any,), item)::Vector{Any}

function append_frames!(frames::Vector{StackFrame}, @nospecialize item)
    item isa StackFrame && return push!(frames, item)
    item isa Tuple{StackFrame,Int} && return append!(frames, fill(item[1], item[2]))
    for found in source_frames(item)
        func, file, line, linfo, inlined = found::SimpleVector
        push!(frames, StackFrame(func === nothing ? TOP_LEVEL_SCOPE : func, file === nothing ? :none : file,
                                 line, linfo, false, inlined, item isa Ptr ? UInt64(item) : 0))
    end
    return frames
end

"The `StackFrame`s that one item of a backtrace stands for."
function StackTraces.lookup(@nospecialize item)
    frames = append_frames!(StackFrame[], item)
    return isempty(frames) ? push!(frames, StackTraces.UNKNOWN) : frames
end

"""
    stacktrace([backtrace])

The `StackFrame`s of a backtrace, or of the calls in progress.
"""
function stacktrace(trace::Vector, c_functions::Bool=false)
    frames = StackFrame[]
    for item in trace
        append_frames!(frames, item)
    end
    return frames
end

@noinline function stacktrace(c_functions::Bool=false)
    frames = stacktrace(ccall(:backtrace_here, Any, ())::Vector{Any})
    while !isempty(frames) && frames[1].func === :stacktrace
        popfirst!(frames)
    end
    return frames
end

"Drop the frames up to the outermost one of a function given by name or names, or all those of a module."
StackTraces.remove_frames!(frames::Vector{StackFrame}, name::Symbol) = StackTraces.remove_frames!(frames, [name])
StackTraces.remove_frames!(frames::Vector{StackFrame}, owner::Module) = filter!(frame -> parentmodule(frame) !== owner, frames)
function StackTraces.remove_frames!(frames::Vector{StackFrame}, names::Vector{Symbol})
    return deleteat!(frames, 1:something(findlast(frame -> frame.func in names, frames), 0))
end

function frame_method(frame::StackFrame)
    instance = frame.linfo
    return instance !== nothing && isdefined(instance, :def) && instance.def isa Method ? instance.def : nothing
end

function parentmodule(frame::StackFrame)
    method = frame_method(frame)
    return method === nothing ? nothing : method.module
end

# The body of `f(x; k)` is a method of a hidden function `#f#1`. For that name this gives `:f`.
function keyword_function_name(name::Symbol)
    parts = split(String(name), '#')
    return length(parts) == 3 && isempty(parts[1]) && isidentifier(parts[2]) ? Symbol(parts[2]) : nothing
end

function show_arguments(io::IO, method::Method, types, positions)
    names = method.code.slotnames
    for i in positions
        i > first(positions) && print(io, ", ")
        named = i <= length(names) && i <= method.nargs - method.isva && isassigned(names, i)
        named && isidentifier(names[i]) && print(io, names[i])
        print(io, "::", types[i])
    end
end

# Prints `f(x::Int64)`, or only the name if the call's types are not known.
function show_call(io::IO, frame::StackFrame)
    original = keyword_function_name(frame.func)
    print(io, something(original, frame.func))
    method = frame_method(frame)
    (method === nothing || frame.inlined) && return
    types = unwrap_unionall(frame.linfo.specTypes).parameters
    # A hidden function takes the keywords, then the function itself, then its arguments.
    self = original === nothing ? 1 : length(method.code.keyword_names) + 2
    print(io, '(')
    show_arguments(io, method, types, self+1:length(types))
    self > 1 && print(io, "; ")
    show_arguments(io, method, types, 2:self-1)
    print(io, ')')
end

# `frames` without the methods that only pass keywords on to a hidden function.
function without_keyword_forwarders(frames::Vector{StackFrame})
    forwarder = nothing
    return filter(frames) do frame
        frame.func === forwarder && return false
        forwarder = keyword_function_name(frame.func)
        return true
    end
end

function show(io::IO, frame::StackFrame)
    show_call(io, frame)
    path = String(frame.file)
    print(io, " at ", path[something(findlast(==('/'), path), 0)+1:end], ':', frame.line)
    frame.inlined && print(io, " [inlined]")
    return nothing
end

same_place(a::StackFrame, b::StackFrame) = a.line == b.line && a.file === b.file && a.func === b.func

# Pairs each frame with the number of times that it repeats in a row.
function process_backtrace(trace::Vector, limit::Int=typemax(Int))
    runs = Any[]
    frames = without_keyword_forwarders(stacktrace(trace))
    start = 1
    while start <= length(frames) && length(runs) < limit
        stop = start
        while stop < length(frames) && same_place(frames[stop+1], frames[start])
            stop += 1
        end
        push!(runs, (frames[start], stop - start + 1))
        start = stop + 1
    end
    return runs
end

# Base and the standard libraries name their files from the root of Base.
is_library_frame(frame::StackFrame) = (path = String(frame.file); '/' in path && !startswith(path, '/'))

# The frames through which Base starts a script say nothing about it.
is_launcher_frame(frame::StackFrame) = startswith(String(frame.file), "system/") || startswith(String(frame.file), "loading/")

const LONGEST_SHOWN_TRACE = 200
const LONGEST_CYCLE = 32

# The length of a group of runs from `start` that comes again at once, and how many more times.
function find_cycle(runs::Vector{Any}, start::Int)
    for period in 2:LONGEST_CYCLE
        stop = start + period
        while stop <= length(runs) && same_place(runs[stop][1], runs[stop-period][1]) && runs[stop][2] == runs[stop-period][2]
            stop += 1
        end
        stop - start >= 3period && return (period, (stop - start) ÷ period - 1)
    end
    return (1, 0)
end

function show_frame(io::IO, frame::StackFrame, count::Int, number::Int, width::Int)
    print(io, '\n', lpad(string('[', number, ']'), width), ' ')
    show_call(io, frame)
    count > 1 && print(io, " (repeats ", count, " times)")
    print(io, '\n', ' '^(width - 1), "@ ")
    owner = frame.inlined ? nothing : parentmodule(frame)
    owner === nothing || print(io, owner, ' ')
    print(io, frame.file, ':', frame.line)
    frame.inlined && print(io, " [inlined]")
end

# Shows the runs in `range`. With `folds`, those in a row that are a library's take one line.
function show_runs(io::IO, runs::Vector{Any}, range::UnitRange{Int}, width::Int, folds::Bool)
    hidden = 0
    for number in range
        frame, count = runs[number]
        if !(folds && is_library_frame(frame))
            show_frame(io, frame, count, number, width)
            continue
        end
        hidden += count
        number < last(range) && is_library_frame(runs[number+1][1]) && continue
        print(io, '\n', lpad('⋮', width), ' ', hidden, hidden == 1 ? " library frame, in " : " library frames, in ")
        show_call(io, frame)
        hidden = 0
    end
end

"""
    show_backtrace(io, backtrace)

Print a backtrace as numbered frames, after a line break and the heading `Stacktrace:`. Where `io`
has `:limit` set, as for an uncaught error, the frames of Base and the standard libraries are folded
unless `JOULE_FULL_TRACES` is in the environment.
"""
function show_backtrace(io::IO, trace::Vector)
    runs = process_backtrace(trace)
    while !isempty(runs) && is_launcher_frame(runs[end][1])
        pop!(runs)
    end
    isempty(runs) && return
    print(io, "\nStacktrace:")
    folds = get(io, :limit, false)::Bool && !haskey(ENV, "JOULE_FULL_TRACES") && !all(run -> is_library_frame(run[1]), runs)
    width = ndigits(length(runs)) + 3
    unshown = number = 1
    room = LONGEST_SHOWN_TRACE ÷ 2
    while number <= length(runs)
        period, repeats = find_cycle(runs, number)
        number += period
        room -= period
        skipped = repeats > 0 ? period * repeats : room <= 0 ? length(runs) - LONGEST_SHOWN_TRACE ÷ 2 - number + 1 : 0
        skipped > 0 || continue
        show_runs(io, runs, unshown:number-1, width, folds)
        repeats > 0 ? print(io, "\n--- the above ", period, " lines are repeated ", repeats, " more times ---") :
                      print(io, "\n--- ", skipped, " more frames ---")
        unshown = number += skipped
    end
    show_runs(io, runs, unshown:length(runs), width, folds)
end

# Prints the newest exception first, then each one that was being handled when it was thrown.
function show_exception_stack(io::IO, stack)
    for i in length(stack):-1:1
        exception, trace = stack[i]
        i < length(stack) && print(io, "\n\ncaused by: ")
        trace === nothing ? showerror(io, exception) : showerror(io, exception, trace)
    end
end

show(io::IO, stack::ExceptionStack) =
    (println(io, length(stack), "-element ExceptionStack", isempty(stack) ? "" : ":"); show_exception_stack(io, stack))
show(io::IO, ::MIME{Symbol("text/plain")}, stack::ExceptionStack) = show(io, stack)

"""
    CapturedException(exception, backtrace)

An exception, in field `ex`, together with the frames where it was thrown.
"""
struct CapturedException <: Exception
    ex::Any
    processed_bt::Vector{Any}
    CapturedException(@nospecialize(exception), trace::Vector) = new(exception, process_backtrace(trace, 100))
end

showerror(io::IO, captured::CapturedException) = showerror(io, captured.ex, captured.processed_bt)
capture_exception(@nospecialize(exception), trace) = CapturedException(exception, trace)

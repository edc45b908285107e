# Starting and stopping the sampler of src/runtime/sampler.c, and reading what it recorded.

mutable struct Settings
    capacity::Int
    delay::Float64
    has_buffer::Bool
    depth::Int # Of `@profile`s in progress.
end

const SETTINGS = Settings(10_000_000, 0.001, false, 0)
const LOCK = ReentrantLock()
const SHORTEST_DELAY, LONGEST_DELAY, MOST_FRAMES = 1e-5, 3600.0, 1 << 32

# The buffer belongs to one process, but these settings may be saved in an image.
__init__() = (SETTINGS.has_buffer = false; SETTINGS.depth = 0; nothing)

is_running() = SETTINGS.depth > 0

"Discard the samples that have been taken."
function clear()
    @lock LOCK begin
        is_running() && error("the profile cannot be cleared or resized while it is being taken")
        ccall(:sampler_reset, Cvoid, (Csize_t,), 0)
        SETTINGS.has_buffer = false
    end
    return nothing
end

"""
    Profile.init(; n, delay)
    Profile.init() -> (n, delay)

Set the number of frames that all samples together may have, and the seconds between two samples;
this discards those taken so far. With no argument, get both.

```jldoctest
julia> Profile.init()
(10000000, 0.001)
```
"""
function init(; n::Union{Integer,Nothing}=nothing, delay::Union{Real,Nothing}=nothing, limitwarn::Bool=true)
    n === nothing && delay === nothing && return SETTINGS.capacity, SETTINGS.delay
    return init(something(n, SETTINGS.capacity), something(delay, SETTINGS.delay))
end

function init(n::Integer, delay::Real; limitwarn::Bool=true)
    1 <= n <= MOST_FRAMES || throw(ArgumentError("`n` must be between 1 and $MOST_FRAMES, not $n"))
    SHORTEST_DELAY <= delay <= LONGEST_DELAY ||
        throw(ArgumentError("`delay` must be between $SHORTEST_DELAY and $LONGEST_DELAY seconds, not $delay"))
    clear()
    SETTINGS.capacity, SETTINGS.delay = n, delay
    return nothing
end

function start_timer(counts_waiting::Bool=false)
    @lock LOCK begin
        SETTINGS.has_buffer || ccall(:sampler_reset, Cvoid, (Csize_t,), SETTINGS.capacity)
        SETTINGS.has_buffer = true
        is_running() || ccall(:sampler_start, Cvoid, (UInt64, Bool), round(UInt64, 1e9 * SETTINGS.delay), counts_waiting)
        SETTINGS.depth += 1
    end
    return nothing
end

function stop_timer()
    @lock LOCK is_running() && (SETTINGS.depth -= 1) == 0 && ccall(:sampler_stop, Cvoid, ())
    return nothing
end

# It makes no scope, so that assignments in `ex` stay where they are.
sampled(@nospecialize(ex), counts_waiting::Bool) = :(start_timer($counts_waiting); $(Expr(:tryfinally, esc(ex), :(stop_timer()))))

"""
    @profile ex

Evaluate `ex`, sampling the stack of each thread after every millisecond of processor time that it
uses. The samples are added to those taken before. See `Profile.print` and `Profile.flamegraph`.
"""
macro profile(ex)
    return sampled(ex, false)
end

"Like `@profile`, but by elapsed time, so that a task which sleeps or is blocked shows too."
macro profile_walltime(ex)
    return sampled(ex, true)
end

@enum RecordKind::UInt32 NATIVE METHOD TOPLEVEL SAMPLE_END

struct Record
    subject::UInt
    detail::UInt32
    kind::RecordKind
end

# An interpreted frame has no address, so it is given a number that no address has.
const INTERPRETED_BIT = UInt(1) << 63
const INTERPRETED = Record[]
const INTERPRETED_NUMBERS = Dict{Record,UInt}()

instruction_pointer(record::Record) =
    record.kind == NATIVE ? record.subject : get!(() -> length(push!(INTERPRETED, record)) | INTERPRETED_BIT, INTERPRETED_NUMBERS, record)

function recorded()
    count, has_overflowed = Ref{Csize_t}(), Ref{Bool}()
    start = ccall(:sampler_records, Ptr{Record}, (Ref{Csize_t}, Ref{Bool}), count, has_overflowed)
    return Record[unsafe_load(start, i) for i in 1:count[]], has_overflowed[]
end

is_buffer_full() = recorded()[2]
len_data() = length(recorded()[1])
maxlen_data() = SETTINGS.capacity

"""
    Profile.fetch(; include_meta=true) -> Vector{UInt}

The samples so far. Each is its instruction pointers, innermost first; then, with `include_meta`, its
thread, its task, two ones and a zero; and then a zero. They mean something only in this process.
"""
function fetch(; include_meta::Bool=true, limitwarn::Bool=true)
    data = UInt[]
    @lock LOCK begin
        records, has_overflowed = recorded()
        has_overflowed && limitwarn && @warn "The profile's buffer filled up before the end. Use `Profile.init` to enlarge it or to sample less often."
        for record in records
            record.kind == SAMPLE_END ? (include_meta ? push!(data, record.detail, record.subject, 1, 1, 0, 0) : push!(data, 0)) :
            record.subject == 0 || push!(data, instruction_pointer(record))
        end
    end
    return data
end

# A frame of C code is named by the symbol that its library exports, or else by the library.
function foreign_frame(address::UInt)
    found = Ref{NTuple{4,Ptr{UInt8}}}()
    ccall(:dladdr, Cint, (UInt, Ref{NTuple{4,Ptr{UInt8}}}), address - 1, found) == 0 && return StackTraces.UNKNOWN
    library, _, name, _ = found[]
    file = Symbol(basename(unsafe_string(library)))
    return StackFrame(name == C_NULL ? file : Symbol(unsafe_string(name)), file, 0, nothing, true, false, address)
end

# The frames that an instruction pointer stands for, innermost first.
function lookup(pointer::UInt)
    if pointer & INTERPRETED_BIT == 0
        frames = stacktrace(Any[Ptr{Cvoid}(pointer)])
        return isempty(frames) ? [foreign_frame(pointer)] : frames
    end
    record = INTERPRETED[pointer&~INTERPRETED_BIT]
    subject = unsafe_pointer_to_objref(Ptr{Cvoid}(record.subject))
    record.kind == TOPLEVEL && return [StackFrame(Base.TOP_LEVEL_SCOPE, subject, Int(record.detail))]
    return stacktrace(Any[Core.svec(subject.code, Int(record.detail), subject)])
end

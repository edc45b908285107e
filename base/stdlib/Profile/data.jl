# Samples in Julia's exchange format, a flat vector and a dictionary, and as stacks of frames.

const LineInfoDict = Dict{UInt64,Vector{StackFrame}}
const LineInfoFlatDict = Dict{UInt64,StackFrame}
const AnyLineInfo = Union{LineInfoDict,LineInfoFlatDict}

const META_WORDS = 4

struct Sample
    pointers::Vector{UInt64}
    thread::Int
    task::UInt
end

has_meta(data::Vector{<:Unsigned}) = length(data) > META_WORDS + 1 && data[end] == data[end-1] == 0

function samples(data::Vector{<:Unsigned})
    found, extra, start = Sample[], has_meta(data) ? META_WORDS : 0, 1
    while (stop = findnext(iszero, data, start)) !== nothing
        last = stop - extra - 1
        last >= start && push!(found, Sample(data[start:last], extra > 0 ? data[last+1] : 0, extra > 0 ? data[last+2] : 0))
        start = stop + 1
    end
    return found
end

function joined(found::Vector{Sample}, include_meta::Bool)
    data = UInt64[]
    for sample in found
        append!(data, sample.pointers)
        include_meta ? push!(data, sample.thread, sample.task, 1, 1, 0, 0) : push!(data, 0)
    end
    return data
end

strip_meta(data::Vector{<:Unsigned}) = joined(samples(data), false)

"Give samples that were fetched without `include_meta` a thread and a task."
function add_fake_meta(data::Vector{<:Unsigned}; threadid::Integer=1, taskid::Integer=0xf0f0f0f0)
    has_meta(data) && error("the samples already have their threads and tasks")
    return joined([Sample(sample.pointers, threadid, taskid) for sample in samples(data)], true)
end

function getdict(data::Vector{<:Unsigned})
    frames = LineInfoDict()
    for sample in samples(data), pointer in sample.pointers
        get!(() -> lookup(pointer), frames, pointer)
    end
    return frames
end

"""
    Profile.retrieve(; include_meta=true) -> (data, frames)

The result of `Profile.fetch`, and a dictionary from each instruction pointer in it to its stack
frames. The pair may be saved, and given to the reports in another process.
"""
retrieve(; options...) = (data = fetch(; options...); (data, getdict(data)))

"Turn the result of `Profile.retrieve` into one in which each instruction pointer is one frame."
function flatten(data::Vector{<:Unsigned}, frames::LineInfoDict)
    flat, numbers = LineInfoFlatDict(), Dict{UInt64,UnitRange{UInt64}}()
    for (pointer, stands_for) in frames
        numbers[pointer] = length(flat) .+ (1:length(stands_for))
        merge!(flat, LineInfoFlatDict(zip(numbers[pointer], stands_for)))
    end
    renumbered(sample::Sample) = Sample([n for pointer in sample.pointers for n in numbers[pointer]], sample.thread, sample.task)
    return joined(map(renumbered, samples(data)), has_meta(data)), flat
end

# How Joule came to run the program says nothing about it.
is_scaffolding(frame::StackFrame) =
    frame.from_c || any(folder -> startswith(String(frame.file), folder), ("system/", "loading/", "stdlib/REPL/"))

# The frames of each sample, outermost first, with those of C only if `has_c`.
function stacks(found::Vector{Sample}, frames::AnyLineInfo, has_c::Bool)
    result = Vector{StackFrame}[]
    for sample in found
        stack = StackFrame[]
        for pointer in sample.pointers
            stands_for = frames[pointer]
            stands_for isa StackFrame ? push!(stack, stands_for) : append!(stack, stands_for)
        end
        has_c || filter!(frame -> !frame.from_c, stack)
        while length(stack) > 1 && is_scaffolding(stack[end])
            pop!(stack)
        end
        isempty(stack) || push!(result, reverse!(Base.without_keyword_forwarders(stack)))
    end
    return result
end

function_name(frame::StackFrame) = String(something(Base.keyword_function_name(frame.func), frame.func))
is_interpreted(frame::StackFrame) = frame.pointer == 0 && !frame.from_c

# A tree of calls. Frames with one `key` under one parent are one node.
mutable struct Node
    const frame::StackFrame
    count::Int
    own::Int         # The samples that end here.
    interpreted::Int # Of `count`.
    inlined::Int
    const children::Dict{Any,Node}
end
Node(frame::StackFrame) = Node(frame, 0, 0, 0, 0, Dict{Any,Node}())

function call_tree(key, found::Vector{Vector{StackFrame}})
    root = Node(StackTraces.UNKNOWN)
    root.count = length(found)
    for stack in found
        node = root
        for frame in stack
            node = get!(() -> Node(frame), node.children, key(frame))
            node.count += 1
            node.interpreted += is_interpreted(frame)
            node.inlined += frame.inlined
        end
        node.own += 1
    end
    return root
end

line_key(frame::StackFrame, combine::Bool) = (frame.file, frame.line, frame.func, combine ? UInt64(0) : frame.pointer)

"""
    Profile.callers(f[, data, frames]; filename, linerange)

The places that call a function, given as itself or by name, each as `(count, frame)` and the
commonest first. `filename` and `linerange` choose among its methods.
"""
function callers(name::String, data::Vector{<:Unsigned}=fetch(), frames::AnyLineInfo=getdict(data); filename=nothing, linerange=nothing)
    filename === nothing && linerange !== nothing && throw(ArgumentError("`linerange` needs a `filename`"))
    is_wanted(frame::StackFrame) = function_name(frame) == name && (filename === nothing || endswith(String(frame.file), filename)) &&
                                   (linerange === nothing || frame.line in linerange)
    calls = [[stack[i-1]] for stack in stacks(samples(data), frames, false) for i in 2:length(stack) if is_wanted(stack[i])]
    places = values(call_tree(frame -> line_key(frame, true), Vector{StackFrame}[calls;]).children)
    return sort!(Tuple{Int,StackFrame}[(node.count, node.frame) for node in places]; by=first, rev=true)
end
callers(f::Function, arguments...; options...) = callers(String(nameof(f)), arguments...; options...)

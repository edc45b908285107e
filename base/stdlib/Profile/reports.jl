# The profile as text: a tree of calls, or a list of lines.

shown_file(frame::StackFrame) = (file = String(frame.file); frame.from_c || isabspath(file) || Base.find_source_file(file) === nothing ? file : "@Base/" * file)
shown_call(frame::StackFrame) = frame.from_c ? String(frame.func) : sprint(Base.show_call, frame)

cut_left(text::String, width::Int) = length(text) <= width ? text : "…" * last(text, max(width - 1, 0))
cut_right(text::String, width::Int) = length(text) <= width ? text : first(text, max(width - 1, 0)) * "…"

# A call that is already on the stack goes on from where it was first.
function without_recursion(stack::Vector{StackFrame})
    kept = StackFrame[]
    for frame in stack
        earlier = findfirst(other -> line_key(other, true) == line_key(frame, true), kept)
        earlier === nothing ? push!(kept, frame) : resize!(kept, earlier)
    end
    return kept
end

function print_tree(io::IO, root::Node, maxdepth::Int, mincount::Int, noisefloor::Real)
    width, digits = displaysize(io)[2]::Int, ndigits(root.count)
    println(io, "Overhead ╎ [+additional indent] Count File:Line  Function\n", '='^57)
    pending = [(root, -1)]
    while !isempty(pending)
        node, depth = pop!(pending)
        if depth >= 0
            indent = min(depth, width ÷ 3)
            start = string(lpad(node.own > 0 ? node.own : "", digits), '╎', join(i % 5 == 0 ? '╎' : ' ' for i in 1:indent),
                           depth > indent ? " +$(depth - indent) " : "", node.count, ' ')
            place = cut_left("$(shown_file(node.frame)):$(node.frame.line)", max(2 * (width - length(start)) ÷ 5, 20))
            println(io, cut_right(string(start, place, "  ", shown_call(node.frame)), width))
        end
        depth < maxdepth || continue
        least = max(mincount, depth < 0 ? 0 : noisefloor * sqrt(node.count))
        shown = filter!(child -> child.count >= least, collect(values(node.children)))
        append!(pending, (child, depth + 1) for child in sort!(shown; by=child -> line_key(child.frame, false), rev=true))
    end
end

# A node for each line, which counts a sample once however often it recurs there.
function flat_rows(found::Vector{Vector{StackFrame}}, combine::Bool)
    rows = Dict{Any,Node}()
    for stack in found
        for frame in unique(frame -> line_key(frame, combine), stack)
            get!(() -> Node(frame), rows, line_key(frame, combine)).count += 1
        end
        rows[line_key(stack[end], combine)].own += 1
    end
    return collect(values(rows))
end

const ROW_ORDERS = (filefuncline=row -> (row.frame.file, row.frame.func, row.frame.line),
                    count=row -> (row.count, row.own, line_key(row.frame, true)),
                    overhead=row -> (row.own, row.count, line_key(row.frame, true)))

function print_rows(io::IO, rows::Vector{Node})
    width = displaysize(io)[2]::Int
    file_width = clamp(maximum(row -> length(shown_file(row.frame)), rows; init=0), 4, max(2 * (width - 24) ÷ 5, 20))
    line(count, own, file, number, call) = println(io, cut_right(
        string(lpad(count, 6), lpad(own, 10), ' ', rpad(cut_left(file, file_width), file_width), lpad(number, 6), ' ', call), width))
    line("Count", "Overhead", "File", "Line", "Function")
    line("=====", "========", "====", "====", "========")
    foreach(row -> line(row.count, row.own, shown_file(row.frame), row.frame.line, shown_call(row.frame)), rows)
end

function print_groups(print_group, io::IO, found::Vector{Sample}, levels::Vector{Symbol}, heading::String="")
    isempty(levels) && (isempty(heading) || println(io, rstrip(heading)); return print_group(found))
    for value in sort!(unique(getfield(sample, levels[1]) for sample in found))
        members = filter(sample -> getfield(sample, levels[1]) == value, found)
        print_groups(print_group, io, members, levels[2:end], string(heading, titlecase(String(levels[1])), ' ', repr(value), ' '))
    end
end

"""
    Profile.print([io or path], [data, frames]; format=:tree, options...)

Print the samples as a `:tree` of calls or a `:flat` list of lines. "Count" is the number of samples
in a line and what it calls, and "Overhead" the number in the line itself.

| Option | Effect |
|:--- |:--- |
| `C=true` | Show the C functions that Julia code was in |
| `combine=false` | Keep the instructions of one line apart |
| `mincount` | Hide lines with fewer samples |
| `maxdepth`, `noisefloor` | Hide deeper calls; and those under this times the root of their caller's count |
| `recur=:flat` | Fold recursion in a tree |
| `sortedby` | Order a list by `:filefuncline`, `:count` or `:overhead` |
| `groupby` | Report by `:thread`, `:task`, or a vector of both |
| `threads`, `tasks` | Keep only the samples of these |
"""
function print(io::IO, data::Vector{<:Unsigned}=fetch(), frames::AnyLineInfo=getdict(data); format::Symbol=:tree, C::Bool=false,
               combine::Bool=true, maxdepth::Int=typemax(Int), mincount::Int=0, noisefloor::Real=0, sortedby::Symbol=:filefuncline,
               groupby::Union{Symbol,AbstractVector{Symbol}}=:none, recur::Symbol=:off, threads=nothing, tasks=nothing)
    levels = groupby === :none ? Symbol[] : Symbol[groupby;]
    format in (:tree, :flat) || throw(ArgumentError("`format` must be :tree or :flat, not :$format"))
    haskey(ROW_ORDERS, sortedby) || throw(ArgumentError("`sortedby` must be :filefuncline, :count or :overhead, not :$sortedby"))
    recur in (:off, :flat, :flatc) || throw(ArgumentError("`recur` must be :off, :flat or :flatc, not :$recur"))
    levels ⊆ (:thread, :task) || throw(ArgumentError("`groupby` must be :none, :thread, :task or a vector of the last two"))
    chosen = filter(sample -> (threads === nothing || sample.thread in threads) && (tasks === nothing || sample.task in tasks), samples(data))
    isempty(chosen) && return @warn "There are no samples. Run the code for longer, or shorten the delay with `Profile.init`."
    print_groups(io, chosen, levels) do members
        found = stacks(members, frames, C)
        if format === :flat
            print_rows(io, sort!(filter!(row -> row.count >= mincount, flat_rows(found, combine)); by=ROW_ORDERS[sortedby]))
        else
            tree = call_tree(frame -> line_key(frame, combine), recur === :off ? found : map(without_recursion, found))
            print_tree(io, tree, maxdepth, mincount, noisefloor)
        end
        println(io, "Total snapshots: ", length(members), '.')
    end
    return nothing
end
print(data::Vector{<:Unsigned}=fetch(), frames::AnyLineInfo=getdict(data); options...) = print(stdout, data, frames; options...)
print(path::String, data::Vector{<:Unsigned}=fetch(), frames::AnyLineInfo=getdict(data); options...) = print(path, 1000, data, frames; options...)
print(path::String, columns::Int, data::Vector{<:Unsigned}=fetch(), frames::AnyLineInfo=getdict(data); options...) =
    open(file -> print(IOContext(file, :displaysize => (1000, columns)), data, frames; options...), path, "w")

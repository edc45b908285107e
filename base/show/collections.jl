# Showing dictionaries and sets: on one line as code, and as a table for `text/plain`.

const MOST_ITEMS_ON_A_LINE = 10

function show_items(io::IO, @nospecialize(container), @nospecialize(item_type), most::Int)
    show_circular(io, container) && return
    inner = inside(io, container, item_type)
    for (i, item) in enumerate(container)
        i > most && return print(io, '…')
        i > 1 && print(io, ", ")
        show(inner, item)
    end
    return nothing
end

function show(io::IO, dict::AbstractDict{K,V}) where {K,V}
    T = typeof(dict)
    known = get(io, :typeinfo, Any) === T
    if known || (!isempty(dict) && typeinfo_implicit(K) && typeinfo_implicit(V))
        show_type_name(io, T.name)
    else
        show(io, T)
    end
    print(io, '(')
    show_items(io, dict, Pair{K,V}, get(io, :limit, false)::Bool ? MOST_ITEMS_ON_A_LINE : typemax(Int))
    return print(io, ')')
end

function show(io::IO, set::Set)
    isempty(set) && return print(io, get(io, :typeinfo, Any) === typeof(set) ? "Set" : typeof(set), "()")
    print(io, "Set(")
    known = get(io, :typeinfo, Any) === typeof(set) ? Vector{eltype(set)} : Any
    show_circular(io, set) || show(inside(io, set, known), collect(set))
    return print(io, ')')
end

show(io::IO, set::BitSet) = (print(io, "BitSet(["); show_items(io, set, Int, typemax(Int)); print(io, "])"))
show(io::IO, view::Union{KeySet,ValueIterator}) = show(io, collect(view))

summary(io::IO, dict::AbstractDict) = print(io, typeof(dict), " with ", plural(length(dict), "entry", "entries"))
summary(io::IO, set::AbstractSet) = print(io, typeof(set), " with ", plural(length(set), "element"))
summary(io::IO, view::Union{KeySet,ValueIterator}) = print(io, nameof(typeof(view)), " for a ", summary(view.dict))

function summary(io::IO, pairs::Pairs)
    data = getfield(pairs, :data)
    data isa AbstractArray && return print(io, "pairs(::", typeof(data), ")(...)")
    return print(io, "pairs(::", data isa NamedTuple ? NamedTuple : typeof(data), ") with ", plural(length(pairs), "entry", "entries"))
end

# How many items of `count` fit under a heading, and how many columns there are.
function listing_room(io::IO, count::Int)
    get(io, :limit, false)::Bool || return count, typemax(Int)
    rows, columns = displaysize(io)
    rows = max(rows - 4, 1)
    return count <= rows ? count : rows - 1, columns
end

function one_line(io::IO, @nospecialize(value), width::Int)
    text = repr(value; context=io)
    width == typemax(Int) && return text
    line_end = findfirst(in("\r\n"), text)
    return rtruncate(line_end === nothing ? text : string(between(text, 1, line_end), '…'), max(width, 1))
end

has_no_rows(io::IO) = get(io, :limit, false)::Bool && displaysize(io)[1] <= 4

function show_listing(io::IO, @nospecialize(items), ellipsis::String)
    has_no_rows(io) && return print(io, " …")
    shown, columns = listing_room(io, Int(length(items)))
    inner = with_property(io, :SHOWN_SET, items)
    for item in Iterators.take(items, shown)
        print(io, "\n  ", one_line(inner, item, columns == typemax(Int) ? columns : columns - 2))
    end
    return print(io, shown < length(items) ? ellipsis : "")
end

function show(io::IO, ::MIME"text/plain", set::AbstractSet)
    isempty(set) && return show(io, set)
    summary(io, set)
    print(io, ':')
    return show_listing(io, set, "\n  ⋮ ")
end

function show(io::IO, ::MIME"text/plain", view::Union{KeySet,ValueIterator})
    summary(io, view)
    isempty(view) && return
    print(io, view isa KeySet ? ". Keys:" : ". Values:")
    return show_listing(io, view, "\n  ⋮")
end

function show(io::IO, ::MIME"text/plain", dict::AbstractDict{K,V}) where {K,V}
    isempty(dict) && return show(io, dict)
    summary(io, dict)
    print(io, ':')
    has_no_rows(io) && return print(io, " …")
    shown, columns = listing_room(io, Int(length(dict)))
    limited = columns != typemax(Int)
    inner = haskey(io, :compact) ? io : with_property(io, :compact, true)
    key_io, value_io = inside(inner, dict, K), inside(inner, dict, V)
    rows = [(one_line(key_io, key, typemax(Int)), value) for (key, value) in Iterators.take(dict, shown)]
    key_width = 0
    if limited
        value_width = maximum(row -> textwidth(one_line(value_io, row[2], columns)), rows; init=0)
        key_width, room = maximum(row -> textwidth(row[1]), rows; init=1), columns - 6
        key_width > max(room ÷ 2, room - value_width) && (key_width = max(cld(room, 3), room - value_width))
    end
    for (key, value) in rows
        print(io, "\n  ", limited ? rpad(rtruncate(key, max(key_width, 1)), key_width) : key, " => ")
        print(io, one_line(value_io, value, limited ? columns - 6 - key_width : columns))
    end
    shown < length(dict) && print(io, "\n  ", rpad('⋮', key_width), " => ⋮")
    return nothing
end

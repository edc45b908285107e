# The `text/plain` display of arrays: a grid whose columns line up, cut to the screen under `:limit`.

# Alignment

shown_text(io::IO, @nospecialize x) = sprint(show, x; context=IOContext(io, :color => false))

# The widths of `text` before index `at` and from it on.
function split_widths(text::String, at::Union{Nothing,Int})
    before = at === nothing ? textwidth(text) : textwidth(SubString(text, 1, prevind(text, at)))
    return (before, textwidth(text) - before)
end

# The widths of `x`, when shown, to the left and to the right of the point that lines up in a column.
alignment(io::IO, @nospecialize x) = (0, textwidth(shown_text(io, x)))
alignment(io::IO, x::Number) = (textwidth(shown_text(io, x)), 0)
alignment(io::IO, x::Integer) = (textwidth(shown_text(io, x)), 0)
function alignment(io::IO, x::Real)
    text = shown_text(io, x)
    return split_widths(text, findfirst(in(('.', 'e', 'E', 'f', 'F')), text))
end
function alignment(io::IO, x::Rational)
    text = shown_text(io, x)
    slash = findfirst(==('/'), text)
    return split_widths(text, slash === nothing ? nothing : slash + 1)
end
function alignment(io::IO, x::Complex)
    text = shown_text(io, x)
    sign = findlast(i -> text[i] in ('+', '-') && i > 1 &&
                    !(text[prevind(text, i)] in ('e', 'f')), collect(eachindex(text)))
    return split_widths(text, sign === nothing ? nothing : collect(eachindex(text))[sign] + 1)
end
function alignment(io::IO, x::Pair)
    text = shown_text(io, x)
    known = get(io, :typeinfo, Any)
    key = shown_text(IOContext(io, :typeinfo => known isa DataType &&
                               known <: Pair ? fieldtype(known, 1) : Any), x.first)
    start = startswith(text, key) ? ncodeunits(key) + 1 : startswith(text, "(" * key) ? ncodeunits(key) + 2 : 0
    arrow = start == 0 ? nothing : findnext("=>", text, start)
    return split_widths(text, arrow === nothing ? 1 : first(arrow) + 1)
end

cell_alignment(io::IO, X, i, j) = isassigned(X, i, j) ? alignment(io, X[i, j])::Tuple{Int,Int} : (3, 3)

# The alignments of the first of `columns`: all if they fit in `whole`, else as many as fit in `part`.
function alignment(io::IO, @nospecialize(X::AbstractVecOrMat), rows, columns, whole::Integer, part::Integer,
                   gap::Integer)
    widths = Tuple{Int,Int}[]
    total = 0
    for j in columns
        left = right = 0
        for i in rows
            before, after = cell_alignment(io, X, i, j)
            left, right = max(left, before), max(right, after)
        end
        total += left + right + gap
        length(widths) > 0 && total >= whole && (total -= left + right + gap; break)
        push!(widths, (left, right))
    end
    if length(widths) < size(X, 2)
        while length(widths) > 1 && total >= part
            total -= sum(pop!(widths)) + gap
        end
    end
    return widths
end

# Rows

# A hook through which structured matrices show their fixed zeros as a mark.
replace_in_print_matrix(::AbstractVecOrMat, i::Integer, j::Integer, text::AbstractString) = text

function replace_with_centered_mark(text::AbstractString; c::AbstractChar='⋅')
    width = textwidth(text)
    return width == 0 ? text : string(" "^((width - 1) >> 1), c, " "^(width >> 1))
end

function cell_text(io::IO, @nospecialize(X), i, j)
    isassigned(X, i, j) || return undef_ref_str
    x = X[i, j]
    x isa Union{Array,AbstractSet,AbstractDict} && !isempty(x) && !((:SHOWN_SET => x) in io) && return sprint(show, x; context=io)
    text = sprint(show, MIME("text/plain"), x; context=io)
    return '\n' in text ? sprint(show, x; context=io) : text
end

function print_matrix_row(io::IO, @nospecialize(X::AbstractVecOrMat), widths::Vector, i::Integer, columns,
                          separator::AbstractString)
    for (k, (left, right)) in enumerate(widths)
        j = columns[k]
        before, after = cell_alignment(io, X, i, j)
        k > 1 && print(io, separator)
        print(io, " "^max(left - before, 0), replace_in_print_matrix(X, i, j, cell_text(io, X, i, j)))
        j == last(axes(X, 2)) || print(io, " "^max(right - after, 0))
    end
    return nothing
end

# The row of dots that stands for omitted rows, under every `period`th of `columns`.
function print_dots_row(io::IO, dots::AbstractString, widths::Vector, columns, period::Integer,
                        separator::AbstractString, pad_last::Bool)
    for (k, (left, right)) in enumerate(widths)
        k > 1 && print(io, separator)
        padded = pad_last || k < length(widths)
        if columns[k] % period == 1 % period
            print(io, " "^max(0, left - textwidth(dots)), dots, padded ?
                  " "^max(0, left + right - max(left, textwidth(dots))) : "")
        elseif padded
            print(io, " "^(left + right))
        end
    end
    return nothing
end

function print_matrix(io::IO, @nospecialize(X::AbstractVecOrMat), pre::AbstractString=" ",
                      separator::AbstractString="  ",
                      post::AbstractString="", hdots::AbstractString="  …  ", vdots::AbstractString="⋮",
                      ddots::AbstractString="  ⋱  ", row_period::Integer=5, column_period::Integer=5)
    limited = get(io, :limit, false)::Bool
    height, width = limited ? (displaysize(io)[1] - 4, displaysize(io)[2]) : (typemax(Int), typemax(Int))
    width -= textwidth(pre) + textwidth(post)
    height <= 1 && size(X, 1) > height && return print(io, pre, vdots, size(X, 2) > 1 ? "    " * ddots : "", post)
    rows, columns = UnitRange{Int}(axes(X, 1)), UnitRange{Int}(axes(X, 2))
    cut = length(rows) > height
    upper = cut ? height ÷ 2 : length(rows)
    shown = cut ? Int[rows[1:upper]; rows[end-(height-1)÷2+1:end]] : collect(rows)
    gap = textwidth(separator)
    left = alignment(io, X, shown, columns, width, width, gap)
    right = empty(left)
    if length(left) < length(columns)
        room = (width - textwidth(hdots) + 1) ÷ 2 + 1
        right = reverse!(alignment(io, X, shown, reverse(columns), room, room, gap))
        room = width - sum(sum, right) - (length(right) - 1) * gap - textwidth(hdots)
        left = alignment(io, X, shown, columns, room, room, gap)
    end
    trailing = last(columns)-length(right)+1:last(columns)
    indent = " "^textwidth(pre)
    for (k, i) in enumerate(shown)
        print(io, k == 1 ? pre : indent)
        print_matrix_row(io, X, left, i, columns, separator)
        if !isempty(right)
            print(io, (i - first(rows)) % row_period == 0 ? hdots : " "^textwidth(hdots))
            print_matrix_row(io, X, right, i, trailing, separator)
        end
        i == last(rows) ? print(io, post) : println(io)
        if cut && k == upper
            print(io, indent)
            print_dots_row(io, vdots, left, 1:length(left), column_period, separator, !isempty(right))
            if !isempty(right)
                print(io, ddots)
                print_dots_row(io, vdots, right, trailing .- (first(columns) - 1), column_period, separator, false)
            end
            k == length(shown) ? print(io, post) : println(io)
        end
    end
    return nothing
end

# Whole arrays

print_array(io::IO, X::AbstractVecOrMat) = print_matrix(io, X)
print_array(io::IO, X::AbstractArray{<:Any,0}) = show_element(io, X)

function print_array(io::IO, @nospecialize X::AbstractArray)
    print_pages(io, X, ndims(X), (), get(io, :limit, false)::Bool)
    return nothing
end

# Prints each matrix of `X` whose indices after dimension `d` are `outer`.
function print_pages(io::IO, @nospecialize(X::AbstractArray), d::Int, @nospecialize(outer::Tuple), limited::Bool)
    if d == 2
        println(io, "[:, :, ", join(outer, ", "), "] =")
        return print_matrix(io, view(X, :, :, outer...))
    end
    edge = limited && size(X, d) > 10 ? 3 : size(X, d)
    return show_abridged(k -> print_pages(io, X, d - 1, (k, outer...), limited), io, axes(X, d), edge, "\n\n",
                         string("\n\n", ";"^d, " … \n\n"))
end

function show(io::IO, ::MIME"text/plain", @nospecialize X::AbstractArray)
    isempty(X) && (X isa Vector || get(io, :compact, false)::Bool) && return show(io, X)
    summary(io, X)
    isempty(X) && return nothing
    print(io, ':')
    show_circular(io, X) && return nothing
    inner = IOContext(io, :typeinfo => eltype(X), :SHOWN_SET => X)
    !haskey(io, :compact) && size(X, 2) > 1 && (inner = IOContext(inner, :compact => true))
    get(io, :limit, false)::Bool && displaysize(io)[1] <= 4 && return print(io, " …")
    println(io)
    print_array(inner, X)
    return nothing
end

show(io::IO, ::MIME"text/plain", r::Union{AbstractRange,CartesianIndices}) = show(io, r)

function show(io::IO, ::MIME"text/plain", r::Union{LinRange,LogRange})
    isempty(r) && return show(io, r)
    summary(io, r)
    println(io, ':')
    inner = haskey(io, :compact) ? io : IOContext(io, :compact => true)
    screen = IOContext(inner, :limit => true, :displaysize => (5, displaysize(io)[2]))
    print_matrix(screen, reshape(r, 1, length(r)), " ", ", ", "", r isa LinRange ? ", …, " : " … ")
end

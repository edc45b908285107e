# Showing sparse arrays: a list of entries for a vector, and a grid or a picture in Braille for a matrix.

Base.array_summary(io::IO, A::Union{CSC,AdjOrTrans{<:Any,<:CSC}}, ::Tuple) = describe(io, A)
function describe(io::IO, A::AbstractArray)
    print(io, Base.dims2string(size(A)), ' ', typeof(A), " with ", nnz(A), nnz(A) == 1 ? " stored entry" : " stored entries")
end

function Base.replace_in_print_matrix(A::Compressed, i::Integer, j::Integer, text::AbstractString)
    return Base.isstored(A, i, j) ? text : Base.replace_with_centered_mark(text)
end

function Base.isassigned(A::CSC, i::Int, j::Int)
    checkbounds(Bool, A, i, j) || return false
    k, found = stored_at(A, i, j)
    return !found || isassigned(nonzeros(A), k)
end

function show(io::IO, A::Compressed)
    print(io, A isa CSC ? "sparse(" : "sparsevec(")
    foreach(part -> print(io, part, ", "), findnz(A))
    join(io, size(A), ", ")
    return print(io, ')')
end
function show(io::IO, A::AdjOrTrans{<:Any,<:CSC})
    return print(io, flip_of(A), '(', parent(A), ')')
end

function show(io::IO, ::MIME"text/plain", x::AbstractCompressedVector)
    describe(io, x)
    count = nnz(x)
    count == 0 && return nothing
    print(io, ':')
    half = get(io, :limit, false)::Bool ? (displaysize(io)[1] - 8) ÷ 2 : typemax(Int)
    inner, width = IOContext(io, :compact => get(io, :compact, true), :typeinfo => eltype(x)), ndigits(rowvals(x)[end])
    for k in 1:count
        if k < half || k > count - half
            print(io, "\n  [", rpad(rowvals(x)[k], width), "]  =  ")
            isassigned(nonzeros(x), k) ? show(inner, nonzeros(x)[k]) : print(io, Base.undef_ref_str)
        elseif k == half
            print(io, "\n   ", " "^width, "   ⋮")
        end
    end
    return nothing
end

# A matrix with a side this long is shown as a picture of its pattern.
const LONGEST_GRID = 16

function Base.print_array(io::IO, A::Union{CSC,AdjOrTrans{<:Any,<:CSC}})
    return maximum(size(A)) < LONGEST_GRID ? Base.print_matrix(io, A) : print_pattern(io, compressed(A))
end

# The bit of each of the four by two dots of a Braille character.
const BRAILLE_DOTS = [0x01 0x08; 0x02 0x10; 0x04 0x20; 0x40 0x80]

function print_pattern(io::IO, A::CSC)
    (m, n), (lines, columns) = size(A), displaysize(io)
    scale = get(io, :limit, true)::Bool ? min(1, 4 * (lines - 4) / m, 2 * (columns ÷ 2) / n) : 1
    height, width = max(floor(Int, scale * m), 8), max(floor(Int, scale * n), 4)
    cells = zeros(UInt8, cld(height, 4), cld(width, 2))
    dot_at(i, count, dots) = round(Int, (i - 1) * (max(1, dots - 1) / max(1, count - 1)) + 1)
    for j in 1:n, k in nzrange(A, j)
        (line, down), (column, across) = fldmod1(dot_at(rowvals(A)[k], m, height), 4), fldmod1(dot_at(j, n, width), 2)
        cells[line, column] |= BRAILLE_DOTS[down, across]
    end
    for line in axes(cells, 1)
        left, right = line == 1 ? "⎡⎤" : line == size(cells, 1) ? "⎣⎦" : "⎢⎥"
        print(io, line == 1 ? "" : "\n", left, join('⠀' .+ cells[line, :]), right)
    end
    return nothing
end

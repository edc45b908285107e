# Showing arrays and ranges on one line, as code that would rebuild them, and their summaries.
#
# The `:typeinfo` of a stream is what its reader already knows of the next value's type; a type is
# written only where neither that nor the elements tell it.

# Summaries

summary(io::IO, A::AbstractArray) = array_summary(io, A, axes(A))

function array_summary(io::IO, A, shape::Tuple)
    print(io, dims2string(size(A)), ' ')
    showarg(io, A, true)
    shape isa Tuple{Vararg{OneTo}} || print(io, " with indices ", inds2string(shape))
    return nothing
end

inds2string(shape::Tuple) = join(map(UnitRange, shape), '×')
showindices(io::IO, indices...) = foreach(i -> print(io, ", ", i isa Slice ? ":" : i), indices)

# Describes `x` in a summary: by its type, or for a wrapper by the call that makes it.
showarg(io::IO, x, toplevel) = print(io, toplevel ? "" : "::", x isa Type ? Type{x} : typeof(x))

function show_wrapper(io::IO, A::AbstractArray, toplevel, opening::String, extras)
    print(io, opening)
    showarg(io, parent(A), false)
    showindices(io, extras...)
    print(io, ')')
    toplevel && print(io, " with eltype ", eltype(A))
    return nothing
end

showarg(io::IO, V::SubArray, toplevel) = show_wrapper(io, V, toplevel, "view(", V.indices)
showarg(io::IO, A::ReshapedArray, toplevel) = show_wrapper(io, A, toplevel, "reshape(", size(A))
function showarg(io::IO, A::PermutedDimsArray{T,N,perm}, toplevel) where {T,N,perm}
    return show_wrapper(io, A, toplevel, "PermutedDimsArray(", (perm,))
end
function showarg(io::IO, A::ReinterpretArray{T,N,S,P,reshaped}, toplevel) where {T,N,S,P,reshaped}
    return show_wrapper(io, A, toplevel && reshaped,
                        string("reinterpret(", reshaped ? "reshape, " : "", T, ", "), ())
end

# Element types

# Whether values of type `T` show in a way that tells their type.
function typeinfo_implicit(@nospecialize T)
    (T === Int || T === Float64 || T === Char || T === String || T === Symbol) && return true
    T isa DataType && Core.typeflag(T, :concrete) || return false
    Core.typeflag(T, :singleton) && return true
    T <: Array && return typeinfo_implicit(eltype(T))
    T <: Union{Tuple,Pair,NamedTuple} && return all(typeinfo_implicit, fieldtypes(T))
    return T <: AbstractDict && typeinfo_implicit(keytype(T)) && typeinfo_implicit(valtype(T))
end

function typeinfo_eltype(@nospecialize T)
    return T isa Type && T !== Union{} && T <: Union{AbstractArray,AbstractDict,AbstractSet} ? eltype(T) : nothing
end

# What to write before the elements of `X`, and whether they must tell their type themselves.
function typeinfo_prefix(io::IO, @nospecialize X)
    known = get(io, :typeinfo, Any)
    T = eltype(X)
    told = X isa known && typeinfo_eltype(known) == T
    if X isa AbstractDict
        (told || !isempty(X) && typeinfo_implicit(keytype(X)) && typeinfo_implicit(valtype(X))) &&
            return (string(nameof(typeof(X))), !told)
        return (sprint(print, typeof(X); context=io), false)
    end
    told && return ("", false)
    return !isempty(X) && typeinfo_implicit(T) ? ("", true) : (sprint(print, T; context=io), false)
end

# Writes the prefix of `X`, and returns the stream on which to show its elements.
function open_elements(io::IO, @nospecialize X)
    prefix, implicit = typeinfo_prefix(io, X)
    print(io, prefix)
    return implicit ? io : IOContext(io, :typeinfo => eltype(X))
end

const undef_ref_str = "#undef"

function show_element(io::IO, A::AbstractArray, I...)
    return isassigned(A, I...) ? show(io, A[I...]) : print(io, undef_ref_str)
end

# One line

function show(io::IO, A::AbstractArray)
    @nospecialize A
    ndims(A) == 1 && return show_vector(io, A)
    if ndims(A) == 0
        isassigned(A) || return print(io, "Array{", eltype(A), ", 0}(", undef, ')')
        print(io, "fill(")
        show(io, A[])
        return print(io, ')')
    end
    isempty(A) && !(A isa Array) && return summary(io, A)
    isempty(A) && return print(io, Array{eltype(A),ndims(A)}, "(undef, ", join(size(A), ", "), ')')
    inner = open_elements(io, A)
    print(io, '[')
    show_circular(io, A) || show_pages(IOContext(inner, :SHOWN_SET => A), A)
    return print(io, ']')
end

function show_vector(io::IO, @nospecialize(v), opening='[', closing=']')
    typed = open_elements(io, v)
    print(io, opening)
    if !show_circular(io, v)
        inner = IOContext(typed, :SHOWN_SET => v)
        items = v isa AbstractVector ? v : vec(collect(v))
        show_abridged(inner, axes1(items), get(io, :limit, false)::Bool ? 10 : length(items), ", ", "  …  ") do i
            show_element(inner, items, i)
        end
    end
    return print(io, closing)
end

# Calls `show_one` for the first and last `edge` of the indices, with `gap` in place of the others.
function show_abridged(show_one, io::IO, indices, edge::Integer, separator::String, gap::String)
    n = length(indices)
    skips = n - edge > edge
    k = 0
    while k < n
        k > 0 && print(io, skips && k == n - edge ? gap : separator)
        show_one(first(indices) + k)
        k = skips && k + 1 == edge ? n - edge : k + 1
    end
    return nothing
end

function show_pages(io::IO, @nospecialize A::AbstractArray)
    edge = get(io, :limit, false)::Bool ? 2 : length(A)
    show_level(io, A, ndims(A), (), edge)
    size(A, ndims(A)) == 1 && print(io, ";"^ndims(A))
    return nothing
end

# Shows the part of `A` whose indices after dimension `d` are `outer`.
function show_level(io::IO, @nospecialize(A::AbstractArray), d::Int, @nospecialize(outer::Tuple), edge::Integer)
    if d == 2
        return show_abridged(io, axes(A, 1), edge, "; ", "; … ; ") do i
            show_abridged(j -> show_element(io, A, i, j, outer...), io, axes(A, 2), edge, " ", " … ")
        end
    end
    separator = string(";"^d, ' ')
    count = edge < length(A) && size(A, d) > 10 ? 3 : size(A, d)
    return show_abridged(k -> show_level(io, A, d - 1, (k, outer...), edge), io, axes(A, d), count, separator,
                         string(separator, "… ", separator))
end

# Ranges and indices

show(io::IO, r::AbstractRange) = print(io, repr(first(r)), ':', repr(step(r)), ':', repr(last(r)))
show(io::IO, r::UnitRange) = print(io, repr(first(r)), ':', repr(last(r)))
show(io::IO, r::OneTo) = print(io, "Base.OneTo(", r.stop, ')')
show(io::IO, r::Slice) = print(io, "Base.Slice(", r.indices, ')')
show(io::IO, r::IdentityUnitRange) = print(io, "Base.IdentityUnitRange(", r.indices, ')')
function show(io::IO, r::LinRange{T}) where {T}
    inner = IOContext(io, :typeinfo => T)
    return print(io, "LinRange{", T, "}(", repr(first(r); context=inner), ", ", repr(last(r); context=inner), ", ", length(r), ')')
end
function show(io::IO, r::LogRange{T}) where {T}
    inner = IOContext(io, :typeinfo => T)
    print(io, "LogRange{", T, "}(", repr(r.start; context=inner), ", ", repr(r.stop; context=inner), ", ",
          r.len, ')')
end
function show(io::IO, r::StepRangeLen)
    step(r) isa CartesianIndex || iszero(step(r)) || return print(io, repr(first(r)), ':', repr(step(r)), ':', repr(last(r)))
    print(io, "StepRangeLen(", repr(first(r)), ", ", repr(step(r)), ", ", repr(length(r)), ')')
end

show(io::IO, index::CartesianIndex) = print(io, "CartesianIndex", index.I)
function show(io::IO, box::CartesianIndices)
    return print(io, "CartesianIndices(", map(r -> r isa OneTo ? r.stop : r, box.indices), ')')
end
show(io::IO, indices::LinearIndices) = print(io, "LinearIndices(", indices.indices, ')')

function show(io::IO, bc::Broadcasted{S}) where {S}
    print(io, Broadcasted)
    S <: Union{Nothing,DefaultArrayStyle} || print(io, '{', S, '}')
    print(io, '(', repr(bc.f), ", ", repr(bc.args), ')')
end

show(io::IO, dotted::BroadcastFunction) = print(io, BroadcastFunction, '(', repr(dotted.f), ')')
show(io::IO, ::MIME"text/plain", dotted::BroadcastFunction) = show(io, dotted)

include("show_grid.jl")

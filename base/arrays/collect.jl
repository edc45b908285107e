# Building arrays from iterators: generators, `collect`, `map` and `filter`.
#
# When the element type is unknown it comes from the values: the array starts with the type of the
# first and is rebuilt wider whenever one does not fit. Inference is asked only if there are none.

Generator(::Type{T}, iter::I) where {T,I} = Generator{I,Type{T}}(T, iter)
Generator(f, a, b, rest...) = Generator(Splatted(f), zip(a, b, rest...))

struct Splatted{F} <: Function
    f::F
end
Splatted(::Type{T}) where {T} = Splatted{Type{T}}(T)
(s::Splatted)(arguments) = s.f(arguments...)

@inline function iterate(g::Generator)
    next = iterate(getfield(g, :iter))
    return next === nothing ? nothing : (getfield(g, :f)(getfield(next, 1)), getfield(next, 2))
end
@inline function iterate(g::Generator, state)
    next = iterate(getfield(g, :iter), state)
    return next === nothing ? nothing : (getfield(g, :f)(getfield(next, 1)), getfield(next, 2))
end

length(g::Generator) = length(g.iter)
size(g::Generator) = size(g.iter)
axes(g::Generator) = axes(g.iter)
ndims(g::Generator) = ndims(g.iter)
keys(g::Generator) = keys(g.iter)
last(g::Generator) = g.f(last(g.iter))
isempty(g::Generator) = isempty(g.iter)
isdone(g::Generator, state...) = isdone(g.iter, state...)
IteratorSize(::Type{<:Generator{I}}) where {I} = @isdefined(I) ? IteratorSize(I) : SizeUnknown()
IteratorEltype(::Type{<:Generator}) = EltypeUnknown()

# Element types

first_value(itr) = getfield(iterate(itr)::Tuple, 1)

# The type that widening would reach on values of every type in `T`.
function widened_eltype(@nospecialize T)
    T isa Union && return promote_typejoin(widened_eltype(T.a), widened_eltype(T.b))
    T isa DataType && T <: Tuple && !Core.typeflag(T, :concrete) || return T
    return Tuple{Any[P isa Type ? widened_eltype(P) : P for P in T.parameters]...}
end

# The element type for an empty result of iterating `itr`.
function inferred_eltype(itr)
    itr isa Generator && itr.f isa Type && return itr.f
    return as_eltype(Core.return_type(Tuple{typeof(first_value),typeof(itr)}))
end

# Kept apart so that a concrete type stays a constant to inference.
@inline as_eltype(::Type{T}) where {T} = Core.typeflag(T, :concrete) ? T : widened_eltype(T)

macro default_eltype(itr)
    return Expr(:call, GlobalRef(Base, :inferred_eltype), Expr(:escape, itr))
end

# Collecting

# An uninitialized array like `model`, or an `Array` if that is `nothing`.
allocate_like(::Nothing, ::Type{T}, shape::Tuple) where {T} = similar(Array{T,nfields(shape)}, shape)
allocate_like(::Nothing, ::Type{T}, shape::Tuple{OneTo{Int}}) where {T} = Vector{T}(undef, shape[1].stop)
allocate_like(::Array, ::Type{T}, shape::Tuple{OneTo{Int}}) where {T} = Vector{T}(undef, shape[1].stop)
allocate_like(model::AbstractArray, ::Type{T}, shape::Tuple) where {T} = similar(model, T, shape)

collected_axes(itr, ::HasLength) = (oneto(Int(length(itr))),)
collected_axes(itr, ::HasShape) = axes(itr)
collected_axes(itr, ::IsInfinite) = throw_argument_error("cannot collect an infinite iterator")

"An `Array` of the elements of an iterator, with its shape if it has one, and of type `T` if given."
collect(itr) = collect_similar(nothing, itr)
collect(a::Array) = copy(a)
collect(A::AbstractArray{T}) where {T} = collect(T, A)
collect(r::AbstractRange{T}) where {T} = collect(T, r)

function collect(::Type{T}, itr) where {T}
    itr isa AbstractArray && !(itr isa AbstractRange) && return copyto!(Array{T}(undef, size(itr)), itr)
    return collect_typed(nothing, T, itr, IteratorSize(itr))
end

function collect_similar(model, itr)
    IteratorEltype(itr) isa HasEltype && return collect_typed(model, eltype(itr), itr, IteratorSize(itr))
    return collect_widening(model, itr, IteratorSize(itr))
end

function collect_typed(model, ::Type{T}, itr, ::SizeUnknown) where {T}
    dest = allocate_like(model, T, (OneTo(0),))
    for item in itr
        push!(dest, item)
    end
    return dest
end

function collect_typed(model, ::Type{T}, itr, kind::IteratorSize) where {T}
    dest = allocate_like(model, T, collected_axes(itr, kind))
    i = firstindex(dest)
    for item in itr
        dest[i] = item # Stays checked: an iterator may be wrong about its length.
        i += 1
    end
    i > lastindex(dest) || throw_too_few_elements()
    return dest
end

@noinline function throw_too_few_elements()
    return throw(ArgumentError("iterator returned fewer elements than its declared length"))
end

function collect_widening(model, itr, ::SizeUnknown)
    next = iterate(itr)
    next === nothing && return allocate_like(model, inferred_eltype(itr), (OneTo(0),))
    item = getfield(next, 1)
    return push_rest!(push!(allocate_like(model, typeof(item), (OneTo(0),)), item), itr, getfield(next, 2))
end

function push_rest!(dest::AbstractVector{T}, itr, state) where {T}
    next = iterate(itr, state)
    while next !== nothing
        item = getfield(next, 1)
        item isa T || return push_rest!(push!(widened(dest, item, length(dest)), item), itr, getfield(next, 2))
        push!(dest, item)
        next = iterate(itr, getfield(next, 2))
    end
    return dest
end

function collect_widening(model, itr, kind::IteratorSize)
    shape = collected_axes(itr, kind)
    next = iterate(itr)
    if next === nothing
        dest = allocate_like(model, inferred_eltype(itr), shape)
        return isempty(dest) ? dest : throw_too_few_elements()
    end
    item = getfield(next, 1)
    start = allocate_like(model, typeof(item), shape)
    start[firstindex(start)] = item
    return store_rest!(start, firstindex(start) + 1, itr, getfield(next, 2))
end

function store_rest!(dest::AbstractArray{T}, i::Int, itr, state) where {T}
    next = iterate(itr, state)
    while next !== nothing
        item = getfield(next, 1)
        item isa T || return store_rest!(stored_wider(dest, item, i), i + 1, itr, getfield(next, 2))
        dest[i] = item
        i += 1
        next = iterate(itr, getfield(next, 2))
    end
    return i > lastindex(dest) ? dest : throw_too_few_elements()
end

# Mapping an array or a range is one counted loop, which can be vectorized. It reads through a
# reference taken up front, which stays valid whatever `f` does to the array.
const Counted = Union{Array,UnitRange{Int},OneTo{Int}}

function store_rest!(dest::Array{T}, start::Int, g::Generator{<:Counted}, state) where {T}
    f, source = getfield(g, :f), getfield(g, :iter)
    origin = source isa Array ? getfield(source, :ref) : first(source) - 1
    source isa Array && length(source) < length(dest) && throw_too_few_elements()
    for i in start:length(dest)
        item = f(source isa Array ? Core.arrayref(origin, i) : origin + i)
        item isa T || return store_rest!(stored_wider(dest, item, i), i + 1, g, state)
        Core.arrayset(dest, item, i)
    end
    return dest
end

# An array like `dest` that can also hold `item`, with the first `count` elements of `dest`.
function widened(dest::AbstractArray{T}, item, count::Int) where {T}
    wider = similar(dest, promote_typejoin(T, typeof(item)))
    return copyto!(wider, firstindex(wider), dest, firstindex(dest), count)
end

function stored_wider(dest::AbstractArray, item, i::Int)
    wider = widened(dest, item, i - firstindex(dest))
    wider[i] = item
    return wider
end

# Mapping

"The results of calling `f` on each element of a collection, or on the elements of several in step."
map(f, A::AbstractArray) = collect_widening(A, Generator(f, A), HasShape{ndims(A)}())
map(f, itr) = collect(Generator(f, itr))
map(f, a, b, rest...) = collect(Generator(f, a, b, rest...))
map(f, ::AbstractDict) = error("map is not defined on dictionaries")
map(f, ::AbstractSet) = error("map is not defined on sets")

"Like `map`, but stores the results in `dest`. With no source, `dest` is the source too."
map!(f, A::AbstractArray) = map!(f, A, A)
function map!(f, dest::AbstractArray, A::AbstractArray)
    to, from = firstindex(dest), firstindex(A)
    for k in 0:min(length(dest), length(A))-1
        item = f(@inbounds A[from+k])
        dest[to+k] = item
    end
    return dest
end
function map!(f, dest::AbstractArray, A::AbstractArray, B::AbstractArray, rest::AbstractArray...)
    for (i, items) in zip(eachindex(dest), zip(A, B, rest...))
        dest[i] = f(items...)
    end
    return dest
end

"Calls `f` on each element of a collection, or on the elements of several in step."
function foreach(f, itr)
    for item in itr
        f(item)
    end
    return nothing
end
function foreach(f, a, b, rest...)
    for items in zip(a, b, rest...)
        f(items...)
    end
    return nothing
end

"The elements of a collection for which `keep` is true. Given only `keep`, a function that filters."
filter(keep) = Fix1(filter, keep)
function filter(keep, a::Array{T}) where {T}
    result = Vector{T}(undef, length(a))
    kept = 0
    for item in a
        result[kept+1] = item # Storing every item and counting some avoids a branch.
        kept += keep(item)::Bool
    end
    return sizehint!(resize!(result, kept), kept)
end
function filter(keep, A::AbstractArray)
    positions = Int[]
    i = firstindex(A)
    for item in A
        keep(item) && push!(positions, i)
        i += 1
    end
    return A[positions]
end

# The elements that remain when `a, rest... = collection` has taken its first ones.
rest(A::AbstractArray) = remaining_elements(A)
rest(A::AbstractArray, state) = remaining_elements(A, state)

function remaining_elements(v::AbstractArray, state...)
    result = Vector{eltype(v)}()
    next = iterate(v, state...)
    while next !== nothing
        push!(result, getfield(next, 1))
        next = iterate(v, getfield(next, 2))
    end
    return result
end

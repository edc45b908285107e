# The iterators behind generator syntax: `if` filters, a second `for` flattens, and a comma makes
# a product.

"""
    Iterators.filter(keep, itr)

Lazily yield the elements for which `keep` is true.
"""
Iterators.filter(keep, itr) = Filter(keep, itr)

@inline iterate(f::Filter) = next_kept(f, iterate(f.itr))
@inline iterate(f::Filter, state) = next_kept(f, iterate(f.itr, state))
@inline function next_kept(f::Filter, next)
    while next !== nothing
        f.flt(getfield(next, 1)) && return next
        next = iterate(f.itr, getfield(next, 2))
    end
    return nothing
end

eltype(::Type{Filter{F,I}}) where {F,I} = eltype(I)
IteratorEltype(::Type{Filter{F,I}}) where {F,I} = IteratorEltype(I)
IteratorSize(::Type{<:Filter}) = SizeUnknown()

"""
    Iterators.map(f, iterators...)

Lazily yield `f` of corresponding elements.
"""
Iterators.map(f, itr) = Generator(f, itr)
Iterators.map(f, itr, others...) = Generator(xs -> f(xs...), zip(itr, others...))

"""
    Iterators.flatten(iterators)

Yield the elements of each iterator in turn.
"""
Iterators.flatten(iterators) = Flatten(iterators)

"""
    Iterators.flatmap(f, iterators...)

Yield the elements of each iterator that `f` returns.
"""
Iterators.flatmap(f, iterators...) = Flatten(Iterators.map(f, iterators...))

# The state is the outer state, the current inner iterator and its state.
@inline iterate(f::Flatten) = next_inner(f, iterate(f.it))
@inline function iterate(f::Flatten, state)
    outer_state, inner, inner_state = state
    next = iterate(inner, inner_state)
    next === nothing && return next_inner(f, iterate(f.it, outer_state))
    return (getfield(next, 1), (outer_state, inner, getfield(next, 2)))
end
@inline function next_inner(f::Flatten, outer)
    while outer !== nothing
        inner = getfield(outer, 1)
        next = iterate(inner)
        next === nothing || return (getfield(next, 1), (getfield(outer, 2), inner, getfield(next, 2)))
        outer = iterate(f.it, getfield(outer, 2))
    end
    return nothing
end

joined_eltype(::Type{Tuple{}}) = Union{}
joined_eltype(::Type{T}) where {T<:Tuple} =
    promote_typejoin(eltype(fieldtype(T, 1)), joined_eltype(later_types(T)))

function eltype(::Type{Flatten{I}}) where {I}
    I <: Tuple && isconcretetype(I) && return joined_eltype(I)
    return eltype(I) === Union{} ? Union{} : eltype(eltype(I))
end

function IteratorEltype(::Type{Flatten{I}}) where {I}
    I <: Tuple && isconcretetype(I) && return all_have_eltype(I)
    IteratorEltype(I) isa HasEltype && eltype(I) !== Union{} || return EltypeUnknown()
    return IteratorEltype(eltype(I))
end

# The length that every value of a type has, or `nothing`.
fixed_length(::Type) = nothing
fixed_length(::Type{Union{}}) = 0
fixed_length(::Type{<:Number}) = 1
fixed_length(::Type{T}) where {T<:Tuple} = isconcretetype(T) ? fieldcount(T) : nothing

function IteratorSize(::Type{Flatten{I}}) where {I}
    flat_size(IteratorSize(I)) isa HasLength && IteratorEltype(I) isa HasEltype || return SizeUnknown()
    return eltype(I) === Union{} ? HasLength() : Iterators.flatten_iteratorsize(IteratorSize(I), eltype(I))
end

length(f::Flatten) = eltype(f.it) === Union{} ? 0 : Iterators.flatten_length(f, eltype(f.it))

# Packages extend these two for their own types of fixed length.
Iterators.flatten_iteratorsize(::IteratorSize, T::Type) = fixed_length(T) === nothing ? SizeUnknown() : HasLength()

function Iterators.flatten_length(f, T::Type)
    each = fixed_length(T)
    each === nothing &&
        throw_iterator_argument("Iterates of the argument to Flatten are not known to have constant length")
    return each * length(f.it)
end

last(f::Flatten) = first(Iterators.reverse(f))

"""
    Iterators.product(iterators...)

Yield every combination of elements as a tuple; the first iterator changes fastest.
"""
product(iterators...) = Iterators.ProductIterator(iterators)

# The state is the current `(element, state)` of each iterator, stepped like an odometer.
@inline product_start(::Tuple{}) = ()
@inline function product_start(iterators::Tuple)
    next = iterate(iterators[1])
    next === nothing && return nothing
    others = product_start(tail(iterators))
    others === nothing && return nothing
    return (next, others...)
end

@inline product_step(::Tuple{}, ::Tuple{}) = nothing
@inline function product_step(iterators::Tuple, current::Tuple)
    next = iterate(iterators[1], getfield(current[1], 2))
    next === nothing || return (next, tail(current)...)
    others = product_step(tail(iterators), tail(current))
    others === nothing && return nothing
    restarted = iterate(iterators[1])
    restarted === nothing && return nothing
    return (restarted, others...)
end

@inline function iterate(p::Iterators.ProductIterator)
    current = product_start(p.iterators)
    current === nothing && return nothing
    return (map(first, current), current)
end
@inline function iterate(p::Iterators.ProductIterator, previous)
    current = product_step(p.iterators, previous)
    current === nothing && return nothing
    return (map(first, current), current)
end

dimension_count(::HasShape{N}) where {N} = N
dimension_count(::HasLength) = 1

product_size(::Type{Tuple{}}) = HasShape{0}()
function product_size(::Type{T}) where {T<:Tuple}
    a = IteratorSize(fieldtype(T, 1))
    b = product_size(later_types(T))
    (a isa IsInfinite || b isa IsInfinite) && return IsInfinite()
    (a isa SizeUnknown || b isa SizeUnknown) && return SizeUnknown()
    return HasShape{dimension_count(a) + dimension_count(b)}()
end

product_axes(::Tuple{}) = ()
function product_axes(iterators::Tuple)
    itr = iterators[1]
    shape = IteratorSize(itr)
    shape isa HasShape && return (axes(itr)..., product_axes(tail(iterators))...)
    shape isa HasLength && return (OneTo(length(itr)), product_axes(tail(iterators))...)
    throw_iterator_argument(string("Cannot compute size for object of type ", typeof(itr)))
end

IteratorSize(::Type{Iterators.ProductIterator{T}}) where {T} = product_size(T)
IteratorEltype(::Type{Iterators.ProductIterator{T}}) where {T} = all_have_eltype(T)
eltype(::Type{Iterators.ProductIterator{T}}) where {T} = tuple_of_eltypes(T)
axes(p::Iterators.ProductIterator) = product_axes(p.iterators)
size(p::Iterators.ProductIterator) = map(length, axes(p))
ndims(p::Iterators.ProductIterator) = length(axes(p))
length(p::Iterators.ProductIterator) = foldl(checked_mul, size(p); init=1)
last(p::Iterators.ProductIterator) = map(last, p.iterators)

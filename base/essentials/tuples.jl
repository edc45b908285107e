# Tuples. Operations recurse on `tail`, or spell out the short cases, so that inference sees each
# element's type; from 32 elements on they loop instead.

const NonEmptyTuple = Tuple{Any,Vararg{Any}}

is_long(t::Tuple) = sle_int(32, nfields(t))

firstindex(::Tuple) = 1
lastindex(t::Tuple) = nfields(t)
isempty(t::Tuple) = nfields(t) === 0
size(t::Tuple, d::Integer) = d == 1 ? nfields(t) : throw(ArgumentError("invalid tuple dimension $d"))
axes(t::Tuple) = (OneTo(nfields(t)),)
keys(t::Tuple) = OneTo(nfields(t))
keytype(::Union{Tuple,Type{<:Tuple}}) = Int
valtype(t::Union{Tuple,Type{<:Tuple}}) = eltype(t)
eachindex(t::Tuple, others::Tuple...) = OneTo(max(nfields(t), map(nfields, others)...))
prevind(::Tuple, i::Integer) = Int(i) - 1
nextind(::Tuple, i::Integer) = Int(i) + 1
empty(::Tuple) = ()
first(t::NonEmptyTuple) = getfield(t, 1)
first(::Tuple{}) = throw(ArgumentError("tuple must be non-empty"))
last(t::Tuple) = getfield(t, nfields(t))

getindex(t::Tuple, i::Real) = getfield(t, Int(i))
getindex(t::Tuple, ::Colon) = t
getindex(t::Tuple, i::AbstractCartesianIndex{1}) = getfield(t, i[1])

@inline function getindex(t::Tuple, indices::AbstractVector)
    if eltype(indices) === Bool
        length(indices) == nfields(t) || throw(BoundsError(t, indices))
        return t[findall(indices)]
    elseif indices isa AbstractUnitRange
        before = Int(first(indices)) - 1
        return ntuple(k -> getfield(t, before + k), Int(length(indices)))
    end
    return (eltype(t)[t[i] for i in indices]...,)
end

get(t::Tuple, i::Integer, default) = 1 <= i <= nfields(t) ? t[i] : default
get(f::Callable, t::Tuple, i::Integer) = 1 <= i <= nfields(t) ? t[i] : f()

"A copy of an immutable collection with the element at one index replaced."
@inline function setindex(t::NTuple{N,Any}, value, i::Integer) where {N}
    1 <= i <= N || throw(BoundsError(t, i))
    return ntuple(k -> ifelse(k == i, value, getfield(t, k)), Val{N}())
end

eltype(::Type{T}) where {T<:Tuple} = tuple_eltype(T)

@assume_effects :foldable function tuple_eltype(@nospecialize T)
    isa(T, Union) && return promote_typejoin(tuple_eltype(T.a), tuple_eltype(T.b))
    if isa(T, UnionAll)
        E = tuple_eltype(T.body)
        return isa(E, TypeVar) ? (E === T.var ? E.ub : E) : UnionAll(T.var, E)
    end
    E = Union{}
    for P in T.parameters
        if isa(P, Core.TypeofVararg)
            P = isdefined(P, :T) ? P.T : Any
        end
        E = promote_typejoin(E, isa(P, TypeVar) ? P.ub : P)
    end
    return E
end

# Building

"The tuple `(f(1), ..., f(n))`. With `Val(n)` its length is known to the compiler."
@inline function ntuple(f::F, n::Int) where {F}
    n === 0 && return ()
    n === 1 && return (f(1),)
    n === 2 && return (f(1), f(2))
    n === 3 && return (f(1), f(2), f(3))
    n === 4 && return (f(1), f(2), f(3), f(4))
    n === 5 && return (f(1), f(2), f(3), f(4), f(5))
    n === 6 && return (f(1), f(2), f(3), f(4), f(5), f(6))
    n === 7 && return (f(1), f(2), f(3), f(4), f(5), f(6), f(7))
    n === 8 && return (f(1), f(2), f(3), f(4), f(5), f(6), f(7), f(8))
    n === 9 && return (f(1), f(2), f(3), f(4), f(5), f(6), f(7), f(8), f(9))
    n === 10 && return (f(1), f(2), f(3), f(4), f(5), f(6), f(7), f(8), f(9), f(10))
    return long_ntuple(f, n)
end
ntuple(f::F, n::Integer) where {F} = ntuple(f, Int(n))

@noinline function long_ntuple(f::F, n::Int) where {F}
    slt_int(n, 0) && throw(ArgumentError("tuple length should be ≥ 0, got $n"))
    items = Core.memorynew(Memory{Any}, n)
    i = 0
    while slt_int(i, n)
        i = add_int(i, 1)
        Core.arrayset(items, f(i), i)
    end
    return (items...,)
end

ntuple(f::F, ::Val{0}) where {F} = ()
@inline ntuple(f::F, ::Val{1}) where {F} = (f(1),)
@inline ntuple(f::F, ::Val{2}) where {F} = (f(1), f(2))
@inline ntuple(f::F, ::Val{3}) where {F} = (f(1), f(2), f(3))
@inline ntuple(f::F, ::Val{4}) where {F} = (f(1), f(2), f(3), f(4))

# Generators run in the world of their definition, so those here may call only what comes before them.
tuple_expression(element, n::Int) = Expr(:tuple, long_ntuple(element, n)...)

@generated function ntuple(f::F, ::Val{N}) where {F,N}
    isa(N, Int) && sle_int(0, N) || return :(long_ntuple(f, N::Int))
    return Expr(:block, Expr(:meta, :inline), tuple_expression(i -> :(f($i)), N))
end

function fill_to_length(t::Tuple, value, ::Val{N}) where {N}
    nfields(t) > N && throw(ArgumentError("input tuple of length $(nfields(t)), requested $N"))
    return (t..., ntuple(Returns(value), Val{N - nfields(t)}())...)
end

# The number of elements that every instance of the tuple type has, and whether it may have more.
@assume_effects :foldable function tuple_extent(@nospecialize T)
    while isa(T, UnionAll)
        T = T.body
    end
    isa(T, DataType) || return (0, true)
    n = length(T.parameters)
    return n > 0 && isa(T.parameters[n], Core.TypeofVararg) ? (n - 1, true) : (n, false)
end

function has_room_for(::Type{T}, n::Int) where {T}
    fixed, open = tuple_extent(T)
    return open ? n >= fixed : n == fixed
end

convert(::Type{T}, t::T) where {T<:Tuple} = t
function convert(::Type{T}, t::NTuple{N,Any}) where {T<:Tuple,N}
    isa(t, T) && return t
    has_room_for(T, N) || throw(MethodError(convert, (T, t)))
    return convert_elements(T, t)::T
end

@generated function convert_elements(::Type{T}, t::NTuple{N,Any}) where {T,N}
    return tuple_expression(i -> :(convert(fieldtype(T, $i), getfield(t, $i))), N)
end

(::Type{T})(t::Tuple) where {T<:Tuple} = convert(T, t)
(::Type{T})(itr) where {T<:Tuple} = tuple_from(T, itr)

function tuple_from(::Type{T}, itr) where {T}
    fixed, open = tuple_extent(T)
    items = open ? (itr...,) : take_exactly(T, itr, Val{fixed}())
    nfields(items) < fixed && throw_too_few(T)
    return convert(T, items)
end

@generated function take_exactly(T, itr, ::Val{N}) where {N}
    steps = long_ntuple(N) do i
        advance = i === 1 ? :(iterate(itr)) : :(iterate(itr, getfield(next, 2)))
        return :(next = $advance; next === nothing && throw_too_few(T); items = (items..., getfield(next, 1)))
    end
    return Expr(:block, :(items = ()), steps..., :items)
end

@noinline throw_too_few(@nospecialize T) = throw(ArgumentError("too few elements for tuple type $T"))

# Mapping and filtering

map(f, ::Tuple{}) = ()
@inline map(f, t::Tuple{Any}) = (f(getfield(t, 1)),)
@inline map(f, t::Tuple{Any,Any}) = (f(getfield(t, 1)), f(getfield(t, 2)))
@inline map(f, t::Tuple{Any,Any,Any}) = (f(getfield(t, 1)), f(getfield(t, 2)), f(getfield(t, 3)))

@inline function map(f, t::Tuple)
    is_long(t) && return long_ntuple(i -> f(getfield(t, i)), nfields(t))
    return (f(getfield(t, 1)), f(getfield(t, 2)), f(getfield(t, 3)), f(getfield(t, 4)), map(f, after_fourth(t...))...)
end

after_fourth(a, b, c, d, rest...) = rest

@inline map(f, s::Tuple{Any}, t::Tuple{Any}) = (f(getfield(s, 1), getfield(t, 1)),)
@inline map(f, s::Tuple{Any,Any}, t::Tuple{Any,Any}) = (f(getfield(s, 1), getfield(t, 1)), f(getfield(s, 2), getfield(t, 2)))

@inline function map(f, s::Tuple, t::Tuple)
    (nfields(s) === 0 || nfields(t) === 0) && return ()
    is_long(s) && return long_ntuple(i -> f(getfield(s, i), getfield(t, i)), min(nfields(s), nfields(t)))
    return (f(getfield(s, 1), getfield(t, 1)), map(f, tail(s), tail(t))...)
end

@inline function map(f, r::Tuple, s::Tuple, t::Tuple, others::Tuple...)
    tuples = (r, s, t, others...)
    any(isempty, tuples) && return ()
    is_long(r) && return long_ntuple(i -> f(map(u -> getfield(u, i), tuples)...), min(map(nfields, tuples)...))
    return (f(map(first, tuples)...), map(f, map(tail, tuples)...)...)
end

foreach(f, t::Tuple) = afoldl((_, x) -> (f(x); nothing), nothing, t...)

function filter(f, t::Tuple)
    is_long(t) && return (filter(f, Any[t...])...,)
    return afoldl((kept, x) -> f(x) ? (kept..., x) : kept, (), t...)
end

reverse(t::NTuple{N,Any}) where {N} = ntuple(i -> getfield(t, N + 1 - i), Val{N}())

function circshift(t::NTuple{N,Any}, shift::Integer) where {N}
    N <= 1 && return t
    by = Int(mod(shift, N))
    return ntuple(i -> getfield(t, i <= by ? i - by + N : i - by), Val{N}())
end

# Searching

function findfirst(f::Function, t::Tuple)
    for i in 1:nfields(t)
        f(getfield(t, i)) && return i
    end
    return nothing
end

function findlast(f::Function, t::Tuple)
    for i in nfields(t):-1:1
        f(getfield(t, i)) && return i
    end
    return nothing
end

# Applies `f` to the elements in turn until it gives `decisive`, with three-valued logic.
@inline search_tuple(f, ::Tuple{}, decisive::Bool) = !decisive

@inline function search_tuple(f::F, t::Tuple, decisive::Bool) where {F}
    is_long(t) && return search_long_tuple(f, t, decisive)
    answer = f(getfield(t, 1))
    answer === missing && return search_tuple(f, tail(t), decisive) === decisive ? decisive : missing
    return (answer::Bool) === decisive ? decisive : search_tuple(f, tail(t), decisive)
end

function search_long_tuple(f::F, t::Tuple, decisive::Bool) where {F}
    unknown = false
    for x in t
        answer = f(x)
        answer === missing ? (unknown = true) : (answer::Bool) === decisive && return decisive
    end
    return unknown ? missing : !decisive
end

any(f, t::Tuple) = search_tuple(f, t, true)
all(f, t::Tuple) = search_tuple(f, t, false)
any(t::Tuple) = search_tuple(identity, t, true)
all(t::Tuple) = search_tuple(identity, t, false)
in(x, t::Tuple) = search_tuple(y -> y == x, t, true)

# Reducing. Calls with keywords and empty tuples go to the methods for any iterator.

@inline fold_tuple(f, op, t::Tuple{Any}) = reduce_first(op, f(getfield(t, 1)))
@inline fold_tuple(f::F, op::O, t::Tuple) where {F,O} = afoldl((result, x) -> op(result, f(x)), f(getfield(t, 1)), tail(t)...)
@inline fold_tuple(op, t::Tuple{Any}) = reduce_first(op, getfield(t, 1))
@inline fold_tuple(op::O, t::Tuple) where {O} = afoldl(op, t...)

foldl(op, t::NonEmptyTuple) = fold_tuple(op, t)
reduce(op, t::NonEmptyTuple) = fold_tuple(op, t)
mapfoldl(f, op, t::NonEmptyTuple) = fold_tuple(f, op, t)
mapreduce(f, op, t::NonEmptyTuple) = fold_tuple(f, op, t)

for (name, op) in ((:sum, :add_sum), (:prod, :mul_prod), (:maximum, :max), (:minimum, :min))
    @eval $name(t::NonEmptyTuple) = fold_tuple($op, t)
    @eval $name(f, t::NonEmptyTuple) = fold_tuple(f, $op, t)
end
prod(::Tuple{}) = 1
prod(t::Tuple{Int}) = getfield(t, 1)
prod(t::Tuple{Int,Int}) = mul_int(getfield(t, 1), getfield(t, 2))

# Comparing

==(s::Tuple, t::Tuple) = nfields(s) === nfields(t) && compare_elements(==, s, t)
isequal(s::Tuple, t::Tuple) = nfields(s) === nfields(t) && compare_elements(isequal, s, t)

@inline compare_elements(equal, ::Tuple{}, ::Tuple{}) = true

@inline function compare_elements(equal::F, s::Tuple, t::Tuple) where {F}
    is_long(s) && return all(i -> equal(getfield(s, i), getfield(t, i)), 1:nfields(s))
    same = equal(getfield(s, 1), getfield(t, 1))
    same === false && return false
    others = compare_elements(equal, tail(s), tail(t))
    return same === missing && others !== false ? missing : others
end

function isless(s::Tuple, t::Tuple)
    nfields(t) === 0 && return false
    nfields(s) === 0 && return true
    a, b = getfield(s, 1), getfield(t, 1)
    return isless(a, b) || isequal(a, b) && isless(tail(s), tail(t))
end

function <(s::Tuple, t::Tuple)
    nfields(t) === 0 && return false
    nfields(s) === 0 && return true
    a, b = getfield(s, 1), getfield(t, 1)
    same = a == b
    same === missing && return missing
    return same ? tail(s) < tail(t) : a < b
end

const TUPLE_SEED = 0x5bd1e9955bd1e995

hash_into(h::UInt, x) = hash(x, h)::UInt
hash(t::Tuple, h::UInt) = afoldl(hash_into, add_int(h, TUPLE_SEED), t...)

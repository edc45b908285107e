# Folds and reductions over any iterator.
#
# `reduce` and its kin may regroup operations, and on arrays they do: pairwise, with independent
# accumulators for sums of floats. The grouping is written out here, so it is the same in every tier.

# Stands for an `init` that was not given.
struct NoInit end

# Sums and products of small integers are taken in a machine word.
add_sum(a, b) = a + b
add_sum(a::Union{Bool,SmallSigned}, b::Union{Bool,SmallSigned}) = Int(a) + Int(b)
add_sum(a::SmallUnsigned, b::SmallUnsigned) = UInt(a) + UInt(b)
mul_prod(a, b) = a * b
mul_prod(a::SmallSigned, b::SmallSigned) = Int(a) * Int(b)
mul_prod(a::SmallUnsigned, b::SmallUnsigned) = UInt(a) * UInt(b)

const Addition = Union{typeof(+),typeof(add_sum)}
const Multiplication = Union{typeof(*),typeof(mul_prod)}

# The result of reducing the single element `x`.
reduce_first(op, x) = x
reduce_first(::typeof(+), x::Bool) = Int(x)
reduce_first(::typeof(add_sum), x::Union{Bool,SmallSigned}) = Int(x)
reduce_first(::typeof(mul_prod), x::SmallSigned) = Int(x)
reduce_first(::Union{typeof(add_sum),typeof(mul_prod)}, x::SmallUnsigned) = UInt(x)
reduce_first(::Multiplication, x::AbstractChar) = string(x)
mapreduce_first(f, op, x) = reduce_first(op, f(x))

@noinline function throw_empty_reduction()
    throw(ArgumentError("reducing over an empty collection is not allowed; consider supplying `init` to the reducer"))
end

# The result of reducing no elements of type `T`.
reduce_empty(op, ::Type{T}) where {T} = throw_empty_reduction()
function reduce_empty(op::Addition, ::Type{T}) where {T}
    return T === Union{} ? throw_empty_reduction() : reduce_first(op, zero(T))
end
function reduce_empty(op::Multiplication, ::Type{T}) where {T}
    return T === Union{} ? throw_empty_reduction() : T <: AbstractChar ? "" : reduce_first(op, one(T))
end
reduce_empty(::typeof(&), ::Type{Bool}) = true
reduce_empty(::typeof(|), ::Type{Bool}) = false

function mapreduce_empty(f, op, T)
    f === identity && return reduce_empty(op, T)
    (f === abs || f === abs2) || throw_empty_reduction()
    return f(op === max ? zero(T) : reduce_empty(op, T))
end

function empty_reduction(f, op, itr)
    itr isa Generator && f === identity && return empty_reduction(itr.f, op, itr.iter)
    op isa Flipped && return empty_reduction(f, op.op, itr)
    return IteratorEltype(itr) isa HasEltype ? mapreduce_empty(f, op, eltype(itr)) : throw_empty_reduction()
end

# Folds

function fold_left(f::F, op::OP, init, itr) where {F,OP}
    next = iterate(itr)
    next === nothing && return init isa NoInit ? empty_reduction(f, op, itr) : init
    item = f(getfield(next, 1))
    result = init isa NoInit ? reduce_first(op, item) : op(init, item)
    while true
        next = iterate(itr, getfield(next, 2))
        next === nothing && return result
        result = op(result, f(getfield(next, 1)))
    end
end

function fold_left(f::F, op::OP, init, items::Tuple) where {F,OP}
    items === () && return init isa NoInit ? empty_reduction(f, op, items) : init
    item = f(getfield(items, 1))
    result = init isa NoInit ? reduce_first(op, item) : op(init, item)
    nfields(items) <= 16 && return fold_unrolled(f, op, result, tail(items))
    for i in 2:nfields(items)
        result = op(result, f(getfield(items, i)))
    end
    return result
end

fold_unrolled(f, op, result, ::Tuple{}) = result
@inline function fold_unrolled(f::F, op::OP, result, items::Tuple) where {F,OP}
    return fold_unrolled(f, op, op(result, f(getfield(items, 1))), tail(items))
end

struct Flipped{OP}
    op::OP
end
(flipped::Flipped)(a, b) = flipped.op(b, a)
reduce_first(flipped::Flipped, x) = reduce_first(flipped.op, x)

backwards(items::Tuple) = reverse(items)
backwards(items::NamedTuple) = reverse(values(items))
backwards(itr) = Iterators.reverse(itr)

"Combines `f(x)` for each element with `op`, strictly from the left, starting from `init` if given."
mapfoldl(f, op, itr; init=NoInit()) = fold_left(f, op, init, itr)
"Combines the elements with `op`, strictly from the left, starting from `init` if given."
foldl(op, itr; init=NoInit()) = fold_left(identity, op, init, itr)
"Combines `f(x)` for each element with `op`, strictly from the right, starting from `init` if given."
mapfoldr(f, op, itr; init=NoInit()) = fold_left(f, Flipped(op), init, backwards(itr))
"Combines the elements with `op`, strictly from the right, starting from `init` if given."
foldr(op, itr; init=NoInit()) = fold_left(identity, Flipped(op), init, backwards(itr))

# Reductions

const PAIRWISE_BLOCK = 1024

reduce_over(f::F, op::OP, init, itr, ::Colon) where {F,OP} = fold_left(f, op, init, itr)
function reduce_over(f::F, op::OP, ::NoInit, A::AbstractArray, ::Colon) where {F,OP}
    isempty(A) && return empty_reduction(f, op, A)
    (IndexStyle(A) isa IndexLinear || A isa AbstractVector) || return reduce_by_columns(f, op, A)
    return reduce_span(f, op, A, Int(firstindex(A)), Int(lastindex(A)))
end

# Reduces the elements at the valid linear indices `from:to`, of which there is at least one.
function reduce_span(f::F, op::OP, A, from::Int, to::Int) where {F,OP}
    to - from < PAIRWISE_BLOCK && return reduce_block(f, op, A, from, to)
    middle = from + ((to - from) >> 1)
    return op(reduce_span(f, op, A, from, middle), reduce_span(f, op, A, middle + 1, to))
end

function reduce_block(f::F, op::OP, A, from::Int, to::Int) where {F,OP}
    result = reduce_first(op, f(@inbounds A[from]))
    next = from + 1
    if op isa Addition && result isa Union{Float32,Float64} && to - from >= 32
        result += sum_in_lanes(f, A, next, (to - from) >> 4, -zero(result))
        next += (to - from) & -16
    end
    for i in next:to
        result = op(result, f(@inbounds A[i]))
    end
    return result
end

# Sums `16 * rounds` elements in sixteen independent accumulators, which fill vector registers.
function sum_in_lanes(f::F, A, from::Int, rounds::Int, nought) where {F}
    a = b = c = d = (nought, nought, nought, nought)
    for round in 0:rounds-1
        i = from + 16 * round
        a = add_four(f, A, i, a)
        b = add_four(f, A, i + 4, b)
        c = add_four(f, A, i + 8, c)
        d = add_four(f, A, i + 12, d)
    end
    total = map(+, map(+, a, b), map(+, c, d))
    return (total[1] + total[3]) + (total[2] + total[4])
end

@inline function add_four(f::F, A, i::Int, sums) where {F}
    return (sums[1] + f(@inbounds A[i]), sums[2] + f(@inbounds A[i+1]),
            sums[3] + f(@inbounds A[i+2]), sums[4] + f(@inbounds A[i+3]))
end

"Combines `f(x)` for each element with `op`, grouped in any way; for arrays, along `dims` if given."
mapreduce(f, op, itr; init=NoInit()) = fold_left(f, op, init, itr)
mapreduce(f, op, A::AbstractArray; dims=:, init=NoInit()) = reduce_over(f, op, init, A, dims)
mapreduce(f, op, a, b, rest...; options...) = reduce(op, Generator(f, a, b, rest...); options...)
function mapreduce(f, op, A::AbstractArray, B::AbstractArray, rest::AbstractArray...; options...)
    return reduce(op, map(f, A, B, rest...); options...)
end

"Combines the elements with `op`, grouped in any way; for arrays, along `dims` if given."
reduce(op, itr; options...) = mapreduce(identity, op, itr; options...)
reduce(op, A::AbstractArray; options...) = mapreduce(identity, op, A; options...)

"The sum of the elements, or of `f` of each; for arrays, along `dims` if given."
function sum end
"The product of the elements, or of `f` of each; for arrays, along `dims` if given."
function prod end
"The largest element, or the largest `f(x)`; for arrays, along `dims` if given."
function maximum end
"The smallest element, or the smallest `f(x)`; for arrays, along `dims` if given."
function minimum end

# Everything goes through `mapreduce`, so a collection that extends it changes all of these.
for (name, op) in ((:sum, :add_sum), (:prod, :mul_prod), (:maximum, :max), (:minimum, :min))
    @eval begin
        $name(itr; options...) = mapreduce(identity, $op, itr; options...)
        $name(f, itr; options...) = mapreduce(f, $op, itr; options...)
        $name(A::AbstractArray; options...) = mapreduce(identity, $op, A; options...)
        $name(f, A::AbstractArray; options...) = mapreduce(f, $op, A; options...)
    end
end

struct Twice{F} <: Function
    f::F
end
(twice::Twice)(x) = (y = twice.f(x); (y, y))
widen_extrema(a, b) = (min(a[1], b[1]), max(a[2], b[2]))

"The smallest and the largest element, or `f(x)`, found in one pass; for arrays, along `dims` if given."
extrema(itr; options...) = mapreduce(Twice(identity), widen_extrema, itr; options...)
extrema(f, itr; options...) = mapreduce(Twice(f), widen_extrema, itr; options...)

# Predicates

struct AsBool{F} <: Function
    f::F
end
(test::AsBool)(x) = test.f(x)::Bool

"The number of elements that are true, or that satisfy `f`; for arrays, along `dims` if given."
count(itr; init=0) = count(identity, itr; init)
count(f, itr; init=0) = fold_left(AsBool(f), add_sum, init, itr)
count(A::AbstractArray; dims=:, init=0) = count(identity, A; dims, init)
count(f, A::AbstractArray; dims=:, init=0) = reduce_over(AsBool(f), add_sum, init, A, dims)

"Whether some element is true, or satisfies `f`; `missing` if that depends on a missing value."
any(itr) = any(identity, itr)
any(f, itr) = any_of(f, itr)
any(A::AbstractArray; dims=:) = any(identity, A; dims)
any(f, A::AbstractArray; dims=:) = dims isa Colon ? any_of(f, A) : reduce_over(f, |, false, A, dims)

function any_of(f::F, itr) where {F}
    unknown = false
    for item in itr
        answer = f(item)
        if answer === missing
            unknown = true
        elseif answer
            return true
        end
    end
    return unknown ? missing : false
end

"Whether every element is true, or satisfies `f`; `missing` if that depends on a missing value."
all(itr) = all(identity, itr)
all(f, itr) = all_of(f, itr)
all(A::AbstractArray; dims=:) = all(identity, A; dims)
all(f, A::AbstractArray; dims=:) = dims isa Colon ? all_of(f, A) : reduce_over(f, &, true, A, dims)

function all_of(f::F, itr) where {F}
    unknown = false
    for item in itr
        answer = f(item)
        if answer === missing
            unknown = true
        elseif !answer
            return false
        end
    end
    return unknown ? missing : true
end

"Whether `x` equals some element of a collection. Given only the collection, a function that tests so."
function in(x, itr)
    unknown = false
    for item in itr
        answer = item == x
        if answer === missing
            unknown = true
        elseif answer
            return true
        end
    end
    return unknown ? missing : false
end

# From left to right, with the first dimension as a plain inner loop. `A` is not empty.
function reduce_by_columns(f::F, op::OP, A::AbstractArray) where {F,OP}
    result = reduce_first(op, f(first(A)))
    ndims(A) == 0 && return result
    top, bottom = Int(first(axes1(A))), Int(last(axes1(A)))
    start = top + 1
    for column in CartesianIndices(tail(axes(A)))
        for i in start:bottom
            result = op(result, f(@inbounds A[i, column.I...]))
        end
        start = top
    end
    return result
end

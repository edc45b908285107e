# Orderings: the `lt`, `by`, `rev` and `order` keywords folded into one value to dispatch on.

"The orderings that sorting and searching compare by."
baremodule Order

export By, DirectOrdering, Forward, ForwardOrdering, Lt, Ordering, Perm, Reverse, ReverseOrdering,
    lt, ord, ordtype

"A strict weak order on values. `lt` applies one."
abstract type Ordering end

"The type of `Forward`."
struct ForwardOrdering <: Ordering end
"The opposite of the ordering `fwd`."
struct ReverseOrdering{Fwd<:Ordering} <: Ordering
    fwd::Fwd
    ReverseOrdering{Fwd}(fwd) where {Fwd} = new{Fwd}(fwd)
end
"Compares `by(a)` and `by(b)` in the given `order`."
struct By{T,O} <: Ordering
    by::T
    order::O
end
"Compares with the function `lt(a, b)`."
struct Lt{T} <: Ordering
    lt::T
end

"Orders indices by the elements of `data`, and equal elements by index."
struct Perm{O<:Ordering,V<:AbstractArray} <: Ordering
    order::O
    data::V
end

"The order of `isless`."
const Forward = ForwardOrdering()
"The opposite of the order of `isless`."
const Reverse = ReverseOrdering{ForwardOrdering}(Forward)
"The type of both `Forward` and `Reverse`."
const DirectOrdering = Union{ForwardOrdering,ReverseOrdering{ForwardOrdering}}

function lt end
function ord end
function ordtype end

end

import .Order: By, DirectOrdering, Forward, ForwardOrdering, Lt, Ordering, Perm, Reverse,
    ReverseOrdering, lt, ord, ordtype

By(by) = By(by, Forward)
ReverseOrdering() = Reverse
ReverseOrdering(order::Ordering) = ReverseOrdering{typeof(order)}(order)
ReverseOrdering(order::ReverseOrdering) = order.fwd
ReverseOrdering(order::By) = By(order.by, ReverseOrdering(order.order))
ReverseOrdering(order::Perm) = Perm(ReverseOrdering(order.order), order.data)
reverse(order::Ordering) = ReverseOrdering(order)

"""
    lt(order::Ordering, a, b) -> Bool

Whether `a` comes strictly before `b`.
"""
@inline lt(::ForwardOrdering, a, b) = isless(a, b)
@inline lt(order::ReverseOrdering, a, b) = lt(order.fwd, b, a)
@inline lt(order::By, a, b) = lt(order.order, order.by(a), order.by(b))
@inline lt(order::Lt, a, b) = order.lt(a, b)
@inline function lt(order::Perm, i::Integer, j::Integer)
    a, b = order.data[i], order.data[j]
    return i < j ? !lt(order.order, b, a) : lt(order.order, a, b)
end

"""
    ord(lt, by, rev, order=Forward) -> Ordering

The ordering that the keywords of `sort!` describe.
"""
ord(less, by, ::Nothing, order::Ordering=Forward) = keyed_by(by, compared_by(less, order))
@inline function ord(less, by, rev::Bool, order::Ordering=Forward)
    forward = keyed_by(by, compared_by(less, order))
    return rev ? ReverseOrdering(forward) : forward
end

keyed_by(by, order) = By(by, order)
keyed_by(::typeof(identity), order) = order
compared_by(::typeof(isless), order) = order
function compared_by(less, order)
    order === Forward && return Lt(less)
    order === Reverse && return ReverseOrdering(Lt(less))
    error("Passing both lt= and order= arguments is ambiguous; please pass order=Forward or order=Reverse (or leave default)")
end

"""
    ordtype(order, values)

The type of what `order` compares when it sorts `values`.
"""
ordtype(::Ordering, values::AbstractArray) = eltype(values)
ordtype(order::ReverseOrdering, values::AbstractArray) = ordtype(order.fwd, values)
ordtype(order::Perm, ::AbstractArray) = ordtype(order.order, order.data)
ordtype(order::By, values::AbstractArray) = isempty(values) ? Any : typeof(order.by(first(values)))

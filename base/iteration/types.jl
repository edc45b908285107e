# The lazy iterators. The module holds their types and names; the methods are written in Base,
# where `map`, `filter`, `reverse` and `rest` keep their eager meanings.

"Iterators that work lazily on others, such as `Iterators.take` and `Iterators.product`."
baremodule Iterators

using ..Base

export countfrom, cycle, drop, dropwhile, enumerate, flatmap, flatten, partition, product, repeated,
    rest, take, takewhile, zip
public Stateful, accumulate, filter, map, peel, reverse

struct Zip{Is<:Tuple}
    is::Is
end
struct Enumerate{I}
    itr::I
end
struct Filter{F,I}
    flt::F
    itr::I
end
struct Flatten{I}
    it::I
end
struct ProductIterator{T<:Tuple}
    iterators::T
end
struct Take{I}
    xs::I
    n::Int
end
struct Drop{I}
    xs::I
    n::Int
end
struct TakeWhile{I,P}
    pred::P
    xs::I
end
struct DropWhile{I,P}
    pred::P
    xs::I
end
struct Rest{I,S}
    itr::I
    st::S
end
struct PartitionIterator{T}
    c::T
    n::Int
end
struct Cycle{I}
    xs::I
end
struct Repeated{O}
    x::O
end
struct Count{T,S}
    start::T
    step::S
end
struct Accumulate{F,I,T}
    f::F
    itr::I
    init::T
end
struct Reverse{T}
    itr::T
end
mutable struct Stateful{T,VS}
    itr::T
    nextvalstate::Union{VS,Nothing} # The next step, taken ahead of time.
    Stateful{T,VS}(itr, next) where {T,VS} = new{T,VS}(itr, next)
end

function accumulate end
function countfrom end
function cycle end
function drop end
function dropwhile end
function enumerate end
function filter end
function flatmap end
function flatten end
function flatten_iteratorsize end
function flatten_length end
function map end
function only end
function partition end
function peel end
function product end
function repeated end
function reset! end
function rest end
function reverse end
function take end
function takewhile end
function zip end

end

import .Iterators: Enumerate, Filter, Flatten, Zip, enumerate, only, product, zip

"""
    isdone(itr, [state]) -> Bool or missing

Whether a stateful iterator has ended, found without advancing it; `missing` for any other.
"""
isdone(itr) = missing
isdone(itr, state) = missing

@noinline throw_iterator_argument(message) = throw(ArgumentError(message))

# The size trait of an iterator that has the length of another but not its shape.
flat_size(size::IteratorSize) = size
flat_size(::HasShape) = HasLength()

all_have_eltype(::Type{Tuple{}}) = HasEltype()
function all_have_eltype(::Type{T}) where {T<:Tuple}
    IteratorEltype(fieldtype(T, 1)) isa HasEltype || return EltypeUnknown()
    return all_have_eltype(later_types(T))
end

later_types(::Type{T}) where {T<:Tuple} = Tuple{ntuple(i -> fieldtype(T, i + 1), Val(fieldcount(T) - 1))...}
tuple_of_eltypes(::Type{T}) where {T<:Tuple} = tuple_type_of(ntuple(i -> eltype(fieldtype(T, i)), Val(fieldcount(T)))...)

# No tuple holds a value of a type that has none.
@assume_effects :foldable tuple_type_of(@nospecialize types...) = any(T -> T === Union{}, types) ? Union{} : Tuple{types...}

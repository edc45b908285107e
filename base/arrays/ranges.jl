# Ranges with discrete steps: building, measuring, iterating and indexing them.
#
# Invariant: a non-empty range stores its true last element, so iteration ends on equality and
# never steps past the end of the element type.

# Building

unitrange_last(start::Int, stop::Int) = Core.ifelse(sle_int(start, stop), stop, sub_int(start, 1))
unitrange_last(start::Bool, stop::Bool) = stop
unitrange_last(start::T, stop::T) where {T<:Integer} = stop >= start ? stop : convert(T, start - oneunit(start))
function unitrange_last(start::T, stop::T) where {T}
    return convert(T, stop >= start ? start + floor(stop - start) : start - oneunit(start - stop))
end

UnitRange{T}(start, stop) where {T<:Real} = UnitRange{T}(convert(T, start), convert(T, stop))
UnitRange(start::T, stop::T) where {T<:Real} = UnitRange{T}(start, stop)
UnitRange(start::Real, stop::Real) = UnitRange(promote(start, stop)...)

OneTo{T}(stop::Real) where {T<:Integer} = OneTo{T}(convert(T, stop))
OneTo(stop::T) where {T<:Integer} = OneTo{T}(stop)
OneTo(stop::Int) = Core._new(OneTo{Int}, Core.ifelse(slt_int(stop, 0), 0, stop))
oneto(stop) = OneTo(stop)

# An axis of a length known not to be negative.
unchecked_oneto(stop::Int) = Core._new(OneTo{Int}, stop)
unchecked_oneto(stop::Integer) = OneTo(stop)

@noinline throw_argument_error(message) = throw(ArgumentError(message))

function steprange_last(start::T, step, stop::T) where {T}
    if start isa AbstractFloat || step isa AbstractFloat
        throw_argument_error("StepRange should not be used with floating point")
    elseif start isa Integer && !(step isa Integer) && !isinteger(start + step)
        throw_argument_error("StepRange{<:Integer} cannot have non-integer step")
    end
    nought = zero(step)
    step == nought && throw_argument_error("step cannot be zero")
    stop == start && return stop
    (step > nought) == (stop > start) && return convert(T, last_step(start, step, stop))
    unit = start isa Integer ? oneunit(start) : oneunit(stop - start)
    return convert(T, step > nought ? start - unit : start + unit)
end

last_step(start, step, stop) = stop - rem(stop - start, step)

# The distance is taken unsigned, since it may not fit the signed type.
function last_step(start::T, step::BitInteger, stop::T) where {T<:BitInteger}
    step > zero(step) && return stop - rem(unsigned(stop - start), unsigned(step)) % T
    return stop + rem(unsigned(start - stop), unsigned(-step)) % T
end

StepRange(start::T, step::S, stop::T) where {T,S} = StepRange{T,S}(start, step, stop)

function (::Colon)(start::Int, stop::Int)
    return Core._new(UnitRange{Int}, start, Core.ifelse(sle_int(start, stop), stop, sub_int(start, 1)))
end
(::Colon)(start::Real, stop::Real) = (:)(promote(start, stop)...)
(::Colon)(start::T, stop::T) where {T<:Real} = UnitRange{T}(start, stop)
(::Colon)(start::T, stop::T) where {T<:AbstractFloat} = (:)(start, one(T), stop)
function (::Colon)(start::T, stop::T) where {T}
    return (:)(start, oftype(stop >= start ? stop - start : start - stop, 1), stop)
end

(::Colon)(start::Int, step::Int, stop::Int) = StepRange{Int,Int}(start, step, stop)
function (::Colon)(start::T, step, stop::T) where {T}
    E = typeof(start + zero(step))
    return StepRange(convert(E, start), step, convert(E, stop))
end
function (::Colon)(start::Real, step, stop::Real)
    first, last = promote(start, stop)
    return real_colon(first, step, last)
end
(::Colon)(start::T, step, stop::T) where {T<:Real} = real_colon(start, step, stop)

function real_colon(start, step, stop)
    (start isa AbstractFloat || step isa AbstractFloat) && return float_colon(promote(start, step, stop)...)
    E = typeof(start + zero(step))
    return StepRange(convert(E, start), step, convert(E, stop))
end

# Measuring

first(r::Union{UnitRange,StepRange}) = getfield(r, :start)
first(r::OneTo{T}) where {T} = oneunit(T)
first(r::OneTo{Int}) = 1
last(r::Union{UnitRange,StepRange,OneTo}) = getfield(r, :stop)

"The distance between neighbouring elements of a range."
step(r::StepRange) = getfield(r, :step)
step(r::AbstractUnitRange{T}) where {T} = oneunit(T) - zero(T)
step(r::AbstractUnitRange{Bool}) = true

isempty(r::AbstractUnitRange) = first(r) > last(r)
isempty(r::StepRange) = r.start != r.stop && (r.step > zero(r.step)) != (r.stop > r.start)

length(r::UnitRange{Int}) = add_int(sub_int(getfield(r, :stop), getfield(r, :start)), 1)
length(r::OneTo{Int}) = getfield(r, :stop)
length(r::AbstractUnitRange) = isempty(r) ? zero(span(r)) : span(r) + one(span(r))
length(r::OrdinalRange) = isempty(r) ? zero(step_count(r)) : step_count(r) + one(step_count(r))

span(r::AbstractUnitRange{<:Union{Bool,BitInteger}}) = as_length(last(r)) - as_length(first(r))
span(r::AbstractUnitRange{T}) where {T} = as_length(floor(last(r) - first(r)))

as_length(n::Union{Bool,BitInteger32}) = Int(n)
as_length(n::Integer) = n
as_length(n) = Integer(n)

step_count(r::OrdinalRange) = as_length(div(last(r) - first(r), step(r)))
function step_count(r::OrdinalRange{<:BitInteger,<:BitInteger})
    start, stop, stride = as_length(first(r)), as_length(last(r)), step(r)
    stride > zero(stride) && return div(unsigned(stop - start), unsigned(stride)) % typeof(start)
    return div(unsigned(start - stop), unsigned(-stride)) % typeof(start)
end

"The length of `r`, or an `OverflowError` if it does not fit its type."
checked_length(r) = length(r)
function checked_length(r::OrdinalRange{<:BitInteger})
    n = length(r)
    (n > zero(n) || isempty(r)) && return n
    throw(OverflowError(string("the length of ", r, " overflows ", typeof(n))))
end

size(r::AbstractRange) = (length(r),)
axes(r::AbstractRange) = (oneto(length(r)),)
IndexStyle(::Type{<:AbstractRange}) = IndexLinear()
copy(r::AbstractRange) = r

# Iterating

function iterate(r::UnitRange{Int})
    start = getfield(r, :start)
    return slt_int(getfield(r, :stop), start) ? nothing : (start, start)
end
iterate(r::OneTo{Int}) = slt_int(getfield(r, :stop), 1) ? nothing : (1, 1)
function iterate(r::Union{UnitRange{Int},OneTo{Int}}, i::Int)
    i === getfield(r, :stop) && return nothing
    next = add_int(i, 1)
    return (next, next)
end

iterate(r::OrdinalRange) = isempty(r) ? nothing : (first(r), first(r))
@inline function iterate(r::OrdinalRange{T}, current) where {T}
    current == last(r) && return nothing
    next = convert(T, current + step(r))
    return (next, next)
end

# Indexing

# Element `i` of the sequence that `r` is part of, whether or not it is within `r`.
unsafe_getindex(r::AbstractRange{T}, i::Integer) where {T} = convert(T, first(r) + (i - oneunit(i)) * step(r))
function unsafe_getindex(r::OrdinalRange{T,<:BitInteger}, i::BitInteger) where {T<:BitInteger}
    return first(r) + ((i - oneunit(i)) % T) * (step(r) % T)
end

@inline function getindex(r::UnitRange{Int}, i::Int)
    @boundscheck ult_int(sub_int(i, 1), length(r)) || throw_boundserror(r, (i,))
    return add_int(getfield(r, :start), sub_int(i, 1))
end
@inline function getindex(r::OneTo{Int}, i::Int)
    @boundscheck ult_int(sub_int(i, 1), getfield(r, :stop)) || throw_boundserror(r, (i,))
    return i
end
@inline function getindex(r::AbstractRange, i::Integer)
    i isa Bool && throw_invalid_index(i)
    @boundscheck (i >= oneunit(i) && i <= length(r)) || throw_boundserror(r, (i,))
    return unsafe_getindex(r, i)
end

getindex(r::AbstractRange, ::Colon) = copy(r)

@inline function getindex(r::AbstractRange, s::AbstractRange{<:Integer})
    @boundscheck checkbounds(r, s)
    eltype(s) === Bool && return subrange(r, true_span(s))
    return subrange(r, s)
end

# A range of `Bool` is a mask of at most two elements, unless its step is zero.
true_span(s) = isempty(s) ? (1:0) : (first(s) ? 1 : 2):(last(s) ? Int(length(s)) : 1)

extended_getindex(r::AbstractRange, i::Integer) = unsafe_getindex(r, i)

function subrange(r::AbstractUnitRange, s::AbstractUnitRange)
    start = extended_getindex(r, first(s))
    return UnitRange(start, oftype(start, start + length(s) - 1))
end
function subrange(r::UnitRange{Int}, s::Union{UnitRange{Int},OneTo{Int}})
    return (r.start + first(s) - 1):(r.start + last(s) - 1)
end
subrange(r::OneTo{T}, s::OneTo) where {T} = OneTo{T}(s.stop)

function subrange(r::OrdinalRange, s::AbstractRange)
    start = extended_getindex(r, first(s))
    stride = s isa AbstractUnitRange ? step(r) : step(r) * step(s)
    s isa OrdinalRange || return StepRangeLen(start, stride, length(s))
    isempty(s) && return StepRange(start, stride, oftype(start, start - sign(stride)))
    return StepRange(start, stride, extended_getindex(r, last(s)))
end
function subrange(r::AbstractRange, s::AbstractRange)
    return StepRangeLen(extended_getindex(r, first(s)), step(r) * step(s), length(s))
end

in(x::Integer, r::AbstractUnitRange{<:Integer}) = (first(r) <= x) & (x <= last(r))

reverse(r::OrdinalRange) = StepRange(last(r), negated(step(r)), first(r))
negated(step::Unsigned) = -signed(widen(step)) % promote_type(Int, typeof(signed(step)))
negated(step) = -step

# Axes that are their own axes

const IdentityRange = Union{Slice,IdentityUnitRange}

Slice(s::Slice) = s
IdentityUnitRange(r::IdentityUnitRange) = r
first(s::IdentityRange) = first(s.indices)
last(s::IdentityRange) = last(s.indices)
length(s::IdentityRange) = length(s.indices)
axes(s::IdentityRange) = (IdentityUnitRange(s.indices),)
axes(s::Union{Slice{<:OneTo},IdentityUnitRange{<:OneTo}}) = (s.indices,)
extended_getindex(::IdentityRange, i::Integer) = Int(i)
@inline function getindex(s::IdentityRange, i::Integer)
    i isa Bool && throw_invalid_index(i)
    @boundscheck (i in s.indices) || throw_boundserror(s, (i,))
    return Int(i)
end

# Converting

UnitRange{T}(r::AbstractUnitRange) where {T<:Real} = UnitRange{T}(first(r), last(r))
UnitRange(r::AbstractUnitRange) = UnitRange(first(r), last(r))
OneTo(r::AbstractRange{T}) where {T<:Integer} = OneTo{T}(r)
function OneTo{T}(r::AbstractRange) where {T<:Integer}
    first(r) == 1 || throw_argument_error(string("first element must be 1, got ", first(r)))
    step(r) == 1 || throw_argument_error(string("step must be 1, got ", step(r)))
    return OneTo{T}(last(r))
end
function AbstractUnitRange{T}(r::AbstractUnitRange) where {T}
    return r isa AbstractUnitRange{T} ? r : r isa OneTo ? OneTo{T}(r) : UnitRange{T}(r)
end
StepRange{T,S}(r::AbstractRange) where {T,S} = StepRange{T,S}(first(r), step(r), last(r))
StepRange{T}(r::AbstractRange) where {T} = StepRange(convert(T, first(r)), step(r), convert(T, last(r)))
StepRange(r::AbstractRange) = StepRange(first(r), step(r), last(r))
function OrdinalRange{T,S}(r::OrdinalRange) where {T,S}
    return r isa AbstractUnitRange && T === S ? AbstractUnitRange{T}(r) : StepRange{T,S}(r)
end
convert(::Type{T}, r::AbstractRange) where {T<:AbstractRange} = r isa T ? r : T(r)::T

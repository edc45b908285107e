# Broadcasting, first half: the lazy expression that dot syntax builds, its style and its axes.
#
# The module holds the types and names that users extend; the methods are written in Base.

"Applying functions element by element, with dimensions of length one stretched to fit."
baremodule Broadcast

using ..Base

export BroadcastFunction, BroadcastStyle, broadcast, broadcast!, broadcast_axes, broadcastable, dotview, @__dot__

"The trait that decides which container a broadcast makes, and which code fills it."
abstract type BroadcastStyle end
struct Unknown <: BroadcastStyle end
struct Style{T} <: BroadcastStyle end
abstract type AbstractArrayStyle{N} <: BroadcastStyle end
struct ArrayStyle{A<:AbstractArray} <: AbstractArrayStyle{Any} end
struct DefaultArrayStyle{N} <: AbstractArrayStyle{N} end
struct ArrayConflict <: AbstractArrayStyle{Any} end

struct Broadcasted{S<:Union{Nothing,BroadcastStyle},Axes,F,Args<:Tuple}
    style::S
    f::F
    args::Args
    axes::Axes # `nothing` until `instantiate` has worked them out.
end

"The function `.f`, which broadcasts `f` over its arguments."
struct BroadcastFunction{F} <: Function
    f::F
end

# A value that broadcasts as a single element. Being immutable, it costs no allocation.
struct Scalar{T} <: Ref{T}
    x::T
end

# An array with dimensions to stretch: where `keeps` is false, the index is taken from `defaults`.
struct Extruded{T,K,D}
    x::T
    keeps::K
    defaults::D
end

struct AndAnd end
struct OrOr end
const andand = AndAnd()
const oror = OrOr()

function broadcast end
function broadcast! end
function broadcast_axes end
function broadcast_shape end
function broadcastable end
function broadcasted end
function broadcasted_kwsyntax end
function check_broadcast_axes end
function check_broadcast_shape end
function combine_axes end
function combine_eltypes end
function combine_styles end
function dotview end
function flatten end
function instantiate end
function materialize end
function materialize! end
function result_style end
function broadcast_unalias end
function _axes end
function _bcs1 end
function _broadcast_getindex end

end

import .Broadcast: AbstractArrayStyle, ArrayConflict, BroadcastFunction, BroadcastStyle, Broadcasted,
    DefaultArrayStyle, Extruded, andand, oror, broadcast, broadcast!, broadcast_axes, broadcast_shape,
    broadcastable, broadcasted, broadcasted_kwsyntax, check_broadcast_axes, check_broadcast_shape,
    combine_axes, combine_eltypes, combine_styles, dotview, instantiate, materialize, materialize!,
    result_style, broadcast_unalias, _axes, _bcs1

const TupleStyle = Broadcast.Style{Tuple}

# Styles

BroadcastStyle(::Type{T}) where {T} = DefaultArrayStyle{ndims(T)}()
BroadcastStyle(::Type{<:Union{Number,Ref}}) = DefaultArrayStyle{0}()
BroadcastStyle(::Type{<:AbstractArray{<:Any,N}}) where {N} = DefaultArrayStyle{N}()
BroadcastStyle(::Type{<:Tuple}) = TupleStyle()
BroadcastStyle(::Type{<:Broadcasted{S}}) where {S<:BroadcastStyle} = S()
BroadcastStyle(::Type{Union{}}) = Broadcast.Unknown()

DefaultArrayStyle(::Val{N}) where {N} = DefaultArrayStyle{N}()
DefaultArrayStyle{M}(::Val{N}) where {M,N} = DefaultArrayStyle{N}()
Broadcast.ArrayStyle{A}(::Val) where {A} = Broadcast.ArrayStyle{A}()

style_rank(::AbstractArrayStyle{N}) where {N} = N

# The built-in precedence. It is one method, so that no user's rule can be ambiguous with it.
function BroadcastStyle(a::BroadcastStyle, b::BroadcastStyle)
    (typeof(a) === typeof(b) || b isa Broadcast.Unknown) && return a
    a isa AbstractArrayStyle || return Broadcast.Unknown()
    b isa TupleStyle && return style_rank(a) === 0 ? b : a
    b isa AbstractArrayStyle || return Broadcast.Unknown()
    if b isa DefaultArrayStyle
        return style_rank(a) === Any ? a : typeof(a)(Val(max(style_rank(a), style_rank(b))))
    elseif typeof(a).name === typeof(b).name && style_rank(a) isa Int && style_rank(b) isa Int &&
        style_rank(a) != style_rank(b)
        return typeof(a)(Val(max(style_rank(a), style_rank(b))))
    end
    return Broadcast.Unknown()
end

result_style(style::BroadcastStyle) = style
result_style(::DefaultArrayStyle{M}, ::DefaultArrayStyle{N}) where {M,N} = DefaultArrayStyle{M < N ? N : M}()
result_style(::TupleStyle, ::Union{TupleStyle,DefaultArrayStyle{0}}) = TupleStyle()
result_style(::DefaultArrayStyle{0}, ::TupleStyle) = TupleStyle()
function result_style(a::BroadcastStyle, b::BroadcastStyle)
    forward, backward = BroadcastStyle(a, b), BroadcastStyle(b, a)
    if forward isa Broadcast.Unknown
        return backward isa Broadcast.Unknown && a isa AbstractArrayStyle &&
               b isa AbstractArrayStyle ? ArrayConflict() : backward
    end
    (backward isa Broadcast.Unknown || typeof(forward) === typeof(backward)) && return forward
    error("conflicting broadcast rules defined\n  Broadcast.BroadcastStyle(::", typeof(a), ", ::",
          typeof(b), ") = ",
          forward, "\n  Broadcast.BroadcastStyle(::", typeof(b), ", ::", typeof(a), ") = ", backward,
          "\nOne of these should be undefined (and thus return Broadcast.Unknown).")
end

combine_styles() = DefaultArrayStyle{0}()
combine_styles(x) = x isa Broadcasted && x.style !== nothing ? x.style : BroadcastStyle(typeof(x))
@inline combine_styles(a, b, rest...) = result_style(combine_styles(a), combine_styles(b, rest...))

# Arguments

"`x` as something with `axes` and indexing. Types that should count as one element return `Ref(x)`."
broadcastable(x) = collect(x)
broadcastable(x::Union{AbstractArray,Number,Ref,Tuple,Broadcasted}) = x
broadcastable(::Type{T}) where {T} = Core._new(Broadcast.Scalar{Type{T}}, T)
function broadcastable(x::Union{Symbol,AbstractString,AbstractChar,Function,UndefInitializer,Nothing,Missing,
                                RoundingMode,Val,Ptr,AbstractPattern,Pair,IO,CartesianIndex})
    return Core._new(Broadcast.Scalar{typeof(x)}, x)
end
function broadcastable(::Union{AbstractDict,NamedTuple})
    throw_argument_error("broadcasting over dictionaries and `NamedTuple`s is reserved")
end

getindex(scalar::Broadcast.Scalar) = getfield(scalar, :x)
getindex(::Broadcast.Scalar{Type{T}}) where {T} = T

# The lazy expression

@inline function Broadcasted(style::Union{Nothing,BroadcastStyle}, f::F, args::Tuple, shape=nothing) where {F}
    return Core._new(Broadcasted{typeof(style),typeof(shape),f isa Type ? Core.Typeof(f) : F,typeof(args)},
                     style, f, args, shape)
end
Broadcasted(f::F, args::Tuple, shape=nothing) where {F} = Broadcasted(combine_styles(args...), f, args, shape)
Broadcasted(style::Union{Nothing,BroadcastStyle}, f::Tuple, args::Tuple) = Broadcasted(style, f, args, nothing)
Broadcasted{S}(f::F, args, shape=nothing) where {S,F} = Broadcasted(S(), f, args, shape)
function convert(::Type{Broadcasted{S}}, bc::Broadcasted) where {S}
    return Broadcasted(S(), bc.f, bc.args, bc.axes)
end

# `bc` with other arguments or axes.
@inline function rebuilt(bc::Broadcasted{S,<:Any,F}, args::Tuple, shape) where {S,F}
    return Core._new(Broadcasted{S,typeof(shape),F,typeof(args)}, bc.style, bc.f, args, shape)
end

@inline broadcasted(f::F) where {F} = broadcasted(DefaultArrayStyle{0}(), f)
@inline function broadcasted(f::F, a) where {F}
    x = broadcastable(a)
    return broadcasted(combine_styles(x), f, x)
end
@inline function broadcasted(f::F, a, b, rest...) where {F}
    x, y, others = broadcastable(a), broadcastable(b), map(broadcastable, rest)
    return broadcasted(combine_styles(x, y, others...), f, x, y, others...)
end
@inline broadcasted(style::BroadcastStyle, f::F, args...) where {F} = Broadcasted(style, f, args, nothing)

function broadcasted_kwsyntax(f::F, args...; options...) where {F}
    return isempty(options) ? broadcasted(f, args...) : broadcasted((items...) -> f(items...; options...), args...)
end

(::Broadcast.AndAnd)(a, b) = a && b
(::Broadcast.OrOr)(a, b) = a || b

BroadcastFunction(::Type{T}) where {T} = BroadcastFunction{Type{T}}(T)
function (dotted::BroadcastFunction)(args...; options...)
    return materialize(broadcasted_kwsyntax(dotted.f, args...; options...))
end

# Axes

"The axes with which `x` takes part in a broadcast."
broadcast_axes(x) = axes(x)
broadcast_axes(::Union{Number,Ref}) = ()

@inline axes(bc::Broadcasted) = bc.axes === nothing ? _axes(bc, nothing) : bc.axes
@inline _axes(bc::Broadcasted, shape) = shape === nothing ? combine_axes(bc.args...) : shape
axes(bc::Broadcasted, d::Integer) = d <= ndims(bc) ? axes(bc)[d] : OneTo(1)
size(bc::Broadcasted) = map(length, axes(bc))
length(bc::Broadcasted) = dims_product(size(bc))
ndims(bc::Broadcasted) = nfields(axes(bc))
ndims(::Type{<:Broadcasted{<:Any,<:NTuple{N,Any}}}) where {N} = N
ndims(::Type{<:Broadcasted{<:AbstractArrayStyle{N},Nothing}}) where {N} = N

combine_axes() = ()
@inline combine_axes(x) = broadcast_axes(x)
@inline combine_axes(a, b, rest...) = broadcast_shape(broadcast_axes(a), combine_axes(b, rest...))

broadcast_shape(a::Tuple) = a
@inline function broadcast_shape(a::Tuple, b::Tuple)
    a === () && return b
    b === () && return a
    return (_bcs1(getfield(a, 1), getfield(b, 1)), broadcast_shape(tail(a), tail(b))...)
end
function broadcast_shape(a::Tuple, b::Tuple, c::Tuple, rest::Tuple...)
    return broadcast_shape(broadcast_shape(a, b), c, rest...)
end

# The axis that `a` and `b` stretch to.
@inline function _bcs1(a, b)
    if a isa Integer || b isa Integer
        return _bcs1(a isa Integer ? OneTo(a) : a, b isa Integer ? OneTo(b) : b).stop
    end
    x, y = typeof(a) === typeof(b) ? (a, b) : a isa OneTo &&
        b isa OneTo ? (OneTo{Int}(a), OneTo{Int}(b)) : (UnitRange{Int}(a), UnitRange{Int}(b))
    (length(y) == 1 || x == y) && return x
    length(x) == 1 || throw_broadcast_mismatch(a, b)
    return y
end

@noinline function throw_broadcast_mismatch(a, b)
    throw(DimensionMismatch(string("arrays could not be broadcast to a common size: a has axes ", a,
                                   " and b has axes ", b)))
end

@inline function check_broadcast_shape(shape::Tuple, own::Tuple)
    own === () && return nothing
    axis = getfield(own, 1)
    (length(axis) == 1 || (shape !== () && getfield(shape, 1) == axis)) || throw_destination_mismatch(shape === ())
    return check_broadcast_shape(tail_or_empty(shape), tail(own))
end

@noinline function throw_destination_mismatch(too_few_dimensions::Bool)
    throw(DimensionMismatch(too_few_dimensions ? "cannot broadcast array to have fewer non-singleton dimensions" :
                            "array could not be broadcast to match destination"))
end

check_broadcast_axes(shape) = nothing
@inline function check_broadcast_axes(shape, x, rest...)
    check_broadcast_shape(shape, broadcast_axes(x))
    return check_broadcast_axes(shape, rest...)
end

@inline function instantiate(bc::Broadcasted)
    bc.axes === nothing && return rebuilt(bc, bc.args, combine_axes(bc.args...))
    check_broadcast_axes(bc.axes, bc.args...)
    return bc
end
@inline function instantiate(bc::Broadcasted{<:Union{TupleStyle,AbstractArrayStyle{0}}})
    bc.axes === nothing || check_broadcast_axes(bc.axes, bc.args...)
    return bc
end
instantiate(x) = x

# One function of all the leaves, in place of a nested expression.
function Broadcast.flatten(bc::Broadcasted)
    any(x -> x isa Broadcasted, bc.args) || return bc
    return Broadcasted(bc.style, (items...) -> evaluate_leaves(bc, items)[1], leaves_of(bc.args), bc.axes)
end

leaves_of(::Tuple{}) = ()
function leaves_of(args::Tuple)
    return ((args[1] isa Broadcasted ? leaves_of(args[1].args) : (args[1],))..., leaves_of(tail(args))...)
end

# These take the values of the leaves from the front of `items`, and also return those left over.
evaluate_leaves(leaf, items::Tuple) = (items[1], tail(items))
function evaluate_leaves(bc::Broadcasted, items::Tuple)
    arguments, unused = evaluate_arguments(bc.args, items)
    return (bc.f(arguments...), unused)
end
evaluate_arguments(::Tuple{}, items::Tuple) = ((), items)
function evaluate_arguments(args::Tuple, items::Tuple)
    value, unused = evaluate_leaves(args[1], items)
    others, left = evaluate_arguments(tail(args), unused)
    return ((value, others...), left)
end

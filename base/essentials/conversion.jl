# Converting between types, and finding a common type for several.

convert(::Type{T}, x::T) where {T} = x
convert(::Type{Any}, @nospecialize x) = x
convert(::Type{Union{}}, @nospecialize x) = throw(ArgumentError("cannot convert a value to Union{} for assignment"))

"Convert `y` to the type of `x`."
oftype(x, y) = isa(y, typeof(x)) ? y : convert(typeof(x), y)::typeof(x)

"The size in bytes of a value's data, or of the values of a concrete type."
sizeof(x) = Core.sizeof(x)

Val(x) = Val{x}()

"The closest common supertype of the arguments."
typejoin() = Union{}
typejoin(@nospecialize T) = T
@assume_effects :foldable typejoin(@nospecialize(A), @nospecialize(B)) = Core.typejoin(A, B)
@assume_effects :foldable typejoin(@nospecialize(A), @nospecialize(B), @nospecialize(rest...)) = typejoin(Core.typejoin(A, B), rest...)

# `T` without those members of its union that are subtypes of `Removed`.
@assume_effects :foldable function typesplit(@nospecialize(T), @nospecialize(Removed))
    T <: Removed && return Union{}
    isa(T, Union) && return Union{typesplit(T.a, Removed),typesplit(T.b, Removed)}
    isa(T, UnionAll) && return UnionAll(T.var, typesplit(T.body, Removed))
    return T
end

"Like `typejoin`, but keeps `Nothing` and `Missing` apart in a small union. Containers widen by it."
@assume_effects :foldable function promote_typejoin(@nospecialize(A), @nospecialize(B))
    Absent = Union{Nothing,Missing}
    return Union{A,B,Core.typejoin(typesplit(A, Absent), typesplit(B, Absent))}
end

"Declare the type that values of two types are converted to when they meet. One order is enough."
promote_rule(::Type, ::Type) = Union{}

"The type that values of the given types are converted to when they meet."
promote_type() = Union{}
promote_type(T) = T
promote_type(A, B, C, rest...) = promote_type(promote_type(A, B), C, rest...)

function promote_type(::Type{A}, ::Type{B}) where {A,B}
    (A === B || B === Union{}) && return A
    A === Union{} && return B
    forward = promote_rule(A, B)
    backward = promote_rule(B, A)
    if forward === Union{}
        return backward === Union{} ? Core.typejoin(A, B) : backward
    end
    (backward === Union{} || backward === forward) && return forward
    (forward === A && backward === B || forward === B && backward === A) && throw_conflicting_rules(A, B)
    return promote_type(forward, backward)
end

@noinline function throw_conflicting_rules(@nospecialize(A), @nospecialize(B))
    throw(ArgumentError("`promote_type($A, $B)` failed: the `promote_rule` definitions for the two orders conflict"))
end

promote_typeof(x) = typeof(x)
promote_typeof(x, y) = promote_type(typeof(x), typeof(y))
promote_typeof(x, y, rest...) = afoldl((T, z) -> promote_type(T, typeof(z)), promote_typeof(x, y), rest...)

"Convert the arguments to a common type, and return them as a tuple."
promote() = ()
promote(x) = (x,)
promote(x::T, y::T) where {T} = (x, y)

function promote(x::A, y::B) where {A,B}
    T = promote_type(A, B)
    a, b = convert(T, x), convert(T, y)
    typeof(a) === A && typeof(b) === B && throw_unpromoted(x, y)
    return (a, b)
end

function promote(x, y, z, rest...)
    values = (x, y, z, rest...)
    promoted = map(ConvertTo{promote_typeof(values...)}(), values)
    typeof(promoted) === typeof(values) && !isa(values, Tuple{Vararg{typeof(x)}}) && throw_unpromoted(values...)
    return promoted
end

struct ConvertTo{T} <: Function end
(::ConvertTo{T})(x) where {T} = convert(T, x)

@noinline function throw_unpromoted(@nospecialize values...)
    error("promotion of types ", join(map(typeof, values), ", ", " and "), " failed to change any arguments")
end

# The inferred type of calling `f` on arguments of the given types.
promote_op(f, types::Type...) = Core.return_type(Tuple{Core.Typeof(f),types...})
_return_type(@nospecialize signature::Type) = Core.return_type(signature)
_return_type(f, ::Type{Arguments}) where {Arguments<:Tuple} = Core.return_type(call_signature(Core.Typeof(f), Arguments))

# `Tuple{F, Arguments...}`, for any tuple type `Arguments`.
@assume_effects :foldable function call_signature(@nospecialize(F), @nospecialize(Arguments))
    Arguments === Union{} && return Union{}
    isa(Arguments, UnionAll) && return UnionAll(Arguments.var, call_signature(F, Arguments.body))
    isa(Arguments, Union) && return Union{call_signature(F, Arguments.a),call_signature(F, Arguments.b)}
    return Tuple{F,Arguments.parameters...}
end

inferencebarrier(@nospecialize x) = Core.compilerbarrier(:type, x)

"Read the bits of `x` as a value of the type `T`, which must be as large."
function reinterpret(::Type{T}, x) where {T}
    Core.typeflag(T, :primitive) && Core.typeflag(typeof(x), :primitive) && return bitcast(T, x)
    return reinterpret_fields(T, x)
end

# What every `Number` inherits: promotion of mixed operands, the definitions that follow from the basic
# operations, and behaving as a collection of one.

convert(::Type{T}, x::T) where {T<:Number} = x
convert(::Type{T}, x::Number) where {T<:Number} = T(x)::T
(::Type{T})(x::T) where {T<:Number} = x

@noinline throw_undefined_operation(name::Symbol, @nospecialize T) = error(name, " not defined for ", T)

for (ops, Kind) in (((:+, :-, :*, :/, :^), Number), ((:&, :|, :xor), Integer), ((:<, :rem, :mod), Real)), op in ops
    @eval function $op(x::$Kind, y::$Kind)
        typeof(x) === typeof(y) && throw_undefined_operation($(QuoteNode(op)), typeof(x))
        a, b = promote(x, y)
        return $op(a, b)
    end
end

==(x::Number, y::Number) = typeof(x) === typeof(y) ? x === y : ==(promote(x, y)...)
<=(x::Real, y::Real) = typeof(x) === typeof(y) ? (x < y) | (x == y) : <=(promote(x, y)...)
isless(x::Real, y::Real) = x < y
cmp(x::Real, y::Real) = isless(x, y) ? -1 : isless(y, x) ? 1 : 0
max(x::Real, y::Real) = typeof(x) === typeof(y) ? ifelse(y < x, x, y) : max(promote(x, y)...)
min(x::Real, y::Real) = typeof(x) === typeof(y) ? ifelse(y < x, y, x) : min(promote(x, y)...)
minmax(x::Real, y::Real) = typeof(x) === typeof(y) ? (y < x ? (y, x) : (x, y)) : minmax(promote(x, y)...)

"Divide. Integers give a floating-point result."
/(x::Integer, y::Integer) = typeof(x) === typeof(y) ? float(x) / float(y) : /(promote(x, y)...)
/(x::BitInteger, y::BitInteger) = div_float(Float64(x), Float64(y))
/(x::Int, y::Int) = div_float(sitofp(Float64, x), sitofp(Float64, y))

+(x::Number) = x
*(x::Number) = x
(&)(x::Integer) = x
(|)(x::Integer) = x
xor(x::Integer) = x
min(x::Real) = x
max(x::Real) = x
minmax(x::Real) = (x, x)

"`x * y + z`, with one rounding or two, whichever is faster."
muladd(x, y, z) = x * y + z
function muladd(x::Number, y::Number, z::Number)
    typeof(x) === typeof(y) === typeof(z) && return x * y + z
    return muladd(promote(x, y, z)...)
end

"`x * y + z`, rounded only once."
function fma(x::Number, y::Number, z::Number)
    isa((x, y, z), NTuple{3,Integer}) || typeof(x) === typeof(y) === typeof(z) || return fma(promote(x, y, z)...)
    return isa(x, Union{Integer,Rational}) ? x * y + z : throw_undefined_operation(:fma, typeof(x))
end

"The additive identity of a type, or of a value's type."
zero(::Type{T}) where {T<:Number} = convert(T, 0)
zero(x::Number) = oftype(x, 0)
"The multiplicative identity of a type, or of a value's type."
one(::Type{T}) where {T<:Number} = convert(T, 1)
one(x::T) where {T<:Number} = one(T)
"One of a type's own units: `T(one(T))`."
oneunit(x::T) where {T} = T(one(x))
oneunit(::Type{T}) where {T} = T(one(T))
oneunit(x::T) where {T<:HWReal} = one(T)
typemax(x::T) where {T<:Real} = typemax(T)
typemin(x::T) where {T<:Real} = typemin(T)

"Whether `x` equals `zero(x)`."
iszero(x) = x == zero(x)
"Whether `x` equals `one(x)`."
isone(x) = x == one(x)
"Whether `x` is a whole number."
isinteger(::Integer) = true
"Whether `x` has no imaginary part."
isreal(::Real) = true
"Whether `x` is a floating-point \"not a number\"."
isnan(::Number) = false
"Whether `x` is neither infinite nor `NaN`."
isfinite(x::Number) = iszero(x - x)
isfinite(::Integer) = true
"Whether `x` is infinite."
isinf(x::Number) = !isnan(x) & !isfinite(x)
isodd(x::Number) = isreal(x) && isodd(real(x))
iseven(x::Number) = isreal(x) && iseven(real(x))
isodd(x::Real) = isinteger(x) && !iszero(rem(Integer(x), 2))
iseven(x::Real) = isinteger(x) && iszero(rem(Integer(x), 2))

"Whether the sign of `x` is negative."
signbit(x::Real) = x < 0
"The number of magnitude one in the direction of `x`, or zero."
sign(x::Number) = iszero(x) ? x / abs(oneunit(x)) : x / abs(x)
sign(x::Real) = x < zero(x) ? oftype(one(x), -1) : x > zero(x) ? one(x) : oftype(one(x), x)
"The magnitude of `x`."
abs(x::Real) = ifelse(signbit(x), -x, x)
"The square of the magnitude of `x`."
abs2(x::Number) = abs(x)^2
abs2(x::Real) = x * x
"`x`, negated if `y` is negative."
flipsign(x::Real, y::Real) = ifelse(signbit(y), -x, +x)
"The magnitude of `x` with the sign of `y`."
copysign(x::Real, y::Real) = ifelse(signbit(x) !== signbit(y), -x, +x)
"The multiplicative inverse."
inv(x::Number) = one(x) / x
inv(x::Integer) = float(one(x)) / float(x)

"The real part of a number, or the type of that part."
real(x::Real) = x
real(::Type{T}) where {T<:Real} = T
real(T::Type) = typeof(real(zero(T)))
"The imaginary part of a number."
imag(x::Real) = zero(x)
"The real and imaginary parts, as a tuple."
reim(z) = (real(z), imag(z))
"The complex conjugate."
conj(x::Real) = x
transpose(x::Number) = x
adjoint(x::Number) = conj(x)
const var"'" = adjoint
copy(x::Number) = x

"The numerator of a ratio in lowest terms."
numerator(x::Integer) = x
"The denominator of a ratio in lowest terms."
denominator(x::Integer) = one(x)

"Convert a number to floating point, or give the type that doing so would have."
float(x) = AbstractFloat(x)
float(x::AbstractFloat) = x
float(::Type{T}) where {T<:Number} = typeof(float(zero(T)))
float(::Type{T}) where {T<:AbstractFloat} = T

"Convert a number to the type of its kind with the most precision, or give that type."
big(::Type{T}) where {T<:Number} = typeof(big(zero(T)))

"The value between `lo` and `hi`, or in a range or an integer type, that is nearest to `x`."
function clamp(x::X, lo::L, hi::H) where {X,L,H}
    T = promote_type(X, L, H)
    return x > hi ? convert(T, hi) : x < lo ? convert(T, lo) : convert(T, x)
end
clamp(x, ::Type{T}) where {T<:Integer} = !hastypemax(T) ? convert(T, x) : x > typemax(T) ? typemax(T) : x < typemin(T) ? typemin(T) : convert(T, x)
clamp(x::Integer, range::AbstractUnitRange{<:Integer}) = clamp(x, first(range), last(range))

"Apply `clamp` to each element of an array, in place."
function clamp!(a::AbstractArray, lo, hi)
    for i in eachindex(a)
        a[i] = clamp(a[i], lo, hi)
    end
    return a
end

"Whether two numbers differ by no more than `atol`, or than `rtol` of the larger magnitude."
function isapprox(x::Number, y::Number; atol::Real=0, rtol::Real=rtoldefault(x, y, atol), nans::Bool=false, norm::Function=abs)
    x == y && return true
    isfinite(x) && isfinite(y) || return nans && isnan(x) && isnan(y)
    distance = isa(x, Integer) && isa(y, Integer) && norm === abs ? (x < y ? y - x : x - y) : norm(x - y)
    return distance <= max(atol, rtol * max(norm(x), norm(y)))
end
isapprox(y; options...) = x -> isapprox(x, y; options...)
const ≈ = isapprox

"The negation of `isapprox`."
≉(arguments...; options...) = !isapprox(arguments...; options...)

rtoldefault(::Type{T}) where {T<:AbstractFloat} = sqrt(eps(T))
rtoldefault(::Type{<:Real}) = 0

function rtoldefault(::Union{A,Type{A}}, ::Union{B,Type{B}}, atol::Real) where {A<:Number,B<:Number}
    rtol = max(rtoldefault(real(A)), rtoldefault(real(B)))
    return atol > 0 ? zero(rtol) : rtol
end

# A number as a collection

size(::Number) = ()
size(::Number, d::Integer) = d < 1 ? throw(BoundsError()) : 1
axes(::Number) = ()
axes(::Number, d::Integer) = d < 1 ? throw(BoundsError()) : OneTo(1)
eltype(::Type{T}) where {T<:Number} = T
ndims(::Union{Number,Type{<:Number}}) = 0
length(::Number) = 1
firstindex(::Number) = 1
lastindex(::Number) = 1
firstindex(x::Number, d::Integer) = size(x, d)
lastindex(x::Number, d::Integer) = size(x, d)
IteratorSize(::Type{<:Number}) = HasShape{0}()
keys(::Number) = OneTo(1)
first(x::Number) = x
last(x::Number) = x
isempty(::Number) = false
iterate(x::Number) = (x, nothing)
iterate(::Number, state) = nothing
in(x::Number, y::Number) = x == y
map(f, x::Number, others::Number...) = f(x, others...)
getindex(x::Number) = x
getindex(x::Number, ::AbstractCartesianIndex{0}) = x

@inline function getindex(x::Number, i::Integer, indices::Integer...)
    @boundscheck isone(i) && all(isone, indices) || throw(BoundsError(x, (i, indices...)))
    return x
end

get(x::Number, i::Union{Integer,Tuple}, default) = all(isone, i) ? x : default
get(f::Callable, x::Number, i::Union{Integer,Tuple}) = all(isone, i) ? x : f()

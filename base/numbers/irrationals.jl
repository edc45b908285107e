# Exact real constants. Each knows its `Float64` value, and computes more digits only when asked.

"""
    @irrational name [value] definition

Define the constant `name` as an `Irrational`. `definition` computes it as a `BigFloat`, and `value`
is its nearest `Float64`.
"""
macro irrational(name::Symbol, value, definition)
    T, rounded = Irrational{name}, esc(gensym(name))
    return quote
        const $(esc(name)) = $T()
        Base.irrational_value(::$T) = $(esc(definition))
        const $rounded = Float64($(esc(value)))
        Base.Float64(::$T) = $rounded
        $(esc(name))
    end
end

macro irrational(name::Symbol, definition)
    return esc(:(Base.@irrational $name Float64($definition) $definition))
end

# The constant as a `BigFloat` of the current precision.
function irrational_value end

function BigFloat(x::Irrational, mode::RoundingMode=rounding(BigFloat); precision::Integer=default_precision())
    return BigFloat(setprecision(() -> irrational_value(x), BigFloat, precision + 64), mode; precision)
end

Float32(x::Irrational) = Float32(Float64(x))
Float16(x::AbstractIrrational) = Float16(Float32(x))
AbstractFloat(x::AbstractIrrational) = Float64(x)
Complex{T}(x::AbstractIrrational) where {T<:Real} = Complex{T}(T(x))
big(x::AbstractIrrational) = BigFloat(x)
big(::Type{<:AbstractIrrational}) = BigFloat
float(::Type{<:AbstractIrrational}) = Float64
widen(::Type{T}) where {T<:Irrational} = T

function Rational{T}(x::AbstractIrrational) where {T<:Integer}
    T === BigInt && throw(ArgumentError("Cannot convert an AbstractIrrational to a Rational{BigInt}: use rationalize(BigInt, x) instead"))
    return rationalize(T, x)
end
rationalize(::Type{T}, x::AbstractIrrational; tol::Real=0) where {T<:Integer} = rationalize(T, big(x), tol)

promote_rule(::Type{<:AbstractIrrational}, ::Type{T}) where {T<:Union{Float16,Float32}} = T
promote_rule(::Type{<:AbstractIrrational}, ::Type{<:AbstractIrrational}) = Float64
promote_rule(::Type{<:AbstractIrrational}, ::Type{T}) where {T<:Real} = promote_type(Float64, T)

zero(::AbstractIrrational) = false
zero(::Type{<:AbstractIrrational}) = false
one(::Type{<:AbstractIrrational}) = true
isfinite(::AbstractIrrational) = true
isinteger(::AbstractIrrational) = false
iszero(::AbstractIrrational) = false
isone(::AbstractIrrational) = false
sign(x::AbstractIrrational) = signbit(x) ? -1.0 : 1.0
inv(x::AbstractIrrational) = 1 / x
round(x::Irrational, mode::RoundingMode) = round(float(x), mode)
hash(x::Irrational, h::UInt) = hash_mix(Core.objectid(x), h)

-(x::AbstractIrrational) = -Float64(x)
*(x::Bool, y::AbstractIrrational) = ifelse(x, Float64(y), 0.0)

for op in (:+, :-, :*, :/, :^)
    @eval $op(x::AbstractIrrational, y::AbstractIrrational) = $op(Float64(x), Float64(y))
end

# Whether `x` is below `y`. More digits are computed only if they round to the same `Float64`.
function is_below(x::AbstractIrrational, y::Real)
    a, b = Float64(x), Float64(y)
    abs(a - b) <= 4eps(a) || return a < b
    bits = isa(y, BigFloat) ? y.prec : isa(y, Rational) ? 2top_set_bit(y.den) : 0
    return BigFloat(x; precision=bits + 256) < y
end

const FiniteDigits = Union{Integer,Rational,AbstractFloat}

==(x::AbstractIrrational, y::AbstractIrrational) = x === y
==(::AbstractIrrational, ::FiniteDigits) = false
==(::FiniteDigits, ::AbstractIrrational) = false
<(x::AbstractIrrational, y::AbstractIrrational) = x !== y && is_below(x, Float64(y))
<=(x::AbstractIrrational, y::AbstractIrrational) = x === y || x < y

for op in (:<, :<=)
    @eval $op(x::AbstractIrrational, y::FiniteDigits) = is_below(x, y)
    @eval $op(x::FiniteDigits, y::AbstractIrrational) = !isnan(x) && !is_below(y, x)
end

show(io::IO, ::Irrational{name}) where {name} = print(io, name)

function show(io::IO, ::MIME"text/plain", x::Irrational{name}) where {name}
    get(io, :compact, false)::Bool && return print(io, name)
    return print(io, name, " = ", first(string(float(x)), 15), "...")
end

"The ratio of a circle's circumference to its diameter."
const π = Irrational{:π}()
"Another name for `π`."
const pi = π
"The base of the natural logarithm."
const ℯ = Irrational{:ℯ}()

Float64(::Irrational{:π}) = 3.141592653589793
Float64(::Irrational{:ℯ}) = 2.718281828459045
Float64(::Irrational{:γ}) = 0.5772156649015329
Float64(::Irrational{:φ}) = 1.618033988749895
Float64(::Irrational{:catalan}) = 0.915965594177219
irrational_value(::Irrational{:π}) = @mpfr_result const_pi()
irrational_value(::Irrational{:ℯ}) = exp(BigFloat(1))
irrational_value(::Irrational{:γ}) = @mpfr_result const_euler()
irrational_value(::Irrational{:φ}) = (1 + sqrt(BigFloat(5))) / 2
irrational_value(::Irrational{:catalan}) = @mpfr_result const_catalan()

for Exponent in (Number, Integer, Rational, Complex, AbstractIrrational)
    @eval ^(::Irrational{:ℯ}, x::$Exponent) = exp(x)
end
literal_pow(::typeof(^), ::Irrational{:ℯ}, ::Val{n}) where {n} = exp(n)
log(::Irrational{:ℯ}) = 1
log(::Irrational{:ℯ}, x::Number) = log(x)
sin(::Irrational{:π}) = 0.0
cos(::Irrational{:π}) = -1.0
tan(::Irrational{:π}) = 0.0
cot(::Irrational{:π}) = -Inf

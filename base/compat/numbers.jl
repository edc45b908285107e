# Traits and constants of numbers.

const BitSigned64_types = (Int8, Int16, Int32, Int64)
const BitUnsigned64_types = (UInt8, UInt16, UInt32, UInt64)
const BitInteger64_types = (BitSigned64_types..., BitUnsigned64_types...)

# Whether a type's values have an order.
abstract type OrderStyle end
struct Ordered <: OrderStyle end
struct Unordered <: OrderStyle end

OrderStyle(x) = OrderStyle(typeof(x))
OrderStyle(::Type) = Unordered()
OrderStyle(::Type{<:Union{Real,AbstractString,Symbol}}) = Ordered()
OrderStyle(::Type{Union{}}) = Ordered()

# What a type's arithmetic does with a result that it cannot hold.
abstract type ArithmeticStyle end
struct ArithmeticRounds <: ArithmeticStyle end
struct ArithmeticWraps <: ArithmeticStyle end
struct ArithmeticUnknown <: ArithmeticStyle end

ArithmeticStyle(x) = ArithmeticStyle(typeof(x))
ArithmeticStyle(::Type) = ArithmeticUnknown()
ArithmeticStyle(::Type{<:AbstractFloat}) = ArithmeticRounds()
ArithmeticStyle(::Type{<:Integer}) = ArithmeticWraps()
ArithmeticStyle(::Type{Union{}}) = ArithmeticUnknown()

divgcd(x::Integer, y::Integer) = (common = gcd(x, y); (x ÷ common, y ÷ common))

@eval MPFR begin
    import Base: MPFRRoundingMode, MPFRRoundNearest, MPFRRoundToZero, MPFRRoundUp, MPFRRoundDown,
        MPFRRoundFromZero, MPFRRoundFaithful

    const ROUNDING_MODE = Base.DEFAULT_ROUNDING

    version() = VersionNumber(unsafe_string(ccall((:mpfr_get_version, libmpfr), Cstring, ())))
end

convert(::Type{MPFRRoundingMode}, mode::RoundingMode) = MPFRRoundingMode(mpfr_code(mode))
convert(::Type{RoundingMode}, code::MPFRRoundingMode) = MPFR_MODES[Int(code)+1]

@eval Rounding rounding_raw(::Type{BigFloat}) = convert(Base.MPFRRoundingMode, rounding(BigFloat))

lessrational(fraction::Rational, x::AbstractIrrational) = fraction < x

@eval Math macro horner(x, coefficients...)
    return :(evalpoly($(esc(x)), ($(map(esc, coefficients)...),)))
end

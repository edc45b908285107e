# The submodules through which programs reach groups of numeric names.

# Within a submodule, export names that Base defines.
macro export_from_base(names...)
    imports = Expr(:import, Expr(:(:), Expr(:., :Base), map(name -> Expr(:., name), names)...))
    return esc(Expr(:toplevel, imports, Expr(:export, names...)))
end

"Integer arithmetic that reports overflow."
module Checked
Base.@export_from_base(add_with_overflow, sub_with_overflow, mul_with_overflow, checked_abs, checked_add, checked_cld,
    checked_div, checked_fld, checked_length, checked_mod, checked_mul, checked_neg, checked_pow, checked_rem, checked_sub)
end

"Rounding modes."
module Rounding
Base.@export_from_base(RoundingMode, RoundNearest, RoundNearestTiesAway, RoundNearestTiesUp, RoundToZero, RoundFromZero,
    RoundUp, RoundDown, rounding, setrounding, get_zero_subnormals, set_zero_subnormals)
end

"The elementary functions."
module Math
Base.@export_from_base(var"@evalpoly", ^, acos, acosd, acosh, acot, acotd, acoth, acsc, acscd, acsch, asec, asecd, asech,
    asin, asind, asinh, atan, atand, atanh, cbrt, clamp, clamp!, cos, cosc, cosd, cosh, cospi, cot, cotd, coth, csc, cscd,
    csch, deg2rad, evalpoly, exp, exp10, exp2, expm1, exponent, fourthroot, frexp, hypot, ldexp, log, log10, log1p, log2,
    max, min, minmax, mod2pi, modf, rad2deg, rem2pi, sec, secd, sech, significand, sin, sinc, sincos, sincosd, sincospi,
    sind, sinh, sinpi, sqrt, tan, tand, tanh, tanpi)
end

"Mathematical constants."
module MathConstants
Base.@export_from_base(π, pi, ℯ)
export e, γ, eulergamma, φ, golden, catalan

"Another name for `ℯ`."
const e = ℯ
"The Euler-Mascheroni constant."
const γ = Base.Irrational{:γ}()
"Another name for `γ`."
const eulergamma = γ
"The golden ratio."
const φ = Base.Irrational{:φ}()
"Another name for `φ`."
const golden = φ
"Catalan's constant."
const catalan = Base.Irrational{:catalan}()
end

"Floats of any precision."
module MPFR
Base.@export_from_base(BigFloat, setprecision)
import Base: DEFAULT_PRECISION, libmpfr
end

"Integers of any size."
module GMP
Base.@export_from_base(BigInt)
import Base: Limb, libgmp

"GMP's `mpz` functions. `f!(to, xs...)` writes its result to `to`, and `f(xs...)` to a new number."
module MPZ
using Base: @mpz, hand_to_gmp!, with_limbs

for (names, Arguments) in (
    ((:add, :sub, :mul, :tdiv_q, :tdiv_r, :fdiv_q, :fdiv_r, :cdiv_q, :cdiv_r, :divexact, :gcd, :lcm, :and, :ior, :xor, :addmul, :submul), (BigInt, BigInt)),
    ((:add_ui, :sub_ui, :mul_ui, :pow_ui, :bin_ui, :mul_2exp, :fdiv_q_2exp, :addmul_ui, :submul_ui), (BigInt, Culong)),
    ((:mul_si,), (BigInt, Clong)), ((:ui_sub,), (Culong, BigInt)), ((:powm,), (BigInt, BigInt, BigInt)),
    ((:neg, :com, :sqrt, :set), (BigInt,)), ((:set_ui, :fac_ui), (Culong,)), ((:set_si,), (Clong,)), ((:set_d,), (Cdouble,)))
    variables = ntuple(i -> Symbol(:x, i), nfields(Arguments))
    declared = map((x, T) -> T === BigInt ? :($x::BigInt) : x, variables, Arguments)
    passed = map((x, T) -> T === BigInt ? x : :($x::$T), variables, Arguments)
    for name in names
        name! = Symbol(name, :!)
        @eval $name!(to::BigInt, $(declared...)) = (hand_to_gmp!(to); @mpz $name(to, $(passed...)); to)
        @eval $name($(declared...)) = $name!(BigInt(), $(variables...))
        Arguments[1] === BigInt && name !== :set && @eval $name!($(declared...)) = $name!(x1, $(variables...))
    end
end

cmp(x::BigInt, y::BigInt) = Base.cmp(x, y)
cmp_si(x::BigInt, y) = Base.cmp(x, y)
cmp_ui(x::BigInt, y) = Base.cmp(x, y)
sizeinbase(x::BigInt, base) = @mpz sizeinbase(x, base::Cint)::Int
realloc2!(x::BigInt, bits) = (hand_to_gmp!(x); @mpz realloc2(x, bits::Culong); x)
end

end

"Floats as text with a chosen layout."
module Ryu
using Base: IEEEFloat, c_format

formatted(x::IEEEFloat, precision::Integer, kind::Char) = isfinite(x) ? c_format(string("%.", precision, kind), Float64(x)) : string(x)

writeshortest(x::IEEEFloat) = string(x)
writefixed(x::IEEEFloat, precision::Integer) = formatted(x, precision, 'f')
writeexp(x::IEEEFloat, precision::Integer) = formatted(x, precision, 'e')
end

# The composite number types. They are declared ahead of their methods so that any subject can name
# them in a signature.

"A complex number whose real and imaginary parts have type `T`."
struct Complex{T<:Real} <: Number
    re::T
    im::T
end
"`Complex{Float16}`."
const ComplexF16 = Complex{Float16}
"`Complex{Float32}`."
const ComplexF32 = Complex{Float32}
"`Complex{Float64}`."
const ComplexF64 = Complex{Float64}

"An exact ratio of two integers of type `T`, in lowest terms with a denominator that is not negative."
struct Rational{T<:Integer} <: Real
    num::T
    den::T
    Rational{T}(num::Integer, den::Integer) where {T<:Integer} = reduced_rational(T, num, den)
end

"The exact real constant named by the symbol `name`, such as `π`."
struct Irrational{name} <: AbstractIrrational end

const Limb = UInt64

"An integer of any size."
mutable struct BigInt <: Signed
    # The first three fields are GMP's `mpz_t`. bigint.jl says who owns the limbs.
    alloc::Cint
    size::Cint
    d::Ptr{Limb}
    limbs::Union{Memory{Limb},Nothing}
    BigInt(; nbits::Integer=0) = allocate_bigint(cld(Int(nbits), 64))
end

"A floating-point number whose precision is chosen when it is made."
mutable struct BigFloat <: AbstractFloat
    # The first four fields are MPFR's `mpfr_t`, with `d` pointing into `limbs`.
    prec::Clong
    sign::Cint
    exp::Clong
    d::Ptr{Limb}
    limbs::Memory{Limb}
    BigFloat(; precision::Integer=default_precision()) = allocate_bigfloat(Int(precision))
end

const HWReal = Union{BitInteger64,Float32,Float64}
const HWNumber = Union{HWReal,Complex{<:HWReal},Rational{<:HWReal}}

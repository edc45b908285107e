# User-defined irrationals, in-place GMP calls and corner cases of conversion.
macro check(ex)
    return :(println(try repr($(esc(ex))) catch e; typeof(e) end))
end
Base.@irrational sq2 1.4142135623730951 sqrt(big(2))

@check sq2
@check sq2 * 2
@check big(sq2)
@check sq2 < 1.5
@check Float32(sq2)
@check Base.GMP.MPZ.mul!(big(3), big(4))
@check Base.GMP.MPZ.add_ui!(big(3), UInt(4))
@check let x = big(2) ^ 70
    ccall((:__gmpz_mul, "libgmp.so.10"), Cvoid, (Ref{BigInt}, Ref{BigInt}, Ref{BigInt}), x, x, x)
    x + 1
end
@check deepcopy([big(2) ^ 80])
@check set_zero_subnormals(false)
@check MathConstants.φ ^ 2
@check nextprod((2, 3), 100)
@check gcdx(12, 18, 27)
@check round(Int, big(2.5))
@check round(Bool, 0.7)
@check trunc(Int8, -128.9)
@check floor(UInt, 0.5)
@check trunc(UInt, -0.5)
@check 10 ^ -2
@check 2 ^ -1
@check 0x02 ^ 0x09
@check 2 ^ big(70)
@check (-1) ^ big(3)
@check 1.5 ^ big(2)
@check big(2) ^ 0.5
@check ndigits(0, pad = 0)
@check digits(big(10) ^ 20 + 5, base = 1000)
@check string(big(255), base = 16, pad = 4)
@check parse(Int, SubString("a12", 2))
@check parse(Float64, "1_0")
@check parse(Complex{Int}, "im")
@check tryparse(Int, "")
@check widemul(true, 2)
@check Base.checked_add(true, 1)
@check Base.mul_with_overflow(true, true)
@check hash(1 // 2) == hash(0.5)
@check Float16(100000.0)
@check Float64(big(2) ^ 53 + 1)
@check 1:big(3)
@check isapprox(1, 2; atol = 1)
@check 1 ≈ 1 + 0im
@check sum([1 // 2, 1 // 3])
@check typemin(Int) // 1
@check 1 // typemin(Int)
@check 0x01 // -2
@check Rational{Int8}(200, 400)

# Integer intrinsics on primitive types of more than 128 bits.
using Core.Intrinsics
primitive type Wide 320 end
wide(n::Integer) = reinterpret(Wide, ntuple(i -> (big(n) >> (64 * (i - 1))) % UInt64, 5))
number(x::Wide) = sum(big(word) << (64 * (i - 1)) for (i, word) in enumerate(reinterpret(NTuple{5,UInt64}, x)))
number(x::Tuple) = map(number, x)
number(x) = x

const VALUES = wide.([0, 1, -1, 7, -300, big(3)^150, -big(5)^100, big(2)^319 - 1, -big(2)^319, big(2)^200])
digest(results) = foldl((h, c) -> h * 31 + UInt(c), repr(map(number, results)); init=UInt(0))
binary(f::F) where {F} = println(digest([try f(a, b) catch e; typeof(e) end for a in VALUES for b in VALUES]))
binary((a, b) -> (add_int(a, b), sub_int(a, b), mul_int(a, b), and_int(a, b), or_int(a, b), xor_int(a, b), flipsign_int(a, b)))
binary((a, b) -> (eq_int(a, b), ne_int(a, b), ult_int(a, b), ule_int(a, b), slt_int(a, b), sle_int(a, b)))
binary((a, b) -> (checked_udiv_int(a, b), checked_urem_int(a, b), checked_srem_int(a, b)))
binary((a, b) -> checked_sdiv_int(a, b))
binary((a, b) -> (checked_sadd_int(a, b), checked_uadd_int(a, b), checked_ssub_int(a, b), checked_usub_int(a, b), checked_umul_int(a, b)))
binary((a, _) -> (neg_int(a), not_int(a), bswap_int(a), ctpop_int(a), ctlz_int(a), cttz_int(a), trunc_int(Int8, a), trunc_int(UInt128, a)))
println(digest([(shl_int(a, n), lshr_int(a, n), ashr_int(a, n)) for a in VALUES for n in UInt[0, 1, 8, 67, 319, 320, 5000]]))
println(number(zext_int(Wide, -1)), " ", number(sext_int(Wide, Int8(-2))) - big(2)^320)

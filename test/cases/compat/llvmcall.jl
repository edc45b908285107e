# LLVM IR given as text, and LLVM's intrinsics, run in every tier.
add(a, b) = Core.Intrinsics.llvmcall("%sum = add i32 %0, %1\nret i32 %sum", Int32, Tuple{Int32,Int32}, a, b)
println(sum(add(Int32(i), Int32(1)) for i in 1:100_000))

const Lanes = NTuple{4,VecElement{Float64}}
square(v) = Base.llvmcall("%r = fmul <4 x double> %0, %0\nret <4 x double> %r", Lanes, Tuple{Lanes}, v)
println(map(lane -> lane.value, square(ntuple(i -> VecElement(i / 2), 4))))

twice(x) = Base.llvmcall(("define i64 @twice(i64 %x) {\n%r = shl i64 %x, 1\nret i64 %r\n}", "twice"), Int, Tuple{Int}, x)
println(twice(21))

ones_in(x) = ccall("llvm.ctpop.i64", llvmcall, Int, (Int,), x)
fetch_early(p) = ccall("llvm.prefetch", llvmcall, Cvoid, (Ptr{Int8}, Int32, Int32, Int32), p, 0, 3, 1)
println(ones_in(255), " ", fetch_early(pointer(Int8[1])))

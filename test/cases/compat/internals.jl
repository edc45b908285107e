# Internals that packages call.
using Base.BinaryPlatforms
for text in ("x86_64-linux-musl-libgfortran5-cxx11-libstdcxx26-cuda+10.1", "aarch64-apple-darwin20", "armv7l-linux-gnueabihf", "i686-w64-mingw32")
    platform = parse(Platform, text)
    println(triplet(platform), " ", sort!(collect(tags(platform))), " ", wordsize(platform), " ", platform_dlext(platform))
end
println(select_platform(Dict(Platform("x86_64", "linux") => 1, Platform("x86_64", "macos") => 2), HostPlatform()))

for T in (Int8, UInt8)
    println(all(divrem(x, Base.multiplicativeinverse(d)) == divrem(x, d) for x in typemin(T):typemax(T), d in typemin(T):typemax(T) if d != 0 && d != -1))
end
println([div(x, Base.multiplicativeinverse(d)) for x in (typemin(Int), typemax(Int)), d in (1, 7, -10, typemin(Int))])

println(Base._tablesz.((0, 16, 17, 100)), Base.index_dimsum(1, :, [1 2]), Base.inds2string((1:2, 3:4)))
println(Base.grow_to!(Set{Any}(), Any[1]), Base.merge_names((:a, :b), (:b, :c)), Core.Compiler.return_type(+, Tuple{Int,Float64}))
println(Int(Base.MPFR.ROUNDING_MODE[]), Base.ArithmeticStyle(1.0), Base.OrderStyle(String))

struct Anonymous{T,N} end
Anonymous{T}(x::AbstractArray{_,N}) where {T,N,_} = Anonymous{T,N}()
println(Anonymous{Int}([1.0 2.0]), " ", :(a.?).args[2])
let items = Any[1, 2]
    ccall(:jl_arrayunset, Cvoid, (Any, UInt), items, 1)
    println(items, " ", Base.unsafe_getindex(trues(3), 2:3), " ", Base.delete((a=1, b=2), :a))
end
println(first(logrange(1, 2, 0)), " ", last(logrange(1, 2, 0)), " ", allequal(error, (1,)))

let z = Ref{BigInt}(0)
    ccall((:__gmpz_fib_ui, "libgmp.so.10"), Cvoid, (Ref{BigInt}, UInt), z, 300)
    println(z[])
end
println(Iterators.approx_iter_type(Vector{Int}), " ", (Base.Experimental.@opaque x -> x + 1)(2))

"Exports $(length(NAMES)) names."
module Documented
const NAMES = [:a, :b]
"Two at once."
((const a = 1), (const b = a + 1))
end
println(Documented.b)

optional(x) = @generated() ? error("no generator") : :plain
println(optional(1))

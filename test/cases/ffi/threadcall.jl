# Tasks go on running during a `@threadcall`, and a closure's C pointer does not keep it alive.
ends, byte = zeros(Cint, 2), zeros(UInt8, 1)
ccall(:pipe, Cint, (Ptr{Cint},), ends)
@async ccall(:write, Int, (Cint, Ref{UInt8}, Int), ends[2], 0x07, 1)
println(@threadcall(:read, Int, (Cint, Ptr{UInt8}, Int), ends[1], byte, 1), " ", byte)
println(asyncmap(x -> @threadcall(:abs, Cint, (Cint,), x), -10:-1))

const FREED = Ref(0)
@noinline function call_once(x)
    captured = finalizer(_ -> FREED[] += 1, Ref(x))
    callback = @cfunction($(y -> captured[] + y), Int, (Int,))
    return GC.@preserve callback ccall(Base.unsafe_convert(Ptr{Cvoid}, callback), Int, (Int,), 1)
end
println(sum(call_once, 1:100))
GC.gc()
GC.gc()
println(FREED[] > 90)

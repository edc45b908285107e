# Directed rounding to a float type, C streams, and types that have been defined anew.
using SHA
println((floor(Float16, typemax(UInt128)), ceil(Float16, 65505), ceil(Float32, 2^24 + 1), trunc(Float32, -2^24 - 1), round(Float32, 2.5)))
println(typeof(Libc.rand()), " ", 0 <= Libc.rand(Float64) < 1, " ", update!(SHA256_CTX(), b"abc"), " ", eltype(eachmatch(r"a", "a")))
mktemp() do _, io
    print(io, "from Julia, ")
    flush(io)
    file = Libc.FILE(io)
    ccall(:fputs, Cint, (Cstring, Ptr{Libc.FILE}), "from C", file)
    close(file)
    println(read(seekstart(io), String))
end

struct Shape; sides; end
old = Shape(3)
struct Shape; sides; colour; end
println(replace(repr(old), r"\d+:\d+" => "WORLDS"), " ", Shape(4, :red))
begin
    Core.eval(Main, :(fresh() = 1))
    Core.@latestworld
    println(fresh(), " ", typeof(convert(Core.Binding, GlobalRef(Main, :old))))
end

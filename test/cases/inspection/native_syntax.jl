# `@code_native` prints either syntax, with or without constants and comments.
using InteractiveUtils
shifted(x) = x + 1.5
text(; options...) = sprint(io -> code_native(io, shifted, (Float64,); options...))
println(occursin(r"addsd\s+xmm0", text()), " ", occursin(r"addsd.*%xmm0", text(syntax=:att)), " ", occursin(r"addsd\s+xmm0", text()))
println(occursin("0x3ff8000000000000", text()), " ", occursin(".quad", text(dump_module=false)))
println(occursin("shifted at native_syntax.jl:3", text()), " ", occursin("# @", text(debuginfo=:none)))
println(try text(syntax=:arm) catch failure; failure end)

# The options of `code_llvm` choose the stage, the comments and the metadata.
using InteractiveUtils
function total(v)
    sum = 0
    @inbounds for i in eachindex(v)
        sum += v[i]
    end
    return sum
end
text(; options...) = sprint(io -> code_llvm(io, total, (Vector{Int},); options...))
println(occursin(r"<\d+ x i64>", text()), " ", occursin(r"<\d+ x i64>", text(optimize=false)))
println(occursin("total at llvm_options.jl:6", text()), " ", occursin("; @", text(debuginfo=:none)))
println(occursin("!dbg", text()), " ", occursin("!dbg", text(raw=true)), " ", occursin("target triple", text(dump_module=true)))
println(try code_llvm(total, (Int, Int)) catch failure; failure end)

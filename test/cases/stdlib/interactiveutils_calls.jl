# `@which` and its kin take every syntax that stands for a call, and evaluate only its arguments.
using InteractiveUtils
struct Grid end
Base.getindex(::Grid, i::Int) = error("not called")
Base.getindex(::Grid, i::Int, j::Int) = error("not called")
Base.setindex!(::Grid, value::String, i::Int) = error("not called")
Base.lastindex(::Grid) = 3
Base.getproperty(::Grid, ::Symbol) = error("not called")
Base.setproperty!(::Grid, ::Symbol, value::Int) = error("not called")
Base.adjoint(::Grid) = error("not called")
Base.vect(::Grid, ::Grid) = error("not called")
Base.hcat(::Grid, ::Grid) = error("not called")
Base.vcat(::Grid, ::Grid) = error("not called")
Base.hvcat(::Tuple{Int,Int}, ::Grid...) = error("not called")
Base.literal_pow(::typeof(^), ::Grid, ::Val{2}) = error("not called")
scale(x::Int; by=2) = error("not called")
scale(f::Function, xs::Int...) = error("not called")
scale(::Type{Int}) = error("not called")
macro twice(x::Int) end
macro twice(x::Symbol) end
g = Grid()
for method in (@which(g[1]), @which(g[1, 2]), @which(g[end]), @which(g[1] = "a"), @which(g.x), @which(g.x = 1), @which(g'),
               @which([g, g]), @which([g g]), @which([g; g]), @which([g g; g g]), @which(g^2), @which(scale(1; by=3)),
               @which(scale(1, by=3)), @which(scale(sin, (1, 2)...)), @which(scale(Int)), @which(@twice 1), @which(@twice x),
               @which(scale(1) do x; end))
    println(method.name, " ", method.line)
end
println(@which(Base.sum), " ", @which(g), " ", (@functionloc scale(1))[2])
println(try @eval @which(if true end) catch; :rejected end)
println(sort(Int[method.line for method in methodswith(Grid, Base)]))

editor = joinpath(pwd(), "vim")
write(editor, "#!/bin/sh\necho \"\$1\" \"\$(basename \"\$2\")\"\n")
chmod(editor, 0o755)
withenv("JULIA_EDITOR" => editor, "PAGER" => editor) do
    flush(stdout)
    @edit scale(1)
    @less scale(Int)
    InteractiveUtils.define_editor((command, path, line) -> `$command at$line $path`, "vim"; wait=true)
    edit("a file; with \$odd 'names'", 7)
end

module Store
export small, large
small, large, hidden = 0x01, zeros(100), 1
end
println(varinfo(Store, r"l"))
println([row[1] for row in varinfo(Store, r"^[slh]"; all=true, sortby=:size).content[1].rows])
println(startswith(sprint(versioninfo), "Julia Version 1.12"))

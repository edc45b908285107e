# Each level of this family leads to a new type, so they cannot all be laid out ahead.
# Julia does not finish this program; the expected output is written out.
struct Nest{T}; value::T; deeper::Union{Nothing,Nest{Vector{T}}}; end
nest(value, levels) = Nest{typeof(value)}(value, levels == 0 ? nothing : nest([value], levels - 1))
depth(n::Nest) = n.deeper === nothing ? 0 : 1 + depth(n.deeper)
println(depth(nest(1, 20)), " ", nest(1, 20).deeper.deeper.value)

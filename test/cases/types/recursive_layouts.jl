# Types that mention themselves are laid out once their definition ends, however they nest.
struct Linked; next::Ptr{Linked}; value::Int32; end
println(isbitstype(Linked), " ", sizeof(Linked))
struct Wrapped{T}; item::T; end
struct Through; inner::Union{Nothing,Wrapped{Through}}; end
println(Through(Wrapped(Through(nothing))).inner.item.inner === nothing, " ", sizeof(Through))
struct Tagged; tag::Val{Tagged}; n::Int8; end
println(isbitstype(Tagged), " ", sizeof(Tagged))
struct Branch; label::Int; children::Vector{Branch}; pairs::Vector{Tuple{Branch,Int}}; end
leaf = Branch(2, [], [])
root = Branch(1, [leaf, leaf], [(leaf, 7)])
println(root.children[2].label, " ", root.pairs[1][1].label, " ", root.pairs[1][2])

struct Partly; a::Int; b::String; Partly(a) = new(a); end
slots = Vector{Partly}(undef, 2)
slots[1] = Partly(3)
println(isassigned(slots, 1), " ", isassigned(slots, 2), " ", isdefined(slots[1], :b))
abstract type Ordered{T} end
struct Ranked{T} <: Ordered{Ranked{T}} end
println(Ranked{Int} <: Ordered{Ranked{Int}}, " ", Ranked <: Ordered{<:Ranked}, " ", supertype(Ranked))

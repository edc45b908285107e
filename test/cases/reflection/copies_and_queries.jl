# Deep copies keep sharing and cycles, and questions about odd types get clear answers.
mutable struct Node; const items::Vector{Any}; next::Union{Nothing,Node}; end
shared = [1]
node = Node(Any[shared, shared, (shared, "s"), Dict(shared => Set([shared]))], nothing)
node.next = node
twin = deepcopy(node)
println(twin.next === twin, " ", twin.items[1] === twin.items[2] === twin.items[3][1], " ", twin.items[1] === shared)
println(first(twin.items[4][[1]]) === twin.items[1], " ", deepcopy(:(a + b)), " ", deepcopy(Some([2])))
println(Base.summarysize([1, 2, 3]), " ", Base.summarysize("abc"), " ", Base.summarysize(Any["a", 1]))

abstract type Shape end
struct Point{T<:Real}; x::T; end
for query in (:(fieldcount(Shape)), :(fieldcount(Union{})), :(fieldcount(Tuple)), :(fieldnames(NamedTuple)),
              :(fieldcount(NamedTuple{(:a,)})), :(fieldnames(Tuple{Int,Int})), :(fieldtypes(Point)),
              :(fieldname(Point, 0)), :(hasfield(Shape, :x)), :(supertype(Any)), :(isconst(Point, :x)),
              :(Base.tuple_type_tail(Tuple{Int,Vararg{Char}})), :(which(Main, :sum)))
    println(try repr(eval(query)) catch e; sprint(showerror, e) end)
end
scaled(x::Int; by = 1) = x * by
scaled(x::Float64; options...) = x
println(hasmethod(scaled, Tuple{Int}, (:by,)), " ", hasmethod(scaled, Tuple{Int}, (:to,)), " ", hasmethod(scaled, Tuple{Float64}, (:to,)))
tied(::Int, _) = 1
tied(_, ::Int) = 2
println(Base.isambiguous(methods(tied)...))
tied(::Int, ::Int) = 3
println(Base.isambiguous(which(tied, (Int, Char)), which(tied, (Char, Int))))
module Listed
export shown
public known
shown() = 1; known() = 2; hidden() = 3
end
println(names(Listed), " ", :hidden in names(Listed; all = true), " ", Base.isexported(Listed, :known), " ", Base.ispublic(Listed, :known))

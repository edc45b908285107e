# A join covers both types, also when it drops the parameter that let a repeated variable be abstract.
# Julia's own `typejoin` fails this.
A = Tuple{Type{T},Tuple{T,T}} where T<:Real
println(A <: typejoin(A, Tuple{Int}))
B = Tuple{Vector{T},Vararg{Tuple{Vararg{T}}}} where T<:Integer
println(B <: typejoin(Tuple{String}, B), " ", (Integer[], (1, true)) isa typejoin(Tuple{String}, B))

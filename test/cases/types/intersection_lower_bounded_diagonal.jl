# A variable that a value meets only once need not be concrete, so its lower bound rules nothing out.
for (x, A, B) in Any[
    ((true,), Tuple{Vararg{T}} where Int<:T<:Real, Tuple{Vararg{Bool}}),
    ((true,), Tuple{T,Vararg{T}} where Int<:T<:Real, Tuple{Vararg{Bool}}),
    ((true,), Tuple{Vararg{T}} where Int<:T<:Real, Tuple{Union{Bool,String}}),
    ((true, nothing), Tuple{T,Union{T,Nothing}} where Int<:T<:Real, Tuple{Bool,Any}),
]
    println(x isa A, " ", x isa B, " ", x isa typeintersect(A, B), " ", x isa typeintersect(B, A))
end

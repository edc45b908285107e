# Intersection is exact on everyday signatures, and a join keeps the parameters that agree.
exact(A, B, expected) = println(typeintersect(A, B) == expected == typeintersect(B, A))
exact(Vector, AbstractArray{Int}, Vector{Int})
exact(Vector{<:Real}, AbstractVector{<:Union{Int,String}}, Vector{<:Int})
exact(Tuple{T,T} where T, Tuple{Int,Real}, Tuple{Int,Int})
exact(Tuple{T,T} where T, Tuple{Int,String}, Union{})
exact(Tuple{T,Vector{T}} where T, Tuple{Any,Vector{Real}}, Tuple{Real,Vector{Real}})
exact(Tuple{Vararg{Int}}, Tuple{Real,Any}, Tuple{Int,Int})
exact(Tuple{Vararg{Int}}, Tuple{Vararg{Char}}, Tuple{})
exact(Tuple{Array{Int,N},Vararg{Int,N}} where N, Tuple{Array,Any,Any}, Tuple{Matrix{Int},Int,Int})
exact(Tuple{Type{T},T} where T, Tuple{Type{Real},Union{Int,String}}, Tuple{Type{Real},Int})
exact(Type{Array{T,N}} where {T,N}, Type{Array{T}} where T, Union{})
exact(Dict{Int}, AbstractDict{K,K} where K, Dict{Int,Int})
for (A, B) in ((Tuple{Int}, Tuple{Int,Int}), (Vector{Int}, Matrix{Int}), (Vector{Int}, UnitRange{Int}),
               (Type{Int}, Type{Char}), (Dict{Int,Int}, Dict{Char,Int}), (Union{Int,Bool}, Float64),
               (Tuple{Int,Vararg{Int}}, Tuple{Bool}), (DataType, Union), (Vector, Matrix))
    println(typejoin(A, B))
end

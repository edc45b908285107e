# Equal types are the same parameter, however many needless variables and members they are spelled with.
abstract type Shape{T} end
struct Cell{T} <: Shape{T} end
struct Duo{A,B} <: Shape{A} end

for (A, B) in Any[
    (Union{Nothing,Float64,T} where Int<:T<:Real, Union{Nothing,Real}),
    (Union{Real,T} where Int<:T<:Integer, Real),
    (Union{Integer,String,T} where T<:Real, Union{Real,String}),
    (Union{Duo{DataType,T},Shape{T}} where T, Shape),
    (Tuple{Union{Int,T} where T<:Real}, Tuple{Real}),
    (Tuple{Union{Type{T},T}} where T, Tuple{Any}),
    (Tuple{Vararg{Union{Int,T} where T}}, Tuple),
    (Tuple{T} where T<:Int, Tuple{Int}),
    (Cell{T} where Int<:T<:Int, Cell{Int}),
    (Shape{Union{Real,T}} where T<:Real, Shape{Real}),
    (Union{Real,Union{Int,T} where T<:Union{Int,String}}, Union{Real,String}),
    (Duo{Duo{Int,Union{S,T}} where T,S} where S, Duo{Duo{Int,Union{U,V}} where V,U} where U),
    # These differ.
    (Tuple{Union{Nothing,T},T} where T<:Real, Tuple{Union{Nothing,Real},Real}),
    (Tuple{Union{Int,T},Cell{T}} where T<:Real, Tuple{Real,Cell{<:Real}}),
]
    println(A == B, " ", Cell{A} <: Cell{B}, " ", Cell{B}() isa Shape{A})
end

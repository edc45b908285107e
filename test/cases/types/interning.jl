# Equal parameters give one type, however they are spelled; bad ones are refused.
println(Vector{Vector{S} where S} === Vector{Vector})
println(Ref{Tuple{T} where T} === Ref{Tuple{Any}})
println(Ref{Tuple{Union{Int,Char}}} === Ref{Union{Tuple{Int},Tuple{Char}}})
println(Ref{typeof(Union{})} === Ref{Type{Union{}}}, " ", Type{Union{}} == typeof(Union{}))
println(Tuple{Int,Vararg{Union{}}}, " ", Tuple{Vararg}, " ", Tuple{Vararg{Int}{2}})
println(Union{Type{Int},DataType})
struct Bounded{T<:Real} end
for bad in (:(Bounded{String}), :(Bounded{1}), :(Bounded{Int,Int}), :(Int{Int}), :(Val{"a"}),
            :(Tuple{Vararg{Int},Int}), :(NTuple{-1,Int}), :(NTuple{:a,Int}), :(Tuple{Union{}}),
            :(NamedTuple{(:a,),Tuple{Int,Int}}), :(NamedTuple{(:a, :a),Tuple{Int,Int}}),
            :(TypeVar(:T, 1)), :(Union{1,Int}), :((Bounded{T} where T){String}))
    try eval(bad) catch e; println(sprint(showerror, e)) end
end

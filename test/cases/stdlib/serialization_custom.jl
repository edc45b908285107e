# Types may write themselves, and unusual types and objects survive a round trip.
using Serialization
roundtrip(x) = (io = IOBuffer(); serialize(io, x); deserialize(seekstart(io)))
struct Celsius; degrees::Float64; end
function Serialization.serialize(s::AbstractSerializer, x::Celsius)
    Serialization.serialize_type(s, Celsius)
    write(s.io, round(Int16, x.degrees))
end
Serialization.deserialize(s::AbstractSerializer, ::Type{Celsius}) = Celsius(read(s.io, Int16))
println(roundtrip(Any[Celsius(20.4), Celsius(-3.7)]))
for x in (Tuple{Int,Vararg{Char}}, Tuple{}, Dict{K,Vector{K}} where K<:Real, Val{(1, :a)}(), Type{Int}, Union{},
          view([1, 2, 3], 2:3), Union{Nothing,Int}[1, nothing], fill(nothing, 2), fill(1.5), big"1e-400", -big(2)^70,
          SubString("abc", 2), Some(:x), :(f(x; k = $(QuoteNode(:q)))), Base.Iterators, (+) ∘ (-), getfield, typemax(Int))
    println(isequal(roundtrip(x), x))
end
println(roundtrip(Ptr{Int}(8)) == C_NULL)
table = IdDict{Any,Any}()
table[table] = table
copied = roundtrip(table)
println(copied[copied] === copied)

# Which method wins when one ties its arguments together, and bounds that come from a supertype.
struct Unit{N,D} end
same(::T, ::T) where {T<:Unit} = :same
same(::Unit{A,D}, ::Unit{B,D}) where {A,B,D} = :alike
println(same(Unit{1,:m}(), Unit{1,:m}()), " ", same(Unit{1,:m}(), Unit{2,:m}()))

struct Filled{T,N} <: AbstractArray{T,N} end
make(::Type{T}, ::T) where {T<:Filled} = :itself
make(::Type{Filled{T}}, ::AbstractArray) where {T} = :converted
println(make(Filled{Int}, Filled{Int,1}()), " ", make(Filled{Int}, [1]))

struct Band{T,V<:AbstractVector{T}} end
kind(::Band{T,<:AbstractVector{T}}) where {T<:Number} = :numbers
kind(::Band{T,Filled{T,1}}) where {T} = :filled
println(kind(Band{Int,Filled{Int,1}}()), " ", kind(Band{Int,Vector{Int}}()))

abstract type Measure{T<:Real} end
abstract type Length{S,T} <: Measure{T} end
struct Metres{T} <: Length{:m,T} end
println(Metres{Int}, " ", try Metres{String} catch e; sprint(showerror, e) end)

"A colour."
@enum Colour red green
let
    @enum Suit clubs hearts
end
"Both of them."
(function early end, Later)
struct Later end
println(instances(Suit), " ", instances(Colour), " ", Docs.hasdoc(Main, :Colour), " ", Docs.hasdoc(Main, :Later))

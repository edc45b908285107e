# Wrappers with nothing but the documented interface, for testing that code is generic.

"A string that is no `String`."
struct GenericString <: AbstractString
    string::AbstractString
end

Base.ncodeunits(s::GenericString) = ncodeunits(s.string)::Int
Base.codeunit(s::GenericString) = codeunit(s.string)
Base.codeunit(s::GenericString, i::Integer) = codeunit(s.string, i)
Base.isvalid(s::GenericString, i::Integer) = isvalid(s.string, i)::Bool
Base.iterate(s::GenericString, i::Integer=1) = iterate(s.string, i)

"A set that is no `Set`."
struct GenericSet{T} <: AbstractSet{T}
    s::AbstractSet{T}
end

"A dictionary that is no `Dict`."
struct GenericDict{K,V} <: AbstractDict{K,V}
    s::AbstractDict{K,V}
end

Base.length(c::Union{GenericSet,GenericDict}) = length(c.s)
Base.iterate(c::Union{GenericSet,GenericDict}, state...) = iterate(c.s, state...)
Base.get(d::GenericDict, key, default) = get(d.s, key, default)
Base.pop!(d::GenericDict, key) = pop!(d.s, key)
Base.setindex!(d::GenericDict, value, key) = (d.s[key] = value; d)

"An array that is no `Array`."
struct GenericArray{T,N} <: AbstractArray{T,N}
    a::Array{T,N}
end

GenericArray{T}(arguments...) where {T} = GenericArray(Array{T}(arguments...))
Base.size(a::GenericArray) = size(a.a)
Base.IndexStyle(::Type{<:GenericArray}) = IndexLinear()
Base.getindex(a::GenericArray, i::Int) = a.a[i]
Base.setindex!(a::GenericArray, x, i::Int) = (a.a[i] = x; a)
Base.similar(a::GenericArray, ::Type{T}, dims::Dims) where {T} = GenericArray(similar(a.a, T, dims))

"An ordering that is none of Base's."
struct GenericOrder{T<:Base.Order.Ordering} <: Base.Order.Ordering
    o::T
end

Base.Order.lt(order::GenericOrder, a, b) = Base.Order.lt(order.o, a, b)

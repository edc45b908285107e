# Arrays that users define get the whole library from the documented interface.
include("report.inc")

# Indices that start anywhere.
struct Shifted{T,N} <: AbstractArray{T,N}
    data::Array{T,N}
    offsets::NTuple{N,Int}
end
const Axis = Union{UnitRange{Int},Base.IdentityUnitRange,Base.Slice{<:Base.IdentityUnitRange}}
const AnyAxis = Union{Axis,Base.OneTo,Int}
shifted(T, shape) = Shifted(Array{T}(undef, map(a -> a isa Int ? a : length(a), shape)), map(a -> a isa Int ? 0 : first(a) - 1, shape))
Base.size(A::Shifted) = size(A.data)
Base.axes(A::Shifted) = map((n, k) -> Base.IdentityUnitRange(1+k:n+k), size(A), A.offsets)
Base.getindex(A::Shifted{T,N}, I::Vararg{Int,N}) where {T,N} = A.data[(I .- A.offsets)...]
Base.setindex!(A::Shifted{T,N}, x, I::Vararg{Int,N}) where {T,N} = (A.data[(I .- A.offsets)...] = x)
Base.similar(::AbstractArray, ::Type{T}, shape::Tuple{Axis,Vararg{AnyAxis}}) where {T} = shifted(T, shape)
Base.similar(::Type{A}, shape::Tuple{Axis,Vararg{AnyAxis}}) where {A<:AbstractArray} = shifted(eltype(A), shape)
line() = Shifted([5, 3, 9, 1], (-2,))
plane() = Shifted([1 2 3; 4 5 6], (-1, 10))
layout(A) = (map(UnitRange, axes(A)), collect(A))

# One method for any indices, as wrappers often have.
struct Wrapped{T,N} <: AbstractArray{T,N}
    data::Array{T,N}
end
Base.size(A::Wrapped) = size(A.data)
Base.getindex(A::Wrapped, I...) = A.data[I...]
Base.setindex!(A::Wrapped, x, I...) = (A.data[I...] = x)

# A vector that can grow, read with an untyped index.
struct Stack <: AbstractVector{Int}
    items::Vector{Int}
end
Base.size(s::Stack) = size(s.items)
Base.IndexStyle(::Type{Stack}) = IndexLinear()
Base.getindex(s::Stack, i) = s.items[i]
Base.setindex!(s::Stack, x, i) = (s.items[i] = x)
Base.resize!(s::Stack, n) = (resize!(s.items, n); s)
Base.deleteat!(s::Stack, i) = (deleteat!(s.items, i); s)

# A style that takes over the evaluation, and a type that is not an array at all.
struct Tagged{N} <: Broadcast.AbstractArrayStyle{N} end
Tagged{M}(::Val{N}) where {M,N} = Tagged{N}()
Base.BroadcastStyle(::Type{<:Wrapped{T,N}}) where {T,N} = Tagged{N}()
Base.similar(bc::Broadcast.Broadcasted{<:Tagged}, ::Type{T}) where {T} = Wrapped(similar(Array{T}, axes(bc)))
struct Point
    x::Int
    y::Int
end
struct PointStyle <: Broadcast.BroadcastStyle end
Base.BroadcastStyle(::Type{Point}) = PointStyle()
Base.BroadcastStyle(style::PointStyle, ::Broadcast.DefaultArrayStyle{0}) = style
Base.broadcastable(p::Point) = p
Base.axes(::Point) = (Base.OneTo(2),)
Base.ndims(::Type{Point}) = 1
Base.getindex(p::Point, i) = getfield(p, i[1])
Base.copy(bc::Broadcast.Broadcasted{PointStyle}) = Point(bc[1], bc[2])
Base.broadcasted(::typeof(abs), ::Point) = :eager

struct Except
    i::Int
end
Base.to_indices(A, shape, I::Tuple{Except,Vararg}) = (filter(!=(I[1].i), shape[1]), to_indices(A, Base.tail(shape), Base.tail(I))...)
struct Second end
Base.to_index(::Second) = 2

struct Evens <: AbstractRange{Int}
    n::Int
end
Base.first(::Evens) = 2
Base.last(r::Evens) = 2r.n
Base.step(::Evens) = 2
Base.length(r::Evens) = r.n

@each begin
    line()[begin]
    line()[end]
    line()[0:1]
    layout(line()[:])
    collect(line())
    sum(line())
    findmax(line())
    findall(>(4), line())
    findlast(isodd, line())
    first(line(), 2)
    last(line(), 2)
    layout(reverse(line()))
    layout(sort(line()))
    layout(cumsum(line()))
    layout(line() .+ 1)
    layout(map(-, line()))
    layout([2x for x in line()])
    line() .+ [1, 2, 3, 4]
    line() == [5, 3, 9, 1]
    line() == copy(line())
    filter(>(4), line())
    layout(view(line(), :))
    view(line(), 0:1)
    summary(line())
    sprint(show, "text/plain", plane())
    Vector(line())
    collect(pairs(line()) |> keys)
    layout(circshift(line(), 1))
    plane()[0, 11]
    plane()[4]
    plane()[0:1, 12]
    layout(plane()[:, 12])
    layout(sum(plane(); dims=1))
    layout(maximum(plane(); dims=2))
    argmax(plane())
    layout(permutedims(plane()))
    layout(plane() .* plane())
    collect(vec(plane()))
    LinearIndices(plane())[1, 12]
    layout(view(plane(), :, 12:13))
    plane()[plane() .> 4]
    layout(fill(1, -1:0))
    layout(zeros(Int, 0:1, 2))
    layout(reverse(plane(); dims=2))
    plane() * [1, 2, 3]
    map(sum, collect(eachcol(plane())))
    sum(plane())
    checkbounds(Bool, plane(), 2, 11)
    sum(Wrapped([1 2; 3 4]))
    Wrapped([1 2; 3 4]) .+ [1, 2]
    Wrapped([1, 2]) .* [1 2] .> 1
    (x -> x > 1 ? x : 0.5).(Wrapped([1, 2]))
    Wrapped([1 2; 3 4]) * [1, 1]
    (A = Wrapped([1 2]); A .= 7; A)
    (A = Wrapped([1 2]); A[:, 1] .+= 1; A)
    view(Wrapped([1 2; 3 4]), 2, :)
    hcat(Wrapped([1]), 2)
    -Wrapped([1])
    Wrapped([1, 2]) .+ (1, 2)
    push!(Stack([1]), 2, 3)
    append!(Stack([1]), 2:3)
    filter!(isodd, Stack([1, 2, 3]))
    reverse!(Stack([1, 2]))
    sort!(Stack([2, 1]))
    copy!(Stack([1]), [4, 5])
    Stack([1, 2]) < [1, 3]
    empty(Stack([1]))
    fill!(Stack([1]), 3)
    unique!(Stack([1, 1, 2]))
    Point(1, 2) .+ Point(3, 4) .* 2
    1 .- Point(1, 2)
    abs.(Point(1, 2))
    zeros(2) .+ Point(1, 2)
    [1, 2, 3][Except(2)]
    [1 2; 3 4][Except(1), :]
    view([1 2; 3 4], :, Except(1))
    [1 2; 3 4][Second(), Second()]
    (v = [1, 2]; v[Second()] = 0; v)
    Evens(3)
    sum(Evens(3))
    4 in Evens(3)
    Evens(3)[2]
    maximum(Evens(3))
    Evens(2) == 2:2:4
    (total = 0; A = ones(Int, 2, 3); Base.Cartesian.@nloops(2, i, A, total += Base.Cartesian.@nref(2, A, i) * i_2); total)
    Base.Cartesian.@ntuple(3, d -> d^2)
    (Base.Cartesian.@nexprs(2, d -> x_{d + 1} = d); x_2 + x_3)
    Base.Cartesian.@ncall(2, +, 10, d -> d)
    Base.Cartesian.@nif(3, d -> d > 1, d -> d, d -> 0)
    Base.Cartesian.@nall(2, d -> d > 0)
end

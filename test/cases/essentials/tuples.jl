# Indexing, mapping, reducing, converting and destructuring tuples and named tuples.
macro check(ex)
    return :(println(try repr($(esc(ex))) catch e; typeof(e) end))
end
t = (1, 2.0, "a")
nt = (a=1, b=2.0)
L = ntuple(identity, 40)

@check t[2:end]
@check t[0:1]
@check t[end:-1:1]
@check t[[true, false]]
@check t[:]
@check t[UInt(1)]
@check first(t, 2)
@check last(t, 2)
@check last(())
@check sum(())
@check sum((), init = 0)
@check sum(abs2, (1, 2))
@check maximum(())
@check minimum((3, 1); init = 0)
@check extrema((1, 2.5))
@check findmax((1, 3, 2))
@check argmin((3, 1))
@check count(isodd, (1, 2, 3))
@check cumsum((1, 2, 3))
@check foldr(=>, (1, 2, 3))
@check foldl(=>, (1, 2, 3); init = 0)
@check findall(isodd, (1, 2, 3))
@check findfirst((==)(2), (1, 2))
@check findlast(isodd, (2,))
@check findnext(isodd, (1, 2, 3), 2)
@check findfirst((false, true))
@check allunique((1, 2))
@check allequal((1, 1))
@check unique((1, 1, 2))
@check sort((3, 1, 2))
@check issorted((1, 2))
@check invperm((2, 3, 1))
@check isperm((2, 1))
@check only((1,))
@check vcat(t...)
@check zip(t, t) |> collect

@check map(+, (1, 2, 3), (1, 2))
@check map(+, (1, 2), (1, 2), (1, 2))
@check map(+, (1, 2), [1, 2])
@check sum(map((x->2x), L))
@check (map(+, L, L))[40]
@check (filter(iseven, L))[end]
@check L == L
@check hash(L) == hash(L)
@check L < L
@check isless(L, L)
@check any((>)(39), L)
@check (reverse(L))[1]
@check +((L...))
@check max(L...)
@check (Base.front(L))[end]
@check 40 in L
@check foreach(identity, L)
@check (Base.setindex(L, 0, 3))[3]
@check (promote(L..., 1.0))[1]

@check eltype(Tuple)
@check eltype(NTuple{3, Int})
@check eltype(Tuple{Vararg{Int}})
@check eltype(Tuple{Int, Missing})
@check eltype(NTuple{3})
@check eltype(NTuple)
@check eltype(Tuple{T, T} where T <: Real)
@check eltype(Union{Tuple{Int}, Tuple{Float64}})
@check eltype(nt)
@check eltype(NamedTuple)
@check eltype(NamedTuple{(:a,)})
@check eltype(Pair)
@check eltype(Ref)
@check eltype(Ref{Int})
@check eltype(Ptr{Int})
@check eltype(nothing)
@check eltype(Union{})

@check Tuple{Int, Float64}([1, 2])
@check Tuple{Int}((1, 2))
@check Tuple{Int, Vararg{Float64}}(1:3)
@check NTuple{2}(1:5)
@check NTuple{2, Int}(Iterators.countfrom(1))
@check Tuple(1)
@check Tuple(nt)
@check Tuple(1 => 2)
@check convert(Tuple{Int, Int}, (1,))
@check convert(Tuple{Vararg{Float64}}, (1, 2))
@check convert(NTuple{N, Float64} where N, (1, 2))
@check convert(Union{Nothing, Tuple{Float64}}, (1,))
@check convert(Tuple{}, ())
@check convert(Union{Int, String}, 1.0)
@check convert(Union{Nothing, Missing, Float64}, 1)
@check convert(Union{}, 1)
@check convert(Type, Int)
@check (convert(Ref{Int}, 1.0))[]
@check convert(Pair{Float64, Any}, 1 => 2)
@check convert(@NamedTuple({a::Float64, b::Int}), nt)
@check convert(NamedTuple{(:a, :b)}, nt)
@check promote_type(Tuple{Int}, Tuple{Float64})
@check promote_type(typeof((a = 1,)), typeof((a = 1.0,)))
@check [(1, 2), (1.0, 2)]
@check [(a = 1,), (a = missing,)]
@check map(identity, Any[(1, 2), (1, missing)])
@check map(identity, Any[(a = 1,), (a = nothing,)])
@check Base.promote_typejoin(Int, Nothing)
@check Base.promote_typejoin(Int, Float64)
@check promote(1, "a")
@check promote("a", "b")
@check promote(1, 2, 3)
@check promote(1, nothing)
@check typejoin(Int, Float64, String)

@check merge(nt)
@check merge(nt, nt, (c = 1,))
@check merge(nt, Dict(:c => 1))
@check merge(nt, zip((:x, :y), (1, 2)))
@check merge((;), pairs(nt))
@check Base.structdiff(nt, (a = 0,))
@check Base.structdiff(nt, NamedTuple{(:b,)})
@check NamedTuple(pairs(nt))
@check NamedTuple{(:a,), Tuple{Any}}((1,))
@check NamedTuple{(:a, :b)}([1, 2])
@check NamedTuple{(:a,)}((1, 2))
@check nt[[:a]]
@check filter(isinteger, (a = 1.5, b = 2))
@check Base.tail(nt)
@check first(nt)
@check last(nt)
@check findfirst((==)(2), nt)
@check findmax(nt)
@check collect(nt)
@check keytype(nt)
@check valtype(nt)
@check haskey(nt, 1)
@check get((()->0), nt, :z)
@check pairs(nt)
@check pairs((1, 2))
@check keys(pairs(nt))
@check eltype(pairs(nt))
@check pairs(nt) == pairs(nt)
@check pairs([1, 2])
@check sum(nt)
@check eachindex(nt)
@check axes(nt)
@check (pairs(nt))[:a]
@check collect(Iterators.reverse(pairs(nt)))

@check let (a, b...) = "abc"
    b
end
@check let (a, b...) = 1:3
    b
end
@check let (a, b...) = nt
    b
end
@check let (a, b..., c) = (1, 2, 3, 4)
    b
end
@check let (a..., c) = "abc"
    (a, c)
end
@check let (a, b..., c) = 1:5
    b
end
@check let (a, b..., c, d) = (1, 2)
    b
end
@check let (a, b) = 1
    b
end
@check let (a, b) = nothing
    b
end
@check let (a, b...) = 1 => 2
    collect(b)
end
@check let (a, b...) = [1 2; 3 4]
    b
end
@check let (a, b...) = Core.svec(1, 2)
    b
end
@check let (a, b...) = trues(3)
    b
end

# Constants that go on to be type parameters are inferred through calls and splats.
using Test
struct Sized{S} <: AbstractMatrix{Int}
    data::Vector{Int}
end
Base.size(::Sized{S}) where {S} = S
columns(a) = Val(size(a, 2))
pass_on(::Any, n::Int) = n
through(a) = Val(pass_on(a, 3))
joined(::T) where {T} = Val(((T.parameters...)...,))
flattened(parts) = +((parts...)...)

a = Sized{(2, 3)}([])
println(@inferred(columns(a)), " ", @inferred(through(a)), " ", @inferred(joined(a)))
println(@inferred(flattened(((1, 2.0), (), (3,)))), " ", sum(i -> flattened(((i, 1), (2,))), 1:100_000))
println(@allocated(flattened(((1, 2), (3,)))), " ", @allocated(zero(Float32)))

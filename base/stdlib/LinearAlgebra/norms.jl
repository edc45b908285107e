# Norms, and the comparison of arrays that rests on them.

"The `p`-norm of the elements of a collection, by default the Euclidean one."
norm(x::Number, p::Real=2) = p == 0 ? float(oftype(abs(x), !iszero(x))) : abs(float(x))
norm(::Missing, p::Real=2) = missing
function norm(items, p::Real=2)
    items isa Union{AdjOrTrans,Diagonal} && p >= 0 && return norm(parent(items), p)
    items isa Banded && p >= 0 && return norm([diag(items, -1); diag(items); diag(items, 1)], p)
    isempty(items) && return float(norm(zero(eltype(items))))
    typeof(first(items)) === typeof(items) &&
        throw(ArgumentError("cannot evaluate norm recursively if the type of the initial element is identical to that of the container"))
    p == 2 && return norm2(items)
    p == 1 && return norm1(items)
    p == 0 && return oftype(norm(first(items)), count(!iszero, items))
    return p == Inf ? normInf(items) : p == -Inf ? normMinusInf(items) : normp(items, p)
end

norm1(items) = sum(norm, items)
normInf(items) = maximum(norm, items)
normMinusInf(items) = minimum(norm, items)
norm_sqr(x) = x isa Number ? abs2(float(x)) : norm(x)^2

# Narrow floats are summed in `Float64`, where their squares cannot overflow.
widened(x) = x isa Union{Float16,Float32,ComplexF16,ComplexF32} ? x * 1.0 : x

function norm2(items)
    squares = sum(x -> norm_sqr(widened(x)), items)
    squares === missing && return missing
    # Scaling is needed only when squaring left the range in which it is accurate.
    size = squares / oneunit(squares)
    if !(size isa IEEEFloat) || floatmin(size) / eps(typeof(size)) < size < Inf
        return eltype(items) <: Union{Float16,Float32,ComplexF16,ComplexF32} ? oftype(norm(first(items)), sqrt(squares)) : sqrt(squares)
    end
    scale = normInf(items)
    return iszero(scale) || !isfinite(scale) ? scale : scale * sqrt(sum(x -> abs2(norm(x) / scale), items))
end

function normp(items, p)
    scale = p > 0 ? normInf(items) : normMinusInf(items)
    (scale === missing || iszero(scale) || !isfinite(scale)) && return scale
    q = widened(oftype(one(scale), p))
    plain = sum(x -> (widened(norm(x)) / oneunit(scale))^q, items)
    0 < plain < Inf && return oftype(scale, plain^inv(q) * oneunit(scale))
    return oftype(scale, scale * sum(x -> widened(norm(x) / scale)^q, items)^inv(q))
end

"The largest factor by which a matrix stretches the `p`-norm of a vector, for `p` of 1, 2 or `Inf`."
opnorm(x::Number, p::Real=2) = norm(x, p)
function opnorm(A::AbstractMatrix, p::Real=2)
    A isa RowVector && return norm(A.parent, p == Inf ? 1 : p == 1 ? Inf : p / (p - 1))
    p in (1, 2, Inf) || throw(ArgumentError("invalid p-norm p=$p. Valid: 1, 2, Inf"))
    isempty(A) && return float(norm(zero(eltype(A))))
    A isa Diagonal && return maximum(x -> opnorm(x, p), A.diag)
    return p == 1 ? opnorm1(A) : p == 2 ? opnorm2(A) : opnormInf(A)
end
opnorm1(A::AbstractMatrix) = maximum(j -> sum(i -> norm(A[i, j]), band_rows(A, j); init=zero(norm(first(A)))), 1:size(A, 2))
opnorm2(A::AbstractMatrix) = minimum(size(A)) == 1 ? norm(A) : svdvals(A)[1]
opnormInf(A::AbstractMatrix) = A isa Banded ? opnorm1(transpose(A)) : maximum(sum(norm, A; dims=2))

"Scales `A` so that its `p`-norm is one, and returns it."
function normalize!(A::AbstractArray, p::Real=2)
    length = norm(A, p)
    return isfinite(inv(length)) ? rmul!(A, inv(length)) : (A ./= length)
end

"A copy of `A` scaled so that its `p`-norm is one."
normalize(x, p::Real=2) = x / norm(x, p)
function normalize(A::AbstractArray, p::Real=2)
    isempty(A) && return similar(A, promote_op(/, eltype(A), typeof(norm(A, p))))
    return normalize!(copymutable_oftype(A, typeof(first(A) / norm(A, p))), p)
end

function promote_leaf_eltypes(x)
    x isa Union{AbstractArray,Tuple} || return typeof(x)
    eltype(x) <: Number && isconcretetype(eltype(x)) && return eltype(x)
    return mapreduce(promote_leaf_eltypes, promote_type, x; init=Bool)
end

function isapprox(A::AbstractArray, B::AbstractArray; atol::Real=0,
                  rtol::Real=Base.rtoldefault(promote_leaf_eltypes(A), promote_leaf_eltypes(B), atol),
                  nans::Bool=false, norm::Function=norm)
    isempty(A) && axes(A) == axes(B) && return true
    distance = norm(A - B)
    isfinite(distance) && return distance <= (iszero(rtol) ? atol : max(atol, rtol * max(norm(A), norm(B))))
    return all(((a, b),) -> isapprox(a, b; atol, rtol, nans), zip(A, B))
end

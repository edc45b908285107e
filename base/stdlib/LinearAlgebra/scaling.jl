# `UniformScaling`: multiples of the identity, of any size.

"The identity matrix of whatever size is needed. `I(n)` is that of order `n`."
const I = UniformScaling(true)

(J::UniformScaling)(n::Integer) = Diagonal(fill(J.λ, n))

eltype(::Type{UniformScaling{T}}) where {T} = T
ndims(::UniformScaling) = 2
getindex(J::UniformScaling, i::Integer, j::Integer) = i == j ? J.λ : zero(J.λ)
function getindex(J::UniformScaling, rows::AbstractVector{<:Integer}, columns::AbstractVector{<:Integer})
    return [J[i, j] for i in rows, j in columns]
end
getindex(J::UniformScaling, rows::AbstractVector{<:Integer}, j::Integer) = [J[i, j] for i in rows]
getindex(J::UniformScaling, i::Integer, columns::AbstractVector{<:Integer}) = J[columns, i]
convert(::Type{UniformScaling{T}}, J::UniformScaling) where {T} = UniformScaling(convert(T, J.λ))
function Base.promote_rule(::Type{UniformScaling{S}}, ::Type{UniformScaling{T}}) where {S,T}
    return UniformScaling{promote_type(S, T)}
end

for f in (:-, :+, :adjoint, :transpose, :conj, :real, :imag, :inv, :zero, :one, :oneunit, :copy, :float, :sqrt, :cbrt,
          :exp, :expm1, :log, :log1p, :cis, :sin, :cos, :tan, :sec, :csc, :cot, :sinh, :cosh, :tanh, :sech, :csch, :coth,
          :asin, :acos, :atan, :asec, :acsc, :acot, :asinh, :acosh, :atanh, :asech, :acsch, :acoth)
    @eval Base.$f(J::UniformScaling) = UniformScaling($f(J.λ))
end
for f in (:zero, :one, :oneunit)
    @eval $f(::Type{UniformScaling{T}}) where {T} = UniformScaling($f(T))
end
UniformScaling{T}(J::UniformScaling) where {T<:Number} = UniformScaling{T}(J.λ)
Base.sincos(J::UniformScaling) = map(UniformScaling, sincos(J.λ))
Base.has_offset_axes(::UniformScaling) = false
Base.literal_pow(::typeof(^), J::UniformScaling, p::Val) = UniformScaling(Base.literal_pow(^, J.λ, p))
(^)(x::Number, J::UniformScaling) = UniformScaling(x^J.λ)
istriu(::UniformScaling) = true
istril(::UniformScaling) = true
tr(J::UniformScaling) = iszero(J) ? J.λ : throw(ArgumentError("Trace of UniformScaling is only well-defined when λ = 0"))
dot(J::UniformScaling, A::AbstractMatrix) = dot(J.λ, tr(A))
dot(A::AbstractMatrix, J::UniformScaling) = dot(tr(A), J.λ)
Broadcast.broadcasted(::typeof(*), x::Number, J::UniformScaling) = x * J
Broadcast.broadcasted(op::Union{typeof(*),typeof(/),typeof(^)}, J::UniformScaling, x::Number) = op(J, x)
Broadcast.broadcasted(::typeof(\), x::Number, J::UniformScaling) = x \ J
iszero(J::UniformScaling) = iszero(J.λ)
isone(J::UniformScaling) = isone(J.λ)
(^)(J::UniformScaling, p::Number) = UniformScaling(J.λ^p)
issymmetric(::UniformScaling) = true
ishermitian(J::UniformScaling) = isreal(J.λ)
isdiag(::UniformScaling) = true
opnorm(J::UniformScaling, p::Real=2) = opnorm(J.λ, p)

for op in (:+, :-, :*, :/, :\)
    @eval $op(J::UniformScaling, K::UniformScaling) = UniformScaling($op(J.λ, K.λ))
end
for op in (:+, :-)
    @eval $op(J::UniformScaling, x::Number) = $op(J.λ, x)
    @eval $op(x::Number, J::UniformScaling) = $op(x, J.λ)
end
(*)(x::Number, J::UniformScaling) = UniformScaling(x * J.λ)
(*)(J::UniformScaling, x::Number) = UniformScaling(J.λ * x)
(/)(J::UniformScaling, x::Number) = UniformScaling(J.λ / x)
(\)(x::Number, J::UniformScaling) = UniformScaling(x \ J.λ)

(+)(A::AbstractMatrix, J::UniformScaling) = shifted(A, J)
function shifted(A::AbstractMatrix, J::UniformScaling)
    n = checksquare(A)
    A isa Diagonal && return Diagonal(map(x -> x + J, A.diag))
    A isa Structured && return A + J(n)
    A isa HermOrSym && return scaled(data -> data + J, A, J.λ)
    B = copymutable_oftype(A, promote_op(+, eltype(A), typeof(J)))
    for i in axes(A, 1)
        B[i, i] += J
    end
    return B
end
(+)(J::UniformScaling, A::AbstractMatrix) = A + J
(-)(A::AbstractMatrix, J::UniformScaling) = A + -J
(-)(J::UniformScaling, A::AbstractMatrix) = -A + J
(*)(A::AbstractMatrix, J::UniformScaling) = A * J.λ
(*)(v::AbstractVector, J::UniformScaling) = reshape(v, :, 1) * J.λ
(*)(J::UniformScaling, A::AbstractVecOrMat) = J.λ * A
(/)(A::AbstractVecOrMat, J::UniformScaling) = J.λ == 0 ? throw(SingularException(1)) : A / J.λ
(\)(J::UniformScaling, A::AbstractVecOrMat) = J.λ == 0 ? throw(SingularException(1)) : J.λ \ A
(/)(J::UniformScaling, A::AbstractMatrix) = J.λ * inv(A)
(\)(A::AbstractMatrix, J::UniformScaling) = inv(A) * J.λ

mul!(C::AbstractVecOrMat, J::UniformScaling, B::AbstractVecOrMat, α::Number, β::Number) = mul!(C, J.λ, B, α, β)
mul!(C::AbstractMatrix, A::AbstractMatrix, J::UniformScaling, α::Number, β::Number) = mul!(C, A, J.λ, α, β)
function mul!(C::AbstractMatrix, a::Union{Number,UniformScaling}, b::Union{Number,UniformScaling}, α::Number, β::Number)
    checksquare(C)
    diagview(scale_by!(C, β)) .+= (a * b * α * I).λ
    return C
end
mul!(C::AbstractMatrix, a::Number, b::Number, α::Number, β::Number) = iszero(β) ? fill!(C, a * b * α) : (C .= a * b * α .+ C .* β)
Base.muladd(A::Union{AbstractMatrix,UniformScaling}, B::Union{AbstractMatrix,UniformScaling}, J::UniformScaling) = A * B + J
lmul!(J::UniformScaling, B::AbstractVecOrMat) = lmul!(J.λ, B)
rmul!(A::AbstractMatrix, J::UniformScaling) = rmul!(A, J.λ)

(==)(J::UniformScaling, K::UniformScaling) = J.λ == K.λ
(==)(A::AbstractMatrix, J::UniformScaling) = size(A, 1) == size(A, 2) && isdiag(A) && all(==(J.λ), diag(A))
(==)(J::UniformScaling, A::AbstractMatrix) = A == J
Base.hash(J::UniformScaling, h::UInt) = hash(J.λ, hash(UniformScaling, h))
isapprox(J::UniformScaling, K::UniformScaling; options...) = isapprox(J.λ, K.λ; options...)
isapprox(A::AbstractMatrix, J::UniformScaling; options...) = isapprox(A, J(checksquare(A)); options...)
isapprox(J::UniformScaling, A::AbstractMatrix; options...) = isapprox(A, J; options...)

function copyto!(A::AbstractMatrix, J::UniformScaling)
    fill!(A, zero(J.λ))
    fill!(diagview(A), J.λ)
    return A
end

(::Type{Matrix{T}})(J::UniformScaling, dims::Dims{2}) where {T} = copyto!(Matrix{T}(undef, dims), J)
(::Type{Array{T}})(J::UniformScaling, dims::Dims{2}) where {T} = Matrix{T}(J, dims)
(::Union{Type{Matrix},Type{Array}})(J::UniformScaling{T}, dims::Dims{2}) where {T} = Matrix{T}(J, dims)
(::Type{A})(J::UniformScaling, m::Integer, n::Integer) where {A<:Array} = A(J, (Int(m), Int(n)))
Diagonal(J::UniformScaling, n::Integer) = J(n)
Diagonal{T}(J::UniformScaling, n::Integer) where {T} = Diagonal(fill(T(J.λ), n))

function show(io::IO, ::MIME"text/plain", J::UniformScaling)
    factor = string(J.λ)
    print(io, typeof(J), '\n', any(in("+-"), factor[nextind(factor, 1):end]) &&
          J.λ isa Complex ? "($factor)" : factor, "*I")
end

# In a block matrix, each `I` takes its order from the other blocks of its row, or else from the
# width of the other rows.

const Block = Union{AbstractVecOrMat,UniformScaling,Number}

function sized_blocks(rows::Tuple{Vararg{Int}}, blocks::Tuple)
    stops = cumsum(rows)
    groups = [Any[blocks[stop-n+1:stop]...] for (n, stop) in zip(rows, stops)]
    fixed(group) = findfirst(block -> !(block isa UniformScaling), group)
    resolve!(group, n) = map!(block -> block isa UniformScaling ? block(n) : block, group)
    known = filter(group -> fixed(group) !== nothing, groups)
    isempty(known) && throw(ArgumentError("sizes of UniformScalings could not be inferred"))
    foreach(group -> resolve!(group, size(group[fixed(group)], 1)), known)
    width = sum(block -> size(block, 2), known[1])
    foreach(group -> resolve!(group, width ÷ length(group)), groups)
    return collect(Iterators.flatten(groups))
end

has_scaling(blocks::Tuple) = !(blocks isa Tuple{Vararg{Union{AbstractVecOrMat,Number}}})

# Which kind of array a block asks the whole to be. `SparseArrays` adds its own, which wins over the others.
struct DenseBlocks end
block_style(::Any) = DenseBlocks()
function blocks_style(blocks::Tuple)
    blocks isa Tuple{Vararg{Union{Number,Array,AbstractRange}}} && return DenseBlocks()
    return foldl((style, block) -> style isa DenseBlocks ? block_style(block) : style, blocks; init=DenseBlocks())
end

function Base.hvcat(rows::Tuple{Vararg{Int}}, block::Block, others::Block...)
    blocks = (block, others...)
    has_scaling(blocks) && return hvcat(rows, sized_blocks(rows, blocks)...)
    return joined_blocks(blocks_style(blocks), rows, blocks)
end

function Base.hcat(block::Block, others::Block...)
    blocks = (block, others...)
    blocks isa Tuple{Vararg{Number}} && return joined_blocks(DenseBlocks(), hcat, blocks)
    has_scaling(blocks) && return hcat(sized_blocks((length(blocks),), blocks)...)
    blocks isa Tuple{Vararg{Union{Number,Adjoint{<:Any,<:AbstractVector}}}} && return adjoint(vcat(map(adjoint, blocks)...))
    blocks isa Tuple{Vararg{Union{Number,Transpose{<:Any,<:AbstractVector}}}} && return transpose(vcat(map(transpose, blocks)...))
    return joined_blocks(blocks_style(blocks), hcat, blocks)
end

function Base.vcat(block::Block, others::Block...)
    blocks = (block, others...)
    has_scaling(blocks) && return vcat(sized_blocks(map(Returns(1), blocks), blocks)...)
    return joined_blocks(blocks_style(blocks), vcat, blocks)
end

joined_blocks(::DenseBlocks, rows::Tuple, blocks::Tuple) = Base.typed_hvcat(Base.promote_eltypeof(blocks...), rows, blocks...)
joined_blocks(::DenseBlocks, ::typeof(hcat), blocks::Tuple) = Base.typed_hcat(Base.promote_eltypeof(blocks...), blocks...)
joined_blocks(::DenseBlocks, ::typeof(vcat), blocks::Tuple) = Base.typed_vcat(Base.promote_eltypeof(blocks...), blocks...)

# Sums, multiples and broadcasts that keep the structure of a matrix, and take time in proportion to its band.

# The matrix with `element(i, j)` wherever any of `models` may be non-zero, in the narrowest type that their
# types allow.
@inline function with_structure(element::F, models::AbstractMatrix...) where {F}
    n = size(models[1], 1)
    diagonal(k) = [element(i - min(k, 0), i + max(k, 0)) for i in 1:n-abs(k)]
    models isa Tuple{Vararg{Diagonal}} && return Diagonal(diagonal(0))
    models isa Tuple{Vararg{Union{Diagonal,SymTridiagonal}}} && return SymTridiagonal(diagonal(0), diagonal(1))
    upper, lower = all(is_upper, models), all(is_lower, models)
    if models isa Tuple{Vararg{Union{Diagonal,Bidiagonal}}} && (upper || lower)
        return Bidiagonal(diagonal(0), diagonal(upper ? 1 : -1), upper ? :U : :L)
    end
    models isa Tuple{Vararg{Banded}} && return Tridiagonal(diagonal(-1), diagonal(0), diagonal(1))
    return narrowed([element(i, j) for i in 1:n, j in 1:size(models[1], 2)], models...)
end

# `full` in the wrapper that a sum of `models` has.
function narrowed(full::AbstractMatrix, models::AbstractMatrix...)
    all(is_upper, models) && return UpperTriangular(full)
    all(is_lower, models) && return LowerTriangular(full)
    is_hessenberg = models isa Tuple{Vararg{Union{Banded,UpperSided,UpperHessenberg}}} && any(A -> A isa UpperHessenberg, models)
    return is_hessenberg ? UpperHessenberg(full) : full
end

same_layout(A, B) = typeof(A).name === typeof(B).name && (!(A isa Union{Bidiagonal,HermOrSym}) || A.uplo == B.uplo)

# Whether a linear map of `A` is that map of the arrays that it stores.
acts_on_storage(A::Wrapped) = A isa Banded || !(A isa UnitSided) && copies_whole(A.data)

# `f` of matrices of one size, for an `f` that acts element by element, on elements and arrays alike.
function combined(f::F, A::Wrapped, others::Wrapped...) where {F}
    operands = (A, others...)
    foreach(B -> promote_shape(A, B), others)
    all(B -> same_layout(A, B) && acts_on_storage(B), operands) && return rewrapped(f, operands...)
    if operands isa Tuple{Vararg{Structured}}
        operands isa Tuple{Vararg{Banded}} || blocks_style(operands) isa DenseBlocks ||
            return narrowed(f(map(unwrapped, operands)...), operands...)
        return with_structure((i, j) -> f(map(B -> B[i, j], operands)...), operands...)
    end
    full = f(map(unwrapped, operands)...)
    models = filter(B -> B isa HermOrSym, operands)
    all(B -> B isa Union{Hermitian,Symmetric{<:Real},Diagonal{<:Real},SymTridiagonal{<:Real}}, operands) &&
        any(B -> B isa Hermitian, models) && return Hermitian(full, Symbol(models[1].uplo))
    return operands isa Tuple{Vararg{Union{Symmetric,Hermitian{<:Real},Diagonal{<:Number},SymTridiagonal}}} ?
           Symmetric(full, Symbol(models[1].uplo)) : full
end

# The elements of `A` in an array of the kind that it stores.
unwrapped(A::AbstractMatrix) = A isa Wrapped && !(A isa Banded) ? unwrapped_from(A, A.data) : A
unwrapped_from(A::AbstractMatrix, data::AbstractMatrix) = copy_similar(A, eltype(A))

(+)(A::Wrapped, B::Wrapped) = combined(+, A, B)
(-)(A::Wrapped, B::Wrapped) = combined(-, A, B)
(-)(A::Wrapped) = combined(-, A)

scaled(f::F, A::Wrapped, x::Number) where {F} = A isa Hermitian && !(x isa Real) ? f(unwrapped(A)) : combined(f, A)
(*)(x::Number, A::Wrapped) = scaled(y -> x * y, A, x)
(*)(A::Wrapped, x::Number) = scaled(y -> y * x, A, x)
(/)(A::Wrapped, x::Number) = scaled(y -> y / x, A, x)
(\)(x::Number, A::Wrapped) = scaled(y -> x \ y, A, x)

conj(A::Wrapped) = eltype(A) <: Real ? A : A isa UnitSided ? wrapped_as(A, conj(unwrapped(A))) : combined(conj, A)
function real(A::Wrapped)
    eltype(A) <: Real && return A
    return A isa UnitSided ? wrapped_as(A, real(unwrapped(A))) : combined(real, A)
end
imag(A::Wrapped) = A isa Hermitian{<:Complex} ? imag(unwrapped(A)) : combined(imag, A)
zero(A::Wrapped) = combined(zero, A)

function scaled_identity(unit, A::Wrapped)
    checksquare(A)
    return store_each!((i, j) -> i == j ? unit : zero(unit), similar(A, typeof(unit)))
end
one(A::Wrapped) = A isa Diagonal ? Diagonal(one.(A.diag)) : scaled_identity(one(eltype(A)), A)
oneunit(A::Wrapped) = A isa Diagonal ? Diagonal(oneunit.(A.diag)) : scaled_identity(oneunit(eltype(A)), A)

band_elements(A::Structured) = (A[i, j] for j in 1:size(A, 2) for i in band_rows(A, j))
iszero(A::Structured) = all(iszero, band_elements(A))
isone(A::Structured) = size(A, 1) == size(A, 2) && isdiag(A) && all(isone, diag(A))
Base.sum(A::Banded{<:Number}; dims=:, options...) = dims === (:) ? sum([diag(A, -1); diag(A); diag(A, 1)]; options...) : sum(identity, A; dims, options...)

function (==)(A::Structured, B::Structured)
    size(A) == size(B) || return false
    return all(A[i, j] == B[i, j] for C in (A, B) for j in 1:size(C, 2) for i in band_rows(C, j))
end

# A broadcast keeps the structure if it involves only such matrices and numbers, and maps zeros to zero.

const StructuredMatrix{T} = Union{Banded{T},Triangular{T}}

struct StructuredMatrixStyle{K} <: Broadcast.AbstractArrayStyle{2} end
StructuredMatrixStyle{K}(::Val{N}) where {K,N} = N == 2 ? StructuredMatrixStyle{K}() : DefaultArrayStyle{N}()
Broadcast.BroadcastStyle(::Type{M}) where {M<:StructuredMatrix} = StructuredMatrixStyle{Base.typename(M).wrapper}()
Broadcast.BroadcastStyle(::StructuredMatrixStyle{A}, ::StructuredMatrixStyle{B}) where {A,B} = StructuredMatrixStyle{A === B ? A : Matrix}()
function Broadcast.BroadcastStyle(style::StructuredMatrixStyle, ::DefaultArrayStyle{N}) where {N}
    return N == 0 ? style : DefaultArrayStyle{max(N, 2)}()
end

# The value of a broadcast where each matrix in it holds `element` of its element type.
value_at(element::F, x) where {F} = x isa AbstractMatrix ? element(eltype(x)) : x[]
value_at(element::F, bc::Broadcasted) where {F} = bc.f(map(x -> value_at(element, x), bc.args)...)

models_of(bc::Broadcasted) = filter(x -> x isa AbstractMatrix, Base.leaves_of(bc.args))

function keeps_zeros(bc::Broadcasted)
    any(x -> x isa Tuple, Base.leaves_of(bc.args)) && return false
    all(A -> A isa StructuredMatrix && haszero(eltype(A)) && axes(A) == axes(bc), models_of(bc)) || return false
    background = value_at(zero, bc)
    return background isa Number && iszero(background)
end

as_dense(bc::Broadcasted) = convert(Broadcasted{DefaultArrayStyle{2}}, bc)

function copy(bc::Broadcasted{<:StructuredMatrixStyle})
    models = models_of(bc)
    mixed = any(A -> A isa Bidiagonal, models) && any(A -> A isa Triangular, models)
    !mixed && keeps_zeros(bc) || return copy(as_dense(bc))
    models isa Tuple{Vararg{Union{Diagonal,SymTridiagonal}}} && !(models isa Tuple{Vararg{SymTridiagonal}}) &&
        return with_structure((i, j) -> bc[i, j], map(A -> A isa Diagonal ? A : Tridiagonal(A), models)...)
    result = with_structure((i, j) -> bc[i, j], models...)
    return models isa Tuple{UnitSided} && isone(value_at(oneunit, bc)) ? wrapped_as(models[1], result.data) : result
end

function copyto!(A::Structured, bc::Broadcasted{<:StructuredMatrixStyle})
    within(B) = all(min.(bandwidths(B), size(B, 1) - 1) .<= bandwidths(A))
    fits = axes(A) == axes(bc) && !(A isa UnitSided) && keeps_zeros(bc) &&
           all(B -> within(B) && (!(A isa SymTridiagonal) || B isa Union{Diagonal,SymTridiagonal}) &&
                    (B === A || !Base.mightalias(A, B)), models_of(bc))
    return fits ? store_each!((i, j) -> bc[i, j], A) : copyto!(A, copy(as_dense(bc)))
end

function Base.map(f, A::StructuredMatrix, others::StructuredMatrix...)
    all(B -> size(B) == size(A), others) || throw(DimensionMismatch("the matrices have different sizes"))
    return f.(A, others...)
end

# Packages extend these for structured matrices of their own, whose broadcasts here are dense.
function structured_broadcast_alloc end
function fzero end

# Matrices with fixed zeros, and symmetric ones.
#
# `bandwidths` says where the zeros are, so one product, one solver and one broadcast serve all the
# types. `with_structure` builds the narrowest type that can hold a result.

# Constructors

Diagonal(v::AbstractVector{T}) where {T} = Diagonal{T,typeof(v)}(v)
Diagonal(A::AbstractMatrix) = A isa Diagonal ? A : Diagonal(diag(A))
Diagonal{T}(x::AbstractVecOrMat) where {T} = Diagonal(convert(AbstractVector{T}, Diagonal(x).diag))
Diagonal{T}(::UndefInitializer, n::Integer) where {T} = Diagonal(Vector{T}(undef, n))

function common_vectors(vectors::AbstractVector...)
    all(v -> typeof(v) === typeof(vectors[1]), vectors) && return vectors
    return map(v -> convert(Vector{Base.promote_eltype(vectors...)}, v), vectors)
end

function Bidiagonal(dv::AbstractVector, ev::AbstractVector, uplo::Union{Symbol,Char})
    d, e = common_vectors(dv, ev)
    return Bidiagonal{eltype(d),typeof(d)}(d, e, uplo)
end
function Bidiagonal(A::AbstractMatrix, uplo::Union{Symbol,Char})
    return Bidiagonal(diag(A), diag(A, side_letter(uplo) == 'U' ? 1 : -1), uplo)
end

function Tridiagonal(below::AbstractVector, middle::AbstractVector, above::AbstractVector)
    dl, d, du = common_vectors(below, middle, above)
    return Tridiagonal{eltype(d),typeof(d)}(dl, d, du)
end
Tridiagonal(A::AbstractMatrix) = A isa Tridiagonal ? A : Tridiagonal(diag(A, -1), diag(A), diag(A, 1))

function SymTridiagonal(dv::AbstractVector, ev::AbstractVector)
    d, e = common_vectors(dv, ev)
    return SymTridiagonal{eltype(d),typeof(d)}(d, e)
end
function SymTridiagonal(A::AbstractMatrix)
    diag(A, 1) == diag(A, -1) || throw(ArgumentError("matrix is not symmetric; cannot convert to SymTridiagonal"))
    return SymTridiagonal(diag(A), diag(A, 1))
end

for Kind in (:Symmetric, :Hermitian)
    @eval function $Kind(A::AbstractMatrix{T}, uplo::Symbol=A isa HermOrSym ? Symbol(A.uplo) : :U) where {T}
        checksquare(A)
        A isa $Kind || return $Kind{T,typeof(A)}(A, side_letter(uplo))
        return A.uplo == side_letter(uplo) ? A :
               throw(ArgumentError("Cannot construct $($Kind); uplo doesn't match"))
    end
end

function convert(::Type{K}, A::AbstractMatrix) where {K<:Diagonal}
    return A isa K ? A : isdiag(A) ? K(diag(A)) : throw(InexactError(:convert, K, A))
end

# Shape and elements

size(A::Diagonal) = (length(A.diag), length(A.diag))
size(A::Union{Bidiagonal,SymTridiagonal}) = (length(A.dv), length(A.dv))
size(A::Tridiagonal) = (length(A.d), length(A.d))
size(A::Union{Triangular,UpperHessenberg,HermOrSym}) = size(A.data)
parent(A::Diagonal) = A.diag
parent(A::Union{Triangular,UpperHessenberg,HermOrSym}) = A.data

# How many diagonals below and above the main one may hold anything but zero.
bandwidths(A::AbstractVecOrMat) = (size(A, 1), size(A, 2))
bandwidths(::Diagonal) = (0, 0)
bandwidths(A::Bidiagonal) = A.uplo == 'U' ? (0, 1) : (1, 0)
bandwidths(::Union{Tridiagonal,SymTridiagonal}) = (1, 1)
bandwidths(A::UpperSided) = (0, size(A, 2))
bandwidths(A::LowerSided) = (size(A, 1), 0)
bandwidths(A::UpperHessenberg) = (1, size(A, 2))

in_band(A, i::Integer, j::Integer) = -bandwidths(A)[1] <= j - i <= bandwidths(A)[2]
function band_rows(A, j::Int)
    return A isa Structured ? (max(1, j - bandwidths(A)[2]):min(size(A, 1), j + bandwidths(A)[1])) : 1:size(A, 1)
end

# The array and the indices in it at which an element of the band is kept.
@inline home(A::Diagonal, i, j) = (A.diag, i)
@inline home(A::Union{Bidiagonal,SymTridiagonal}, i, j) = (i == j ? A.dv : A.ev, min(i, j))
@inline home(A::Tridiagonal, i, j) = (i == j ? A.d : i > j ? A.dl : A.du, min(i, j))
@inline home(A::Union{Triangular,UpperHessenberg}, i, j) = (A.data, CartesianIndex(i, j))

function structural_zero(A::AbstractMatrix{T}, i::Int, j::Int) where {T}
    T <: AbstractMatrix || return zero(T)
    return zeros(eltype(T), size(A[i, i], 1), size(A[j, j], 2))
end

@inline function getindex(A::Structured{T}, i::Int, j::Int) where {T}
    @boundscheck checkbounds(A, i, j)
    in_band(A, i, j) || return structural_zero(A, i, j)
    A isa UnitSided && i == j && return oneunit(T)
    store, index = home(A, i, j)
    return @inbounds store[index]
end

@inline function setindex!(A::Structured, x, i::Int, j::Int)
    @boundscheck checkbounds(A, i, j)
    if !in_band(A, i, j) || (A isa UnitSided && i == j) || (A isa SymTridiagonal && i != j)
        x == A[i, j] || throw_fixed_entry(A, x, i, j)
    else
        store, index = home(A, i, j)
        @inbounds store[index] = x
    end
    return A
end

@noinline function throw_fixed_entry(A, x, i::Int, j::Int)
    A isa Diagonal && throw(ArgumentError("cannot set off-diagonal entry ($i, $j) to a nonzero value ($x)"))
    throw(ArgumentError("cannot set entry ($i, $j) of a $(nameof(typeof(A))) matrix to $x"))
end

@inline function getindex(A::HermOrSym{T}, i::Int, j::Int) where {T}
    @boundscheck checkbounds(A, i, j)
    i == j && return A isa Hermitian && T <: Number ? convert(T, real(@inbounds A.data[i, i])) :
        @inbounds A.data[i, i]
    (A.uplo == 'U') == (i < j) && return @inbounds A.data[i, j]
    return (A isa Hermitian ? adjoint : transpose)(@inbounds A.data[j, i])
end

function setindex!(A::HermOrSym, x, i::Int, j::Int)
    i == j || throw(ArgumentError("Cannot set a non-diagonal index in a $(A isa Hermitian ? "Hermitian" : "symmetric") matrix"))
    A isa Hermitian && !isreal(x) && throw(ArgumentError("Cannot set a diagonal entry in a Hermitian matrix to a nonreal value"))
    A.data[i, j] = x
    return A
end

function Base.replace_in_print_matrix(A::Structured, i::Integer, j::Integer, text::AbstractString)
    return in_band(A, i, j) ? text : Base.replace_with_centered_mark(text)
end

# Rebuilding

# The same kind of matrix over `f` of each array that `A` stores.
rewrapped(f, A::Diagonal) = Diagonal(f(A.diag))
rewrapped(f, A::Bidiagonal) = Bidiagonal(f(A.dv), f(A.ev), A.uplo)
rewrapped(f, A::Tridiagonal) = Tridiagonal(f(A.dl), f(A.d), f(A.du))
rewrapped(f, A::SymTridiagonal) = SymTridiagonal(f(A.dv), f(A.ev))
rewrapped(f, A::Symmetric) = Symmetric(f(A.data), Symbol(A.uplo))
rewrapped(f, A::Hermitian) = Hermitian(f(A.data), Symbol(A.uplo))
for Kind in (:UpperTriangular, :LowerTriangular, :UnitUpperTriangular, :UnitLowerTriangular, :UpperHessenberg)
    @eval rewrapped(f, A::$Kind) = $Kind(f(A.data))
end

copy(A::Union{Structured,HermOrSym}) = rewrapped(copy, A)
similar(A::Union{Structured,HermOrSym}, ::Type{T}) where {T} = rewrapped(x -> similar(x, T), A)
(::Type{AbstractMatrix{T}})(A::Union{Structured,HermOrSym}) where {T} = rewrapped(AbstractArray{T}, A)
Base.dataids(A::Union{Diagonal,Triangular,UpperHessenberg,HermOrSym}) = Base.dataids(parent(A))
Base.dataids(A::Union{Bidiagonal,SymTridiagonal}) = (Base.dataids(A.dv)..., Base.dataids(A.ev)...)
Base.dataids(A::Tridiagonal) = (Base.dataids(A.dl)..., Base.dataids(A.d)..., Base.dataids(A.du)...)
zero(A::Union{Banded,HermOrSym}) = rewrapped(zero, A)
one(A::Union{Banded,HermOrSym}) = A isa HermOrSym ? rewrapped(one, A) : zero(A) + one(eltype(A)) * I
Base.fill!(A::HermOrSym, x) = (fill!(A.data, x); A)
copyto!(dest::S, source::S) where {S<:HermOrSym} = (copyto!(dest.data, Matrix(source)); dest)
copyto!(dest::SymTridiagonal, A::SymTridiagonal) = (copyto!(dest.dv, A.dv); copyto!(dest.ev, diag(A, 1)); dest)

"Sets every element that a matrix with structure stores to `x`."
fillstored!(A::AbstractMatrix, x) = A isa Structured ? (rewrapped(part -> fill!(part, x), A); A) : fill!(A, x)

for op in (:adjoint, :transpose)
    @eval begin
        flipped(::typeof($op), v::AbstractVector) = eltype(v) <: ($op === adjoint ? Real : Number) ? v : map($op, v)
        $op(A::Diagonal) = Diagonal(flipped($op, A.diag))
        $op(A::Bidiagonal) = Bidiagonal(flipped($op, A.dv), flipped($op, A.ev), A.uplo == 'U' ? :L : :U)
        $op(A::Tridiagonal) = Tridiagonal(flipped($op, A.du), flipped($op, A.d), flipped($op, A.dl))
        $op(A::SymTridiagonal) = SymTridiagonal(flipped($op, A.dv), flipped($op, A.ev))
        $op(A::UpperTriangular) = LowerTriangular($op(A.data))
        $op(A::LowerTriangular) = UpperTriangular($op(A.data))
        $op(A::UnitUpperTriangular) = UnitLowerTriangular($op(A.data))
        $op(A::UnitLowerTriangular) = UnitUpperTriangular($op(A.data))
    end
end
adjoint(A::Union{Hermitian,Symmetric{<:Real}}) = A
transpose(A::Union{Symmetric,Hermitian{<:Real}}) = A

# The matrix with `element(i, j)` wherever any of `models` may be non-zero, in the narrowest type
# that their types allow.
@inline function with_structure(element::F, models::AbstractMatrix...) where {F}
    n = size(models[1], 1)
    diagonal(k) = [element(i - min(k, 0), i + max(k, 0)) for i in 1:n-abs(k)]
    models isa Tuple{Vararg{Diagonal}} && return Diagonal(diagonal(0))
    models isa Tuple{Vararg{Union{Diagonal,SymTridiagonal}}} && return SymTridiagonal(diagonal(0), diagonal(1))
    upper, lower = all(A -> bandwidths(A)[1] == 0, models), all(A -> bandwidths(A)[2] == 0, models)
    if models isa Tuple{Vararg{Union{Diagonal,Bidiagonal}}} && (upper || lower)
        return Bidiagonal(diagonal(0), diagonal(upper ? 1 : -1), upper ? :U : :L)
    end
    models isa Tuple{Vararg{Banded}} && return Tridiagonal(diagonal(-1), diagonal(0), diagonal(1))
    full = [element(i, j) for i in 1:n, j in 1:size(models[1], 2)]
    models isa Tuple{Vararg{Union{Diagonal,UpperSided}}} && return UpperTriangular(full)
    models isa Tuple{Vararg{Union{Diagonal,LowerSided}}} && return LowerTriangular(full)
    return models isa Tuple{Vararg{Union{Banded,UpperSided,UpperHessenberg}}} &&
           !(models isa Tuple{Vararg{Union{Banded,UpperSided}}}) ? UpperHessenberg(full) : full
end

# Arithmetic that keeps the structure

for op in (:+, :-)
    @eval function $op(A::Structured, B::Structured)
        promote_shape(A, B)
        return with_structure((i, j) -> $op(A[i, j], B[i, j]), A, B)
    end
    @eval $op(A::Symmetric, B::Symmetric) = Symmetric($op(Matrix(A), Matrix(B)), Symbol(A.uplo))
    @eval $op(A::Hermitian, B::Hermitian) = Hermitian($op(Matrix(A), Matrix(B)), Symbol(A.uplo))
end

mapped(f::F, A::Structured) where {F} = with_structure((i, j) -> f(A[i, j]), A)
(-)(A::Structured) = mapped(-, A)
(*)(x::Number, A::Structured) = mapped(y -> x * y, A)
(*)(A::Structured, x::Number) = mapped(y -> y * x, A)
(/)(A::Structured, x::Number) = mapped(y -> y / x, A)
(\)(x::Number, A::Structured) = mapped(y -> x \ y, A)

scaled(f, A::HermOrSym, x::Number) = A isa Symmetric || x isa Real ? rewrapped(f, A) : f(Matrix(A))
(-)(A::HermOrSym) = rewrapped(-, A)
(*)(x::Number, A::HermOrSym) = scaled(data -> x * data, A, x)
(*)(A::HermOrSym, x::Number) = scaled(data -> data * x, A, x)
(/)(A::HermOrSym, x::Number) = scaled(data -> data / x, A, x)

# A broadcast keeps the structure if it involves only such matrices and numbers, and maps zeros to zero.

struct StructuredStyle <: Broadcast.AbstractArrayStyle{2} end
StructuredStyle(::Val{N}) where {N} = Broadcast.DefaultArrayStyle{N}()
Broadcast.BroadcastStyle(::Type{<:Union{Banded,Triangular}}) = StructuredStyle()
function Broadcast.BroadcastStyle(style::StructuredStyle, ::Broadcast.DefaultArrayStyle{N}) where {N}
    return N == 0 ? style : Broadcast.DefaultArrayStyle{max(N, 2)}()
end

at_zeros(x) = x isa AbstractMatrix ? zero(eltype(x)) : x[]
at_zeros(bc::Broadcast.Broadcasted) = bc.f(map(at_zeros, bc.args)...)

function copy(bc::Broadcast.Broadcasted{StructuredStyle})
    leaves = Base.leaves_of(bc.args)
    models = filter(x -> x isa AbstractMatrix, leaves)
    if !any(x -> x isa Tuple, leaves) && all(A -> eltype(A) <: Number && axes(A) == axes(bc), models)
        background = at_zeros(bc)
        background isa Number && iszero(background) && return with_structure((i, j) -> bc[i, j], models...)
    end
    return copy(convert(Broadcast.Broadcasted{Broadcast.DefaultArrayStyle{2}}, bc))
end

# Showing

show(io::IO, A::Diagonal) = print(io, "Diagonal(", repr(A.diag; context=io), ')')
function show(io::IO, A::Bidiagonal)
    return print(io, "Bidiagonal(", repr(A.dv; context=io), ", ", repr(A.ev; context=io), ", :", A.uplo, ')')
end
function show(io::IO, A::SymTridiagonal)
    return print(io, "SymTridiagonal(", repr(A.dv; context=io), ", ", repr(A.ev; context=io), ')')
end
function show(io::IO, A::Tridiagonal)
    return print(io, "Tridiagonal(", join((repr(v; context=io) for v in (A.dl, A.d, A.du)), ", "), ')')
end

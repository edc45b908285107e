# Matrices with fixed zeros, and symmetric ones: how they are made, read, written and shown.
#
# `bandwidths` says where the zeros are, so one product, one solver and one broadcast serve all the types.

# Constructors

Diagonal(v::AbstractVector{T}) where {T} = Diagonal{T,typeof(v)}(v)
Diagonal(A::AbstractMatrix) = A isa Diagonal ? A : Diagonal(diag(A))
Diagonal{T}(x::AbstractVecOrMat) where {T} = Diagonal(convert(AbstractVector{T}, Diagonal(x).diag))
Diagonal{T}(::UndefInitializer, n::Integer) where {T} = Diagonal(Vector{T}(undef, n))
Diagonal{T,V}(A::AbstractMatrix) where {T,V<:AbstractVector{T}} = Diagonal{T,V}(diag(A))

function common_vectors(vectors::AbstractVector...)
    all(v -> typeof(v) === typeof(vectors[1]), vectors) && return vectors
    return map(v -> convert(Vector{Base.promote_eltype(vectors...)}, v), vectors)
end

function Bidiagonal(dv::AbstractVector, ev::AbstractVector, uplo::Union{Symbol,AbstractChar})
    d, e = common_vectors(dv, ev)
    return Bidiagonal{eltype(d),typeof(d)}(d, e, uplo)
end
function Bidiagonal(A::AbstractMatrix, uplo::Union{Symbol,AbstractChar})
    return Bidiagonal(diag(A), diag(A, side_letter(uplo) == 'U' ? 1 : -1), uplo)
end
function Bidiagonal(A::AbstractMatrix)
    A isa Bidiagonal && return A
    isbanded(A, 0, 1) || isbanded(A, -1, 0) || throw(ArgumentError("matrix cannot be represented as Bidiagonal"))
    return Bidiagonal(A, isbanded(A, 0, 1) ? :U : :L)
end

function Tridiagonal(below::AbstractVector, middle::AbstractVector, above::AbstractVector, far::AbstractVector...)
    diagonals = common_vectors(below, middle, above, far...)
    return Tridiagonal{eltype(diagonals[1]),typeof(diagonals[1])}(diagonals...)
end
Tridiagonal(A::AbstractMatrix) = A isa Tridiagonal ? A : Tridiagonal(diag(A, -1), diag(A), diag(A, 1))

function SymTridiagonal(dv::AbstractVector, ev::AbstractVector)
    d, e = common_vectors(dv, ev)
    return SymTridiagonal{eltype(d),typeof(d)}(d, e)
end
function SymTridiagonal(A::AbstractMatrix)
    A isa SymTridiagonal && return A
    checksquare(A)
    diag(A, 1) == transpose.(diag(A, -1)) && all(issymmetric, diag(A)) ||
        throw(ArgumentError("matrix is not symmetric; cannot convert to SymTridiagonal"))
    return SymTridiagonal(diag(A), diag(A, 1))
end

for Kind in (:Bidiagonal, :Tridiagonal, :SymTridiagonal)
    @eval $Kind{T}(arguments...) where {T} = rewrapped(v -> convert(AbstractVector{T}, v), $Kind(arguments...))
    @eval $Kind{T,V}(A::AbstractMatrix) where {T,V} = rewrapped(v -> convert(V, v), $Kind(A))
end

for (Kind, name, flip) in ((:Symmetric, :symmetric, :transpose), (:Hermitian, :hermitian, :adjoint))
    type_of = Symbol(name, :_type)
    @eval begin
        function $Kind(A::AbstractMatrix, uplo::Symbol=A isa HermOrSym ? Symbol(A.uplo) : :U)
            require_one_based_indexing(A)
            checksquare(A)
            A isa $Kind || A isa RealHermSym || return $type_of(typeof(A))(A, side_letter(uplo))
            A.uplo == side_letter(uplo) || throw(ArgumentError($("Cannot construct $Kind; uplo doesn't match")))
            return A isa $Kind ? A : $Kind(A.data, uplo)
        end
        convert(::Type{$Kind{T,S}}, A::$Kind) where {T,S<:AbstractMatrix{<:T}} = $Kind{T,S}(convert(S, A.data), A.uplo)

        @doc $("What an element `A` on the diagonal of a `$Kind` matrix reads as, given that matrix's triangle.")
        $name(A::AbstractMatrix, uplo::Symbol=:U) = $Kind(A, uplo)

        @doc $("The type that `$name` gives for an argument of type `T`.")
        $type_of(::Type{T}) where {T<:Number} = T
        function $type_of(::Type{M}) where {T,M<:AbstractMatrix{T}}
            T <: AbstractMatrix || return $Kind{T,M}
            return $Kind{isconcretetype(T) ? Union{T,promote_op($flip, T),$type_of(T)} : AbstractMatrix,M}
        end
    end
end
symmetric(x::Number, ::Symbol=:U) = x
hermitian(x::Number, ::Symbol=:U) = convert(typeof(x), real(x))

function Base.promote_rule(::Type{Diagonal{S,V}}, ::Type{Diagonal{T,W}}) where {S,T,V<:AbstractVector{S},W<:AbstractVector{T}}
    U = promote_type(V, W)
    return isconcretetype(U) ? Diagonal{eltype(U),U} : Diagonal{promote_type(S, T)}
end

# A conversion may not drop anything.
function convert(::Type{K}, A::AbstractMatrix) where {K<:Union{Banded,Triangular,UpperHessenberg,HermOrSym}}
    A isa K && return A
    B = K <: Union{Symmetric,Hermitian} && !(K isa UnionAll) ? K(A, 'U') : K(A)
    typeof(B).name === typeof(A).name || B == A || throw(InexactError(:convert, K, A))
    return B
end

# Shape and elements

size(A::Diagonal) = (length(A.diag), length(A.diag))
size(A::Union{Bidiagonal,SymTridiagonal}) = (length(A.dv), length(A.dv))
size(A::Tridiagonal) = (length(A.d), length(A.d))
size(A::Union{Triangular,UpperHessenberg,HermOrSym}) = size(A.data)
axes(A::Diagonal) = (axes(A.diag, 1), axes(A.diag, 1))
axes(A::Union{Triangular,UpperHessenberg,HermOrSym}) = axes(A.data)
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

is_upper(A) = A isa Union{Diagonal,UpperSided} || A isa Bidiagonal && A.uplo == 'U'
is_lower(A) = A isa Union{Diagonal,LowerSided} || A isa Bidiagonal && A.uplo == 'L'

# The array and the index in it at which an element of the band is kept.
@inline home(A::Diagonal, i, j) = (A.diag, i)
@inline home(A::Union{Bidiagonal,SymTridiagonal}, i, j) = (i == j ? A.dv : A.ev, min(i, j))
@inline home(A::Tridiagonal, i, j) = (i == j ? A.d : i > j ? A.dl : A.du, min(i, j))
@inline home(A::Union{Triangular,UpperHessenberg}, i, j) = (A.data, CartesianIndex(i, j))

"A zero block of the given size or axes, for a banded matrix whose elements are matrices of type `M`."
zeroslike(::Type{M}, dims::Tuple) where {M<:AbstractMatrix} = zeros(eltype(M), dims)
zeroslike(::Type{M}, dims::Union{Integer,AbstractUnitRange}...) where {M} = zeroslike(M, dims)

function diagzero(A::AbstractMatrix{T}, i, j) where {T}
    A isa Banded || return zero_like(A.data, i, j)
    return T <: AbstractMatrix && !haszero(T) ? zeroslike(T, (axes(A[i, i], 1), axes(A[j, j], 2))) : zero(T)
end

@inline function getindex(A::Structured{T}, i::Int, j::Int) where {T}
    @boundscheck checkbounds(A, i, j)
    in_band(A, i, j) || return T <: Number ? zero(T) : diagzero(A, i, j)
    A isa UnitSided && i == j && return T <: Number ? oneunit(T) : oneunit(A.data[i, i])
    store, index = home(A, i, j)
    x = @inbounds store[index]
    return A isa SymTridiagonal && T <: AbstractMatrix ? (i == j ? symmetric(x) : i > j ? copy(transpose(x)) : x) : x
end

@inline function setindex!(A::Structured, x, i::Int, j::Int)
    @boundscheck checkbounds(A, i, j)
    if !in_band(A, i, j) || (A isa UnitSided && i == j)
        x == A[i, j] || throw_fixed_entry(A, x, i, j)
    else
        A isa SymTridiagonal && i != j && throw(ArgumentError("cannot set off-diagonal entry ($i, $j)"))
        store_entry!(A, x, i, j)
    end
    return A
end

# The caller has checked that the place is in the band.
@inline function store_entry!(A::Structured, x, i::Int, j::Int)
    store, index = home(A, i, j)
    @inbounds store[index] = x
    return nothing
end

@noinline function throw_fixed_entry(A, x, i::Int, j::Int)
    kind = nameof(typeof(A))
    throw(ArgumentError(
        A isa Diagonal ? "cannot set off-diagonal entry ($i, $j) to a nonzero value ($x)" :
        A isa Bidiagonal ? "cannot set entry ($i, $j) off the $(is_upper(A) ? "upper" : "lower") bidiagonal band to a nonzero value ($x)" :
        A isa Banded ? "cannot set entry ($i, $j) off the tridiagonal band to a nonzero value ($x)" :
        i == j ? "cannot set index ($i, $j) on the diagonal of a $kind matrix to a non-unit value ($x)" :
        "cannot set index ($i, $j) in the $(i > j ? "lower" : "upper") triangular part of $(startswith(string(kind), "Up") ? "an" : "a") $kind matrix to a nonzero value ($x)"))
end

@inline function getindex(A::HermOrSym{T}, i::Int, j::Int) where {T}
    @boundscheck checkbounds(A, i, j)
    if i == j
        x = @inbounds A.data[i, i]
        x isa Number && return A isa Hermitian ? hermitian(x) : x
        return x isa AbstractMatrix ? (A isa Hermitian ? hermitian : symmetric)(x, Symbol(A.uplo)) : x
    end
    return (A.uplo == 'U') == (i < j) ? @inbounds(A.data[i, j]) : mirror_of(A)(@inbounds A.data[j, i])
end

mirror_of(A::HermOrSym) = A isa Hermitian ? adjoint : transpose

function setindex!(A::HermOrSym, x, i::Int, j::Int)
    i == j || throw(ArgumentError("Cannot set a non-diagonal index in a $(A isa Hermitian ? "Hermitian" : "symmetric") matrix"))
    A isa Hermitian && !ishermitian(x) && throw(ArgumentError("Cannot set a diagonal entry in a Hermitian matrix to a nonreal value"))
    A.data[i, j] = x
    return A
end

function Base.isassigned(A::Union{Structured,HermOrSym}, i::Int, j::Int)
    checkbounds(Bool, A, i, j) || return false
    A isa HermOrSym && return isassigned(A.data, ((A.uplo == 'U') == (i < j) ? (i, j) : (j, i))...)
    return !in_band(A, i, j) || A isa UnitSided && i == j || isassigned(home(A, i, j)...)
end

# Copies

# The same kind of matrix over `f` of each array that `A` stores, and of its partner in each of `others`.
rewrapped(f::F, A::Diagonal, others...) where {F} = Diagonal(f(A.diag, map(B -> B.diag, others)...))
function rewrapped(f::F, A::Bidiagonal, others...) where {F}
    return Bidiagonal(f(A.dv, map(B -> B.dv, others)...), f(A.ev, map(B -> B.ev, others)...), A.uplo)
end
function rewrapped(f::F, A::Tridiagonal, others...) where {F}
    return Tridiagonal(f(A.dl, map(B -> B.dl, others)...), f(A.d, map(B -> B.d, others)...), f(A.du, map(B -> B.du, others)...))
end
function rewrapped(f::F, A::SymTridiagonal, others...) where {F}
    used(S) = length(S.ev) == length(S.dv) > 0 ? S.ev[1:end-1] : S.ev
    return SymTridiagonal(f(A.dv, map(B -> B.dv, others)...), f(used(A), map(used, others)...))
end
rewrapped(f::F, A::Union{Triangular,UpperHessenberg,HermOrSym}, others...) where {F} = wrapped_as(A, f(A.data, map(parent, others)...))

# The wrapped matrix keeps its kind, unless its unused part has elements that cannot be read.
function AbstractMatrix{T}(A::Union{Triangular{S},HermOrSym{S}}) where {T<:Number,S<:Number}
    return isbitstype(S) && !ismutable(A.data) ? wrapped_as(A, AbstractMatrix{T}(A.data)) : copyto!(similar(A, T), A)
end

for Kind in (:Symmetric, :Hermitian)
    @eval wrapped_as(A::$Kind, data::AbstractMatrix) = $Kind(data, Symbol(A.uplo))
end
for Kind in (:UpperTriangular, :LowerTriangular, :UnitUpperTriangular, :UnitLowerTriangular, :UpperHessenberg)
    @eval wrapped_as(::$Kind, data::AbstractMatrix) = $Kind(data)
end

const Wrapped = Union{Structured,HermOrSym}

function copy(A::Wrapped)
    return A isa Tridiagonal && isdefined(A, :du2) ? Tridiagonal(map(copy, (A.dl, A.d, A.du, A.du2))...) : rewrapped(copy, A)
end
function similar(A::Wrapped, ::Type{T}) where {T}
    B = rewrapped(x -> similar(x, T), A)
    return B isa Hermitian && T <: Complex ? (fill!(diagview(B.data), 0); B) : B
end
similar(A::Wrapped, ::Type{T}, dims::Dims) where {T} = similar(home(A isa HermOrSym ? UpperHessenberg(A.data) : A, 1, 1)[1], T, dims)
(::Type{AbstractMatrix{T}})(A::Wrapped) where {T} = A isa Banded ? rewrapped(AbstractVector{T}, A) : copymutable_oftype(A, T)
Base.dataids(A::Union{Diagonal,Triangular,UpperHessenberg,HermOrSym}) = Base.dataids(parent(A))
Base.dataids(A::Union{Bidiagonal,SymTridiagonal}) = (Base.dataids(A.dv)..., Base.dataids(A.ev)...)
Base.dataids(A::Tridiagonal) = (Base.dataids(A.dl)..., Base.dataids(A.d)..., Base.dataids(A.du)...)
Base.unaliascopy(A::Wrapped) = rewrapped(Base.unaliascopy, A)

# The rows of column `j` that `A` keeps.
function stored_rows(A::Wrapped, j::Int)
    A isa HermOrSym && return A.uplo == 'U' ? (1:j) : (j:size(A, 1))
    A isa SymTridiagonal && return max(j - 1, 1):j
    return A isa UnitUpperTriangular ? (1:j-1) : A isa UnitLowerTriangular ? (j+1:size(A, 1)) : band_rows(A, j)
end

# Sets each element that `A` keeps to `element(i, j)`.
@inline function store_each!(element::F, A::Wrapped) where {F}
    for j in 1:size(A, 2), i in stored_rows(A, j)
        A isa HermOrSym ? (A.data[i, j] = element(i, j)) : store_entry!(A, element(i, j), i, j)
    end
    return A
end

# Whether `A` can take the elements of a matrix of its size.
function can_hold(A::Wrapped, B::AbstractMatrix)
    A isa Hermitian && return ishermitian(B)
    A isa Union{Symmetric,SymTridiagonal} && !issymmetric(B) && return false
    A isa UnitSided && !all(isone, diag(B)) && return false
    return A isa Symmetric || isbanded(B, -bandwidths(A)[1], bandwidths(A)[2])
end

function copyto!(A::Wrapped, B::AbstractMatrix)
    size(A) == size(B) && !Base.has_offset_axes(B) || return invoke(copyto!, Tuple{AbstractArray,AbstractArray}, A, B)
    A isa Union{Triangular,UpperHessenberg,HermOrSym} && typeof(A).name === typeof(B).name && (A isa Structured || A.uplo == B.uplo) &&
        copies_whole(B.data) && return (copyto!(A.data, B.data); A)
    can_hold(A, B) || throw(ArgumentError("cannot copy to a $(nameof(typeof(A))) a matrix that lacks its structure"))
    source = Base.unalias(A, B)
    return store_each!((i, j) -> source[i, j], A)
end

# Whether an operation may run over the unused part of a wrapper's `data` too, where elements could be undefined.
copies_whole(data::AbstractMatrix) = isbitstype(eltype(data)) || !(data isa StridedMatrix)

"Sets every element that a matrix with structure stores to `x`."
fillstored!(A::AbstractMatrix, x) = A isa Wrapped ? store_each!(Returns(x), A) : fill!(A, x)

function fill!(A::Wrapped, x)
    fits = A isa HermOrSym ? (A isa Symmetric || ishermitian(x)) :
           all(j -> band_rows(A, j) == 1:size(A, 1), 1:size(A, 2)) && !(A isa UnitSided && !isone(x)) || iszero(x) && !(A isa UnitSided)
    fits || throw(ArgumentError("array of type $(typeof(A)) and size $(size(A)) can not be filled with $x, \
        since some of its entries are constrained."))
    return fillstored!(A, x)
end

for op in (:adjoint, :transpose)
    @eval begin
        flipped(::typeof($op), v::AbstractVector) = eltype(v) <: ($op === adjoint ? Real : Number) ? v : map($op, v)
        $op(A::Diagonal) = Diagonal(flipped($op, A.diag))
        $op(A::Bidiagonal) = Bidiagonal(flipped($op, A.dv), flipped($op, A.ev), A.uplo == 'U' ? :L : :U)
        $op(A::Tridiagonal) = Tridiagonal(flipped($op, A.du), flipped($op, A.d), flipped($op, A.dl))
        $op(A::SymTridiagonal) = $op === transpose ? A : conj(A)
        $op(A::UpperTriangular) = LowerTriangular($op(A.data))
        $op(A::LowerTriangular) = UpperTriangular($op(A.data))
        $op(A::UnitUpperTriangular) = UnitLowerTriangular($op(A.data))
        $op(A::UnitLowerTriangular) = UnitUpperTriangular($op(A.data))
    end
end
adjoint(A::Union{Hermitian,Symmetric{<:Real}}) = A
transpose(A::Union{Symmetric,Hermitian{<:Real}}) = A
Base.permutedims(A::Union{Bidiagonal{<:Number},Tridiagonal{<:Number},SymTridiagonal{<:Number}}) = transpose(A)
Base.permutedims(A::Diagonal) = A

# Showing

function Base.replace_in_print_matrix(A::Structured, i::Integer, j::Integer, text::AbstractString)
    return in_band(A, i, j) ? text : Base.replace_with_centered_mark(text)
end
function Base.replace_in_print_matrix(A::AdjOrTrans, i::Integer, j::Integer, text::AbstractString)
    return A isa RowVector ? text : Base.replace_in_print_matrix(A.parent, j, i, text)
end
function Base.replace_in_print_matrix(A::HermOrSym, i::Integer, j::Integer, text::AbstractString)
    return Base.replace_in_print_matrix(A.data, ((A.uplo == 'U') == (i < j) ? (i, j) : (j, i))..., text)
end

function show(io::IO, A::Banded)
    print(io, nameof(typeof(A)), '(')
    diagonals = A isa Diagonal ? (A.diag,) : A isa Tridiagonal ? (A.dl, A.d, A.du) : (A.dv, A.ev)
    join(io, (repr(v; context=io) for v in diagonals), ", ")
    return print(io, A isa Bidiagonal ? ", :$(A.uplo))" : ")")
end

# Operations element by element.
#
# A broadcast that is zero wherever its sparse arguments are is evaluated only on the union of their patterns:
# each argument becomes the vector of its values there, and Base broadcasts over those vectors.

# `f` of the elements of two arrays of one size wherever either stores one, except where `drop` holds for the result.
function merged(f::F, A::Compressed, B::Compressed, drop::D=is_zero) where {F,D}
    promote_shape(A, B)
    S, T = eltype(A), eltype(B)
    rows_a, rows_b, values_a, values_b = rowvals(A), rowvals(B), nonzeros(A), nonzeros(B)
    Tv = f === (+) && drop isa Returns ? promote_type(S, T) : Base.promote_op(f, S, T)
    return build(Tv, promote_type(indtype(A), indtype(B)), size(ndims(A) >= ndims(B) ? A : B), nnz(A) + nnz(B)) do column, j
        (a, last_a), (b, last_b) = ends(nzrange(A, j)), ends(nzrange(B, j))
        while a <= last_a || b <= last_b
            row_a, row_b = a <= last_a ? Int(rows_a[a]) : typemax(Int), b <= last_b ? Int(rows_b[b]) : typemax(Int)
            x = row_a == row_b ? f(values_a[a], values_b[b]) : row_a < row_b ? f(values_a[a], zero(T)) : f(zero(S), values_b[b])
            drop(x) || add!(column, min(row_a, row_b), x)
            a, b = a + (row_a <= row_b), b + (row_b <= row_a)
        end
    end
end
ends(span::AbstractUnitRange) = (Int(first(span)), Int(last(span)))

for op in (:+, :-)
    @eval begin
        $op(A::Compressed, B::Compressed) = merged($op, A, B)
        $op(A::Union{CSC,SparseWrapped}, B::Array) = $op(dense(A), B)
        $op(A::Array, B::Union{CSC,SparseWrapped}) = $op(A, dense(B))
    end
end
(-)(A::Compressed) = with_values(A, -nonzeros(A))
Base.conj(A::Compressed{<:Complex}) = with_values(A, conj(nonzeros(A)))
Base.conj!(A::Compressed) = (conj!(nonzeros(A)); A)
LinearAlgebra.scale_each!(f::F, A::Compressed) where {F} = (map!(f, nonzeros(A)); A)
LinearAlgebra.shifted(A::SparseOrFlipped, J::UniformScaling) = compressed(A) + SparseMatrixCSC{eltype(J),indtype(A)}(J, checksquare(A), size(A, 1))

(*)(x::AbstractCompressedVector, a::Number) = with_values(x, nonzeros(x) * a)
(*)(a::Number, x::AbstractCompressedVector) = with_values(x, a * nonzeros(x))
(/)(x::AbstractCompressedVector, a::Number) = with_values(x, nonzeros(x) / a)

struct SparseStyle{N} <: Broadcast.AbstractArrayStyle{N} end
SparseStyle{M}(::Val{N}) where {M,N} = N <= 2 ? SparseStyle{max(M, N)}() : DefaultArrayStyle{N}()

Broadcast.BroadcastStyle(::Type{A}) where {A<:SparseOrFlipped} = SparseStyle{ndims(A)}()
for Kind in (UpperTriangular, LowerTriangular, UnitUpperTriangular, UnitLowerTriangular, Symmetric, Hermitian)
    @eval Broadcast.BroadcastStyle(::Type{<:$Kind{<:Any,<:CSC}}) = SparseStyle{2}()
end
Broadcast.BroadcastStyle(::SparseStyle, ::StructuredMatrixStyle) = SparseStyle{2}()
Broadcast.BroadcastStyle(::SparseStyle{N}, ::Broadcast.Style{Tuple}) where {N} = DefaultArrayStyle{N}()

# `bc` with `f` of each of its arrays in that array's place.
map_leaves(f::F, x) where {F} = x isa AbstractArray && ndims(x) > 0 ? f(x) : x
map_leaves(f::F, bc::Broadcasted) where {F} = Broadcast.broadcasted(bc.f, map(x -> map_leaves(f, x), bc.args)...)
arrays_in(bc::Broadcasted) = filter(x -> x isa AbstractArray && ndims(x) > 0, Base.leaves_of(bc.args))

spans(A::AbstractArray, dims::Dims) = (size(A, 1), size(A, 2)) == (dims[1], get(dims, 2, 1))

# Whether `bc` is a product of a sparse array that spans it and finite factors, which need not be tried one by one.
is_sparse_product(x, dims::Dims) = x isa Compressed && spans(x, dims)
function is_sparse_product(bc::Broadcasted, dims::Dims)
    harmless(x, divides) = is_sparse_product(x, dims) ? !divides : !(x isa Broadcasted) && all(y -> y isa Number && isfinite(y) && !(divides && iszero(y)), x)
    bc.f === (*) && return any(x -> is_sparse_product(x, dims), bc.args) && all(x -> harmless(x, false), bc.args)
    return bc.f === (/) && is_sparse_product(bc.args[1], dims) && harmless(bc.args[2], true)
end

function copy(original::Broadcasted{<:SparseStyle})
    dims = size(original)
    bc = Base.rebuilt(original, map(x -> compress_leaves(x), original.args), original.axes)
    arrays = arrays_in(bc)
    Ti = promote_type(map(indtype, filter(A -> A isa Compressed, arrays))...)
    patterns = filter(A -> A isa Compressed && spans(A, dims), arrays)
    if !isempty(patterns) && all(A -> hasmethod_zero(eltype(A)), patterns)
        background() = Broadcast.materialize(map_leaves(A -> A isa Compressed && spans(A, dims) ? Ref(zero(eltype(A))) : dense(A), bc))
        if length(patterns) == length(arrays) ? all(A -> nnz(A) == length(A), patterns) || is_zero(background()) :
           is_sparse_product(bc, dims) || (x = background(); x isa AbstractArray ? all(is_zero, x) : is_zero(x))
            return on_pattern(bc, reduce(pattern_union, patterns), dims, Ti)
        end
    elseif bc.f === (*) && length(bc.args) == 2 && is_outer_product(bc.args...)
        return dropzeros!(kron(compressed(bc.args[1]), compressed(bc.args[2])))
    end
    whole = Broadcast.materialize(map_leaves(dense, bc))
    hasmethod_zero(eltype(whole)) || return whole
    at_zeros = all(A -> hasmethod_zero(eltype(A)), arrays) ? Broadcast.materialize(map_leaves(A -> Ref(zero(eltype(A))), bc)) : 0
    return is_zero(at_zeros) ? converted(eltype(whole), Ti, whole, dims) : fully_stored(whole, Ti)
end

hasmethod_zero(::Type{T}) where {T} = T <: Union{Number,Missing} || isconcretetype(T) && hasmethod(zero, Tuple{Type{T}})
is_outer_product(a, b) = a isa AbstractVector{<:Number} && b isa AbstractMatrix{<:Number} && size(b, 1) == 1 && all(isfinite, a) && all(isfinite, b)

compress_leaves(x) = x isa Union{SparseLike,Banded} ? compressed(x) : x
compress_leaves(bc::Broadcasted) = Base.rebuilt(bc, map(compress_leaves, bc.args), bc.axes)

same_pattern(A::Compressed, B::Compressed) = rowvals(A) === rowvals(B) || getcolptr(A) == getcolptr(B) && rowvals(A) == rowvals(B)
function pattern_union(A::Compressed, B::Compressed)
    same_pattern(A, B) && return A
    marks(C) = assembled(size(C), getcolptr(C), rowvals(C), fill(true, nnz(C)))
    return merged(|, marks(A), marks(B))
end

function on_pattern(bc::Broadcasted, pattern::Compressed, dims::Dims, ::Type{Ti}) where {Ti}
    values = Broadcast.materialize(map_leaves(A -> values_on(pattern, A), bc))
    return dropzeros!(assembled(dims, Vector{Ti}(getcolptr(pattern)), Vector{Ti}(rowvals(pattern)), convert(Vector, values)))
end

# The elements of `A`, stretched as in a broadcast, wherever `pattern` stores one.
function values_on(pattern::Compressed, A::AbstractVecOrMat)
    A isa Compressed && spans(A, size(pattern)) && same_pattern(A, pattern) && return nonzeros(A)
    values = sizehint!(eltype(A)[], nnz(pattern))
    foreach_stored((i, j, _) -> push!(values, A[min(i, size(A, 1)), min(j, size(A, 2))]), pattern)
    return values
end

function copyto!(dest::Compressed, bc::Broadcasted{<:SparseStyle})
    return overwrite!(dest, compressed(copy(bc)))
end
function copyto!(dest::Array, bc::Broadcasted{<:SparseStyle})
    return dest .= map_leaves(dense, bc)
end
function copyto!(dest::Compressed, bc::Broadcasted{Nothing})
    bc.f === identity && bc.args isa Tuple{Union{Number,Ref}} && return fill!(dest, bc.args[1][])
    return overwrite!(dest, compressed(copyto!(Array{eltype(dest)}(undef, size(dest)), bc)))
end

function Base.map(f, A::Compressed, others::Union{Compressed,Banded}...)
    all(B -> size(B) == size(A), others) || throw(DimensionMismatch("argument shapes must match"))
    return f.(A, others...)
end
Base.map!(f, dest::Compressed, A::Compressed, others::Compressed...) = overwrite!(dest, map((_, items...) -> f(items...), zero(dest), A, others...))

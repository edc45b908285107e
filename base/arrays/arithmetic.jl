# Arrays as vectors: sums, scaling and conversions that act on every element.

"The common size of two sizes, axes or arrays that differ at most in trailing dimensions of length one."
promote_shape(A::AbstractArray, B::AbstractArray) = promote_shape(axes(A), axes(B))
function promote_shape(a::Tuple, b::Tuple)
    for d in 1:max(nfields(a), nfields(b))
        if d > nfields(a) || d > nfields(b)
            extent(d > nfields(a) ? b[d] : a[d]) == 1 || throw_shape_mismatch(a, b, 0)
        else
            a[d] == b[d] || throw_shape_mismatch(a, b, d)
        end
    end
    return nfields(a) >= nfields(b) ? a : b
end

extent(axis) = axis isa Integer ? axis : length(axis)

@noinline function throw_shape_mismatch(a::Tuple, b::Tuple, d::Int)
    describe(shape) = all(axis -> axis isa Union{Integer,OneTo}, shape) ?
        string("size ", map(extent, shape)) : string("axes ", map(UnitRange, shape))
    d > 0 && throw(DimensionMismatch(string("a has ", describe(a), ", b has ", describe(b),
                                            ", mismatch at dim ", d)))
    longer, n = nfields(a) > nfields(b) ? (a, nfields(b)) : (b, nfields(a))
    at = findnext(axis -> extent(axis) != 1, longer, n + 1)
    throw(DimensionMismatch(string("a has ", describe(longer), ", must have singleton at dim ", at)))
end

# Like `broadcast`, except that arrays of no dimensions give an array too.
@inline function elementwise(f::F, args...) where {F}
    result = materialize(broadcasted(f, args...))
    return combine_axes(args...) === () ? fill(result) : result
end

(+)(A::AbstractArray) = A
(*)(A::AbstractArray{<:Number}) = A
(-)(A::AbstractArray) = elementwise(-, A)
(+)(A::AbstractArray, B::AbstractArray) = (promote_shape(A, B); elementwise(+, A, B))
(-)(A::AbstractArray, B::AbstractArray) = (promote_shape(A, B); elementwise(-, A, B))
(+)(A::Array, B::Array, C::Array) = (promote_shape(A, B); promote_shape(A, C); elementwise(+, A, B, C))
(*)(x::Number, A::AbstractArray) = elementwise(*, x, A)
(*)(A::AbstractArray, x::Number) = elementwise(*, A, x)
(/)(A::AbstractArray, x::Number) = elementwise(/, A, x)
(\)(x::Number, A::AbstractArray) = elementwise(\, x, A)
(//)(A::AbstractArray, x::Number) = elementwise(//, A, x)

real(A::AbstractArray) = eltype(A) <: Real ? A : elementwise(real, A)
imag(A::AbstractArray) = elementwise(imag, A)
reim(A::AbstractArray) = (real(A), imag(A))
conj(A::AbstractArray) = eltype(A) <: Real ? A : elementwise(conj, A)
"Replaces each element by its complex conjugate, and returns the array."
conj!(A::AbstractArray) = eltype(A) <: Real ? A : map!(conj, A)
isreal(A::AbstractArray) = eltype(A) <: Real || all(isreal, A)
iszero(A::AbstractArray) = all(iszero, A)

function converted_elements(f, A::AbstractArray{T}) where {T}
    S = typeof(f(zero(nonmissingtype(T))))
    Core.typeflag(nonmissingtype(T), :concrete) ||
        error("`", f, "` not defined on abstractly-typed arrays; please convert to a more specific type")
    return convert(AbstractArray{Missing <: T ? Union{Missing,S} : S}, A)
end

float(A::AbstractArray) = eltype(A) <: AbstractFloat ? A : converted_elements(float, A)
complex(A::AbstractArray) = eltype(A) <: Complex ? A : converted_elements(complex, A)

function zero(A::AbstractArray{T}) where {T}
    return T <: Union{Number,Missing} ? fill!(similar(A, typeof(zero(T))), zero(T)) : map(zero, A)
end

function scaled_identity(unit, A::AbstractMatrix)
    size(A, 1) == size(A, 2) || throw(DimensionMismatch("multiplicative identity defined only for square matrices"))
    result = fill!(similar(A, typeof(unit)), zero(unit))
    for (i, j) in zip(axes(A, 1), axes(A, 2))
        result[i, j] = unit
    end
    return result
end

one(A::AbstractMatrix{T}) where {T} = scaled_identity(one(T), A)
oneunit(A::AbstractMatrix{T}) where {T} = scaled_identity(oneunit(T), A)
isone(A::AbstractMatrix) = size(A, 1) == size(A, 2) && A == one(A)

# LinearAlgebra, which is always loaded, has the methods of these and of the other operations that
# take a matrix as a whole.

"The Kronecker product: `B` scaled by each element of `A`, in that element's place."
function kron end
"Like `kron`, but stores the result in its first argument."
function kron! end

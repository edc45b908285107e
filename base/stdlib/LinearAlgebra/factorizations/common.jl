# What all factorizations have in common.
#
# One of this library's lists its `parts`, and has a method of `solve!`. A package's own defines `ldiv!`.

eltype(::Type{<:Factorization{T}}) where {T} = T
size(F::Factorization, d::Integer) = d <= 2 ? size(F)[d] : 1
Base.has_offset_axes(::Factorization) = false

# The properties that destructuring gives, each with its caption when shown.
parts(::Factorization) = ()

iterate(F::Factorization, i::Int=1) = i > length(parts(F)) ? nothing : (getproperty(F, parts(F)[i][1]), i + 1)
@inline Base.indexed_iterate(F::Factorization, i::Int, state=1) = parts(F) === () ? own_part(F, i, state) : (getproperty(F, parts(F)[i][1]), i + 1)
own_part(F::Factorization, i::Int, state) = something(i == 1 ? iterate(F) : iterate(F, state))

fields_of(F::Factorization) = ntuple(i -> getfield(F, i), nfields(F))
(==)(F::Factorization, G::Factorization) = typeof(F).name === typeof(G).name && fields_of(F) == fields_of(G)
Base.isequal(F::Factorization, G::Factorization) = typeof(F).name === typeof(G).name && isequal(fields_of(F), fields_of(G))
Base.hash(F::Factorization, h::UInt) = hash(fields_of(F), h)
copy(F::Factorization) = deepcopy(F)
(::Union{Type{Array},Type{Matrix},Type{AbstractArray}})(F::Factorization) = Matrix(AbstractMatrix(F))
convert(::Type{K}, F::Factorization) where {K<:AbstractArray} = K(F)
convert(::Type{K}, F::Factorization) where {K<:Factorization} = F isa K ? F : K(F)

# `F` with elements of type `T`, for a factorization whose constructor takes its fields.
function with_eltype(F::Factorization, ::Type{T}) where {T}
    eltype(F) === T && return F
    converted(x) = !(x isa AbstractArray) || eltype(x) <: Integer ? x :
                   convert(AbstractArray{eltype(x) <: Complex ? complex(T) : eltype(F) <: Complex ? real(T) : T}, x)
    return Base.typename(typeof(F)).wrapper(map(converted, fields_of(F))...)
end
Factorization{T}(F::Factorization) where {T} = with_eltype(F, T)

# Half precision is factorized in single precision, and rounded afterwards.
as_precise_as(F::Factorization, ::Type{T}) where {T} = real(T) === Float16 ? with_eltype(F, eltype(F) <: Complex ? ComplexF16 : Float16) : F

function show(io::IO, mime::MIME"text/plain", F::Factorization)
    parts(F) === () && return show(io, F)
    is_complete(F) || return print(io, "Failed factorization of type ", typeof(F))
    print(io, typeof(F))
    for (name, caption) in parts(F)
        caption === nothing && continue
        print(io, '\n', caption, ':', getproperty(F, name) isa AbstractQ ? ' ' : '\n')
        show(io, mime, getproperty(F, name))
    end
end
is_complete(F::Factorization) = !applicable(issuccess, F) || issuccess(F)

"Whether a factorization was completed."
function issuccess end

solve!(F::Factorization, X::AbstractVecOrMat) = parts(F) === () ? throw(MethodError(ldiv!, (F, X))) : AbstractMatrix(F) \ X

function (\)(F::Factorization, B::AbstractVecOrMat)
    check_rows(F, B)
    X = dense_copy(B, solution_type(F, B))
    return parts(F) === () ? ldiv!(F, X) : solve!(F, X)
end
(/)(A::AbstractVecOrMat, F::Factorization) = copy(adjoint(adjoint(F) \ adjoint(A)))

inv(F::Factorization{T}) where {T} = F \ Matrix{T}(I, size(F, 1), size(F, 1))
inv!(F::Factorization) = inv(F)

function det(F::Factorization)
    magnitude, sign = logabsdet(F)
    return exp(magnitude) * sign
end

# Adjoints and transposes

"The adjoint of the factorization `parent`, which solves with the same factors."
struct AdjointFactorization{T,S<:Factorization} <: Factorization{T}
    parent::S
end
"The transpose of the factorization `parent`, which solves with the same factors."
struct TransposeFactorization{T,S<:Factorization} <: Factorization{T}
    parent::S
end
AdjointFactorization(F::Factorization{T}) where {T} = AdjointFactorization{T,typeof(F)}(F)
TransposeFactorization(F::Factorization{T}) where {T} = TransposeFactorization{T,typeof(F)}(F)

const FlippedFactorization = Union{AdjointFactorization,TransposeFactorization}

function adjoint(F::Factorization)
    F isa Union{AdjointFactorization,TransposeFactorization{<:Real}} && return F.parent
    return F isa LU{<:Real} ? TransposeFactorization(F) : AdjointFactorization(F)
end
function transpose(F::Factorization)
    F isa Union{TransposeFactorization,AdjointFactorization{<:Real}} && return F.parent
    return eltype(F) <: Real && !(F isa LU) ? adjoint(F) : TransposeFactorization(F)
end
flip_of(F::FlippedFactorization) = F isa AdjointFactorization ? adjoint : transpose
parent(F::FlippedFactorization) = F.parent
size(F::FlippedFactorization) = reverse(size(F.parent))
parts(F::FlippedFactorization) = parts(F.parent) === () ? () : ((:parent, nothing),)
AbstractMatrix(F::FlippedFactorization) = flip_of(F)(AbstractMatrix(F.parent))
issuccess(F::FlippedFactorization) = issuccess(F.parent)
det(F::FlippedFactorization) = flip_of(F)(det(F.parent))
logabsdet(F::FlippedFactorization) = map(flip_of(F), logabsdet(F.parent))

function show(io::IO, mime::MIME"text/plain", F::FlippedFactorization)
    print(io, flip_of(F), " of ")
    return show(io, mime, F.parent)
end

solve!(F::AdjointFactorization, X::AbstractVecOrMat) = solve_adjoint!(F.parent, X)
solve!(F::TransposeFactorization, X::AbstractVecOrMat) = conj!(solve_adjoint!(F.parent, conj!(X)))
solve_adjoint!(F::Factorization, X::AbstractVecOrMat) = AbstractMatrix(F)' \ X

permutation_matrix(::Type{T}, order::AbstractVector) where {T} = Matrix{T}(I, length(order), length(order))[order, :]
rows_at(X::AbstractVecOrMat, rows::AbstractVector) = X isa AbstractVector ? X[rows] : X[rows, :]

function with_fields(F::Factorization, private::Bool, names::Symbol...)
    return private ? (names..., fieldnames(typeof(F))...) : names
end

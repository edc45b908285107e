"Sparse LU factorization, by the UMFPACK library of SuiteSparse."
module UMFPACK

import Base: copy, getproperty, propertynames, show, size, \
import LinearAlgebra: det, issuccess, logabsdet, lu!, solve!, solve_adjoint!
import ..SparseArrays: nnz
using LinearAlgebra
using LinearAlgebra: check_rows, checksquare, log_and_sign, permutation_sign
using ..SparseArrays: CSC, SparseMatrixCSC, SuiteFloat, ZeroBased, diag, flipped, in_precision, indtype, zero_based_order

const LIBRARY = "libumfpack.so.5"

# From umfpack.h.
const UMFPACK_CONTROL = 20
const JL_UMFPACK_IRSTEP = 8
const SYSTEM_A, SYSTEM_ADJOINT = 0, 1
const WARNING_SINGULAR, ERROR_OUT_OF_MEMORY, ERROR_DIFFERENT_PATTERN = 1, -1, -11

# Stands where complex routines take imaginary parts. They get a null pointer, which means that the parts alternate.
struct Imaginary end

@generated function umfpack(::Val{name}, ::Type{T}, arguments...) where {name,T}
    passed = [i for (i, A) in enumerate(arguments) if A !== Imaginary || T <: Complex]
    types = [arguments[i] <: Integer ? Int : Ptr{Cvoid} for i in passed]
    values = [arguments[i] === Imaginary ? C_NULL : :(getfield(arguments, $i)) for i in passed]
    routine = QuoteNode(Symbol(:umfpack_, T <: Real ? :dl_ : :zl_, name))
    return :(ccall(($routine, $LIBRARY), Int, $(Expr(:tuple, types...)), $(values...)))
end

function checked(status::Int)
    status == ERROR_OUT_OF_MEMORY && throw(OutOfMemoryError())
    status == ERROR_DIFFERENT_PATTERN && throw(ArgumentError("pattern of the matrix changed"))
    return status < 0 ? throw(ArgumentError("UMFPACK refused its arguments with status $status")) : status
end

"The settings that `lu` takes as `control`. They are UMFPACK's own, but for having no iterative refinement."
function get_umfpack_control(::Type=Float64, ::Type=Int)
    LinearAlgebra.load_openblas()
    control = zeros(UMFPACK_CONTROL)
    umfpack(Val(:defaults), Float64, control)
    control[JL_UMFPACK_IRSTEP] = 0
    return control
end

"The factorization `L * U == (Rs .* A)[p, q]` of a sparse matrix, with those five properties."
mutable struct UmfpackLU{Tv<:SuiteFloat,Ti<:Integer} <: Factorization{Tv}
    matrix::ZeroBased{Tv}
    control::Vector{Float64}
    # These are null in a copy and after `deserialize`, until they are next needed.
    symbolic::Ptr{Cvoid}
    numeric::Ptr{Cvoid}
    status::Int
end

function release!(F::UmfpackLU{T}, symbolic::Bool=true) where {T}
    F.numeric == C_NULL || umfpack(Val(:free_numeric), T, [F.numeric])
    symbolic && F.symbolic != C_NULL && umfpack(Val(:free_symbolic), T, [F.symbolic])
    F.numeric, F.symbolic = C_NULL, symbolic ? C_NULL : F.symbolic
    return F
end

function computed!(F::UmfpackLU{T}, order=nothing) where {T}
    F.numeric == C_NULL || return F
    LinearAlgebra.load_openblas()
    A, handle = F.matrix, [C_NULL]
    if F.symbolic == C_NULL
        columns = order === nothing ? C_NULL : zero_based_order(0 in order ? order .+ 1 : order, A.n)
        checked(umfpack(Val(:qsymbolic), T, A.m, A.n, A.colptr, A.rowval, A.nzval, Imaginary(), columns, handle, F.control, C_NULL))
        F.symbolic = handle[1]
        finalizer(release!, F)
    end
    F.status = GC.@preserve F checked(umfpack(Val(:numeric), T, A.colptr, A.rowval, A.nzval, Imaginary(), F.symbolic, handle, F.control, C_NULL))
    F.numeric = handle[1]
    return F
end

verified(F::UmfpackLU, check::Bool) = check && !issuccess(F) ? throw(SingularException(0)) : F

function factorize_lu(A::CSC; check::Bool=true, q=nothing, control::AbstractVector=get_umfpack_control())
    length(control) == UMFPACK_CONTROL || throw(ArgumentError("control must have $UMFPACK_CONTROL elements"))
    isempty(A) && throw(ArgumentError("UMFPACK cannot factorize a matrix with no rows or no columns"))
    matrix = ZeroBased(A)
    return verified(computed!(UmfpackLU{eltype(matrix.nzval),indtype(A)}(matrix, control, C_NULL, C_NULL, 0), q), check)
end

function lu!(F::UmfpackLU{T}, A::CSC; check::Bool=true, reuse_symbolic::Bool=true, q=nothing) where {T}
    reuse_symbolic && size(A) != size(F) && checked(ERROR_DIFFERENT_PATTERN)
    F.matrix = ZeroBased(A, T)
    return verified(computed!(release!(F, !reuse_symbolic), q), check)
end

copy(F::UmfpackLU) = typeof(F)(F.matrix, copy(F.control), C_NULL, C_NULL, F.status)
Base.deepcopy_internal(F::UmfpackLU, seen::IdDict) = get!(() -> copy(F), seen, F)
size(F::UmfpackLU) = (F.matrix.m, F.matrix.n)
issuccess(F::UmfpackLU) = F.status == 0
LinearAlgebra.parts(::UmfpackLU) = ((:L, "L factor"), (:U, "U factor"), (:p, nothing), (:q, nothing), (:Rs, nothing))
propertynames(::UmfpackLU, private::Bool=false) = (:L, :U, :p, :q, :Rs)

function factor_sizes(F::UmfpackLU{T}) where {T}
    counts = ntuple(_ -> [0], 5)
    GC.@preserve F checked(umfpack(Val(:get_lunz), T, counts..., computed!(F).numeric))
    return (counts[1][1], counts[2][1])
end
nnz(F::UmfpackLU) = sum(factor_sizes(F))

# `L` comes in compressed rows.
function factors(F::UmfpackLU{T,Ti}) where {T,Ti}
    (m, n), (in_lower, in_upper) = size(F), factor_sizes(F)
    lower = ZeroBased(min(m, n), m, zeros(Int, m + 1), zeros(Int, in_lower), zeros(T, in_lower))
    upper = ZeroBased(min(m, n), n, zeros(Int, n + 1), zeros(Int, in_upper), zeros(T, in_upper))
    p, q, multiplies, scales = zeros(Int, m), zeros(Int, n), [0], zeros(m)
    GC.@preserve F checked(umfpack(Val(:get_numeric), T, lower.colptr, lower.rowval, lower.nzval, Imaginary(), upper.colptr,
                                   upper.rowval, upper.nzval, Imaginary(), p, q, C_NULL, Imaginary(), multiplies, scales, F.numeric))
    one_based(A) = SparseMatrixCSC{T,Ti}(A.m, A.n, A.colptr .+ 1, A.rowval .+ 1, A.nzval)
    return (L=flipped(identity, one_based(lower)), U=one_based(upper), p=Vector{Ti}(p .+ 1), q=Vector{Ti}(q .+ 1),
            Rs=multiplies[1] != 0 ? scales : inv.(scales))
end

@inline function getproperty(F::UmfpackLU, name::Symbol)
    return name === :(:) ? Tuple(factors(F)) : name in (:L, :U, :p, :q, :Rs) ? factors(F)[name] : getfield(F, name)
end

function logabsdet(F::UmfpackLU)
    checksquare(F)
    (; U, p, q, Rs) = factors(F)
    return log_and_sign(Vector(diag(U)) ./ Rs[p], permutation_sign(p) * permutation_sign(q))
end

function det(F::UmfpackLU{T}) where {T}
    checksquare(F)
    value = zeros(T, 1)
    GC.@preserve F checked(umfpack(Val(:get_determinant), T, value, Imaginary(), C_NULL, computed!(F).numeric, C_NULL))
    return value[1]
end

function solve_system(F::UmfpackLU{T}, system::Int, B::AbstractVecOrMat) where {T}
    n, A = checksquare(verified(computed!(F), true)), F.matrix
    return in_precision(T, B) do sides
        X = similar(sides)
        GC.@preserve F X sides for start in 1:n:length(X)
            checked(umfpack(Val(:solve), T, system, A.colptr, A.rowval, A.nzval, Imaginary(), pointer(X, start), Imaginary(),
                            pointer(sides, start), Imaginary(), F.numeric, F.control, C_NULL))
        end
        return X
    end
end
solve!(F::UmfpackLU, B::AbstractVecOrMat) = solve_system(F, SYSTEM_A, B)
solve_adjoint!(F::UmfpackLU, B::AbstractVecOrMat) = solve_system(F, SYSTEM_ADJOINT, B)

end

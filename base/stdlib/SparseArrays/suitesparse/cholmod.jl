"Sparse Cholesky and LDLᵀ factorizations, by the CHOLMOD library of SuiteSparse."
module CHOLMOD

import Base: adjoint, copy, getproperty, propertynames, show, size, \
import LinearAlgebra: cholesky!, det, diag, isposdef, issuccess, ldlt!, logabsdet, logdet, lowrankdowndate, lowrankdowndate!,
    lowrankupdate, lowrankupdate!, solve!
import ..SparseArrays: nnz, sparse
using LinearAlgebra
using LinearAlgebra: check_rows, checksquare, log_and_sign
using ..SparseArrays: SparseLike, SparseMatrixCSC, SuiteFloat, ZeroBased, assembled, compressed, in_precision, indtype, permute,
    zero_based_order

const LIBRARY = "libcholmod.so.3"

# The structures and constants of cholmod_core.h, for the routines with 64-bit indices.

const LONG_INDICES, DOUBLE_PRECISION = 2, 0
value_kind(::Type{T}) where {T} = T <: Real ? 1 : 2

struct CSparse
    nrow::Int; ncol::Int; nzmax::Int
    p::Ptr{Int}; i::Ptr{Int}; nz::Ptr{Int}; x::Ptr{Cvoid}; z::Ptr{Cvoid}
    stype::Cint; itype::Cint; xtype::Cint; dtype::Cint; sorted::Cint; packed::Cint
end

struct CDense
    nrow::Int; ncol::Int; nzmax::Int; d::Int
    x::Ptr{Cvoid}; z::Ptr{Cvoid}
    xtype::Cint; dtype::Cint
end

struct CFactor
    n::Int; minor::Int; Perm::Ptr{Int}; ColCount::Ptr{Int}; IPerm::Ptr{Int}
    nzmax::Int; p::Ptr{Int}; i::Ptr{Int}; x::Ptr{Cvoid}; z::Ptr{Cvoid}; nz::Ptr{Int}; next::Ptr{Int}; prev::Ptr{Int}
    nsuper::Int; ssize::Int; xsize::Int; maxcsize::Int; maxesize::Int; super::Ptr{Int}; pi::Ptr{Int}; px::Ptr{Int}; s::Ptr{Int}
    ordering::Cint; is_ll::Cint; is_super::Cint
end

# The size of `cholmod_common` and the offsets of the settings that are changed, in bytes.
const COMMON_SIZE = 2664
const SETTINGS = (supernodal=48, final_ll=60, print=144, nmethods=168, postorder=1864)

# Calls `f` with a workspace of its own, so that tasks share nothing.
function with_common(f; settings...)
    LinearAlgebra.load_openblas()
    common = zeros(Cint, COMMON_SIZE ÷ sizeof(Cint))
    ccall((:cholmod_l_start, LIBRARY), Cint, (Ptr{Cvoid},), common)
    for (name, value) in pairs((; print=0, settings...))
        common[SETTINGS[name]÷sizeof(Cint)+1] = value
    end
    try
        return f(common)
    finally
        ccall((:cholmod_l_finish, LIBRARY), Cint, (Ptr{Cvoid},), common)
    end
end

# The arguments are checked beforehand, so a routine fails only for lack of memory.
succeeded(result::Union{Ptr,Cint}) = result === zero(Cint) || result == C_NULL ? throw(OutOfMemoryError()) : result

# These describe arrays that the caller must preserve. A positive `stype` means that only the upper triangle counts.
function described(A::ZeroBased{T}, stype::Int) where {T}
    return CSparse(A.m, A.n, max(length(A.nzval), 1), pointer(A.colptr), pointer(A.rowval), C_NULL, pointer(A.nzval), C_NULL,
                   stype, LONG_INDICES, value_kind(T), DOUBLE_PRECISION, 1, 1)
end
described(B::VecOrMat{T}) where {T} = CDense(size(B, 1), size(B, 2), length(B), size(B, 1), pointer(B), C_NULL, value_kind(T), DOUBLE_PRECISION)

copied(source::Ptr, ::Type{T}, count::Integer) where {T} = count == 0 ? T[] : copy(unsafe_wrap(Array, Ptr{T}(source), count))

# These copy a matrix that the library has made, and free it.
function taken(handle::Ptr{CSparse}, ::Type{T}, common::Vector{Cint}) where {T}
    succeeded(ccall((:cholmod_l_sort, LIBRARY), Cint, (Ptr{CSparse}, Ptr{Cvoid}), succeeded(handle), common))
    S = unsafe_load(handle)
    colptr = copied(S.p, Int, S.ncol + 1) .+ 1
    A = assembled((S.nrow, S.ncol), colptr, copied(S.i, Int, colptr[end] - 1) .+ 1, copied(S.x, T, colptr[end] - 1))
    ccall((:cholmod_l_free_sparse, LIBRARY), Cint, (Ref{Ptr{CSparse}}, Ptr{Cvoid}), handle, common)
    return A
end
function taken(handle::Ptr{CDense}, ::Type{T}, common::Vector{Cint}) where {T}
    D = unsafe_load(succeeded(handle))
    values = copied(D.x, T, D.nrow * D.ncol)
    ccall((:cholmod_l_free_dense, LIBRARY), Cint, (Ref{Ptr{CDense}}, Ptr{Cvoid}), handle, common)
    return values
end

"""
The factorization `A[p, p] == L * L'` from `cholesky`, or `A[p, p] == L * D * L'` from `ldlt`. Besides `p`, its
properties are parts to solve with: `L`, `U`, `PtL` and `UP`, and for `ldlt` also `D`, `LD`, `DU`, `PtLD` and `DUP`.
"""
mutable struct Factor{Tv<:SuiteFloat,Ti<:Integer} <: Factorization{Tv}
    handle::Ptr{CFactor}
    Factor{Tv,Ti}(handle::Ptr{CFactor}) where {Tv,Ti} = finalizer(release!, new(succeeded(handle)))
end

function release!(F::Factor)
    with_common(common -> ccall((:cholmod_l_free_factor, LIBRARY), Cint, (Ref{Ptr{CFactor}}, Ptr{Cvoid}), F.handle, common))
    F.handle = C_NULL
    return nothing
end

function Base.unsafe_convert(::Type{Ptr{CFactor}}, F::Factor)
    return F.handle == C_NULL ? throw(ArgumentError("a sparse Cholesky factor does not survive `serialize`")) : F.handle
end
Base.cconvert(::Type{Ptr{CFactor}}, F::Factor) = F
header(F::Factor) = GC.@preserve F unsafe_load(Base.unsafe_convert(Ptr{CFactor}, F))
is_cholesky(F::Factor) = header(F).is_ll != 0

function copy(F::Factor)
    return typeof(F)(with_common(common -> ccall((:cholmod_l_copy_factor, LIBRARY), Ptr{CFactor}, (Ptr{CFactor}, Ptr{Cvoid}), F, common)))
end
Base.deepcopy_internal(F::Factor, seen::IdDict) = get!(() -> copy(F), seen, F)

function hermitian_input(A::SparseLike, ::Type{T}) where {T}
    checksquare(A)
    ishermitian(A) || throw(ArgumentError("sparse matrix is not symmetric/Hermitian"))
    return ZeroBased(triu(compressed(A)), T)
end

function factorize_hermitian(A::SparseLike, definite::Bool; perm=nothing, shift::Real=0, check::Bool=true)
    T = eltype(A) <: Real ? Float64 : ComplexF64
    matrix = hermitian_input(A, T)
    order = perm === nothing || isempty(perm) ? C_NULL : zero_based_order(perm, matrix.n)
    # A given order is to be the only one tried, and to be kept as it is. Only simplicial factors can be LDLᵀ.
    handle = with_common(; supernodal=Int(definite), (order === C_NULL ? (;) : (nmethods=1, postorder=0))...) do common
        GC.@preserve matrix ccall((:cholmod_l_analyze_p, LIBRARY), Ptr{CFactor}, (Ref{CSparse}, Ptr{Int}, Ptr{Int}, Csize_t, Ptr{Cvoid}),
                                  described(matrix, 1), order, C_NULL, 0, common)
    end
    return compute!(Factor{T,indtype(A)}(handle), matrix, definite, shift, check)
end

function compute!(F::Factor, matrix::ZeroBased, definite::Bool, shift::Real, check::Bool)
    matrix.n == size(F, 1) || throw(DimensionMismatch("a matrix of order $(matrix.n) does not fit a factor of order $(size(F, 1))"))
    definite || header(F).is_super == 0 || make_simplicial!(F, false)
    with_common(; final_ll=Int(definite)) do common
        GC.@preserve matrix succeeded(ccall((:cholmod_l_factorize_p, LIBRARY), Cint,
                                            (Ref{CSparse}, Ptr{Float64}, Ptr{Int}, Csize_t, Ptr{CFactor}, Ptr{Cvoid}),
                                            described(matrix, 1), Float64[shift, 0], C_NULL, 0, F, common))
    end
    return check ? verified(F) : F
end

verified(F::Factor) = issuccess(F) ? F : throw((is_cholesky(F) ? PosDefException : ZeroPivotException)(header(F).minor + 1))

function make_simplicial!(F::Factor{T}, definite::Bool) where {T}
    with_common() do common
        succeeded(ccall((:cholmod_l_change_factor, LIBRARY), Cint, (Cint, Cint, Cint, Cint, Cint, Ptr{CFactor}, Ptr{Cvoid}),
                        value_kind(T), definite, false, true, true, F, common))
    end
    return F
end

for (f, definite) in ((:cholesky!, true), (:ldlt!, false))
    @eval function $f(F::Factor{T}, A::SparseLike; shift::Real=0, check::Bool=true) where {T}
        return compute!(F, hermitian_input(A, T), $definite, shift, check)
    end
end

size(F::Factor) = (header(F).n, header(F).n)
adjoint(F::Factor) = F
issuccess(F::Factor) = header(F).minor == header(F).n
isposdef(F::Factor) = issuccess(F) && all(x -> real(x) > 0, diag(F))
LinearAlgebra.parts(::Factor) = ((:L, nothing), (:U, nothing))
permutation(F::Factor{<:Any,Ti}) where {Ti} = GC.@preserve F Vector{Ti}(copied(header(F).Perm, Int, size(F, 1)) .+ 1)

# `L`, which for LDLᵀ has `D` in place of its unit diagonal.
function triangle(F::Factor{T,Ti}) where {T,Ti}
    return with_common() do common
        handle = ccall((:cholmod_l_factor_to_sparse, LIBRARY), Ptr{CSparse}, (Ptr{CFactor}, Ptr{Cvoid}), copy(F), common)
        return convert(SparseMatrixCSC{T,Ti}, taken(handle, T, common))
    end
end

nnz(F::Factor) = nnz(triangle(F))
diag(F::Factor) = Vector(diag(triangle(F)))
logabsdet(F::Factor) = is_cholesky(F) ? (2 * sum(log, real(diag(F))), one(eltype(F))) : log_and_sign(real(diag(F)), true)

function sparse(F::Factor)
    LD, order = triangle(F), invperm(F.p)
    L = is_cholesky(F) ? LD : tril(LD, -1) + I
    return permute(is_cholesky(F) ? L * L' : L * Diagonal(diag(F)) * L', order, order)
end
Base.AbstractMatrix(F::Factor) = sparse(F)

# The systems of `cholmod_solve`, in the order of their numbers.
const SYSTEMS = (:A, :LDU, :LD, :DU, :L, :U, :D)

function solve_system(F::Factor{T}, system::Symbol, B::AbstractVecOrMat) where {T}
    check_rows(verified(F), B)
    return in_precision(T, B) do sides
        isempty(sides) || with_common() do common
            handle = GC.@preserve sides ccall((:cholmod_l_solve, LIBRARY), Ptr{CDense}, (Cint, Ptr{CFactor}, Ref{CDense}, Ptr{Cvoid}),
                                              findfirst(==(system), SYSTEMS) - 1, F, described(sides), common)
            copyto!(sides, taken(handle, T, common))
        end
        return sides
    end
end
solve!(F::Factor, B::AbstractVecOrMat) = solve_system(F, :A, B)

# The part of a factorization that `name` stands for.
struct FactorComponent{Tv,name,Ti} <: AbstractMatrix{Tv}
    F::Factor{Tv,Ti}
end

const MIRRORS = (L=:U, U=:L, PtL=:UP, UP=:PtL, D=:D, LD=:DU, DU=:LD, PtLD=:DUP, DUP=:PtLD)

function getproperty(F::Factor{Tv,Ti}, name::Symbol) where {Tv,Ti}
    name === :p && return permutation(F)
    haskey(MIRRORS, name) || return getfield(F, name)
    'D' in String(name) && is_cholesky(F) && throw(ArgumentError("a Cholesky factorization has no part $name"))
    return FactorComponent{Tv,name,Ti}(F)
end
propertynames(::Factor, private::Bool=false) = (:p, keys(MIRRORS)...)

size(part::FactorComponent) = size(part.F)
adjoint(part::FactorComponent{<:Any,name}) where {name} = getproperty(part.F, MIRRORS[name])

function LinearAlgebra.left_divide(part::FactorComponent{<:Any,name}, B::AbstractVecOrMat) where {name}
    F, spelling = part.F, String(name)
    X = solve_system(F, Symbol(chopsuffix(chopprefix(spelling, "Pt"), "P")), startswith(spelling, "Pt") ? LinearAlgebra.rows_at(B, F.p) : B)
    return endswith(spelling, "P") ? LinearAlgebra.rows_at(X, invperm(F.p)) : X
end

function sparse(part::FactorComponent{<:Any,name}) where {name}
    name === (is_cholesky(part.F) ? :L : :LD) ||
        throw(ArgumentError("only the part `L` of a Cholesky factorization and `LD` of an LDLᵀ one can be made a matrix"))
    return triangle(part.F)
end

for (f, adds) in ((:lowrankupdate, true), (:lowrankdowndate, false))
    f! = Symbol(f, :!)
    @eval $f(F::Factor, C::AbstractVecOrMat) = $f!(copy(F), C)
    @eval function $f!(F::Factor{Float64}, C::AbstractVecOrMat{<:Real})
        check_rows(verified(F), C)
        matrix = ZeroBased(SparseMatrixCSC(C)[F.p, :])
        with_common() do common
            GC.@preserve matrix succeeded(ccall((:cholmod_l_updown, LIBRARY), Cint, (Cint, Ref{CSparse}, Ptr{CFactor}, Ptr{Cvoid}),
                                                $adds, described(matrix, 0), F, common))
        end
        return F
    end
end

function show(io::IO, item::Union{Factor,FactorComponent})
    F = item isa Factor ? item : item.F
    println(io, typeof(item), "\ntype:    ", is_cholesky(F) ? "LLt" : "LDLt", "\nmethod:  ", header(F).is_super != 0 ? "supernodal" : "simplicial",
            "\nmaxnnz:  ", header(F).nzmax, "\nnnz:     ", nnz(F), "\nsuccess: ", issuccess(F))
end
show(io::IO, ::MIME"text/plain", F::Factor) = show(io, F)
show(io::IO, ::MIME"text/plain", part::FactorComponent) = show(io, part)

end

# Calling the Fortran interface of OpenBLAS, which is loaded when first needed.
#
# Every argument goes by reference, integers have 32 bits, and each character has a hidden length
# that follows the other arguments.

const LIBRARY = "libopenblas.so.0"

function blas_int(n::Integer)
    n <= typemax(BlasInt) || throw(ArgumentError("size $n is too large for the 32-bit integers of the system's BLAS"))
    return BlasInt(n)
end

# `name` may be a pair of the routines for real and for complex numbers.
function routine_symbol(name, T::Type)
    prefix = T === Float32 ? 's' : T === Float64 ? 'd' : T === ComplexF32 ? 'c' : 'z'
    return Symbol(prefix, name isa Tuple ? name[T <: Real ? 1 : 2] : name, '_')
end

@generated function fortran(::Val{name}, ::Type{T}, arguments...) where {name,T}
    types, values, lengths = Any[], Any[], 0
    for (i, A) in enumerate(arguments)
        A === Nothing && continue # An argument that only the other kind of number has.
        value = :(getfield(arguments, $i))
        lengths += A === Char
        push!(types, A === Char ? Ref{UInt8} : A <: Integer ? Ref{BlasInt} : A <: Number ? Ref{A} :
                     A <: Ptr ? A : A <: Ref ? Ref{eltype(A)} : Ptr{eltype(A)})
        push!(values, A === Char ? :(UInt8($value)) : A <: Integer ? :(blas_int($value)) : value)
    end
    signature = Expr(:tuple, types..., fill(Csize_t, lengths)...)
    return :(ccall(($(QuoteNode(routine_symbol(name, T))), $LIBRARY), Cvoid, $signature, $(values...),
                   $(fill(1, lengths)...)))
end

# Stands for a `work, lwork` pair of arguments whose best size the routine is asked for first.
struct Workspace{T}
    buffer::Vector{T}
end
workspace(::Type{T}) where {T} = Workspace(Vector{T}(undef, 1))

with_workspaces(::Tuple{}, querying::Bool) = ()
function with_workspaces(arguments::Tuple, querying::Bool)
    head, rest = arguments[1], with_workspaces(Base.tail(arguments), querying)
    head isa Workspace || return (head, rest...)
    querying || resize!(head.buffer, max(1, ceil(Int, 1.001 * real(head.buffer[1]))))
    return (head.buffer, querying ? -1 : length(head.buffer), rest...)
end

# Calls a LAPACK routine and returns its `info`, which is positive if the mathematics failed.
function lapack(name::Val, ::Type{T}, arguments...) where {T}
    info = Ref{BlasInt}(0)
    any(x -> x isa Workspace, arguments) && fortran(name, T, with_workspaces(arguments, true)..., info)
    info[] < 0 || fortran(name, T, with_workspaces(arguments, false)..., info)
    info[] < 0 && throw(ArgumentError("invalid argument #$(-info[]) to LAPACK call"))
    return Int(info[])
end

converged(info::Int) = info == 0 ? nothing : throw(LAPACKException(info))

check_finite(A) = all(isfinite, A) ? A : throw(ArgumentError("matrix contains Infs or NaNs"))

if_complex(::Type{T}, x) where {T} = T <: Complex ? x : nothing
if_real(::Type{T}, x) where {T} = T <: Real ? x : nothing
real_scratch(::Type{T}, n::Int) where {T} = T <: Complex ? Vector{real(T)}(undef, max(n, 1)) : nothing

# The distance between columns, as BLAS wants it even for vectors and empty matrices.
leading(A::AbstractVecOrMat) = max(1, size(A, 1), size(A, 2) > 1 ? stride(A, 2) : 0)

# Whether BLAS can work on `A` where it lies.
function is_blas_ready(A::AbstractArray, ::Type{T}) where {T}
    T <: BlasFloat && A isa StridedVecOrMat{T} || return false
    return stride(A, 1) == 1 && (size(A, 2) <= 1 || stride(A, 2) >= size(A, 1))
end

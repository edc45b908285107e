# Calling the Fortran interface of OpenBLAS, which is loaded when first needed.
#
# Every argument goes by reference, integers have 32 bits, a matrix is followed by the distance between
# its columns, and each character has a hidden length that follows the other arguments.

const LIBRARY = "libopenblas.so.0"

# The kernels that suit this processor, from the instructions that glibc reports as usable in leaf 7 of `cpuid`.
function best_kernels()
    features = unsafe_load(ccall(:__x86_get_cpuid_feature_leaf, Ptr{NTuple{8,UInt32}}, (Cuint,), 1))[6]
    avx2, avx512 = 0x00000020, 0xd0030000
    return features & avx512 == avx512 ? "SkylakeX" : features & avx2 == avx2 ? "Haswell" : nothing
end

# OpenBLAS goes by the processor's model, and on one newer than itself falls back to kernels that are four times slower.
const load_openblas = OncePerProcess{Cint}() do
    withenv("OPENBLAS_CORETYPE" => get(best_kernels, ENV, "OPENBLAS_CORETYPE")) do
        ccall((:openblas_get_parallel, LIBRARY), Cint, ())
    end
end

@noinline function throw_too_large(n::Integer)
    throw(ArgumentError("size $n is too large for the 32-bit integers of the system's BLAS"))
end
blas_int(n::Integer) = typemin(Cint) <= n <= typemax(Cint) ? n % Cint : throw_too_large(n)

type_letter(T::Type) = T === Float32 ? 's' : T === Float64 ? 'd' : T === ComplexF32 ? 'c' : 'z'

# `name` may be a pair of the routines for real and for complex numbers. Those for orthogonal matrices
# have their unitary partners implied.
function routine_symbol(name, T::Type)
    chosen = string(name isa Tuple ? name[T <: Real ? 1 : 2] : name)
    return Symbol(type_letter(T), T <: Complex && startswith(chosen, "or") ? "un" * chosen[3:end] : chosen, '_')
end

# A vector or a matrix, to be passed as a matrix.
struct Columns{A}
    array::A
end

# An array with evenly spaced elements, to be passed as its lowest address and its step.
struct Stepped{T,A<:AbstractArray{T}}
    array::A
    step::Int
end

function Stepped(x::AbstractArray)
    x isa DenseArray || x isa AbstractVector || strides(x) == Base.size_to_strides(stride(x, 1), size(x)...) ||
        throw(ArgumentError("only support vector like inputs"))
    return Stepped(x, stride(x, 1))
end

function Base.unsafe_convert(::Type{Ptr{T}}, x::Stepped{T}) where {T}
    return pointer(x.array) + sizeof(T) * min(x.step, 0) * (length(x.array) - 1)
end

"The distance in memory, counted in elements, between neighbours along the first dimension."
stride1(A) = stride(A, 1)

function chkstride1(arrays...)
    all(A -> stride1(A) == 1, arrays) || error("matrix does not have contiguous columns")
    return nothing
end

contiguous(A::AbstractArray) = (require_one_based_indexing(A); chkstride1(A); A)

# The distance between columns, as BLAS wants it even for vectors and empty matrices.
function leading(A::AbstractVecOrMat)
    (size(A, 2) <= 1 || isempty(A)) && return max(1, size(A, 1))
    stride(A, 2) >= size(A, 1) || throw(ArgumentError("the columns of a matrix must follow one another in memory"))
    return stride(A, 2)
end

# The C types and values that stand for `value` of type `A`. `nothing` marks an argument that only the
# other kind of number has.
function marshalled(A::Type, value::Expr)
    integer(x) = Ref{Cint} => :(blas_int($x))
    matrix(M, x) = [Ptr{eltype(M)} => :(contiguous($x)), integer(:(leading($x)))]
    A === Nothing && return []
    A <: AbstractChar && return [Ref{UInt8} => :(UInt8($value))]
    A <: Integer && return [integer(value)]
    A <: Number && return [Ref{A} => value]
    A <: Ptr && return [A => value]
    A <: Ref && return [Ref{eltype(A)} => value]
    A <: Stepped && return [Ptr{A.parameters[1]} => value, integer(:($value.step))]
    A <: Columns && return matrix(A.parameters[1], :($value.array))
    return A <: AbstractMatrix ? matrix(A, value) : [Ptr{eltype(A)} => :(contiguous($value))]
end

@generated function fortran(::Val{name}, ::Type{T}, arguments::Vararg{Any,N}) where {name,T,N}
    passed = Any[]
    for (i, A) in enumerate(arguments)
        append!(passed, marshalled(A, :(getfield(arguments, $i))))
    end
    for A in arguments
        A <: Union{AbstractChar,Ref{UInt8}} && push!(passed, Csize_t => 1)
    end
    routine = :(($(QuoteNode(routine_symbol(name, T))), $LIBRARY))
    return :(load_openblas(); ccall($routine, Cvoid, $(Expr(:tuple, map(first, passed)...)), $(map(last, passed)...)))
end

# Stands for a `work, lwork` pair of arguments whose best size the routine is asked for first.
struct Workspace{T}
    buffer::Vector{T}
end
workspace(::Type{T}) where {T} = Workspace(ones(T, 1))

# The answer to the query may have been rounded down to fit a `Float32`.
enlarge!(work::Workspace) = resize!(work.buffer, max(1, ceil(Int, 1.001 * real(work.buffer[1]))))

# Calls a LAPACK routine and returns its `info`, which is positive if the mathematics failed. Vectors of
# `Int` are narrowed for the call and take its results.
@generated function lapack(name::Val, ::Type{T}, arguments::Vararg{Any,N}) where {T,N}
    before, query, between, call, after = Any[], Any[], Any[], Any[], Any[]
    for (i, A) in enumerate(arguments)
        value = :(getfield(arguments, $i))
        if A <: Workspace
            push!(query, :($value.buffer), -1)
            push!(between, :(enlarge!($value)))
            push!(call, :($value.buffer), :(length($value.buffer)))
            continue
        elseif A <: AbstractVector{Int}
            narrow = Symbol(:narrow, i)
            push!(before, :($narrow = Vector{Cint}($value)))
            push!(after, :($value == $narrow || copyto!($value, $narrow)))
            value = narrow
        end
        push!(query, value)
        push!(call, value)
    end
    isempty(between) || push!(before, :(fortran(name, T, $(query...), info)), :(chkargsok(info[])), between...)
    return Expr(:block, :(info = Ref{Cint}(0)), before..., :(fortran(name, T, $(call...), info)),
                :(chkargsok(info[])), after..., :(Int(info[])))
end

chkargsok(info::Integer) = info < 0 ? throw(ArgumentError("invalid argument #$(-info) to LAPACK call")) : nothing
chklapackerror(info::Integer) = (chkargsok(info); info == 0 ? nothing : throw(LAPACKException(info)))
checknonsingular(info::Integer) = info == 0 ? nothing : throw(SingularException(info))
checkpositivedefinite(info::Integer) = info == 0 ? nothing : throw(PosDefException(info))
is_all_finite(A) = all(isfinite, A)

# Without an early exit, this vectorizes.
function is_all_finite(A::Array{<:Union{Float32,Float64}})
    count = 0
    for i in eachindex(A)
        count += !isfinite(@inbounds A[i])
    end
    return count == 0
end

check_finite(A) = is_all_finite(A) ? A : throw(ArgumentError("matrix contains Infs or NaNs"))

function check_letter(name::String, letter::AbstractChar, allowed::String)
    return any(==(codepoint(letter)), codeunits(allowed)) ? letter : throw_bad_letter(name, letter, allowed)
end
@noinline function throw_bad_letter(name::String, letter::AbstractChar, allowed::String)
    throw(ArgumentError("$name argument must be $(join(map(repr, collect(allowed)), ", ", " or ")), got $(repr(letter))"))
end
chkuplo(letter::AbstractChar) = check_letter("uplo", letter, "UL")
chktrans(letter::AbstractChar) = check_letter("trans", letter, "NTC")
chkside(letter::AbstractChar) = check_letter("side", letter, "LR")
chkdiag(letter::AbstractChar) = check_letter("diag", letter, "UN")

# These return the array that they have checked.
function sized(A::AbstractArray, m::Integer, n::Integer=1)
    size(A, 1) == m && size(A, 2) == n && return A
    throw(DimensionMismatch("an argument has size $(size(A)), but needs size $(A isa AbstractVector && n == 1 ? (m,) : (m, n))"))
end
function at_least(x::AbstractArray, n::Integer)
    return length(x) >= n ? x : throw(DimensionMismatch("an argument has length $(length(x)), but needs $n elements"))
end

if_complex(::Type{T}, x) where {T} = T <: Complex ? x : nothing
if_real(::Type{T}, x) where {T} = T <: Real ? x : nothing
real_scratch(::Type{T}, n::Integer) where {T} = T <: Complex ? Vector{real(T)}(undef, max(n, 1)) : nothing

# Packages that call BLAS themselves expect integers of 64 bits, so they are pointed to that build of OpenBLAS.
const BlasInt = Int64
const libblastrampoline = "libopenblas64.so.0"

# Whether BLAS can work on `A` where it lies.
function is_blas_ready(A::AbstractArray, ::Type{T}) where {T}
    T <: BlasFloat && A isa StridedVecOrMat{T} || return false
    return A isa Array || stride(A, 1) == 1 && (size(A, 2) <= 1 || stride(A, 2) >= size(A, 1))
end

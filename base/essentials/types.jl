# The abstract types, aliases, traits and plain exceptions that several subjects name in their
# signatures. Only declarations belong here: this file loads before any function of Base exists.

# Arrays and ranges

"A one-dimensional array with elements of type `T`."
const AbstractVector{T} = AbstractArray{T,1}
"A two-dimensional array with elements of type `T`."
const AbstractMatrix{T} = AbstractArray{T,2}
"Either an `AbstractVector{T}` or an `AbstractMatrix{T}`."
const AbstractVecOrMat{T} = Union{AbstractVector{T},AbstractMatrix{T}}
"A one-dimensional array stored contiguously."
const DenseVector{T} = DenseArray{T,1}
"A two-dimensional array stored contiguously."
const DenseMatrix{T} = DenseArray{T,2}
"Either a `DenseVector{T}` or a `DenseMatrix{T}`."
const DenseVecOrMat{T} = Union{DenseVector{T},DenseMatrix{T}}
"The resizable one-dimensional `Array`."
const Vector{T} = Array{T,1}
"The two-dimensional `Array`."
const Matrix{T} = Array{T,2}
"Either a `Vector{T}` or a `Matrix{T}`."
const VecOrMat{T} = Union{Vector{T},Matrix{T}}
"A tuple of `N` `Int`s: the size of an array."
const Dims{N} = NTuple{N,Int}
const DimsInteger{N} = NTuple{N,Integer}

"An evenly spaced sequence of values of type `T`."
abstract type AbstractRange{T} <: AbstractArray{T,1} end
"A range of discrete values of type `T` whose steps have type `S`."
abstract type OrdinalRange{T,S} <: AbstractRange{T} end
"A range whose step is one."
abstract type AbstractUnitRange{T} <: OrdinalRange{T,T} end
abstract type AbstractOneTo{T} <: AbstractUnitRange{T} end
abstract type AbstractCartesianIndex{N} end
const Indices{N} = NTuple{N,AbstractUnitRange}

"The type of `:`, which builds ranges and, as an index, selects a whole dimension."
struct Colon <: Function end
const (:) = Colon()

"The trait that says which kind of index reads an array fastest."
abstract type IndexStyle end
"The `IndexStyle` of arrays that are read fastest with one integer."
struct IndexLinear <: IndexStyle end
"The `IndexStyle` of arrays that are read fastest with one integer per dimension."
struct IndexCartesian <: IndexStyle end

# Collections and iteration

"A collection that maps keys of type `K` to values of type `V`."
abstract type AbstractDict{K,V} end
"A collection of distinct values of type `T`."
abstract type AbstractSet{T} end

"The trait that says what an iterator knows of its length."
abstract type IteratorSize end
struct SizeUnknown <: IteratorSize end
struct HasLength <: IteratorSize end
struct HasShape{N} <: IteratorSize end
struct IsInfinite <: IteratorSize end

"The trait that says whether `eltype` describes an iterator's elements."
abstract type IteratorEltype end
struct EltypeUnknown <: IteratorEltype end
struct HasEltype <: IteratorEltype end

"A dictionary view of `data` that pairs each key in `itr` with its value. Keyword arguments arrive as one."
struct Pairs{K,V,I,A} <: AbstractDict{K,V}
    data::A
    itr::I
end

# Text, I/O and tasks

"Something that strings can be searched for, such as a `Regex`."
abstract type AbstractPattern end
"The result of matching an `AbstractPattern`."
abstract type AbstractMatch end
"A place where `display` can show values."
abstract type AbstractDisplay end
"An `IO` that passes reads and writes on to other streams."
abstract type AbstractPipe <: IO end
"Something that `lock` and `unlock` work on."
abstract type AbstractLock end
"A queue through which tasks pass values of type `T`."
abstract type AbstractChannel{T} end

# Values

"Carries the value `x` in its type, so that methods can dispatch on it. Build one with `Val(x)`."
struct Val{x} end

"The type of `missing`."
struct Missing end
"A value that exists but is not known. Most operations on it give `missing`."
const missing = Missing()

"Wraps a value so that `Some(nothing)` can be told from `nothing`."
struct Some{T}
    value::T
end

const Bottom = Union{}
const Callable = Union{Function,Type}
const SimpleVector = Core.SimpleVector

# Numbers

"An exact real constant that is rounded to whatever precision it is used with."
abstract type AbstractIrrational <: Real end

"A rule for rounding, passed to `round`, `div`, `rem` and the like."
struct RoundingMode{T} end
"Rounds to the nearest value, and ties to the even one."
const RoundNearest = RoundingMode{:Nearest}()
"Rounds to the nearest value, and ties away from zero."
const RoundNearestTiesAway = RoundingMode{:NearestTiesAway}()
"Rounds to the nearest value, and ties towards positive infinity."
const RoundNearestTiesUp = RoundingMode{:NearestTiesUp}()
"Rounds towards zero."
const RoundToZero = RoundingMode{:ToZero}()
"Rounds away from zero."
const RoundFromZero = RoundingMode{:FromZero}()
"Rounds towards positive infinity."
const RoundUp = RoundingMode{:Up}()
"Rounds towards negative infinity."
const RoundDown = RoundingMode{:Down}()

const BitSigned_types = (Int8, Int16, Int32, Int64, Int128)
const BitUnsigned_types = (UInt8, UInt16, UInt32, UInt64, UInt128)
const BitInteger_types = (Int8, Int16, Int32, Int64, Int128, UInt8, UInt16, UInt32, UInt64, UInt128)
const BitSigned32 = Union{Int8,Int16,Int32}
const BitUnsigned32 = Union{UInt8,UInt16,UInt32}
const BitInteger32 = Union{BitSigned32,BitUnsigned32}
const BitSigned64 = Union{BitSigned32,Int64}
const BitUnsigned64 = Union{BitUnsigned32,UInt64}
const BitInteger64 = Union{BitSigned64,BitUnsigned64}
const BitSigned = Union{BitSigned64,Int128}
const BitUnsigned = Union{BitUnsigned64,UInt128}
const BitInteger = Union{BitSigned,BitUnsigned}
const SmallSigned = BitSigned32
const SmallUnsigned = BitUnsigned32
const IEEEFloat = Union{Float16,Float32,Float64}

# C's types on x86-64 Linux

"C's `char`."
const Cchar = Int8
"C's `unsigned char`."
const Cuchar = UInt8
"C's `short`."
const Cshort = Int16
"C's `unsigned short`."
const Cushort = UInt16
"C's `int`."
const Cint = Int32
"C's `unsigned int`."
const Cuint = UInt32
"C's `long`."
const Clong = Int64
"C's `unsigned long`."
const Culong = UInt64
"C's `long long`."
const Clonglong = Int64
"C's `unsigned long long`."
const Culonglong = UInt64
"C's `intmax_t`."
const Cintmax_t = Int64
"C's `uintmax_t`."
const Cuintmax_t = UInt64
"C's `size_t`."
const Csize_t = UInt64
"C's `ssize_t`."
const Cssize_t = Int64
"C's `ptrdiff_t`."
const Cptrdiff_t = Int64
"C's `wchar_t`."
const Cwchar_t = Int32
"C's `float`."
const Cfloat = Float32
"C's `double`."
const Cdouble = Float64
const Cmode_t = UInt32
"A pointer to NUL-terminated `char`s. A string passed to C as one must hold no NUL itself."
primitive type Cstring 64 end
"A pointer to NUL-terminated `wchar_t`s."
primitive type Cwstring 64 end

# Exceptions

"A collection has no entry for `key`."
struct KeyError <: Exception
    key::Any
end

"The sizes of arrays do not agree as an operation needs."
struct DimensionMismatch <: Exception
    msg::AbstractString
end
DimensionMismatch() = DimensionMismatch("")

"A stream ended before everything asked for was read."
struct EOFError <: Exception end

"`index` is inside a character of `string`, not at the start of one."
struct StringIndexError <: Exception
    string::AbstractString
    index::Int
end

"A system call failed with the code `errnum`, by default the current `errno`."
struct SystemError <: Exception
    prefix::String
    errnum::Int32
    extrainfo::Any
end
SystemError(prefix::AbstractString, errnum::Integer) = SystemError(prefix, errnum, nothing)
SystemError(prefix::AbstractString) = SystemError(prefix, Libc.errno(), nothing)

"`missing` reached an operation that cannot pass it on."
struct MissingException <: Exception
    msg::AbstractString
end

"An object such as a channel is not in the `state` that an operation needs."
struct InvalidStateException <: Exception
    msg::String
    state::Symbol
end

"An array type lacks the basic `getindex` or `setindex!` method for its `IndexStyle`."
struct CanonicalIndexError <: Exception
    func::String
    type::Any
end

# What every string can do, given `ncodeunits`, `codeunit`, `isvalid(s, i)` and `iterate(s, i)`,
# and the types that wrap any string: `SubString`, `CodeUnits` and `LazyString`.

@noinline throw_string_bounds(s::AbstractString, index) = throw(BoundsError(s, index))
@noinline throw_string_index(s::AbstractString, i::Integer) = throw(StringIndexError(s, i))
@noinline throw_negative(name::String, n::Integer) =
    throw(ArgumentError(string(name, " cannot be negative: ", n)))

"The type of a string's code units, or its code unit at index `i`."
function codeunit end

# These only normalize the index; reaching them with an `Int` means the interface is incomplete.
codeunit(s::AbstractString, i::Integer) = i isa Int ? throw(MethodError(codeunit, (s, i))) : codeunit(s, Int(i))
isvalid(s::AbstractString, i::Integer) = i isa Int ? throw(MethodError(isvalid, (s, i))) : isvalid(s, Int(i))
iterate(s::AbstractString, i::Integer) = i isa Int ? throw(MethodError(iterate, (s, i))) : iterate(s, Int(i))
iterate(s::AbstractString) = iterate(s, 1)

eltype(::Type{<:AbstractString}) = Char
sizeof(s::AbstractString) = ncodeunits(s) * sizeof(codeunit(s))
firstindex(::AbstractString) = 1
lastindex(s::AbstractString) = thisind(s, ncodeunits(s))
isempty(s::AbstractString) = ncodeunits(s) == 0
isvalid(s::AbstractString) = all(isvalid, s)

checkbounds(::Type{Bool}, s::AbstractString, i::Integer) = 1 <= i <= ncodeunits(s)
function checkbounds(::Type{Bool}, s::AbstractString, r::AbstractRange{<:Integer})
    return isempty(r) || (1 <= min(first(r), last(r)) && max(first(r), last(r)) <= ncodeunits(s))
end
function checkbounds(::Type{Bool}, s::AbstractString, indices::AbstractArray{<:Real})
    return all(i -> 1 <= i <= ncodeunits(s), indices)
end
function checkbounds(s::AbstractString, index::Union{Integer,AbstractArray})
    checkbounds(Bool, s, index) || throw_string_bounds(s, index)
    return nothing
end

function getindex(s::AbstractString, i::Integer)
    checkbounds(s, i)
    isvalid(s, i) || throw_string_index(s, i)
    return (iterate(s, i)::Tuple)[1]
end
getindex(s::AbstractString, ::Colon) = s
getindex(s::AbstractString, r::AbstractUnitRange{<:Integer}) = SubString(s, r)
function getindex(s::AbstractString, indices::AbstractVector{<:Integer})
    eltype(indices) === Bool && throw(ArgumentError("logical indexing not supported for strings"))
    buffer = IOBuffer()
    for i in indices
        write(buffer, s[i])
    end
    return take_string!(buffer)
end
get(s::AbstractString, i::Integer, default) = checkbounds(Bool, s, i) ? s[i] : default

"The index at which the character that holds code unit `i` starts."
thisind(s::AbstractString, i::Integer) = thisind(s, Int(i))
function thisind(s::AbstractString, i::Int)
    (i == 0 || i == ncodeunits(s) + 1) && return i
    checkbounds(s, i)
    while i > 1 && !isvalid(s, i)
        i -= 1
    end
    return i
end

"The index of the `n`th character that starts after index `i`."
nextind(s::AbstractString, i::Integer) = nextind(s, Int(i))
function nextind(s::AbstractString, i::Int)
    count = ncodeunits(s)
    0 <= i <= count || throw_string_bounds(s, i)
    i += 1
    while i <= count && !isvalid(s, i)
        i += 1
    end
    return i
end
function nextind(s::AbstractString, start::Integer, steps::Integer)
    i, n, count = Int(start), Int(steps), ncodeunits(s)
    n < 0 && throw_negative("n", n)
    0 <= i <= count || throw_string_bounds(s, i)
    n == 0 && thisind(s, i) != i && throw_string_index(s, i)
    while n > 0 && i <= count
        i = nextind(s, i)
        n -= 1
    end
    return i + n
end

"The index of the `n`th character that starts before index `i`."
function prevind(s::AbstractString, i::Integer)
    1 <= i <= ncodeunits(s) + 1 || throw_string_bounds(s, i)
    return thisind(s, Int(i) - 1)
end
function prevind(s::AbstractString, start::Integer, steps::Integer)
    i, n = Int(start), Int(steps)
    n < 0 && throw_negative("n", n)
    1 <= i <= ncodeunits(s) + 1 || throw_string_bounds(s, i)
    n == 0 && thisind(s, i) != i && throw_string_index(s, i)
    while n > 0 && i > 0
        i = thisind(s, i - 1)
        n -= 1
    end
    return i - n
end

"The index in `s` of the character at index `i` of `reverse(s)`."
reverseind(s::AbstractString, i::Integer) = thisind(s, ncodeunits(s) - i + 1)

length(s::AbstractString) = length(s, 1, ncodeunits(s))
function length(s::AbstractString, from::Integer, to::Integer)
    1 <= from <= ncodeunits(s) + 1 || throw_string_bounds(s, from)
    0 <= to <= ncodeunits(s) || throw_string_bounds(s, to)
    count = 0
    for i in Int(from):Int(to)
        count += isvalid(s, i)
    end
    return count
end

first(s::AbstractString) = s[1]
last(s::AbstractString) = s[lastindex(s)]
first(s::AbstractString, n::Integer) = s[1:min(lastindex(s), nextind(s, 0, n))]
last(s::AbstractString, n::Integer) = s[max(1, prevind(s, ncodeunits(s) + 1, n)):lastindex(s)]

# The indices at which the characters of `s` start.
struct EachStringIndex{S<:AbstractString}
    s::S
end
keys(s::AbstractString) = EachStringIndex(s)
eachindex(s::AbstractString) = EachStringIndex(s)
eltype(::Type{<:EachStringIndex}) = Int
length(indices::EachStringIndex) = length(indices.s)
first(::EachStringIndex) = 1
last(indices::EachStringIndex) = lastindex(indices.s)
function iterate(indices::EachStringIndex, i::Int=1)
    return i > ncodeunits(indices.s) ? nothing : (i, nextind(indices.s, i))
end

# Each character of `s` with its index.
struct StringPairs{S<:AbstractString}
    s::S
end
pairs(s::AbstractString) = StringPairs(s)
eltype(::Type{StringPairs{S}}) where {S} = Pair{<:Any,eltype(S)}
length(pairs::StringPairs) = length(pairs.s)
keys(pairs::StringPairs) = keys(pairs.s)
values(pairs::StringPairs) = pairs.s
function iterate(pairs::StringPairs, i::Int=1)
    return i > ncodeunits(pairs.s) ? nothing : (i => pairs.s[i], nextind(pairs.s, i))
end

function cmp(a::AbstractString, b::AbstractString)
    left, right = iterate(a), iterate(b)
    while left !== nothing && right !== nothing
        left[1] == right[1] || return left[1] < right[1] ? -1 : 1
        left, right = iterate(a, left[2]), iterate(b, right[2])
    end
    return Int(left !== nothing) - Int(right !== nothing)
end
==(a::AbstractString, b::AbstractString) = cmp(a, b) == 0
isless(a::AbstractString, b::AbstractString) = cmp(a, b) < 0
hash(s::AbstractString, h::UInt) = hash(String(s), h)

function cmp(a::Symbol, b::Symbol)
    order = ccall(:strcmp, Cint, (Ptr{UInt8}, Ptr{UInt8}), Core.stringdata(a), Core.stringdata(b))
    return Int(order > 0) - Int(order < 0)
end
isless(a::Symbol, b::Symbol) = cmp(a, b) < 0

# A symbol keeps the hash of its name in the word before that name.
hash(name::Symbol, h::UInt) = hash_mix(pointerref(bitcast(Ptr{UInt}, Core.stringdata(name)), 0, 1), h)

convert(::Type{T}, s::AbstractString) where {T<:AbstractString} = s isa T ? s : T(s)::T
promote_rule(::Type{<:AbstractString}, ::Type{<:AbstractString}) = String
one(::Union{T,Type{T}}) where {T<:AbstractString} = convert(T, "")

"""
    SubString(s, i, j)
    SubString(s, i:j)

The characters `s[i:j]`, without copying them.
"""
struct SubString{S<:AbstractString} <: AbstractString
    string::S
    offset::Int
    ncodeunits::Int

    @inline function SubString{S}(s::S, i::Int, j::Int) where {S<:AbstractString}
        i <= j || return new{S}(s, 0, 0)
        @boundscheck begin
            (1 <= i && j <= ncodeunits(s)) || throw_string_bounds(s, i:j)
            isvalid(s, i) || throw_string_index(s, i)
            isvalid(s, j) || throw_string_index(s, j)
        end
        return new{S}(s, i - 1, nextind(s, j) - i)
    end
end

# The `count` code units after the first `offset`; the caller knows that they are whole characters.
unit_view(s::S, offset::Int, count::Int) where {S<:AbstractString} = Core._new(SubString{S}, s, offset, count)
unit_view(s::SubString, offset::Int, count::Int) = Core._new(typeof(s), s.string, s.offset + offset, count)

@propagate_inbounds SubString(s::S, i::Int, j::Int) where {S<:AbstractString} = SubString{S}(s, i, j)
@propagate_inbounds function SubString(s::SubString, i::Int, j::Int)
    @boundscheck i > j || (1 <= i && j <= s.ncodeunits) || throw_string_bounds(s, i:j)
    return SubString(s.string, s.offset + i, s.offset + j)
end
@propagate_inbounds SubString(s::AbstractString, i::Integer, j::Integer=lastindex(s)) = SubString(s, Int(i), Int(j))
@propagate_inbounds SubString(s::AbstractString, r::AbstractUnitRange{<:Integer}) = SubString(s, Int(first(r)), Int(last(r)))
SubString(s::AbstractString) = unit_view(s, 0, ncodeunits(s))
SubString{S}(s::AbstractString) where {S<:AbstractString} = SubString(s isa SubString{S} ? s : convert(S, s))

@propagate_inbounds view(s::AbstractString, r::AbstractUnitRange{<:Integer}) = SubString(s, r)
@propagate_inbounds maybeview(s::AbstractString, r::AbstractUnitRange{<:Integer}) = SubString(s, r)
parent(s::SubString) = s.string
parentindices(s::SubString) = (s.offset+1:s.offset+lastindex(s),)

ncodeunits(s::SubString) = s.ncodeunits
codeunit(s::SubString) = codeunit(s.string)
function codeunit(s::SubString, i::Int)
    checkbounds(s, i)
    return codeunit(s.string, s.offset + i)
end
isvalid(s::SubString, i::Int) = 1 <= i <= s.ncodeunits && isvalid(s.string, s.offset + i)
function iterate(s::SubString, i::Int)
    1 <= i <= s.ncodeunits || return nothing
    c, next = iterate(s.string, s.offset + i)::Tuple
    return c, next - s.offset
end

"The code units of a string as a read-only vector; see `codeunits`."
struct CodeUnits{T,S<:AbstractString} <: DenseVector{T}
    s::S
    CodeUnits(s::S) where {S<:AbstractString} = new{codeunit(s),S}(s)
end

"The code units of `s` as a read-only vector, without copying them."
codeunits(s::AbstractString) = CodeUnits(s)

length(units::CodeUnits) = ncodeunits(units.s)
size(units::CodeUnits) = (ncodeunits(units.s),)
sizeof(units::CodeUnits) = sizeof(units.s)
elsize(::Type{<:CodeUnits{T}}) where {T} = sizeof(T)
IndexStyle(::Type{<:CodeUnits}) = IndexLinear()
@propagate_inbounds getindex(units::CodeUnits, i::Int) = codeunit(units.s, i)
@inline function iterate(units::CodeUnits, i::Int=1)
    return 1 <= i <= ncodeunits(units.s) ? (@inbounds(codeunit(units.s, i)), i + 1) : nothing
end
pointer(units::CodeUnits) = pointer(units.s)
pointer(units::CodeUnits, i::Integer) = pointer(units.s, i)
cconvert(::Type{Ptr{T}}, units::CodeUnits) where {T} = units.s

"A string that prints its `parts` only when its text is first needed."
mutable struct LazyString <: AbstractString
    const parts::Tuple
    text::Union{String,Nothing}
    LazyString(parts...) = new(parts, nothing)
end

function String(s::LazyString)
    text = s.text
    text === nothing || return text
    return s.text = string(s.parts...)::String
end
ncodeunits(s::LazyString) = ncodeunits(String(s))
codeunit(::LazyString) = UInt8
codeunit(s::LazyString, i::Int) = codeunit(String(s), i)
isvalid(s::LazyString, i::Int) = isvalid(String(s), i)
iterate(s::LazyString, i::Int) = iterate(String(s), i)

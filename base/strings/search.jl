# Finding characters, substrings and byte sequences.

# What a set of characters may be given as.
const Chars = Union{AbstractChar,Tuple{Vararg{AbstractChar}},AbstractVector{<:AbstractChar},AbstractSet{<:AbstractChar}}

# The index of the first `byte` among `count` bytes at `p`, or 0.
function find_byte(p::Ptr{UInt8}, count::Int, byte::UInt8)
    found = ccall(:memchr, Ptr{UInt8}, (Ptr{UInt8}, Cint, Int), p, zext_int(Cint, byte), count)
    return bitcast(Int, found) == 0 ? 0 : bitcast(Int, found) - bitcast(Int, p) + 1
end

function check_search_start(s::AbstractString, i::Int)
    1 <= i <= ncodeunits(s) + 1 || throw_string_bounds(s, i)
    i > ncodeunits(s) || isvalid(s, i) || throw_string_index(s, i)
    return nothing
end

function findnext(test::Function, s::AbstractString, start::Integer)
    i = Int(start)
    check_search_start(s, i)
    while true
        next = iterate(s, i)
        next === nothing && return nothing
        test(next[1]) && return i
        i = nextind(s, i)
    end
end

function findprev(test::Function, s::AbstractString, start::Integer)
    i = Int(start)
    i == 0 && return nothing
    check_search_start(s, i)
    i > ncodeunits(s) && return nothing
    while i >= 1
        test(s[i]) && return i
        i = prevind(s, i)
    end
    return nothing
end

findnext(c::AbstractChar, s::AbstractString, i::Integer) = findnext(==(c), s, i)
findprev(c::AbstractChar, s::AbstractString, i::Integer) = findprev(==(c), s, thisind(s, i))

# The last index up to `stop` that holds `byte`, or 0.
function find_last_byte(s::DenseString, stop::Int, byte::UInt8)
    found = GC.@preserve s ccall(:memrchr, Ptr{UInt8}, (Ptr{UInt8}, Cint, Int), pointer(s), zext_int(Cint, byte), stop)
    return bitcast(Int, found) == 0 ? 0 : bitcast(Int, found) - bitcast(Int, pointer(s)) + 1
end

function findprev(c::AbstractChar, s::DenseString, start::Integer)
    isascii(c) && 1 <= start <= ncodeunits(s) || return findprev(==(c), s, thisind(s, start))
    i = find_last_byte(s, Int(start), lead_byte(Char(c)))
    return i == 0 ? nothing : i
end

function findnext(c::AbstractChar, s::DenseString, start::Integer)
    i = Int(start)
    check_search_start(s, i)
    lead = lead_byte(Char(c))
    while true
        found = GC.@preserve s find_byte(pointer(s, i), ncodeunits(s) - i + 1, lead)
        found == 0 && return nothing
        i += found - 1
        (lead < 0x80 || (isvalid(s, i) && s[i] == c)) && return i
        i += 1
    end
end

# The index just past `needle` if it occurs at index `i`, or else 0.
function match_end(s::AbstractString, i::Int, needle::AbstractString)
    for c in needle
        (i <= ncodeunits(s) && s[i] == c) || return 0
        i = nextind(s, i)
    end
    return i
end
function match_end(s::DenseString, i::Int, needle::DenseString)
    stop = i + ncodeunits(needle)
    stop - 1 <= ncodeunits(s) || return 0
    same = GC.@preserve s needle same_bytes(pointer(s, i), pointer(needle), ncodeunits(needle))
    return same && (stop > ncodeunits(s) || isvalid(s, stop)) ? stop : 0
end

# The first index from `i` on at which `needle` could start, or 0.
next_candidate(s::AbstractString, i::Int, ::AbstractString) = i
function next_candidate(s::DenseString, i::Int, needle::DenseString)
    p = pointer(s, i)
    found = GC.@preserve s needle ccall(:memmem, Ptr{UInt8}, (Ptr{UInt8}, Int, Ptr{UInt8}, Int),
        p, ncodeunits(s) - i + 1, pointer(needle), ncodeunits(needle))
    return bitcast(Int, found) == 0 ? 0 : i + bitcast(Int, found) - bitcast(Int, p)
end

function findnext(needle::AbstractString, s::AbstractString, start::Integer)
    i = Int(start)
    1 <= i <= ncodeunits(s) + 1 || throw_string_bounds(s, i)
    isempty(needle) && return i:i-1
    while i <= ncodeunits(s)
        i = next_candidate(s, i, needle)
        i == 0 && break
        stop = isvalid(s, i) ? match_end(s, i, needle) : 0
        stop == 0 || return i:prevind(s, stop)
        i += 1
    end
    return nothing
end

function findprev(needle::AbstractString, s::AbstractString, start::Integer)
    limit = Int(start)
    isempty(needle) && return max(limit, 1):max(limit, 1)-1
    i = min(limit, ncodeunits(s)) + 1
    while (i -= 1) > 0
        if s isa DenseString && needle isa DenseString
            i = find_last_byte(s, i, byte_at(needle, 1))
            i == 0 && break
        end
        stop = isvalid(s, i) ? match_end(s, i, needle) : 0
        stop != 0 && prevind(s, stop) <= limit && return i:prevind(s, stop)
    end
    return nothing
end

findfirst(test::Function, s::AbstractString) = findnext(test, s, 1)
findlast(test::Function, s::AbstractString) = findprev(test, s, lastindex(s))
findfirst(needle::Union{Textual,AbstractPattern}, s::AbstractString) = findnext(needle, s, 1)
findlast(needle::Textual, s::AbstractString) = findprev(needle, s, lastindex(s))

const ByteVector = AbstractVector{<:Union{Int8,UInt8}}

function bytes_match(haystack::ByteVector, i::Int, needle::ByteVector)
    for byte in needle
        haystack[i] == byte || return false
        i += 1
    end
    return true
end

function findnext(needle::ByteVector, haystack::ByteVector, start::Integer)
    firstindex(haystack) <= start <= lastindex(haystack) + 1 || throw(BoundsError(haystack, start))
    for i in Int(start):lastindex(haystack)-length(needle)+1
        bytes_match(haystack, i, needle) && return i:i+length(needle)-1
    end
    return nothing
end
function findprev(needle::ByteVector, haystack::ByteVector, start::Integer)
    for i in min(Int(start), lastindex(haystack))-length(needle)+1:-1:firstindex(haystack)
        bytes_match(haystack, i, needle) && return i:i+length(needle)-1
    end
    return nothing
end
findfirst(needle::ByteVector, haystack::ByteVector) = findnext(needle, haystack, firstindex(haystack))
findlast(needle::ByteVector, haystack::ByteVector) = findprev(needle, haystack, lastindex(haystack))

# Calls `visit` with each place where `pattern` occurs.
function each_occurrence(visit, pattern, s, overlap::Bool)
    i, final = firstindex(s), lastindex(s)
    while true
        found = findnext(pattern, s, i)
        found === nothing && return
        visit(found)
        stop = overlap || isempty(found) ? first(found) : last(found)
        stop > final && return
        i = nextind(s, stop)
    end
end

function findall(pattern::Union{AbstractString,AbstractPattern}, s::AbstractString; overlap::Bool=false)
    found = UnitRange{Int}[]
    each_occurrence(place -> push!(found, place), pattern, s, overlap)
    return found
end
function findall(needle::ByteVector, haystack::ByteVector; overlap::Bool=false)
    found = UnitRange{Int}[]
    each_occurrence(place -> push!(found, place), needle, haystack, overlap)
    return found
end
findall(c::AbstractChar, s::AbstractString) = findall(==(c), s)
function findall(test::Function, s::AbstractString)
    found = Int[]
    for i in eachindex(s)
        test(s[i]) && push!(found, i)
    end
    return found
end

function count(pattern::Union{Textual,AbstractPattern}, s::AbstractString; overlap::Bool=false)
    total = RefValue(0)
    each_occurrence(_ -> total[] += 1, pattern, s, overlap)
    return total[]
end

"Whether `needle`, a character, string or pattern, occurs in `haystack`."
occursin(needle::Union{Textual,AbstractPattern}, haystack::AbstractString) = findnext(needle, haystack, 1) !== nothing
occursin(haystack) = Fix2(occursin, haystack)

"Whether `needle` occurs in `haystack`: `occursin` with its arguments exchanged."
contains(haystack::AbstractString, needle) = occursin(needle, haystack)
contains(needle) = Fix2(contains, needle)

in(c::AbstractChar, s::AbstractString) = findnext(c, s, 1) !== nothing

@inline function in(c::Char, s::DenseString)
    isascii(c) && ncodeunits(s) <= 16 || return findnext(c, s, 1) !== nothing
    found = false
    for i in 1:ncodeunits(s)
        found |= byte_at(s, i) == lead_byte(c)
    end
    return found
end
in(::AbstractString, ::AbstractString) = error("use occursin(needle, haystack) for string containment")

"Whether `s` begins with `prefix`: a string, a pattern or one of some characters."
startswith(s::AbstractString, prefix::AbstractString) = match_end(s, 1, prefix) != 0
startswith(s::AbstractString, chars::Chars) = !isempty(s) && first(s) in chars
startswith(prefix) = Fix2(startswith, prefix)

# The index at which `suffix` starts if `s` ends with it, or else 0.
function suffix_start(s::AbstractString, suffix::AbstractString)
    i = prevind(s, ncodeunits(s) + 1, length(suffix))
    return i >= 1 && match_end(s, i, suffix) != 0 ? i : 0
end
function suffix_start(s::DenseString, suffix::DenseString)
    i = ncodeunits(s) - ncodeunits(suffix) + 1
    return (isempty(suffix) || isvalid(s, i)) && match_end(s, i, suffix) != 0 ? i : 0
end

"Whether `s` ends with `suffix`: a string, a pattern or one of some characters."
endswith(s::AbstractString, suffix::AbstractString) = suffix_start(s, suffix) != 0
endswith(s::AbstractString, chars::Chars) = !isempty(s) && last(s) in chars
endswith(suffix) = Fix2(endswith, suffix)

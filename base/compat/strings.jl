# What packages' own string types call and extend.

_string_n(count::Integer) = ccall(:jl_alloc_string, Ref{String}, (Csize_t,), count)

# Writes `piece` into a string from `_string_n`, starting at byte `position`, and returns its size.
function __unsafe_string!(out, piece::Union{AbstractString,AbstractChar,Symbol}, position::Integer)
    text = string(piece)
    GC.@preserve out text unsafe_copyto!(pointer(out, position), pointer(text), sizeof(text))
    return sizeof(text)
end

function _memcmp(a::Union{Ptr{UInt8},AbstractString}, b::Union{Ptr{UInt8},AbstractString}, count::Integer)
    return Int(ccall(:memcmp, Cint, (Ptr{UInt8}, Ptr{UInt8}, Csize_t), a, b, count))
end

containsnul(bytes::Ptr, count::Integer) = ccall(:memchr, Ptr{Cvoid}, (Ptr{Cvoid}, Cint, Csize_t), bytes, 0, count) != C_NULL
containsnul(s::AbstractString) = '\0' in s

print_quoted(io::IO, s::AbstractString) = (print(io, '"'); escape_string(io, s, ('"', '$')); print(io, '"'))
string_index_err(s::AbstractString, i::Integer) = throw_string_index(s, i)

# `ccall(memhash, UInt, (Ptr{UInt8}, Csize_t, UInt32), bytes, count, h % UInt32) + h` hashes a string.
const memhash = :hash_text
const memhash_seed = UInt(0)

function ensureroom end

# Where Julia keeps the functions of characters.
module Unicode
using Base: category_code, iscntrl, isdigit, isletter, islowercase, isnumeric, isprint, ispunct, isspace, isuppercase,
    isxdigit, lowercase, lowercasefirst, textwidth, titlecase, uppercase, uppercasefirst

category_abbrev(c) = Base.CATEGORY_DESCRIPTIONS[category_code(Char(c))+1][1:2]
category_string(c) = Base.CATEGORY_DESCRIPTIONS[category_code(Char(c))+1][5:end]

for name in (:graphemes, :normalize, :isassigned)
    @eval $name(arguments...; options...) = Base.require(Base, :Unicode).$name(arguments...; options...)
end
end

# Universally unique identifiers. The library UUIDs makes new ones.

"A 128-bit universally unique identifier, from an integer or from its usual text."
struct UUID
    value::UInt128
end

UUID(id::UUID) = id
UUID(text::AbstractString) = parse(UUID, text)

# Words, the most significant first.
function UUID(words::Union{NTuple{2,UInt64},NTuple{4,UInt32}})
    return UUID(foldl((high, word) -> high << 8sizeof(word) | word, words; init=UInt128(0)))
end
function convert(::Type{T}, id::UUID) where {T<:Union{NTuple{2,UInt64},NTuple{4,UInt32}}}
    N, W = fieldcount(T), eltype(T)
    return ntuple(i -> (id.value >> ((N - i) * 8sizeof(W))) % W, Val(N))
end
UInt128(id::UUID) = id.value

isless(a::UUID, b::UUID) = a.value < b.value
hash(id::UUID, seed::UInt) = hash(id.value, hash(:UUID, seed))
Broadcast.broadcastable(id::UUID) = Ref(id)

function print(io::IO, id::UUID)
    hex = string(id.value; base=16, pad=32)
    print(io, hex[1:8], '-', hex[9:12], '-', hex[13:16], '-', hex[17:20], '-', hex[21:32])
end

show(io::IO, id::UUID) = print(io, UUID, "(\"", id, "\")")

function tryparse(::Type{UUID}, text::AbstractString)
    length(text) == 36 || return nothing
    value = UInt128(0)
    for (position, c) in enumerate(text)
        if position in (9, 14, 19, 24)
            c == '-' || return nothing
        else
            isxdigit(c) || return nothing
            value = value << 4 | parse(UInt8, c; base=16)
        end
    end
    return UUID(value)
end

function parse(::Type{UUID}, text::AbstractString)
    id = tryparse(UUID, text)
    return id === nothing ? throw(ArgumentError("Malformed UUID string: $(repr(text))")) : id
end

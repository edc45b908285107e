"The hash functions of FIPS 180-4 (SHA-1, SHA-2) and FIPS 202 (SHA-3, SHAKE), and HMAC."
module SHA

export HMAC_CTX, SHAKE_128_CTX, SHAKE_256_CTX, digest!, shake128, shake256, update!

include("compression.jl")

"A hash being computed. Feed it with `update!` and finish it with `digest!`."
abstract type SHA_CTX end

# A context's `state` has taken in every whole block so far, and `pending` holds what follows them.
mutable struct Context{Family,Word,BlockSize,DigestSize} <: SHA_CTX
    const state::Vector{Word}
    const pending::Vector{UInt8}
    total::UInt128
    used::Bool
end

(T::Type{<:Context})() = T(initial_state(T), UInt8[], 0, false)
Base.copy(context::T) where {T<:Context} = T(copy(context.state), copy(context.pending), context.total, context.used)

blocklen(::Type{<:Context{<:Any,<:Any,BlockSize}}) where {BlockSize} = BlockSize
digestlen(::Type{<:Context{<:Any,<:Any,<:Any,DigestSize}}) where {DigestSize} = DigestSize

function Base.show(io::IO, context::Context{Family}) where {Family}
    print(io, uppercase(String(Family)), Family === :sha1 ? "" : " $(8 * digestlen(typeof(context)))-bit", " hash state")
end

initial_state(::Type{<:Context{:sha1}}) = [0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0]
initial_state(::Type{Context{:sha2,UInt32,64,28}}) = SQUARE_ROOTS[9:16] .% UInt32
initial_state(::Type{Context{:sha2,UInt32,64,32}}) = (SQUARE_ROOTS[1:8] .>> 32) .% UInt32
initial_state(::Type{Context{:sha2,UInt64,128,48}}) = SQUARE_ROOTS[9:16]
initial_state(::Type{Context{:sha2,UInt64,128,64}}) = SQUARE_ROOTS[1:8]
initial_state(::Type{<:Union{Context{:sha3},Context{:shake}}}) = zeros(UInt64, 25)

# A truncated SHA-512 starts from a hash of its own name.
function initial_state(::Type{Context{:sha2,UInt64,128,DigestSize}}) where {DigestSize}
    context = Context{:sha2,UInt64,128,64}()
    context.state .⊻= 0xa5a5a5a5a5a5a5a5
    finish!(feed!(context, "SHA-512/$(8 * DigestSize)"), 0)
    return context.state
end

absorb!(context::Context{:sha1}, bytes, blocks) = sha1_compress!(context.state, bytes, blocks)
absorb!(context::Context{:sha2}, bytes, blocks) = sha2_compress!(context.state, bytes, blocks)
absorb!(context::Context, bytes, blocks) = keccak_absorb!(context.state, bytes, blocks, blocklen(typeof(context)))

function absorb_pending!(context::Context)
    size = blocklen(typeof(context))
    blocks = length(context.pending) ÷ size
    blocks == 0 && return context
    absorb!(context, context.pending, blocks)
    deleteat!(context.pending, 1:blocks*size)
    return context
end

const Bytes = Union{AbstractVector{UInt8},Tuple{Vararg{UInt8}}}
const CHUNK_SIZE = 1 << 15

require_unused(context::Context) = context.used && error("Cannot update CTX after `digest!` has been called on it")

"Add bytes, or the first `count` of them, to what a context hashes."
function update!(context::Context, data::Bytes, count::Integer=length(data))
    require_unused(context)
    0 <= count <= length(data) || throw(BoundsError(data, count))
    bytes = data isa Tuple ? collect(UInt8, data) : data
    for done in 0:CHUNK_SIZE:Int(count)-1
        size = min(CHUNK_SIZE, Int(count) - done)
        held = length(context.pending)
        copyto!(resize!(context.pending, held + size), held + 1, bytes, firstindex(bytes) + done, size)
        absorb_pending!(context)
    end
    context.total += count
    return context.total % UInt64
end

# SHA-1 and SHA-2 end with a one bit, zeros, and the length in bits as two words.
function finish!(context::Context{Family,Word,BlockSize}, size::Int) where {Family,Word,BlockSize}
    pending = push!(context.pending, 0x80)
    append!(pending, zeros(UInt8, mod(-length(pending) - 2 * sizeof(Word), BlockSize)))
    append!(pending, ((8 * context.total) >> (8 * i)) % UInt8 for i in 2*sizeof(Word)-1:-1:0)
    absorb_pending!(context)
    return reinterpret(UInt8, hton.(context.state))[1:size]
end

function finish!(context::Union{Context{:sha3},Context{:shake}}, size::Int)
    rate = blocklen(typeof(context))
    pending = push!(context.pending, context isa Context{:sha3} ? 0x06 : 0x1f)
    append!(pending, zeros(UInt8, rate - length(pending)))
    pending[end] |= 0x80
    absorb_pending!(context)
    output = reinterpret(UInt8, htol.(context.state))[1:rate]
    while length(output) < size
        append!(output, reinterpret(UInt8, htol.(keccak_permute!(context.state)))[1:rate])
    end
    return resize!(output, size)
end

"The hash of all that a context was given. A SHAKE context gives as many bytes as are asked for."
function digest!(context::Context, size::Integer=digestlen(typeof(context)))
    context.used = true
    return finish!(copy(context), Int(size))
end

"A keyed hash being computed, as in RFC 2104, from a fresh context and a key."
struct HMAC_CTX{C<:SHA_CTX}
    context::C
    outer::Vector{UInt8}

    function HMAC_CTX(context::C, key::AbstractVector{UInt8}, size::Integer=blocklen(C)) where {C<:SHA_CTX}
        block = length(key) > size ? digest!(feed!(C(), key)) : collect(key)
        append!(block, zeros(UInt8, size - length(block)))
        return new{C}(feed!(context, block .⊻ 0x36), block .⊻ 0x5c)
    end
end

update!(keyed::HMAC_CTX, data, count::Integer=length(data)) = update!(keyed.context, data, count)
digest!(keyed::HMAC_CTX{C}) where {C} = digest!(feed!(feed!(C(), keyed.outer), digest!(keyed.context)))

feed!(context, data::Bytes) = (update!(context, data); context)
feed!(context, text::AbstractString) = feed!(context, codeunits(String(text)))

function feed!(context, io::IO)
    chunk = Vector{UInt8}(undef, CHUNK_SIZE)
    while !eof(io)
        update!(context, chunk, readbytes!(io, chunk))
    end
    return context
end

const Message = Union{Bytes,AbstractString,IO}

for (name, family, word, block, size) in (
    (:sha1, :sha1, UInt32, 64, 20),
    (:sha224, :sha2, UInt32, 64, 28), (:sha2_224, :sha2, UInt32, 64, 28),
    (:sha256, :sha2, UInt32, 64, 32), (:sha2_256, :sha2, UInt32, 64, 32),
    (:sha384, :sha2, UInt64, 128, 48), (:sha2_384, :sha2, UInt64, 128, 48),
    (:sha512, :sha2, UInt64, 128, 64), (:sha2_512, :sha2, UInt64, 128, 64),
    (:sha2_512_224, :sha2, UInt64, 128, 28), (:sha2_512_256, :sha2, UInt64, 128, 32),
    (:sha3_224, :sha3, UInt64, 144, 28), (:sha3_256, :sha3, UInt64, 136, 32),
    (:sha3_384, :sha3, UInt64, 104, 48), (:sha3_512, :sha3, UInt64, 72, 64),
)
    context, keyed = Symbol(uppercase(String(name)), "_CTX"), Symbol("hmac_", name)
    @eval begin
        export $name, $context, $keyed
        @doc $("A context for `$name`.") const $context = $(Context{family,word,block,size})
        @doc $("The $size-byte hash of bytes, a string or a stream.") $name(data::Message) = digest!(feed!($context(), data))
        @doc $("The HMAC of a message under `$name`.") function $keyed(key::AbstractVector{UInt8}, data::Message)
            return digest!(feed!(HMAC_CTX($context(), key), data))
        end
    end
end

"A context for `shake128`."
const SHAKE_128_CTX = Context{:shake,UInt64,168,16}

"A context for `shake256`."
const SHAKE_256_CTX = Context{:shake,UInt64,136,32}

"A hash of `size` bytes, with 128 bits of strength."
shake128(data::Message, size::Integer) = digest!(feed!(SHAKE_128_CTX(), data), size)

"A hash of `size` bytes, with 256 bits of strength."
shake256(data::Message, size::Integer) = digest!(feed!(SHAKE_256_CTX(), data), size)

end

"Base64, as in RFC 4648: any bytes as printable text."
module Base64

export Base64DecodePipe, Base64EncodePipe, base64decode, base64encode, stringmime

const ALPHABET = Vector{UInt8}("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")
const PADDING = UInt8('=')
const NOT_A_DIGIT = 0xff
const DIGIT_VALUES = [something(findfirst(==(byte), ALPHABET), NOT_A_DIGIT + 1) % UInt8 - 0x01 for byte in 0x00:0xff]
const CHUNK_SIZE = 3 << 12

"A stream that writes to `io` the encoding of what is written to it. Close it to write the end; `io` stays open."
mutable struct Base64EncodePipe <: IO
    const io::IO
    const pending::Vector{UInt8}

    Base64EncodePipe(io::IO) = new(io, UInt8[])
end

Base.isreadable(::Base64EncodePipe) = false
Base.iswritable(pipe::Base64EncodePipe) = iswritable(pipe.io)

# The text for the first `count` bytes, padded if they do not fill their last group of three.
function encode(bytes::Vector{UInt8}, count::Int)
    text = Vector{UInt8}(undef, 4 * cld(count, 3))
    written = 0
    for i in 1:3:count
        group = UInt32(bytes[i]) << 16
        i + 1 <= count && (group |= UInt32(bytes[i+1]) << 8)
        i + 2 <= count && (group |= bytes[i+2])
        text[written+1] = ALPHABET[group>>18+1]
        text[written+2] = ALPHABET[group>>12&63+1]
        text[written+3] = i + 1 <= count ? ALPHABET[group>>6&63+1] : PADDING
        text[written+4] = i + 2 <= count ? ALPHABET[group&63+1] : PADDING
        written += 4
    end
    return text
end

function emit!(pipe::Base64EncodePipe, count::Int)
    write(pipe.io, encode(pipe.pending, count))
    deleteat!(pipe.pending, 1:count)
    return nothing
end

Base.flush(pipe::Base64EncodePipe) = emit!(pipe, length(pipe.pending) ÷ 3 * 3)
Base.close(pipe::Base64EncodePipe) = emit!(pipe, length(pipe.pending))

function Base.write(pipe::Base64EncodePipe, byte::UInt8)
    length(push!(pipe.pending, byte)) >= CHUNK_SIZE && flush(pipe)
    return 1
end

function Base.unsafe_write(pipe::Base64EncodePipe, bytes::Ptr{UInt8}, count::UInt)
    length(append!(pipe.pending, unsafe_wrap(Array, bytes, count))) >= CHUNK_SIZE && flush(pipe)
    return Int(count)
end

"The encoding of the arguments as `write`, or the given function, writes them."
function base64encode(writer::Function, arguments...; context=nothing)
    sink = IOBuffer()
    pipe = Base64EncodePipe(sink)
    writer(context === nothing ? pipe : IOContext(pipe, context), arguments...)
    close(pipe)
    return String(take!(sink))
end

base64encode(arguments...; context=nothing) = base64encode(write, arguments...; context)

"A stream of the bytes that the text read from `io` encodes. Characters outside the alphabet are skipped."
mutable struct Base64DecodePipe <: IO
    const io::IO
    const decoded::Vector{UInt8}
    taken::Int    # How many of `decoded` have been read.
    group::UInt32 # The digits of an unfinished group of four,
    digits::Int   # how many they are,
    padding::Int  # and how many of them were padding.

    Base64DecodePipe(io::IO) = new(io, UInt8[], 0, 0, 0, 0)
end

Base.isreadable(pipe::Base64DecodePipe) = isreadable(pipe.io)
Base.iswritable(::Base64DecodePipe) = false
Base.close(::Base64DecodePipe) = nothing
Base.bytesavailable(pipe::Base64DecodePipe) = length(pipe.decoded) - pipe.taken

@noinline throw_malformed() = throw(ArgumentError("malformed base64 sequence"))

function end_group!(pipe::Base64DecodePipe, group::UInt32, padding::Int)
    padding > 2 && throw_malformed()
    push!(pipe.decoded, (group >> 16) % UInt8)
    padding < 2 && push!(pipe.decoded, (group >> 8) % UInt8)
    padding < 1 && push!(pipe.decoded, group % UInt8)
    return nothing
end

function decode!(pipe::Base64DecodePipe, text::Vector{UInt8})
    group, digits, padding = pipe.group, pipe.digits, pipe.padding
    for byte in text
        value = DIGIT_VALUES[byte+1]
        if byte == PADDING
            padding += 1
            value = 0x00
        elseif value == NOT_A_DIGIT
            continue
        elseif padding > 0
            throw_malformed()
        end
        group = group << 6 | value
        if (digits += 1) == 4
            end_group!(pipe, group, padding)
            group, digits, padding = UInt32(0), 0, 0
        end
    end
    pipe.group, pipe.digits, pipe.padding = group, digits, padding
    return nothing
end

function Base.eof(pipe::Base64DecodePipe)
    while bytesavailable(pipe) == 0
        empty!(pipe.decoded)
        pipe.taken = 0
        if !eof(pipe.io)
            decode!(pipe, read(pipe.io, clamp(bytesavailable(pipe.io), 1, CHUNK_SIZE)))
        elseif pipe.digits == 0
            return true
        else
            decode!(pipe, fill(PADDING, 4 - pipe.digits)) # The padding at the end may be left out.
        end
    end
    return false
end

Base.peek(pipe::Base64DecodePipe, ::Type{UInt8}) = eof(pipe) ? throw(EOFError()) : pipe.decoded[pipe.taken+1]
Base.read(pipe::Base64DecodePipe, ::Type{UInt8}) = eof(pipe) ? throw(EOFError()) : pipe.decoded[pipe.taken+=1]

function Base.read(pipe::Base64DecodePipe)
    bytes = UInt8[]
    while !eof(pipe)
        append!(bytes, view(pipe.decoded, pipe.taken+1:length(pipe.decoded)))
        pipe.taken = length(pipe.decoded)
    end
    return bytes
end

"The bytes that a text encodes."
base64decode(text) = read(Base64DecodePipe(IOBuffer(text)))

"`x` shown as `mime`, in a string: as it is for a textual type, else in Base64."
function stringmime(mime::MIME, x; context=nothing)
    istextmime(mime) && return repr(mime, x; context)
    return x isa Vector{UInt8} ? base64encode(x) : base64encode(show, mime, x; context)
end

stringmime(mime::AbstractString, x; context=nothing) = stringmime(MIME(mime), x; context)

end

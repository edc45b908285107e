# Reading up to a delimiter, and by lines. A line ends with "\n" or "\r\n".

# Reads into `items` until they end with `delimiter`, and says whether they came to.
function read_through!(items::Vector{T}, io::IO, delimiter::AbstractVector{T}) where {T}
    count = length(delimiter)
    while length(items) < count || @view(items[end-count+1:end]) != delimiter
        eof(io) && return false
        push!(items, read(io, T))
    end
    return true
end

"Read up to the next `delimiter`, which is left out unless `keep`. Text gives a string, and bytes give bytes."
function readuntil(io::IO, delimiter::AbstractVector{T}; keep::Bool=false) where {T}
    items = T[]
    found = read_through!(items, io, delimiter)
    return found && !keep ? resize!(items, length(items) - length(delimiter)) : items
end

function readuntil(io::IO, delimiter::Union{AbstractString,AbstractChar}; keep::Bool=false)
    bytes = codeunits(string(delimiter))
    if io isa BufferedStream && length(bytes) == 1
        count, found = span_to(io, bytes[1])
        return take_text!(input_buffer(io), count, count - (found & !keep))
    end
    return String(readuntil(io, bytes; keep))
end
readuntil(io::IO, delimiter::Number; keep::Bool=false) = readuntil(io, [delimiter]; keep)
readuntil(path::AbstractString, delimiter; keep::Bool=false) = open(io -> readuntil(io, delimiter; keep), path)

next_line(io::AbstractPipe, keep::Bool) = next_line(pipe_reader(io)::IO, keep)::String
next_line(io::IO, keep::Bool) = (line = readuntil(io, '\n'; keep=true); keep ? line : String(chomp(line)))

next_line(io::BufferedStream, keep::Bool) = take_line!(io, keep)

function take_line!(io::BufferedStream, keep::Bool)
    count, found = span_to(io, 0x0a)
    buffer, kept = input_buffer(io), count
    if found && !keep
        kept -= count >= 2 && Core.arrayref(buffer.data, buffer.ptr + count - 2) == 0x0d ? 2 : 1
    end
    return take_text!(buffer, count, kept)
end

"Read one line from a stream, by default `stdin`, or a named file; its ending is left out unless `keep`."
readline(io::IO=stdin; keep::Bool=false) = next_line(io, keep)::String
readline(path::AbstractString; keep::Bool=false) = open(io -> next_line(io, keep), path)

"Copy from a stream or named file to `out`, as far as `readuntil` would read."
copyuntil(out::IO, source, delimiter; keep::Bool=false) = (write(out, readuntil(source, delimiter; keep)); out)

"Copy one line from a stream or named file to `out`."
copyline(out::IO, source; keep::Bool=false) = (write(out, readline(source; keep)); out)

struct EachLine{S<:IO}
    stream::S
    ondone::Function
    keep::Bool
end
EachLine(io::IO=stdin; ondone::Function=Returns(nothing), keep::Bool=false) = EachLine(io, ondone, keep)

"An iterator over the lines of a stream, a named file or a command's output."
eachline(io::IO=stdin; keep::Bool=false) = EachLine(io; keep)
eachline(path::AbstractString; keep::Bool=false) = (io = open(path); EachLine(io, () -> close(io), keep))

function iterate(lines::EachLine, ::Nothing=nothing)
    eof(lines.stream) || return (next_line(lines.stream, lines.keep)::String, nothing)
    lines.ondone()
    return nothing
end
eltype(::Type{<:EachLine}) = String
IteratorSize(::Type{<:EachLine}) = SizeUnknown()
isdone(lines::EachLine, state...) = eof(lines.stream)
Iterators.reverse(lines::EachLine) = Iterators.reverse(collect(lines))
last(lines::EachLine) = last(collect(lines))

"All the lines of a stream, a named file or a command's output."
readlines(source=stdin; keep::Bool=false) = collect(eachline(source; keep))

"Everything that can be read, as a string without its last line ending."
readchomp(source) = chomp(read(source, String))

"The number of lines in a stream or named file; a last one needs no ending."
function countlines(io::IO; eol::AbstractChar='\n')
    isascii(eol) || throw(ArgumentError("only ASCII line terminators are supported"))
    count = 0
    while !eof(io)
        readuntil(io, eol)
        count += 1
    end
    return count
end
countlines(path::AbstractString; eol::AbstractChar='\n') = open(io -> countlines(io; eol), path)

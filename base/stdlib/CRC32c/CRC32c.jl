"The CRC-32C (Castagnoli) checksum."
module CRC32c

export crc32c

const CHUNK_SIZE = 1 << 16

function checksum(data, count::Integer, crc::UInt32)
    return GC.@preserve data ccall(:crc32c_update, UInt32, (UInt32, Ptr{UInt8}, Csize_t), crc, pointer(data), count)
end

"""
The checksum of bytes, a string, or up to `count` bytes of a stream. Pass as `crc` the checksum of
the data that came before, to continue it.
"""
crc32c(data::Union{Array{UInt8},Memory{UInt8},String,SubString{String}}, crc::UInt32=0x00000000) = checksum(data, sizeof(data), crc)

function crc32c(data::AbstractVector{UInt8}, crc::UInt32=0x00000000)
    for start in firstindex(data):CHUNK_SIZE:lastindex(data)
        crc = crc32c(collect(view(data, start:min(start + CHUNK_SIZE - 1, lastindex(data)))), crc)
    end
    return crc
end

function crc32c(io::IO, count::Integer, crc::UInt32=0x00000000)
    count < 0 && throw(ArgumentError("number of bytes to checksum must be ≥ 0, got $count"))
    chunk = Vector{UInt8}(undef, min(count, CHUNK_SIZE))
    while count > 0 && !eof(io)
        got = readbytes!(io, chunk, min(count, length(chunk)))
        crc = checksum(chunk, got, crc)
        count -= got
    end
    return crc
end

crc32c(io::IO, crc::UInt32=0x00000000) = crc32c(io, typemax(Int), crc)

end

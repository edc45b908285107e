using CRC32c
io = IOBuffer("123456789 and more")
println(repr(crc32c(io, 9)), " ", position(io), " ", repr(crc32c(io, 0x00000001)), " ", eof(io))

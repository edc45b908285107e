using CRC32c
println(repr(crc32c(UInt8[1 2; 3 4])), " ", repr(crc32c(copyto!(Memory{UInt8}(undef, 3), 1:3))))

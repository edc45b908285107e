using CRC32c
println(repr(crc32c([i * i % UInt8 for i in 1:3_000_001])))

# The test patterns of RFC 3720.
using CRC32c
foreach(bytes -> println(repr(crc32c(bytes))), (zeros(UInt8, 32), fill(0xff, 32), collect(0x00:0x1f), reverse(collect(0x00:0x1f))))

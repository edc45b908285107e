# Every length around the width of a word.
using CRC32c
println([crc32c(UInt8.(1:n)) for n in 0:33])

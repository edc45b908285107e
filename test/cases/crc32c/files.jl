using CRC32c
write("data", repeat("0123456789abcdef", 10_000))
println(repr(open(crc32c, "data")), " ", repr(open(io -> crc32c(io, 70_001), "data")), " ", repr(crc32c(read("data"))))

using CRC32c
bytes = UInt8.(1:100)
println(all(cut -> crc32c(bytes[cut+1:end], crc32c(bytes[1:cut])) == crc32c(bytes), 0:100), " ", repr(crc32c("a", 0xdeadbeef)))

using CRC32c
bytes = UInt8.(1:64)
println([crc32c(view(bytes, start:40)) for start in 1:9], " ", repr(crc32c(codeunits("text"))))

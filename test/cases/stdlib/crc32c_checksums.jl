# CRC-32C of every kind of input, whole or continued.
using CRC32c
show_sum(x) = println(repr(x))
show_sum(crc32c(""))
show_sum(crc32c("123456789"))
show_sum(crc32c(zeros(UInt8, 32)))
show_sum(crc32c(fill(0xff, 32)))
show_sum(crc32c("6789", crc32c("12345")))
show_sum(crc32c(SubString("x123456789", 2)))
show_sum(crc32c(codeunits("né €")))
bytes = UInt8[i * i % 251 for i in 1:100_003]
show_sum(crc32c(bytes))
show_sum(crc32c(view(bytes, 3:70_000)))
show_sum(crc32c(view(bytes, 1:3:100_000)))
show_sum(crc32c(IOBuffer(bytes)))
stream = IOBuffer(bytes)
show_sum((crc32c(stream, 10), position(stream), crc32c(stream, crc32c(bytes[1:10]))))
show_sum(try crc32c(stream, -1) catch e; typeof(e) end)

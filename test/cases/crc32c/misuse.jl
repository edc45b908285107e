using CRC32c
for f in (() -> crc32c(IOBuffer("ab"), -1), () -> crc32c(IOBuffer("ab"), 3), () -> crc32c([1, 2]), () -> crc32c("a", 1))
    println(try f() catch e; nameof(typeof(e)) end)
end

# The truncated and extendable hashes, keyed contexts, and padding at every block boundary.
using SHA, Base64
for f in (sha2_512_224, sha2_512_256, sha2_224, sha2_384)
    println(bytes2hex(f("abc")))
end
println(bytes2hex(shake128(b"abc", UInt(200)))[end-31:end], " ", bytes2hex(shake256(b"", UInt(8))))
for f in (sha1, sha256, sha512, sha3_224, sha3_512)
    println(bytes2hex(sha1(reduce(vcat, f(fill(0x61, n)) for n in [54:66; 70:73; 110:113; 127:129; 143:145]))))
end
keyed = HMAC_CTX(SHA3_256_CTX(), fill(0x0b, 200))
update!(keyed, b"Hi ")
update!(keyed, b"There")
println(digest!(keyed) == hmac_sha3_256(fill(0x0b, 200), "Hi There"), " ", bytes2hex(hmac_sha384([0x01], IOBuffer("x"))))
for text in ("Sm8", "Sg", "S m 9 1", "Sg==Sg==", "Sg=a")
    println(repr(try String(base64decode(text)) catch e; typeof(e) end))
end

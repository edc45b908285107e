# Float ranges built from seeded arguments have exactly the expected lengths and elements.
const state = Ref(UInt64(2024))
draw(r) = (state[] = state[] * 0x5851f42d4c957f2d + 0x14057b7ef767814f; r[Int(state[] >> 33)%length(r)+1])
decimal(T) = T(draw(-300:300) / draw((1, 2, 3, 7, 10, 10, 100, 1000)))
awkward(T) = T(draw(-10^9:10^9) / 987654321 * π)
checksum(r) = foldl((h, x) -> h * 31 + reinterpret(UInt64, Float64(x) + 0.0), r; init=UInt64(0)) % UInt32

for T in (Float64, Float32), number in (decimal, awkward), _ in 1:25
    start, step, n = number(T), number(T), draw(2:30)
    iszero(step) && continue
    stop = draw(1:2) == 1 ? round(start + n * step; digits=3) : start + n * step
    ranges = Any[start:step:stop, range(start; step, length=n)]
    # Between other endpoints the last bit of an inner element is not specified.
    T === Float64 && number === decimal && push!(ranges, range(start, stop, n))
    for r in ranges
        print(length(r), " ", checksum(r), " ", checksum(reverse(r)), " ", checksum(r[2:2:end]), " ", checksum(r .+ 1), " ", checksum(3r), " | ")
    end
    println(start, " ", step, " ", stop)
end

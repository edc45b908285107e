# An operand keeps the value that it had when its turn came, and temporaries survive loops and jumps.
f1() = (x = 1; tuple(x, begin x = 2 end, x))
f2() = (x = 1; x + (x = 2))
f3(x) = (x += (x = 5); x)
f4(v) = (v[1] = (v = [7]; 3); v)
f5(a) = ((a, b) = (a + 1, a); (a, b))
f6(a) = (for x in a; a = (); print(x); end; a)
f7(x) = (x = try x + 1 finally print(x) end; x)
println(f1(), f2(), f3(1), f4([1]), f5(1), f6((1, 2)), f7(1))
sum_with(n) = string(n, begin
    total = 0
    for i in 1:n, j in 1:i
        total += try j == 2 ? error() : j catch; 100 end
    end
    total
end, n + 1)
println(sum_with(3))
function swap_in_place(v)
    v[2], v[1] = v
    v
end
println(swap_in_place([1, 2]))
function preserved(v)
    for i in 1:3
        GC.@preserve v begin
            i == 2 && continue
            i == 3 && return unsafe_load(pointer(v), i)
        end
    end
end
println(preserved([4, 5, 6]))
locals(a) = (b = 2; a > 1 && (c = 3); sort!(collect(Base.@locals)))
println(locals(1), locals(2))
println((1 .< [1, 2, 3] .< 3), (0 < 1 .< [1, 2]), [true, false] .&& [true, true])

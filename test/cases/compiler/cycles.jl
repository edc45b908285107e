# Every member of a cycle gets the type of the whole cycle, whichever is asked about first.
infer(f, types...) = Base.promote_op(f, types...)
check(name, got, expected) = println(name, ": ", got == expected)

even(n) = n == 0 ? true : odd(n - 1)
odd(n) = n == 0 ? nothing : even(n - 1)
check("outer", infer(even, Int), Union{Bool,Nothing})
check("inner", infer(odd, Int), Union{Bool,Nothing})

halves(n) = n < 2 ? n : halves(n - 1) / 2
check("growing result", infer(halves, Int), Union{Int,Float64})

endless(n) = endless(n + 1)
check("no way out", infer(endless, Int), Union{})

struct Tree
    children::Vector{Tree}
end
weight(tree) = 1 + sum(weight, tree.children; init=0)
check("through a reduction", infer(weight, Tree), Int)

# A definition reaches every member.
leaf() = 1
ping(n) = n == 0 ? leaf() : pong(n - 1)
pong(n) = ping(n)
check("before", infer(pong, Int), Int)
leaf() = 'a'
check("after", infer(pong, Int), Char)

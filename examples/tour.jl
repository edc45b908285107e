# A short tour: types, dispatch, a hot loop, and big integers.

abstract type Shape end

struct Circle <: Shape
    radius::Float64
end

struct Rectangle{T<:Real} <: Shape
    width::T
    height::T
end

area(c::Circle) = pi * c.radius^2
area(r::Rectangle) = r.width * r.height

shapes = [Circle(1.0), Rectangle(2, 3), Rectangle(0.5, 4.0)]
for shape in sort(shapes; by=area)
    println(rpad(repr(shape), 30), round(area(shape); digits=3))
end

# This starts in the interpreter, and moves to machine code once it is hot.
function collatz_length(n::Int)
    steps = 1
    while n != 1
        n = iseven(n) ? n >> 1 : 3n + 1
        steps += 1
    end
    return steps
end

steps, start = findmax(collatz_length, 1:1_000_000)
println("The longest Collatz chain from below a million starts at $start and has $steps terms.")
println("30! = ", factorial(big(30)))

# An iterator whose element equals its state on every turn but the first of some runs.
struct Counter
    first_element::Int
    last::Int
end
Base.iterate(c::Counter) = (c.first_element, 1)
Base.iterate(c::Counter, i::Int) = i == c.last ? nothing : (i + 1, i + 1)

function total(c)
    sum = 0
    for x in c
        sum += x
    end
    return sum
end

println(total(Counter(1, 30_000_000)))
for first_element in (1000, 1, -5)
    println(total(Counter(first_element, 10)))
end

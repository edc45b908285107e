# What every generated program may use. A program reports by `note`, which folds a value into a
# digest in a way that depends on nothing but the language.
module Prelude

export Point, Cell, Oops, note, weigh, finite, scaled, total, grow!, viewed, shrink!, attempt, report

struct Point
    x::Int
    y::Float64
    label::String
end

mutable struct Cell
    count::Int
    extra::Union{Int,Nothing}
    item::Any
    point::Point
    items::Vector{Int}
    next::Union{Cell,Nothing}
end
Cell(count::Int) = Cell(count, nothing, count, Point(count, 0.5, "cell"), [count, 2], nothing)

struct Oops <: Exception
    code::Int
end

mix(a::Int, b::Int) = xor(a, a >>> 29) * 6364136223846793005 + b

function weigh_all(items)
    weight = length(items)
    for item in items
        weight = mix(weight, weigh(item))
    end
    return weight
end

weigh(x::Integer) = mix(sizeof(x), x % Int + (x >> 64) % Int)
weigh(x::Float64) = isnan(x) ? 1 : reinterpret(Int, x)
weigh(x::Union{Tuple,AbstractArray}) = weigh_all(x)
weigh(x::Union{String,Symbol,Char}) = weigh_all(codeunits(string(x)))
weigh(x::Point) = weigh_all((x.x, x.y, x.label))
weigh(x::Cell) = mix(x.count, weigh_all((x.extra, x.point, x.items)))
weigh(x::Dict) = sum(entry -> mix(entry.first, entry.second), x; init=0)
weigh(x::Oops) = x.code
weigh(x::Exception) = weigh(nameof(typeof(x)))
weigh(::Function) = 2
weigh(::Nothing) = 3
weigh(::Missing) = 4

const digest = Ref(0)

@noinline function note(@nospecialize x)
    digest[] = mix(digest[], weigh(x)::Int)
    return nothing
end

finite(x::Float64) = isfinite(x) ? x : 0.0
scaled(x; by=2, plus=1) = x * by + plus
total(first, rest...) = first + sum(rest)
grow!(items, x) = items isa Vector && length(items) < 80 && (isodd(x) ? push!(items, x) : pushfirst!(items, x))

# A view checks no bounds but its own, so a program that shrinks its parent is not valid.
const VIEWED = IdSet{Any}()
viewed(items) = (push!(VIEWED, items); items)
shrink!(items) = items isa Vector && length(items) > 1 && !(items in VIEWED) && pop!(items)

function attempt(@nospecialize(f), @nospecialize(arguments...))
    try
        note(f(arguments...))
    catch failure
        note(failure)
    end
    foreach(note, arguments)
end

function report(seed::Int)
    println(seed, " ", digest[])
    flush(stdout)
    digest[] = 0
    empty!(VIEWED)
end

end

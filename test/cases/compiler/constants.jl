# Constants and partly known values reach callees and decide result types.
infer(f, types...) = Base.promote_op(f, types...)
check(name, got, expected) = println(name, ": ", got == expected)

struct Record
    id::Int
    name::String
end
pick(flag) = flag ? 1 : "one"
scaled(x; factor=2, exact=true) = exact ? x * factor : x * 1.0
second((a, b)) = b
tail_sum(first, rest...) = first + tail_sum(rest...)
tail_sum(last) = last
generic(x::Real) = 1.0
generic(x::Int) = invoke(generic, Tuple{Real}, x)
@generated element_count(t::Tuple) = :(Val($(fieldcount(t))))

check("field", infer(r -> r.name, Record), String)
check("flag", infer(x -> pick(true), Int), Int)
check("index", infer(t -> t[end-1], Tuple{Int,Char,Bool}), Char)
check("keyword", infer(x -> scaled(x; exact=false), Int), Float64)
check("destructuring", infer(second, Pair{Int,Symbol}), Symbol)
check("splat", infer(t -> tail_sum(t...), Tuple{Int8,Int16,Float32}), Float32)
check("ntuple", infer(x -> ntuple(i -> x, 3), Char), NTuple{3,Char})
check("closure", infer(x -> (T = Float32; (y -> T(y))(x)), Int), Float32)
check("invoke", infer(generic, Int), Float64)
check("generated", infer(element_count, Tuple{Int,Int}), Val{2})
check("folding", infer(x -> Val(max(2, 3) + 1), Int), Val{4})
check("named", infer(x -> (a=x, b=1.0).b, Int), Float64)
check("map", infer(t -> map(x -> x + 1, t), Tuple{Int,Float64}), Tuple{Int,Float64})

# A closure sees every assignment to what it captures, however the variable is stored.
function both_arms(flag)
    if flag; x = 1 else x = "s" end
    () -> x
end
println(both_arms(true)(), both_arms(false)())
function reassigned_before(n)
    n < 0 && (n = -n)
    () -> n
end
println(reassigned_before(-3)())
function assigned_in_loop()
    fs = []
    local x
    for i in 1:3
        x = i
        push!(fs, () -> x)
    end
    [f() for f in fs]
end
println(assigned_in_loop())
function assigned_before_goto()
    fs = []
    n = 0
    @label again
    n += 1
    push!(fs, () -> n)
    length(fs) < 3 && @goto again
    [f() for f in fs]
end
println(assigned_before_goto())
function assigned_in_condition(v)
    if !isempty(v) && (x = v[1]) > 0
        return () -> x
    end
    () -> @isdefined(x)
end
println(assigned_in_condition([2])(), assigned_in_condition([-2])(), assigned_in_condition([])())
function assigned_in_finally()
    x = 1
    f = try () -> x finally x = 2 end
    f()
end
println(assigned_in_finally())
function recursive(n)
    down(k; step=1) = k <= 0 ? [] : [k; (() -> down(k - step; step))()]
    down(n; step=2)
end
println(recursive(5))
function later_method()
    g(x::Int) = :first
    y = 5
    g(x::String) = y
    g(1), g("")
end
println(later_method())
nested_static(::Val{N}, ::T) where {N,T} = () -> (x::T) -> ntuple(_ -> x, N)
println(nested_static(Val(2), 1.0)()(3.0))
let count = 0, step = 2
    global advance() = (count += step)
    global peek_later() = () -> count
end
advance(); advance()
println(peek_later()())
fs = []
for i in 1:2
    scale(x) = i * x
    push!(fs, scale)
end
println([f(10) for f in fs], typeof(fs[1]) === typeof(fs[2]))
let T = Int
    kind(::T) = :int
    kind(_) = :other
    println(kind(1), kind(1.0))
end
typed() = (n::Int = 1; bump() = (n += 1.0); bump(); n)
println(typed())

# A loop's variables and its body share one scope.
for (a, b) in ((1, 2), (3, 4))
    local a, b
    println(a + b)
end

# Tests narrow a value's type on each side of a branch, also through small functions.
infer(f, types...) = Base.promote_op(f, types...)
check(name, got, expected) = println(name, ": ", got == expected)

by_isa(x) = x isa Int ? x : 0
by_identity(x) = x === nothing ? 0.0 : x
by_negation(x) = !(x isa Nothing) ? x : 0.0
by_callee(x) = isnothing(x) ? 0.0 : x
by_inequality(x) = x !== nothing ? x : 0.0
by_either(x) = x isa Int || x isa Float64 ? x : 0
function by_throwing(x)
    x isa String || throw(ArgumentError("not a string"))
    return x
end
function by_assertion(x)
    x::Char
    return x
end
function by_default(x)
    x === nothing && (x = 1.0)
    return x
end

const Maybe = Union{Nothing,Float64}
check("isa", infer(by_isa, Any), Int)
check("===", infer(by_identity, Maybe), Float64)
check("!", infer(by_negation, Maybe), Float64)
check("callee", infer(by_callee, Maybe), Float64)
check("!==", infer(by_inequality, Maybe), Float64)
check("||", infer(by_either, Any), Union{Int,Float64})
check("throw", infer(by_throwing, Any), String)
check("assertion", infer(by_assertion, Any), Char)
check("default", infer(by_default, Maybe), Float64)

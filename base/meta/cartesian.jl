"""
Macros that repeat code for each of `N` dimensions. Their expressions of the form `d -> body` are
inlined with `d` a number, which also turns a name such as `i_d` into `i_1`, `i_2` and so on.
"""
module Cartesian

using Base: isexpr

export @nloops, @nref, @ncall, @ncallkw, @nexprs, @nextract, @nall, @nany, @ntuple, @nif

numbered(name::Symbol, i::Int) = Symbol(name, '_', i)

substitute(@nospecialize(ex), variable::Symbol, i::Int) = ex
substitute(node::QuoteNode, variable::Symbol, i::Int) = node

function substitute(name::Symbol, variable::Symbol, i::Int)
    name === variable && return i
    text, suffix = String(name), string('_', variable)
    return endswith(text, suffix) ? numbered(Symbol(chopsuffix(text, suffix)), i) : name
end

function substitute(ex::Expr, variable::Symbol, i::Int)
    arguments = Any[substitute(argument, variable, i) for argument in ex.args]
    if isexpr(ex, :curly, 2) && arguments[1] isa Symbol && arguments[2] isa Int && endswith(String(arguments[1]), '_')
        return Symbol(arguments[1], arguments[2])
    elseif isexpr(ex, :., 2) && arguments[2] isa QuoteNode && arguments[2].value isa Symbol && arguments[2].value !== variable
        arguments[2] = QuoteNode(substitute(arguments[2].value, variable, i))
    end
    return fold(Expr(ex.head, arguments...))
end

const FOLDED_OPERATORS = (:+, :-, :*, :^, :(==), :!=, :<, :<=, :>, :>=)

# `ex` with arithmetic on literal numbers done, and a branch on a literal decided.
function fold(ex::Expr)
    arguments = ex.args
    if ex.head === :call && length(arguments) > 1 && arguments[1] in FOLDED_OPERATORS &&
       all(x -> x isa Number, arguments[2:end])
        return getglobal(Base, arguments[1])(arguments[2:end]...)
    elseif ex.head === :if && arguments[1] isa Bool
        return arguments[1] ? arguments[2] : length(arguments) == 3 ? arguments[3] : nothing
    end
    return ex
end

inlineanonymous(name::Symbol, i::Int) = numbered(name, i)

function inlineanonymous(ex::Expr, i::Int)
    ex.head === :-> && ex.args[1] isa Symbol || throw(ArgumentError("not a single-argument anonymous function"))
    return substitute(Meta.unblock(ex.args[2]), ex.args[1], i)
end

instances_of(ex, n::Int) = Any[inlineanonymous(ex, i) for i in 1:n]

"`N` nested loops over `range`, an array or `d -> range`, with optional code before and after each body."
macro nloops(N::Int, variable::Symbol, range, rest...)
    1 <= length(rest) <= 3 || throw(ArgumentError("number of arguments must be 1 ≤ length(args) ≤ 3, got $(length(rest))"))
    body = rest[end]
    for d in 1:N
        before = length(rest) > 1 ? inlineanonymous(rest[1], d) : nothing
        after = length(rest) > 2 ? inlineanonymous(rest[2], d) : nothing
        source = range isa Symbol ? Expr(:call, GlobalRef(Base, :axes), range, d) : inlineanonymous(range, d)
        body = Expr(:for, Expr(:(=), numbered(variable, d), source), Expr(:block, before, body, after))
    end
    return esc(body)
end

"`A[i_1, ..., i_N]`."
macro nref(N::Int, A, index)
    return esc(Expr(:ref, A, instances_of(index, N)...))
end

"`f(arguments..., x_1, ..., x_N)`, where `x` is the last argument."
macro ncall(N::Int, f, arguments...)
    return esc(Expr(:call, f, arguments[1:end-1]..., instances_of(arguments[end], N)...))
end

"Like `@ncall`, and passes `keywords` too."
macro ncallkw(N::Int, f, keywords, arguments...)
    parameters = Expr(:parameters, Expr(:..., keywords))
    return esc(Expr(:call, f, parameters, arguments[1:end-1]..., instances_of(arguments[end], N)...))
end

"The expression once for each dimension."
macro nexprs(N::Int, ex::Expr)
    return esc(Expr(:block, instances_of(ex, N)...))
end

"Assign `x_1` to `x_N` from a collection, or from `d -> value`."
macro nextract(N::Int, name::Symbol, source)
    value(i) = source isa Symbol ? Expr(:ref, source, i) : inlineanonymous(source, i)
    return esc(Expr(:block, Any[Expr(:(=), numbered(name, i), value(i)) for i in 1:N]...))
end

"Whether the condition holds for every dimension."
macro nall(N::Int, condition::Expr)
    return esc(Expr(:&&, instances_of(condition, N)...))
end

"Whether the condition holds for some dimension."
macro nany(N::Int, condition::Expr)
    return esc(Expr(:||, instances_of(condition, N)...))
end

"`(x_1, ..., x_N)`."
macro ntuple(N::Int, ex)
    return esc(Expr(:tuple, instances_of(ex, N)...))
end

"An `if` with `N` branches. The last has no condition, and may have an expression of its own."
macro nif(N::Int, condition, branches...)
    result = inlineanonymous(branches[end], N)
    for i in N-1:-1:1
        result = Expr(:if, inlineanonymous(condition, i), inlineanonymous(branches[1], i), result)
    end
    return esc(result)
end

end

using .Cartesian

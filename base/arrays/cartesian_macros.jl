# `Base.Cartesian`: macros that write out code for a fixed number of dimensions.
#
# A template `d -> body` stands for `body` with `d` replaced by a number, `x_d` by `x_1`, `x_2` and
# so on, and `x_{d+1}` by the name with that index. A plain name `x` stands for `x_1`, `x_2`, ….

numbered(name::Symbol, n::Int) = Symbol(name, '_', n)

function instantiate_template(@nospecialize(template), n::Int)
    template isa Symbol && return numbered(template, n)
    has_head(template, :->) && template.args[1] isa Symbol ||
        throw_argument_error("not a single-argument anonymous function or a name")
    body = template.args[2]
    statements = has_head(body, :block) ? filter(x -> !(x isa LineNumberNode), body.args) : Any[body]
    return substitute_dimension(length(statements) == 1 ? statements[1] : body, template.args[1], n)
end

substitute_dimension(@nospecialize(ex), variable::Symbol, n::Int) = ex
function substitute_dimension(name::Symbol, variable::Symbol, n::Int)
    name === variable && return n
    suffix = string('_', variable)
    return endswith(String(name), suffix) ? numbered(Symbol(chopsuffix(String(name), suffix)), n) : name
end
function substitute_dimension(ex::Expr, variable::Symbol, n::Int)
    args = Any[substitute_dimension(argument, variable, n) for argument in ex.args]
    if ex.head === :curly && length(args) == 2 && args[1] isa Symbol && endswith(String(args[1]), '_') &&
        args[2] isa Int
        return Symbol(args[1], args[2])
    elseif ex.head === :call && length(args) == 3 && args[2] isa Int && args[3] isa Int &&
           args[1] in (:+, :-, :*, :^, :<, :<=, :>, :>=, :(==), :!=)
        return getglobal(Base, args[1])(args[2], args[3])
    elseif ex.head === :if && args[1] isa Bool
        return args[1] ? args[2] : get(args, 3, nothing)
    end
    return Expr(ex.head, args...)
end

instances_of(@nospecialize(template), n::Int) = Any[instantiate_template(template, d) for d in 1:n]

"`@nexprs N template` is the `N` instances of the template, one after another."
macro nexprs(n::Int, template)
    return esc(Expr(:block, instances_of(template, n)...))
end

"`@ntuple N template` is the tuple of the `N` instances of the template."
macro ntuple(n::Int, template)
    return esc(Expr(:tuple, instances_of(template, n)...))
end

"`@nref N A template` indexes `A` with the `N` instances of the template."
macro nref(n::Int, array, template)
    return esc(Expr(:ref, array, instances_of(template, n)...))
end

"`@ncall N f args... template` calls `f` with `args` and then the `N` instances of the template."
macro ncall(n::Int, f, args...)
    return esc(Expr(:call, f, front(args)..., instances_of(last(args), n)...))
end

"`@nextract N x source` sets `x_1` to `x_N` from the elements of a collection or from a template."
macro nextract(n::Int, name::Symbol, source)
    value(d) = source isa Symbol ? Expr(:ref, source, d) : instantiate_template(source, d)
    return esc(Expr(:block, Any[Expr(:(=), numbered(name, d), value(d)) for d in 1:n]...))
end

"`@nall N template` is true if all `N` instances of the template are."
macro nall(n::Int, template)
    return esc(foldr((a, b) -> Expr(:&&, a, b), instances_of(template, n); init=true))
end

"`@nany N template` is true if any of the `N` instances of the template is."
macro nany(n::Int, template)
    return esc(foldr((a, b) -> Expr(:||, a, b), instances_of(template, n); init=false))
end

"`@nif N condition action [otherwise]` is a chain of `N - 1` tests and a final `else`."
macro nif(n::Int, condition, action, otherwise=action)
    chain = instantiate_template(otherwise, n)
    for d in n-1:-1:1
        chain = Expr(:if, instantiate_template(condition, d), instantiate_template(action, d), chain)
    end
    return esc(chain)
end

"`@nloops N i ranges [before [after]] body` nests `N` loops, with `i_1` innermost, over an array's axes or a template."
macro nloops(n::Int, variable::Symbol, ranges, parts...)
    1 <= length(parts) <= 3 || throw_argument_error("@nloops takes a body and at most two templates before it")
    hook(k, d) = k < length(parts) ? instantiate_template(parts[k], d) : nothing
    loop = last(parts)
    for d in 1:n
        range = ranges isa Symbol ? Expr(:call, GlobalRef(Base, :axes), ranges, d) : instantiate_template(ranges, d)
        loop = Expr(:for, Expr(:(=), numbered(variable, d), range), Expr(:block, hook(1, d), loop, hook(2, d)))
    end
    return esc(loop)
end

baremodule Cartesian
import ..Base: @nall, @nany, @ncall, @nexprs, @nextract, @nif, @nloops, @nref, @ntuple
export @nall, @nany, @ncall, @nexprs, @nextract, @nif, @nloops, @nref, @ntuple
end

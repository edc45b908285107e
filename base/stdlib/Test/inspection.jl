# Tests of what the compiler and the method tables say.

function call_inferred(@nospecialize(allowed), @nospecialize(f), @nospecialize(arguments...); keywords...)
    call = isempty(keywords) ? (f, arguments...) : (Core.kwcall, values(keywords), f, arguments...)
    result = f(arguments...; keywords...)
    inferred = Core.return_type(Tuple{map(Core.Typeof, call)...})
    actual = result isa Type ? Type{result} : typeof(result)
    remainder = Union{(T for T in Base.uniontypes(inferred) if !(T <: allowed))...}
    actual <: allowed || actual == remainder || error("return type $actual does not match inferred return type $inferred")
    return result
end

function inferred_code(allowed, ex)
    if isexpr(ex, :ref)
        ex = Expr(:call, GlobalRef(Base, :getindex), ex.args...)
    elseif isexpr(ex, :do)
        ex = Expr(:call, ex.args[1].args[1], ex.args[2], ex.args[1].args[2:end]...)
    end
    isexpr(ex, :call) || error("@inferred requires a call expression")
    return esc(Expr(:call, call_inferred, allowed, ex.args...))
end

"Make a call, and throw unless inference finds the exact type of its result, apart from `allowed`."
macro inferred(ex)
    return inferred_code(Union{}, ex)
end
macro inferred(allowed, ex)
    return inferred_code(allowed, ex)
end

function is_defined_in(method::Method, modules, recursive::Bool)
    mod = method.module
    while recursive && !(mod in modules) && parentmodule(mod) !== mod
        mod = parentmodule(mod)
    end
    return mod in modules
end

"The pairs of ambiguous methods of which one is defined in `modules`, or with `recursive` within them."
function detect_ambiguities(modules::Module...; recursive::Bool=false, ambiguous_bottom::Bool=false, allowed_undefineds=nothing)
    found = Tuple{Method,Method}[]
    for method in Base.all_methods()
        is_defined_in(method, modules, recursive) || continue
        for other in Base.intersecting_methods(method.sig)
            other !== method && !((other, method) in found) && Base.isambiguous(method, other; ambiguous_bottom) &&
                push!(found, (method, other))
        end
    end
    return found
end

# Whether every call that matches `T` gives `var` a value.
function determines(@nospecialize(T), var::TypeVar, covariant::Bool)
    T === var && return true
    T isa Union && return determines(T.a, var, covariant) && determines(T.b, var, covariant)
    T isa UnionAll && return determines(T.body, var, covariant) || covariant && determines(T.var.ub, var, covariant)
    T isa Core.TypeofVararg && return isdefined(T, :N) && T.N === var || !covariant && isdefined(T, :T) && determines(T.T, var, false)
    return T isa DataType && any(parameter -> determines(parameter, var, covariant && T <: Tuple), T.parameters)
end

function has_unbound_parameter(@nospecialize signature)
    signature isa UnionAll || return false
    return !determines(signature.body, signature.var, true) || has_unbound_parameter(signature.body)
end

"The methods defined in `modules` with a static parameter that some call leaves without a value."
function detect_unbound_args(modules::Module...; recursive::Bool=false, allowed_undefineds=nothing)
    return filter(method -> is_defined_in(method, modules, recursive) && has_unbound_parameter(method.sig), Base.all_methods())
end

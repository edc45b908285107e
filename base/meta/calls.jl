# Macros that rewrite a call: `@invoke`, `@invokelatest` and `@ccall`.

# The function, positional arguments and keywords that `ex` passes, also when it is written as
# indexing, property access or an assignment to one of those.
function call_parts(@nospecialize ex)
    target, stored = isexpr(ex, :(=)) ? (ex.args[1], Any[ex.args[2]]) : (ex, Any[])
    if isexpr(target, :ref)
        callee = GlobalRef(Base, isempty(stored) ? :getindex : :setindex!)
        return callee, Any[target.args[1], stored..., target.args[2:end]...], Any[]
    elseif isexpr(target, :., 2) && !isexpr(target.args[2], :tuple)
        return GlobalRef(Base, isempty(stored) ? :getproperty : :setproperty!), Any[target.args..., stored...], Any[]
    end
    isexpr(ex, :call) || throw(ArgumentError("expected a `:call` expression `f(args...; kwargs...)`"))
    positional, keywords = Any[], Any[]
    for argument in ex.args[2:end]
        isexpr(argument, :parameters) ? append!(keywords, argument.args) :
            push!(isexpr(argument, :kw) ? keywords : positional, argument)
    end
    return ex.args[1], positional, keywords
end

"Call the method for the annotated types, as in `@invoke f(x::Real, y)`, rather than the most specific."
macro invoke(ex)
    callee, arguments, keywords = call_parts(ex)
    statements, values, types = Any[], Any[], Any[]
    for argument in arguments
        value = gensym()
        annotated = isexpr(argument, :(::), 2)
        push!(statements, Expr(:(=), value, annotated ? argument.args[1] : argument))
        push!(values, value)
        push!(types, annotated ? argument.args[2] : Expr(:call, GlobalRef(Core, :Typeof), value))
    end
    signature = Expr(:curly, Tuple, types...)
    call = Expr(:call, GlobalRef(Core, :invoke), Expr(:parameters, keywords...), callee, signature, values...)
    return esc(Expr(:let, Expr(:block, statements...), call))
end

# The function that `callee` names, as the latest world has it.
function latest_callee(mod::Module, @nospecialize callee)
    latest = GlobalRef(Core, :invokelatest)
    callee isa Symbol &&
        return Expr(:if, Expr(:islocal, callee), callee, Expr(:call, latest, getglobal, mod, QuoteNode(callee)))
    isexpr(callee, :., 2) || return callee
    return Expr(:call, latest, getproperty, latest_callee(mod, callee.args[1]), callee.args[2])
end

"Make a call, an indexing or a property access with the newest definitions."
macro invokelatest(ex)
    ex isa Symbol && return esc(latest_callee(__module__, ex))
    callee, arguments, keywords = call_parts(ex)
    return esc(Expr(:call, GlobalRef(Core, :invokelatest), Expr(:parameters, keywords...),
                    latest_callee(__module__, callee), arguments...))
end

function ccall_target(@nospecialize callee)
    callee isa Symbol && return QuoteNode(callee)
    isexpr(callee, :., 2) && return Expr(:tuple, callee.args[2], callee.args[1])
    isexpr(callee, :$, 1) && return Expr(:call, function_pointer, callee.args[1])
    throw(ArgumentError("@ccall function name must be a symbol, a `.` node (e.g. `libc.printf`) or an interpolated function pointer (with `\$`)"))
end

function_pointer(pointer::Ptr{Cvoid}) = pointer
function_pointer(other) = throw(ArgumentError("interpolated function was not a Ptr{Cvoid}, but $(typeof(other))"))

function ccall_expression(@nospecialize(ex), gc_safe::Bool=false)
    isexpr(ex, :(::), 2) || throw(ArgumentError("@ccall needs a function signature with a return type"))
    call, result = ex.args
    isexpr(call, :call) || throw(ArgumentError("@ccall has to take a function call"))
    callee, fixed, variadic = call_parts(call)
    isempty(fixed) && !isempty(variadic) && throw(ArgumentError("C ABI prohibits vararg without one required argument"))
    values, types = Any[], Expr(:tuple)
    for argument in Any[fixed..., variadic...]
        isexpr(argument, :(::), 2) || throw(ArgumentError("args in @ccall need type annotations. '$argument' doesn't have one."))
        push!(values, argument.args[1])
        push!(types.args, argument.args[2])
    end
    convention = Expr(:cconv, gc_safe ? -1 : isempty(variadic) ? 0 : length(fixed))
    return Expr(:call, :ccall, ccall_target(callee), convention, result, types, values...)
end

"""
Call a C function, as in `@ccall library.name(x::Cint; more::Cdouble)::Cint`. The arguments after a
semicolon are variadic, and `\$pointer` calls through a function pointer.
"""
macro ccall(ex)
    return esc(ccall_expression(ex))
end
macro ccall(option, ex)
    isexpr(option, :(=)) && option.args[1] === :gc_safe && option.args[2] isa Bool ||
        throw(ArgumentError("@ccall option must be `gc_safe=true` or `gc_safe=false`"))
    return esc(ccall_expression(ex, option.args[2]))
end

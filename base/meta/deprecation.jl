# Deprecated names, which warn or throw as `--depwarn` says.

"Warn, once for each `name`, that something is deprecated, if `--depwarn` or `force` asks for it."
function depwarn(message, name; force::Bool=false)
    setting = SETTINGS.depwarn
    setting == 2 && throw(ErrorException(message))
    (force || setting == 1) && CoreLogging.warn_deprecated(message, name)
    return nothing
end

function deprecated_name(@nospecialize callee)
    callee isa Symbol && return callee
    isexpr(callee, :.) && return callee.args[2].value
    return deprecated_name(callee.args[isexpr(callee, :(::)) ? end : 1])
end

"""
Define `old` to warn and then do `new`. Either both are names, or `old` is a signature and `new` an
expression. The old name is exported unless `export_old` is false.
"""
macro deprecate(old, new, export_old=true)
    message = "`$(remove_linenums!(old))` is deprecated, use `$(remove_linenums!(new isa Expr ? copy(new) : new))` instead."
    if !is_call_signature(old)
        arguments, keywords = Expr(:..., gensym("arguments")), Expr(:parameters, Expr(:..., gensym("keywords")))
        old, new = Expr(:call, old, keywords, arguments), Expr(:call, new, keywords, arguments)
    end
    call = old
    while !isexpr(call, :call)
        call = call.args[1]
    end
    name = deprecated_name(call.args[1])
    body = Expr(:block, __source__, Expr(:call, GlobalRef(Base, :depwarn), message, QuoteNode(name)), new)
    exported = export_old && call.args[1] isa Symbol ? Expr(:export, name) : nothing
    return esc(Expr(:block, exported, Expr(:function, old, body)))
end

# Keeps `old` as another name for the value of `new`.
macro deprecate_binding(old, new, export_old=true, message=nothing, constant=true)
    assignment = Expr(:(=), old, new)
    return esc(Expr(:block, export_old ? Expr(:export, old) : nothing,
                    constant ? Expr(:const, assignment) : assignment, nothing))
end

# Defines `old` as a function that says which package it has moved to.
macro deprecate_moved(old, package, export_old=true)
    message = "$old has been moved to the package $package.jl.\nRun `Pkg.add(\"$package\")` to install it, restart Julia,\nand then run `using $package` to load it."
    return Expr(:block, export_old ? Expr(:export, old) : nothing, :($(esc(old))(arguments...; keywords...) = error($message)))
end

"Whether Julia's change of internals `name`, which came before the given version, applies here."
__has_internal_change(version, name::Symbol) = VERSION > version

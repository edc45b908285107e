# Reading and writing a global variable in one step. Every ordering is as strong as the strongest.

function try_replace_global!(m::Module, name::Symbol, if_unset::Bool, @nospecialize(expected), @nospecialize(desired))
    return ccall(:global_compare_exchange, Bool, (Any, Any, Bool, Any, Any), m, name, if_unset, expected, desired)
end

"Replace a global's value by `op(old, x)` and return `old => new`."
function modifyglobal!(m::Module, name::Symbol, op, x, order::Symbol=:monotonic)
    T = Core.get_binding_type(m, name)
    while true
        old = getglobal(m, name)
        updated = op(old, x)
        try_replace_global!(m, name, false, old, updated) && return Pair{T,T}(old, updated)
    end
end

"Store `x` in a global and return what it held."
swapglobal!(m::Module, name::Symbol, x, order::Symbol=:monotonic) = modifyglobal!(m, name, (_, y) -> y, x).first

"Store `desired` in a global if it holds `expected`; return `(; old, success)`."
function replaceglobal!(m::Module, name::Symbol, expected, desired, on_success::Symbol=:monotonic, on_failure::Symbol=on_success)
    Result = NamedTuple{(:old, :success),Tuple{Core.get_binding_type(m, name),Bool}}
    while true
        old = getglobal(m, name)
        old === expected || return Result((old, false))
        try_replace_global!(m, name, false, old, desired) && return Result((old, true))
    end
end

"Store `x` in a global unless it already has a value; return whether it was stored."
function setglobalonce!(m::Module, name::Symbol, x, on_success::Symbol=:monotonic, on_failure::Symbol=on_success)
    return try_replace_global!(m, name, true, nothing, x)
end

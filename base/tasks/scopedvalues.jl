# Values that are bound for the extent of a call and inherited by the tasks that it starts.

"Values that are bound for the extent of a call, and that the tasks it starts inherit."
baremodule ScopedValues

using ..Base
import ..Base: getindex, isassigned, eltype, show

export ScopedValue, with, @with
public get

"""
    ScopedValue(default)
    ScopedValue{T}([default])

A container that `with` fills for the extent of a call; `x[]` reads it.
"""
mutable struct ScopedValue{T}
    const has_default::Bool
    const default::T
    ScopedValue{T}() where {T} = new{T}(false)
    ScopedValue{T}(default) where {T} = new{T}(true, default)
end
ScopedValue(default::T) where {T} = ScopedValue{T}(default)

# A task's `scope` is a list of bindings, innermost first, that holds each key once.
struct Scope
    key::ScopedValue
    value::Any
    outer::Union{Scope,Nothing}
end

without(::Nothing, key) = nothing
function without(scope::Scope, key)
    return scope.key === key ? scope.outer : Scope(scope.key, scope.value, without(scope.outer, key))
end

function find(scope::Union{Scope,Nothing}, key::ScopedValue)
    while scope !== nothing && scope.key !== key
        scope = scope.outer
    end
    return scope
end

extend(scope) = scope
function extend(scope, (key, value)::Pair{ScopedValue{T}}, others...) where {T}
    outer = find(scope, key) === nothing ? scope : without(scope, key)
    return extend(Scope(key, convert(T, value), outer), others...)
end

"""
    ScopedValues.get(x::ScopedValue)

`Some(x[])`, or `nothing` if `x` has no value here.
"""
function get(x::ScopedValue{T}) where {T}
    scope = find(Core.current_task().scope::Union{Scope,Nothing}, x)
    scope === nothing || return Some{T}(scope.value::T)
    return x.has_default ? Some{T}(x.default) : nothing
end

function getindex(x::ScopedValue)
    found = get(x)
    found === nothing && throw(KeyError(x))
    return something(found)
end

isassigned(x::ScopedValue) = get(x) !== nothing
eltype(::Type{ScopedValue{T}}) where {T} = T

function show(io::IO, x::ScopedValue)
    print(io, typeof(x), '(')
    isassigned(x) ? show(IOContext(io, :typeinfo => eltype(x)), x[]) : print(io, "undefined")
    print(io, ')')
end

"""
    @with (x => value)... expr

Evaluate `expr` with each `ScopedValue` bound to its value.
"""
macro with(arguments...)
    bindings = map(esc, Base.front(arguments))
    return quote
        local task = Core.current_task()
        local outer = task.scope
        task.scope = extend(outer, $(bindings...))
        try
            $(esc(arguments[end]))
        finally
            task.scope = outer
        end
    end
end

"""
    with(f, (x => value)...)

Call `f()` with each `ScopedValue` bound to its value.
"""
function with(f, bindings::Pair{<:ScopedValue}...)
    task = Core.current_task()
    outer = task.scope
    task.scope = extend(outer, bindings...)
    try
        return f()
    finally
        task.scope = outer
    end
end

end

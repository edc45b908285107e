# What `x.name` means, and the other functions that lowered code names before anything else can run.

"Advance an iterator: give `nothing` at the end, and otherwise `(element, state)`."
function iterate end

"Convert `x` to a value of type `T`."
function convert end

"The meaning of `x.name`; by default, the field of that name."
getproperty(x, name::Symbol) = getfield(x, name)
getproperty(x, index::Int) = getfield(x, index)
getproperty(x, name::Symbol, order::Symbol) = getfield(x, name, order)
getproperty(m::Module, name::Symbol) = getglobal(m, name)
getproperty(m::Module, name::Symbol, order::Symbol) = getglobal(m, name, order)

"The meaning of `x.name = value`; by default, converts `value` and stores it in that field."
function setproperty!(x, name::Symbol, value)
    T = fieldtype(typeof(x), name)
    return setfield!(x, name, isa(value, T) ? value : convert(T, value))
end
setproperty!(x, index::Int, value) = setfield!(x, index, convert(fieldtype(typeof(x), index), value))
setproperty!(x, name::Symbol, value, order::Symbol) = setfield!(x, name, as_field(x, name, value), order)
setproperty!(m::Module, name::Symbol, value) = setglobal!(m, name, as_field(m, name, value))
setproperty!(m::Module, name::Symbol, value, order::Symbol) = setglobal!(m, name, as_field(m, name, value), order)

function as_field(x, name::Symbol, value)
    T = isa(x, Module) ? Core.get_binding_type(x, name) : fieldtype(typeof(x), name)
    return isa(value, T) ? value : convert(T, value)
end

"Store `value` in the property `name` and return what it held."
function swapproperty!(x, name::Symbol, value, order::Symbol=:not_atomic)
    value = as_field(x, name, value)
    return isa(x, Module) ? swapglobal!(x, name, value, order) : swapfield!(x, name, value, order)
end

"Replace the property `name` by `op(old, value)` and return `old => new`."
function modifyproperty!(x, name::Symbol, op, value, order::Symbol=:not_atomic)
    return isa(x, Module) ? modifyglobal!(x, name, op, value, order) : modifyfield!(x, name, op, value, order)
end

"Store `desired` in the property `name` if it holds `expected`; return `(; old, success)`."
function replaceproperty!(x, name::Symbol, expected, desired, on_success::Symbol=:not_atomic, on_failure::Symbol=on_success)
    desired = as_field(x, name, desired)
    isa(x, Module) && return replaceglobal!(x, name, expected, desired, on_success, on_failure)
    return replacefield!(x, name, expected, desired, on_success, on_failure)
end

"Store `value` in the property `name` unless it is already set; return whether it was stored."
function setpropertyonce!(x, name::Symbol, value, on_success::Symbol=:not_atomic, on_failure::Symbol=on_success)
    value = as_field(x, name, value)
    isa(x, Module) && return setglobalonce!(x, name, value, on_success, on_failure)
    return setfieldonce!(x, name, value, on_success, on_failure)
end

dotgetproperty(x, name) = getproperty(x, name)

# Questions about modules and their names.

nameof(m::Module) = getfield(m, Core.fieldindex(Module, :name))::Symbol
nameof(f::Function) = typeof(f).name.singletonname
parentmodule(m::Module) = getfield(m, Core.fieldindex(Module, :parent))::Module

"The outermost module around `m`, counting `Base` as one."
function moduleroot(m::Module)
    while m !== Base && parentmodule(m) !== m
        m = parentmodule(m)
    end
    return m
end

"The names of the modules from the root down to `m`."
function fullname(m::Module)
    moduleroot(m) === m && return (nameof(m),)
    return (fullname(parentmodule(m))..., nameof(m))
end

"""
The sorted public names of a module. With `all`, every name that it defines; with `imported` and
`usings`, also those that it gets by `import` and by `using`.
"""
function names(m::Module; all::Bool=false, imported::Bool=false, usings::Bool=false)
    return sort!(unsorted_names(m; all, imported, usings))
end

function unsorted_names(m::Module; all::Bool=false, imported::Bool=false, usings::Bool=false)
    found = ccall(:reflect_module_names, Any, (Any, Bool, Bool, Bool), m, all, imported, usings)
    return Symbol[name for name in found::Vector{Any}]
end

binding_flags(m::Module, name::Symbol) = ccall(:reflect_binding_flags, Int, (Any, Any), m, name)

"Whether `m` exports `name`."
isexported(m::Module, name::Symbol) = binding_flags(m, name) & 1 != 0

"Whether `m` exports `name` or declares it `public`."
ispublic(m::Module, name::Symbol) = binding_flags(m, name) & 3 != 0

isdeprecated(m::Module, name::Symbol) = binding_flags(m, name) & 4 != 0
isconst(m::Module, name::Symbol) = ccall(:reflect_binding_is_const, Bool, (Any, Any), m, name)
isconst(ref::GlobalRef) = isconst(ref.mod, ref.name)

# The module that declares what `m` calls `name`, or `m` itself if nothing does.
binding_module(m::Module, name::Symbol) = ccall(:reflect_binding_module, Any, (Any, Any), m, name)::Module

# Unlike `get_world_counter`, this does not make the world last.
newest_world() = ccall(:reflect_latest_world, UInt, ())

"The newest world age. All that it has defined is kept for good."
get_world_counter() = ccall(:world_reveal, UInt, (UInt,), newest_world())

"The world age in which the current task runs."
tls_world_age() = ccall(:reflect_task_world, UInt, ())

"Call `f` as it was in an earlier world age."
function invoke_in_world(world::UInt, @nospecialize(f), @nospecialize(args...); keywords...)
    isempty(keywords) && return Core.invoke_in_world(world, f, args...)
    return Core.invoke_in_world(world, Core.kwcall, values(keywords), f, args...)
end

used_modules(m::Module) = ccall(:jl_module_usings, Any, (Any,), m)::Vector{Any}

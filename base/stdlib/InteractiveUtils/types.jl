# Walking the tree of types, and finding the methods that mention one.

# Calls `f(name, value)` for each global that `mod` itself defines.
function foreach_global(f, mod::Module)
    for name in Base.unsorted_names(mod; all=true)
        isdefined(mod, name) && !Base.isdeprecated(mod, name) && f(name, getglobal(mod, name))
    end
end

function subtypes_in(modules::Vector{Module}, @nospecialize(T::Type))
    found = Any[]
    isabstracttype(T) || return found
    family = unwrap_unionall(T).name
    for mod in modules
        foreach_global(mod) do name, value
            declared = unwrap_unionall(value)
            declared isa DataType && declared !== Any && declared.name.name === name || return
            declared.name.module === mod && declared.super.name === family || return
            shared = typeintersect(value, T)
            shared === Union{} || push!(found, shared)
        end
    end
    return found[sortperm(String[string(S) for S in found])]
end

"""
    subtypes([mod], T)

The types that are declared directly below `T`, in every loaded module or in those within `mod`.

```jldoctest
julia> print(subtypes(Integer))
Any[Bool, Signed, Unsigned]
```
"""
subtypes(@nospecialize(T::Type)) = subtypes_in(Docs.reachable_modules(), T)
subtypes(mod::Module, @nospecialize(T::Type)) = subtypes_in(Docs.collect_modules!(Module[], mod), T)

"""
    supertypes(T)

The tuple of `T`, its supertype, and so on up to `Any`.

```jldoctest
julia> supertypes(Bool)
(Bool, Integer, Real, Number, Any)
```
"""
supertypes(@nospecialize(T::Type)) = T === Any ? (Any,) : (T, supertypes(supertype(T))...)

function mentions(method::Method, @nospecialize(T::Type), supertypes::Bool)
    return any(unwrap_unionall(method.sig).parameters) do parameter
        declared = rewrap_unionall(parameter, method.sig)
        declared isa Type && declared !== Any || return false
        supertypes && T <: declared && return true
        wanted, found = unwrap_unionall(T), unwrap_unionall(declared)
        wanted isa DataType && found isa DataType && wanted.name === found.name &&
            return declared <: T || T <: declared
        return declared == T || (found isa Union && any(==(T), Base.uniontypes(found)))
    end
end

function exported_functions!(found::Vector{Any}, mod::Module)
    for name in names(mod)
        value = isdefined(mod, name) ? getglobal(mod, name) : nothing
        value isa Union{Function,Type} && push!(found, value)
    end
    return found
end

"""
    methodswith(T[, f or mod]; supertypes=false)

The methods with an argument declared as `T`, or with `supertypes` as any type above it but `Any`.
They are those of the function `f`, of the public functions of `mod`, or of those of every package.
"""
methodswith(@nospecialize(T::Type), @nospecialize(f::Union{Function,Type}); supertypes::Bool=false) =
    Method[method for method in methods(f) if mentions(method, T, supertypes)]

methodswith(@nospecialize(T::Type), mod::Module; supertypes::Bool=false) =
    methods_among(T, exported_functions!(Any[], mod), supertypes)

function methodswith(@nospecialize(T::Type); supertypes::Bool=false)
    functions = foldl(exported_functions!, Module[Base, Base.loaded_modules_array()..., Main]; init=Any[])
    return methods_among(T, functions, supertypes)
end

function methods_among(@nospecialize(T::Type), functions::Vector{Any}, supertypes::Bool)
    found = Method[]
    for f in functions
        append!(found, methodswith(T, f; supertypes))
    end
    return unique!(found)
end

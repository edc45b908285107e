# What packages ask of the compiler and of method tables.

Core.eval(Core, :(baremodule Compiler
    const return_type = $_return_type
    const typesubtract = $typesplit
    const Typeof = Core.Typeof
    get_ci_mi(instance::Core.CodeInstance) = Core.getfield(instance, :def)
end))

Core.eval(Core, :(_apply(f, iterables...) = _apply_iterate($iterate, f, iterables...)))

_stable_typeof(x) = typeof(x)
_stable_typeof(::Type{T}) where {T} = Type{T}

datatype_pointerfree(T::DataType) = isbitstype(T) || all(F -> isbitstype(F) || isbitsunion(F), fieldtypes(T))

is_root_module(m::Module) = parentmodule(m) === m || m === Base

# Whether `name` means in `from` what it means in `parent`.
function isvisible(name::Symbol, parent::Module, from::Module)
    return isdefined(from, name) && isdefined(parent, name) && getglobal(from, name) === getglobal(parent, name)
end

using Core: donotdelete

# Compat takes this name as the sign that `@inline` works on calls.
annotate_meta_def_or_block(@nospecialize(ex), flag::Symbol) = flag_definition_or_calls(flag, ex)

alignment_from_show(io::IO, x) = textwidth(sprint(show, x; context=IOContext(io, :color => false)))

# Code from an image is not among a specialization's inferred instances, but counts as cached.
function getproperty(instance::Core.MethodInstance, name::Symbol)
    name === :cache || return getfield(instance, name)
    newest = ccall(:workloads_newest_instance, Any, (Any,), instance)
    return newest === nothing ? throw(UndefRefError()) : newest::Core.CodeInstance
end

# All invalidations go to the one log of `jl_debug_method_invalidation`.
module StaticData
debug_method_invalidation(on::Bool) = on ? Any[] : nothing
end

# Packages look at its fields to learn what `code_llvm` can be asked.
struct CodegenParams end

promote_union(T::Union) = promote_type(promote_union(T.a), promote_union(T.b))
promote_union(T) = T

typejoin_union_tuple(T::DataType) = Tuple{map(P -> P isa Union ? reduce(promote_typejoin, uniontypes(P)) : P, (T.parameters...,))...}

# A closure that runs in the world in which it was made, with declared argument and result types.
Core.eval(Core, :(struct OpaqueClosure{A<:Tuple,R} <: Function
    captures::Any
    world::UInt
end))
function (closure::Core.OpaqueClosure{A,R})(arguments...) where {A,R}
    return Core.invoke_in_world(closure.world, closure.captures, (arguments::A)...)::R
end

function opaque_closure(f::Function)
    return Core.OpaqueClosure{tuple_type_tail(only(methods(f)).sig),Any}(f, tls_world_age())
end

@eval Experimental begin
    "Make an anonymous function that keeps to the methods defined so far."
    macro opaque(ex)
        return :(Base.opaque_closure($(esc(ex))))
    end
end

# What expands a docstring. A replacement is remembered, but `@doc` does not call it.
Core.eval(Core, :(global atdoc = $((source, mod, parts...) -> esc(Expr(:macrocall, GlobalRef(Core, Symbol("@doc")), source, parts...)))))
Core.eval(Core, :(atdoc!(expander) = (global atdoc = expander)))

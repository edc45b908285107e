# Finding, comparing and deleting methods.

"A tuple type, given as one or as a collection of its element types."
function to_tuple_type(@nospecialize types)
    isa(types, Union{Tuple,AbstractArray,Core.SimpleVector}) && (types = Tuple{types...})
    isa(types, Type) && types <: Tuple || throw(ArgumentError("expected tuple type"))
    for parameter in (unwrap_unionall(types)::DataType).parameters
        if !isa(unwrapva(parameter), Union{Type,TypeVar})
            throw(ArgumentError("argument tuple type must contain only types"))
        end
    end
    return types
end

"The type of calls of `f` on arguments of these types."
function signature_type(@nospecialize(f), @nospecialize(types))
    arguments = to_tuple_type(types)
    return rewrap_unionall(Tuple{Core.Typeof(f),unwrap_unionall(arguments).parameters...}, arguments)
end

# The methods that take some call of `signature`, most specific first.
function matching_methods(@nospecialize(signature), world::UInt=newest_world())
    found = ccall(:reflect_methods, Any, (Any, UInt), signature, world)::Vector{Any}
    return Method[method for method in found]
end

# The methods whose signatures share a call with `signature`, even those that others shadow.
function intersecting_methods(@nospecialize signature)
    found = ccall(:dispatch_list_intersecting, Any, (Any, UInt), signature, newest_world())::Vector{Any}
    return Method[method for method in found]
end

all_methods() = intersecting_methods(Tuple)

# The one method that takes every call of `signature`, or `nothing`.
function covering_method(@nospecialize(signature), world::UInt=newest_world())
    return ccall(:reflect_which, Any, (Any, UInt), signature, world)::Union{Method,Nothing}
end

"What `methods` returns: the methods `ms` of the function whose type name is `tn`."
struct MethodList <: AbstractVector{Method}
    ms::Vector{Method}
    tn::Core.TypeName
end

size(list::MethodList) = size(list.ms)
getindex(list::MethodList, i::Int) = list.ms[i]

"The methods of `f`: all, or those that accept some arguments of these types or are from these modules."
function methods(@nospecialize(f), @nospecialize(types), modules::Union{Tuple{Module},AbstractArray{Module},AbstractSet{Module},Nothing}=nothing)
    found = matching_methods(signature_type(f, types))
    modules === nothing || filter!(method -> method.module in modules, found)
    return MethodList(found, typeof(f).name)
end

methods(@nospecialize(f), @nospecialize(types), m::Module) = methods(f, types, (m,))
methods(@nospecialize(f), modules::Union{Module,AbstractArray{Module},AbstractSet{Module},Nothing}=nothing) = methods(f, Tuple, modules)

"The method that a call of `f` on arguments of these types runs, or the module that defines a name."
which(@nospecialize(f), @nospecialize(types)) = which(signature_type(f, types))

function which(@nospecialize signature)
    method = covering_method(signature)
    method === nothing && error("no unique matching method found for the specified argument types")
    return method
end

function which(m::Module, name::Symbol)
    isdefined(m, name) || error("\"$name\" is not defined in module $m")
    return binding_module(m, name)
end

"Whether `f` has a method for all arguments of these types, and, if given, for these keywords."
function hasmethod(@nospecialize(f), @nospecialize(types); world::UInt=newest_world())
    return isa(f, Core.Builtin) || covering_method(signature_type(f, types), world) !== nothing
end

function hasmethod(@nospecialize(f), @nospecialize(types), keywords::Tuple{Vararg{Symbol}};
                   world::UInt=newest_world())
    method = covering_method(signature_type(f, types), world)
    method === nothing && return false
    accepted = kwarg_decl(method)
    return any(name -> endswith(String(name), "..."), accepted) || all(in(accepted), keywords)
end

"The keywords that a method accepts. The name of one that takes all others ends with `...`."
kwarg_decl(method::Method) = isdefined(method.code, :keyword_names) ? Symbol[method.code.keyword_names...] : Symbol[]

"The names of a method's arguments, the function itself first."
method_argnames(method::Method) = Symbol[method.code.slotnames[i] for i in 1:method.nargs]

parentmodule(method::Method) = method.module

function parentmodule(@nospecialize(f), @nospecialize(types))
    found = methods(f, types)
    isempty(found) && error("no matching methods")
    return first(found).module
end

"The file and line of a method's definition."
functionloc(method::Method) = (String(method.file), method.line)
functionloc(@nospecialize(f), @nospecialize(types)) = functionloc(which(f, types))

function functionloc(@nospecialize f)
    found = methods(f)
    isempty(found) && error(isa(f, Function) ? "function has no definitions" : "object is not callable")
    length(found) > 1 && error("function has multiple methods; please specify a type signature")
    return functionloc(found[1])
end

"Remove a method from its function, from the next world age on."
delete_method(method::Method) = ccall(:dispatch_delete_method, Cvoid, (Any,), method)

"Whether a signature, or a method's, is more specific than another."
morespecific(@nospecialize(a::Type), @nospecialize(b::Type)) = ccall(:type_more_specific, Bool, (Any, Any), a, b)
morespecific(a::Method, b::Method) = morespecific(a.sig, b.sig)

function has_bottom_parameter(@nospecialize T)
    isa(T, UnionAll) && return has_bottom_parameter(T.body)
    isa(T, Union) && return has_bottom_parameter(T.a) && has_bottom_parameter(T.b)
    isa(T, TypeVar) && return has_bottom_parameter(T.ub)
    isa(T, DataType) && return any(has_bottom_parameter, T.parameters)
    return T === Union{}
end

"Whether some call is ambiguous between two methods; with `ambiguous_bottom`, even one that needs a `Union{}` parameter."
function isambiguous(a::Method, b::Method; ambiguous_bottom::Bool=false)
    (a === b || morespecific(a, b) || morespecific(b, a)) && return false
    shared = typeintersect(a.sig, b.sig)
    return any(uniontypes(shared)) do calls
        !ambiguous_bottom && has_bottom_parameter(calls) && return false
        rivals = matching_methods(calls)
        a in rivals && b in rivals && !any(m -> calls <: m.sig && morespecific(m, a) && morespecific(m, b), rivals)
    end
end

function default_tt(@nospecialize f)
    found = methods(f)
    return length(found) == 1 ? tuple_type_tail(found[1].sig) : Tuple
end

_return_type(@nospecialize signature) = Core.return_type(signature)
_return_type(@nospecialize(f), @nospecialize(types)) = Core.return_type(signature_type(f, types))

"The inferred result type of a call of `f` on arguments of these types."
infer_return_type(@nospecialize(f), @nospecialize(types=default_tt(f))) = _return_type(f, types)

"The inferred result type of each method of `f` that accepts some arguments of these types."
function return_types(@nospecialize(f), @nospecialize(types=default_tt(f)))
    signature = signature_type(f, types)
    isa(f, Core.Builtin) && return Any[Core.return_type(signature)]
    return Any[Core.return_type(typeintersect(signature, method.sig)) for method in matching_methods(signature)]
end

"Infer calls of `f` on these argument types now, and compile them into any image that is being made. Returns whether a method takes them."
precompile(@nospecialize(f), @nospecialize(types::Union{Tuple,Type{<:Tuple}})) = precompile(signature_type(f, types))

precompile(instance::Core.MethodInstance) = precompile(instance.specTypes)

function precompile(@nospecialize signature::Type)
    covering_method(signature) === nothing && return false
    ccall(:plan_request, Cvoid, (Any,), signature)
    Core.return_type(signature)
    return true
end

"The specializations that a method has so far."
function specializations(method::Method)
    found = ccall(:method_list_specializations, Any, (Any,), method)::Vector{Any}
    return Core.MethodInstance[instance for instance in found]
end

# Closures. No name leads to the type of one, so its definition and its methods are written out.
# That makes bytecode part of the format: see src/object/bytecode.h.

# Each such type gets a random identity when first written, by which a process knows it again.
const CLOSURE_IDS = IdDict{Core.TypeName,UInt128}()
const CLOSURE_FAMILIES = Dict{UInt128,Core.TypeName}()
const CLOSURE_LOCK = ReentrantLock()

function is_anonymous(family::Core.TypeName)
    startswith(String(family.name), '#') || return false
    m, name = family.module, family.singletonname
    return !(invokelatest(isdefinedglobal, m, name) && typeof(invokelatest(getglobal, m, name)) === family.wrapper)
end

function closure_id(family::Core.TypeName)
    @lock CLOSURE_LOCK get!(CLOSURE_IDS, family) do
        id = rand(RandomDevice(), UInt128)
        CLOSURE_FAMILIES[id] = family
        id
    end
end

# The methods of the closure itself, and those that take its keywords.
function closure_methods(family::Core.TypeName)
    own(signature, i) = filter(method -> fieldtype(method.sig, i) <: family.wrapper, Base.matching_methods(signature))
    return [own(Tuple{family.wrapper,Vararg}, 1); own(Tuple{typeof(Core.kwcall),Any,family.wrapper,Vararg}, 3)]
end

function write_closure_family(s::AbstractSerializer, family::Core.TypeName)
    start_shared(s, CLOSURE_FAMILY_TAG, family) || return
    body = Base.unwrap_unionall(family.wrapper)
    serialize(s, closure_id(family))
    serialize(s, (family.module, family.name, family.singletonname, body.parameters, family.names, Core.fieldtypes(body)))
    write_items(s, map(method_parts, closure_methods(family)))
end

function method_parts(method::Method)
    variables = Any[]
    signature = method.sig
    while signature isa UnionAll
        push!(variables, signature.var)
        signature = signature.body
    end
    generator = isdefined(method, :generator) ? (method.generator,) : ()
    return (signature.parameters, Core.svec(variables...), method.code, generator...)
end

function serialize(s::AbstractSerializer, binding::Core.Binding)
    writetag(s.io, BINDING_TAG)
    serialize(s, binding.module)
    serialize(s, binding.name)
end

function define_closure_family(s::AbstractSerializer, m::Module, name::Symbol, shown::Symbol, variables::Core.SimpleVector,
                               names::Core.SimpleVector, types::Core.SimpleVector)
    wrapper = Core._structtype(m, name, variables, names, Core.svec(), false, length(names))
    family = Base.typename(wrapper)
    ccall(:reflect_force_field, Cvoid, (Any, Int, Any), family, Base.fieldindex(Core.TypeName, :singletonname), shown)
    Core._setsuper(wrapper, Function)
    metered(s.allowance, Core._typebody, Any[wrapper, types])
    return family
end

# A method table cannot stop halfway, so the signature is first made and walked on the meter.
function define_method(s::AbstractSerializer, @nospecialize parts::Tuple)
    signature = apply_type(s, Tuple, collect(Any, parts[1]::Core.SimpleVector))
    spend_on_type(s.allowance, signature)
    foreach(variable -> spend_on_type(s.allowance, variable), parts[2]::Core.SimpleVector)
    return Core._method(parts...)
end

function read_closure_family(s::AbstractSerializer)
    id = deserialize(s)::UInt128
    definition = read_parts(s, 6)
    return @lock CLOSURE_LOCK begin
        known = get(CLOSURE_FAMILIES, id, nothing)
        family = deserialize_cycle(s, known === nothing ? define_closure_family(s, definition...) : known)
        methods = read_items(s)
        if known === nothing
            foreach(parts -> define_method(s, parts::Tuple), methods)
            CLOSURE_IDS[family], CLOSURE_FAMILIES[id] = id, family
        end
        family
    end
end

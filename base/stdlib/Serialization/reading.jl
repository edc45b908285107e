# Reading values.

"What an undefined field or element reads as."
struct Undefined end

read_text(io::IO) = String(read_exactly(io, read_count(io) % UInt64))

function read_items(s::AbstractSerializer)
    items = Any[]
    for _ in 1:read_count(s.io)
        push!(items, deserialize(s))
    end
    return items
end

"Give `x` the number of the shared object being read, so that its own parts can refer to it."
function deserialize_cycle(s::AbstractSerializer, @nospecialize x)
    s.objects[s.pending[end]] = x
    return x
end

function read_shared(read_contents, s::AbstractSerializer)
    push!(s.pending, length(push!(s.objects, Undefined())))
    x = deserialize_cycle(s, read_contents(s))
    pop!(s.pending)
    return x
end

function read_backref(s::AbstractSerializer)
    x = get(s.objects, read_count(s.io), Undefined())
    return x === Undefined() ? throw_damaged("it refers to an object that is not there") : x
end

read_object(s::AbstractSerializer) = deserialize(s, deserialize(s)::DataType)

function deserialize(s::AbstractSerializer)
    tag = read(s.io, UInt8)
    tag == KNOWN_TAG && return KNOWN[read(s.io, UInt8)]
    tag == INT_TAG && (folded = read_count(s.io); return folded >>> 1 ⊻ -(folded & 1))
    tag == BACKREF_TAG && return read_backref(s)
    tag == STRING_TAG && return read_text(s.io)
    tag == OBJECT_TAG && return read_object(s)
    tag == SHARED_OBJECT_TAG && return read_shared(read_object, s)
    tag == SYMBOL_TAG && return read_shared(s -> Symbol(read_text(s.io)), s)
    tag == TUPLE_TAG && return (read_items(s)...,)
    tag == ARRAY_TAG && return read_shared(s -> read_array(s, deserialize(s)), s)
    tag == UNDEFINED_TAG && return Undefined()
    tag == SVEC_TAG && return Core.svec(read_items(s)...)
    tag == DATATYPE_TAG && return last(push!(s.objects, read_datatype(s)))
    tag == UNION_TAG && return Union{read_items(s)...}
    tag == UNIONALL_TAG && return UnionAll(deserialize(s), deserialize(s))
    tag == TYPEVAR_TAG && return read_shared(s -> TypeVar(deserialize(s)...), s)
    tag == VARARG_TAG && return Vararg{read_items(s)...}
    tag == MODULE_TAG && return read_shared(read_module, s)
    tag == FAMILY_TAG && return read_shared(s -> find_family(false, deserialize(s)...), s)
    tag == FUNCTION_FAMILY_TAG && return read_shared(s -> find_family(true, deserialize(s)...), s)
    tag == CLOSURE_FAMILY_TAG && return read_shared(read_closure_family, s)
    tag == BINDING_TAG && return ccall(:module_binding, Any, (Any, Any), deserialize(s)::Module, deserialize(s)::Symbol)
    throw_damaged("it has the unknown tag $tag")
end

# The engine trusts its own objects, so most are made only by their tags, never field by field.
function is_made_from_fields(@nospecialize T::DataType)
    T <: Union{Type,Core.TypeofVararg,Core.IntrinsicFunction} && return false
    return !(ismutabletype(T) && T.name.module === Core) || T <: Union{Expr,WeakRef,Core.Box,Core.Bytecode}
end

function deserialize(s::AbstractSerializer, @nospecialize T::DataType)
    Base.issingletontype(T) && return T.instance
    isconcretetype(T) && is_made_from_fields(T) || throw_damaged("it has a `$T` given as fields")
    isprimitivetype(T) && return read!(s.io, Ref{T}())[]
    if !ismutabletype(T)
        fields = Any[deserialize(s) for _ in 1:fieldcount(T)]
        return Core._splatnew(T, (Iterators.takewhile(field -> field !== Undefined(), fields)...,))
    end
    x = deserialize_cycle(s, ccall(:object_allocate, Any, (Any,), T))
    for i in 1:fieldcount(T)
        field = deserialize(s)
        if field !== Undefined()
            ccall(:reflect_force_field, Cvoid, (Any, Int, Any), x, i, field::fieldtype(T, i))
        elseif i <= fieldcount(T) - T.name.n_uninitialized
            throw_damaged("a `$T` lacks its field `$(fieldname(T, i))`")
        end
    end
    return x
end

function read_array(s::AbstractSerializer, ::Type{A}) where {A<:Union{Array,Memory}}
    extents = Int[]
    while length(extents) < ndims(A)
        push!(extents, read_count(s.io))
    end
    # Each element takes a byte or more.
    s.io isa IOBuffer && prod(float, extents; init=1.0) > bytesavailable(s.io) && throw(EOFError())
    x = deserialize_cycle(s, A(undef, extents...))
    if is_written_raw(eltype(A))
        GC.@preserve x unsafe_read(s.io, pointer(x), sizeof(x))
    else
        for i in 1:length(x)
            item = deserialize(s)
            item === Undefined() || (x[i] = item)
        end
    end
    return x
end

function deserialize(s::AbstractSerializer, ::Type{MemoryRef{T}}) where {T}
    memory, index = deserialize(s)::Memory{T}, deserialize(s)::Int
    1 <= index <= length(memory) + 1 || throw_damaged("a reference lies outside its memory")
    return Core.memoryrefnew(memory, index)
end

function deserialize(s::AbstractSerializer, ::Type{D}) where {D<:Union{Dict,IdDict,WeakKeyDict}}
    x = deserialize_cycle(s, D())
    for _ in 1:read_count(s.io)
        key = deserialize(s)
        x[key] = deserialize(s)
    end
    return x
end

deserialize(s::AbstractSerializer, ::Type{BigInt}) = parse(BigInt, read_text(s.io); base=16)
deserialize(s::AbstractSerializer, ::Type{Regex}) = Regex(deserialize(s)...)

function deserialize(s::AbstractSerializer, ::Type{BigFloat})
    precision = read_count(s.io)
    return BigFloat(read_text(s.io); precision)
end

# The newest meaning of a name: the data may be read by code that is older than its types.
function find_global(m::Module, name::Symbol)
    invokelatest(isdefinedglobal, m, name) || error("cannot deserialize: `$name` is not defined in `$m`")
    return invokelatest(getglobal, m, name)
end

function read_module(s::AbstractSerializer)
    parent, name = deserialize(s), deserialize(s)::Symbol
    return (parent === nothing ? Base.require(Main, name) : find_global(parent, name))::Module
end

function find_family(is_function::Bool, m::Module, name::Symbol, fields::Core.SimpleVector)
    value = find_global(m, name)
    family = is_function ? typeof(value).name : Base.typename(value)
    if (family.names...,) !== (fields...,)
        error("cannot deserialize: `$name` had the fields $((fields...,)), but now has $((family.names...,))")
    end
    return family
end

function read_datatype(s::AbstractSerializer)
    family, parameters = deserialize(s)::Core.TypeName, read_items(s)
    return isempty(parameters) && family !== Tuple.name ? family.wrapper : family.wrapper{parameters...}
end

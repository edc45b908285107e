# Reading values.

"What an undefined field or element reads as."
struct Undefined end

read_text(io::IO) = String(read_exactly(io, read_count(io) % UInt64))

function read_items(s::AbstractSerializer, count::Int=read_count(s.io))
    items = Any[]
    for _ in 1:count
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
    x === Undefined() && throw_damaged("it refers to an object that is not there")
    ismutable(x) || x isa Type || spend_on_parts(s.allowance, x, false) # Each mention is a copy.
    return x
end

function make_tuple(s::AbstractSerializer, items::Vector{Any})
    x = metered(s.allowance, tuple, items)
    spend_memory(s.allowance, Core.sizeof(x))
    return x
end

apply_type(s::AbstractSerializer, @nospecialize(T), parameters::Vector{Any}) =
    metered(s.allowance, Core.apply_type, pushfirst!(parameters, T))

# Nothing that is read is converted: a conversion can make much out of little.
function expect(s::AbstractSerializer, @nospecialize(x), @nospecialize(T))
    T === Any || T === typeof(x) || metered(s.allowance, typeassert, Any[x, T])
    return x
end

# What a tag holds as a tuple of at most `most` parts.
function read_parts(s::AbstractSerializer, most::Int)
    parts = deserialize(s)::Tuple
    return nfields(parts) <= most ? parts : throw_damaged("a description has too many parts")
end

read_object(s::AbstractSerializer) = deserialize(s, deserialize(s)::DataType)

function deserialize(s::AbstractSerializer)
    s.allowance.is_open || return with_allowance(() -> deserialize(s), s.allowance, s.io)
    tag = read(s.io, UInt8)
    tag == KNOWN_TAG && return KNOWN[read(s.io, UInt8)]
    tag == INT_TAG && (folded = read_count(s.io); return folded >>> 1 ⊻ -(folded & 1))
    tag == BACKREF_TAG && return read_backref(s)
    tag == STRING_TAG && return read_text(s.io)
    tag == OBJECT_TAG && return read_object(s)
    tag == SHARED_OBJECT_TAG && return read_shared(read_object, s)
    tag == SYMBOL_TAG && return read_shared(s -> Symbol(read_text(s.io)), s)
    tag == TUPLE_TAG && return make_tuple(s, read_items(s))
    tag == ARRAY_TAG && return read_shared(s -> read_array(s, deserialize(s)::DataType), s)
    tag == UNDEFINED_TAG && return Undefined()
    tag == SVEC_TAG && return Core.svec(read_items(s)...)
    tag == DATATYPE_TAG && return last(push!(s.objects, read_datatype(s)))
    tag == UNION_TAG && return apply_type(s, Union, read_items(s))
    tag == UNIONALL_TAG && return metered(s.allowance, Core._unionall, read_items(s, 2))
    tag == TYPEVAR_TAG && return read_shared(s -> TypeVar(read_parts(s, 3)...), s)
    tag == VARARG_TAG && return apply_type(s, Vararg, read_items(s))
    tag == MODULE_TAG && return read_shared(read_module, s)
    tag == FAMILY_TAG && return read_shared(s -> find_family(false, read_parts(s, 3)...), s)
    tag == FUNCTION_FAMILY_TAG && return read_shared(s -> find_family(true, read_parts(s, 3)...), s)
    tag == CLOSURE_FAMILY_TAG && return read_shared(read_closure_family, s)
    tag == BINDING_TAG && return ccall(:module_binding, Any, (Any, Any), deserialize(s)::Module, deserialize(s)::Symbol)
    throw_damaged("it has the unknown tag $tag")
end

# The engine trusts its own objects, so most are made only by their tags, never field by field.
function is_made_from_fields(@nospecialize T::DataType)
    T <: Union{Type,Core.TypeofVararg,Core.IntrinsicFunction} && return false
    return !(ismutabletype(T) && T.name.module === Core) || T <: Union{Expr,WeakRef,Core.Box,Core.Bytecode}
end

# A type is named without its parameters, which may be far longer in print than in the stream.
throw_lacking(@nospecialize(T::DataType), i::Int) = throw_damaged("a `$(nameof(T))` lacks its field `$(fieldname(T, i))`")

function deserialize(s::AbstractSerializer, @nospecialize T::DataType)
    Base.issingletontype(T) && fieldcount(T) == 0 && return T.instance
    isconcretetype(T) && is_made_from_fields(T) || throw_damaged("it has a `$(nameof(T))` given as fields")
    spend_memory(s.allowance, Core.sizeof(T))
    isprimitivetype(T) && return read!(s.io, Ref{T}())[]
    if !ismutabletype(T)
        fields = read_items(s, fieldcount(T))
        resize!(fields, something(findfirst(field -> field === Undefined(), fields), length(fields) + 1) - 1)
        length(fields) < fieldcount(T) - T.name.n_uninitialized && throw_lacking(T, length(fields) + 1)
        return metered(s.allowance, Core._new, pushfirst!(fields, T))
    end
    x = deserialize_cycle(s, ccall(:object_allocate, Any, (Any,), T))
    for i in 1:fieldcount(T)
        field = deserialize(s)
        if field !== Undefined()
            ccall(:reflect_force_field, Cvoid, (Any, Int, Any), x, i, expect(s, field, fieldtype(T, i)))
        elseif i <= fieldcount(T) - T.name.n_uninitialized
            throw_lacking(T, i)
        end
    end
    return x
end

function make_array(s::AbstractSerializer, ::Type{A}, count::Int, extents::Vector{Int}) where {A}
    A <: Union{Vector,Memory} && return A(undef, count)
    # The constructor would make a tuple type for each tail of the extents.
    memory = Memory{eltype(A)}(undef, count)
    return Core._new(A, Core.memoryrefnew(memory, 1), make_tuple(s, collect(Any, extents)))
end

function read_array(s::AbstractSerializer, ::Type{A}) where {A<:Union{Array,Memory}}
    isconcretetype(A) || throw_damaged("an array has no definite type")
    extents = Int[]
    while length(extents) < ndims(A)
        push!(extents, read_count(s.io))
    end
    any(signbit, extents) && throw_damaged("an array has a negative size")
    count = any(iszero, extents) ? 0.0 : prod(float, extents; init=1.0)
    # Each element takes a byte or more.
    s.io isa IOBuffer && count > bytesavailable(s.io) && throw(EOFError())
    spend_memory(s.allowance, count * Base.elsize(A))
    x = deserialize_cycle(s, make_array(s, A, Int(count), extents))
    memory = x isa Memory ? x : x.ref.mem # Even `length(x)` is quadratic in the dimensions.
    if count > 0 && is_written_raw(s, eltype(A))
        GC.@preserve memory unsafe_read(s.io, pointer(memory), sizeof(memory))
    else
        for i in 1:length(memory)
            item = deserialize(s)
            item === Undefined() || (memory[i] = expect(s, item, eltype(A)))
        end
    end
    return x
end

function deserialize(s::AbstractSerializer, ::Type{MemoryRef{T}}) where {T}
    memory, index = deserialize(s)::Memory{T}, deserialize(s)::Int
    1 <= index <= length(memory) + 1 || throw_damaged("a reference lies outside its memory")
    return Core.memoryrefnew(memory, index)
end

# The bytes that a table keeps for each entry, set or not.
slot_size(::Type{Dict{K,V}}) where {K,V} = Base.elsize(Memory{K}) + Base.elsize(Memory{V})
slot_size(::Type{WeakKeyDict{K,V}}) where {K,V} = slot_size(Dict{WeakRef,V})
slot_size(::Type{<:IdDict}) = 16

function deserialize(s::AbstractSerializer, ::Type{D}) where {D<:Union{Dict,IdDict,WeakKeyDict}}
    isconcretetype(D) || throw_damaged("a dictionary has no definite type")
    x = deserialize_cycle(s, D())
    for i in 1:read_count(s.io)
        spend_memory(s.allowance, (i == 1 ? 16 : 4) * slot_size(D)) # A table starts large, and grows early.
        key = expect(s, deserialize(s), keytype(x))
        spend_on_parts(s.allowance, key, !(x isa IdDict))
        x[key] = expect(s, deserialize(s), valtype(x))
    end
    return x
end

deserialize(s::AbstractSerializer, ::Type{BigInt}) = parse(BigInt, read_text(s.io); base=16)
deserialize(s::AbstractSerializer, ::Type{Regex}) = Regex(deserialize(s)::Tuple{String,UInt32,UInt32}...)

function deserialize(s::AbstractSerializer, ::Type{BigFloat})
    precision, text = read_count(s.io), read_text(s.io)
    spend_memory(s.allowance, max(precision, 0) ÷ 8)
    # Scaling by a power of ten takes many multiplications at full precision.
    spend_steps(s.allowance, max(precision, 0) ÷ (any(in("eE@"), text) ? 4 : 16))
    return BigFloat(text; precision)
end

# The newest meaning of a name: the data may be read by code that is older than its types.
function find_global(m::Module, name::Symbol)
    invokelatest(isdefinedglobal, m, name) || error("cannot deserialize: `$name` is not defined in `$m`")
    return invokelatest(getglobal, m, name)
end

function read_module(s::AbstractSerializer)
    parent, name = deserialize(s), deserialize(s)::Symbol
    return (parent === nothing ? Base.require(Main, name) : find_global(parent::Module, name))::Module
end

show_names(names::Core.SimpleVector) = length(names) > 100 ? "$(length(names)) names" : repr((names...,))

function find_family(is_function::Bool, m::Module, name::Symbol, fields::Core.SimpleVector)
    value = find_global(m, name)
    family = is_function ? typeof(value).name : Base.typename(value)
    all(field -> field isa Symbol, fields) || throw_damaged("the name of a field is no symbol")
    if length(fields) != length(family.names) || any(i -> fields[i] !== family.names[i], 1:length(fields))
        error("cannot deserialize: `$name` had the fields $(show_names(fields)), but now has $(show_names(family.names))")
    end
    return family
end

function read_datatype(s::AbstractSerializer)
    family, parameters = deserialize(s)::Core.TypeName, read_items(s)
    return isempty(parameters) && family !== Tuple.name ? family.wrapper : apply_type(s, family.wrapper, parameters)
end

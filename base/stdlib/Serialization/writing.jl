# Writing values. Objects that can be shared are numbered in the order in which they start; types,
# in the order in which they end.

const KNOWN_POSITIONS = IdDict{Any,UInt8}(value => i for (i, value) in enumerate(KNOWN))

function write_known(s::AbstractSerializer, @nospecialize x)
    position = get(KNOWN_POSITIONS, x, 0x00)
    position == 0 || write(s.io, KNOWN_TAG, position)
    return position != 0
end

"If `x` has been written before, refer to that and return `true`. Otherwise give it a number."
function serialize_cycle(s::AbstractSerializer, @nospecialize x)
    count = length(s.table)
    number = get!(s.table, x, count + 1)
    number > count && return false
    writetag(s.io, BACKREF_TAG)
    write_count(s.io, number)
    return true
end

# Starts an object that can be shared, and returns whether its contents must follow.
start_shared(s::AbstractSerializer, tag::UInt8, @nospecialize x) = !serialize_cycle(s, x) && writetag(s.io, tag) > 0

"Start a value that `deserialize(s, T)` will read; with `shared`, one that `serialize_cycle` has numbered."
function serialize_type(s::AbstractSerializer, @nospecialize(T::DataType), shared::Bool=false)
    writetag(s.io, shared ? SHARED_OBJECT_TAG : OBJECT_TAG)
    return serialize(s, T)
end

"Like `serialize_cycle`, but also starts `x` if it is new."
function serialize_cycle_header(s::AbstractSerializer, @nospecialize x)
    serialize_cycle(s, x) && return true
    serialize_type(s, typeof(x), true)
    return false
end

function write_items(s::AbstractSerializer, items)
    write_count(s.io, length(items))
    foreach(item -> serialize(s, item), items)
end

function write_bytes(io::IO, text::Union{String,Symbol})
    write_count(io, sizeof(text))
    write(io, text)
    return nothing
end

function serialize(s::AbstractSerializer, @nospecialize x)
    T = typeof(x)
    if ismutable(x)
        serialize_cycle_header(s, x) && return
    else
        serialize_type(s, T)
    end
    isprimitivetype(T) && write(s.io, Ref(x))
    for i in 1:nfields(x)
        isdefined(x, i) ? serialize(s, getfield(x, i)) : writetag(s.io, UNDEFINED_TAG)
    end
end

serialize(s::AbstractSerializer, x::Union{Nothing,Missing,Bool}) = (write_known(s, x); nothing)
serialize(s::AbstractSerializer, x::Int) = (writetag(s.io, INT_TAG); write_count(s.io, x << 1 ⊻ x >> 63); nothing)
serialize(s::AbstractSerializer, x::String) = (writetag(s.io, STRING_TAG); write_bytes(s.io, x))
serialize(s::AbstractSerializer, x::Symbol) = start_shared(s, SYMBOL_TAG, x) ? write_bytes(s.io, x) : nothing
serialize(s::AbstractSerializer, x::Tuple) = (writetag(s.io, TUPLE_TAG); write_items(s, x))
serialize(s::AbstractSerializer, x::Core.SimpleVector) = (writetag(s.io, SVEC_TAG); write_items(s, x))

# An address means nothing to another process.
serialize(s::AbstractSerializer, x::Ptr) = (serialize_type(s, typeof(x)); write(s.io, UInt(0)); nothing)
serialize(::AbstractSerializer, x::Union{Task,Method,Core.MethodInstance,Core.CodeInstance}) = error("cannot serialize a ", typeof(x))

function serialize(s::AbstractSerializer, x::Union{Array,Memory})
    start_shared(s, ARRAY_TAG, x) || return
    serialize(s, typeof(x))
    foreach(extent -> write_count(s.io, extent), size(x))
    if is_written_raw(s, eltype(x))
        GC.@preserve x unsafe_write(s.io, pointer(x), sizeof(x))
    else
        for i in 1:length(x)
            isassigned(x, i) ? serialize(s, x[i]) : writetag(s.io, UNDEFINED_TAG)
        end
    end
    return nothing
end

# Whether the bytes of a `T` say all about it, and mean the same elsewhere.
is_written_raw(s::AbstractSerializer, @nospecialize T) = isbitstype(T) && sizeof(T) > 0 && !holds_pointer(s, T)

function holds_pointer(s::AbstractSerializer, @nospecialize T::DataType)
    isprimitivetype(T) && return T <: Ptr
    seen, waiting = IdDict{DataType,Nothing}(), DataType[T] # Types can share their parts.
    while !isempty(waiting)
        outer = pop!(waiting)
        outer <: Ptr && return true
        spend_steps(s.allowance, 8 * fieldcount(outer))
        for i in 1:fieldcount(outer)
            part = fieldtype(outer, i)::DataType
            haskey(seen, part) || (seen[part] = nothing; push!(waiting, part))
        end
    end
    return false
end

function serialize(s::AbstractSerializer, x::MemoryRef)
    serialize_type(s, typeof(x))
    serialize(s, x.mem)
    serialize(s, Core.memoryrefoffset(x))
end

# Hashes differ between processes, so a table is written as its entries.
function serialize(s::AbstractSerializer, x::Union{Dict,IdDict,WeakKeyDict})
    serialize_cycle_header(s, x) && return
    entries = collect(x)
    write_count(s.io, length(entries))
    for (key, value) in entries
        serialize(s, key)
        serialize(s, value)
    end
end

function serialize(s::AbstractSerializer, x::BigInt)
    serialize_type(s, BigInt)
    write_bytes(s.io, string(x; base=16))
end

function serialize(s::AbstractSerializer, x::BigFloat)
    serialize_type(s, BigFloat)
    write_count(s.io, precision(x))
    write_bytes(s.io, string(x))
end

function serialize(s::AbstractSerializer, x::Regex)
    serialize_type(s, Regex)
    serialize(s, (x.pattern, x.compile_options, x.match_options))
end

function serialize(s::AbstractSerializer, m::Module)
    (write_known(s, m) || !start_shared(s, MODULE_TAG, m)) && return
    serialize(s, parentmodule(m) === m ? nothing : parentmodule(m))
    serialize(s, nameof(m))
end

serialize(s::AbstractSerializer, ::Core.TypeofBottom) = (write_known(s, Union{}); nothing)
serialize(s::AbstractSerializer, T::Union) = (writetag(s.io, UNION_TAG); write_items(s, Base.uniontypes(T)))
serialize(s::AbstractSerializer, T::UnionAll) = (writetag(s.io, UNIONALL_TAG); serialize(s, T.var); serialize(s, T.body))

function serialize(s::AbstractSerializer, var::TypeVar)
    start_shared(s, TYPEVAR_TAG, var) && serialize(s, (var.name, var.lb, var.ub))
    return nothing
end

function serialize(s::AbstractSerializer, vararg::Core.TypeofVararg)
    writetag(s.io, VARARG_TAG)
    write_items(s, Any[getfield(vararg, i) for i in 1:2 if isdefined(vararg, i)])
end

function serialize(s::AbstractSerializer, T::DataType)
    write_known(s, T) && return
    if haskey(s.table, T)
        serialize_cycle(s, T)
        return
    end
    writetag(s.io, DATATYPE_TAG)
    serialize(s, T.name)
    write_items(s, T.parameters)
    # It is numbered only now, since the code of a closure mentions the closure's own type.
    s.table[haskey(s.table, T) ? Ref(T) : T] = length(s.table) + 1
    return nothing
end

function serialize(s::AbstractSerializer, family::Core.TypeName)
    is_anonymous(family) && return write_closure_family(s, family)
    is_function = family.name !== family.singletonname
    start_shared(s, is_function ? FUNCTION_FAMILY_TAG : FAMILY_TAG, family) || return
    serialize(s, (family.module, family.singletonname, family.names))
end

# What reading a value may cost: a fixed amount, and more for each byte of the stream. Whatever can
# cost more than the bytes that ask for it is paid for here. docs/limits.md gives the numbers.

const STEPS, STEPS_PER_BYTE = 1 << 22, 512
const MEMORY, MEMORY_PER_BYTE = 1 << 26, 1024
const LASTING, LASTING_PER_BYTE = 1 << 16, 128

# Types are never freed, so most of their fixed amount is given once, to the whole process. One
# value may take a quarter of what is left, so that a refused stream leaves enough for the next.
const LASTING_RESERVE = Threads.Atomic{Int}(1 << 27)

"What is left. It starts with the fields of the engine's `type_meter_t`."
mutable struct Allowance
    steps::Int
    lasting::Int # Bytes of types.
    pending::Int
    memory::Int  # Bytes of values.
    is_open::Bool

    Allowance() = new(0, 0, 0, 0, false)
end

# More than any stream holds, yet small enough to multiply.
const UNKNOWN_LENGTH = 1 << 50

bytes_left(io::IOBuffer) = bytesavailable(io)
bytes_left(io::IOStream) = isfile(stat(io)) ? max(filesize(io) - position(io), 0) : UNKNOWN_LENGTH
bytes_left(::IO) = UNKNOWN_LENGTH

function with_allowance(read_value, allowance::Allowance, io::IO)
    count, reserve = bytes_left(io), max(LASTING_RESERVE[], 0) ÷ 4
    allowance.steps = STEPS + STEPS_PER_BYTE * count
    allowance.memory = MEMORY + MEMORY_PER_BYTE * count
    allowance.lasting = LASTING + LASTING_PER_BYTE * count + reserve
    allowance.is_open = true
    try
        return read_value()
    finally
        allowance.is_open = false
        allowance.lasting < reserve && Threads.atomic_sub!(LASTING_RESERVE, reserve - allowance.lasting)
    end
end

@noinline throw_too_costly(what::String) = error("cannot deserialize: the data exceeds the limit on ", what, " for its length")

function spend_steps(allowance::Allowance, steps::Int)
    allowance.is_open || return
    steps > allowance.steps && throw_too_costly("work")
    allowance.steps -= steps
    return
end

function spend_memory(allowance::Allowance, bytes::Union{Int,Float64})
    allowance.is_open || return
    bytes <= allowance.memory || throw_too_costly("memory")
    allowance.memory -= Int(bytes)
    return
end

"Call `builtin`, and pay for the engine's work on types."
function metered(allowance::Allowance, @nospecialize(builtin), arguments::Vector{Any})
    allowance.is_open || return builtin(arguments...)
    try
        return GC.@preserve allowance arguments ccall(:reflect_call_metered, Any, (Ptr{Cvoid}, Any, Ptr{Cvoid}, UInt32),
                                                      pointer_from_objref(allowance), builtin, pointer(arguments), length(arguments))
    catch
        allowance.steps >= 0 && allowance.pending <= allowance.lasting && rethrow()
    end
    throw_too_costly(allowance.steps < 0 ? "work" : "the size of types")
end

# Whether `hash(x)` is known to hash what `x` holds. By default it ends at mutable parts.
hashes_parts(@nospecialize x) = typeof(x).name.module in (Core, Base) &&
    x isa Union{AbstractArray,AbstractDict,AbstractSet,Tuple,NamedTuple,Pair,Some,Expr,QuoteNode,WeakRef,Core.SimpleVector}

"""
Pay for a walk over `x` that meets a shared part once for each mention, as `objectid` does, or with
`by_content` as `hash` does.
"""
function spend_on_parts(allowance::Allowance, @nospecialize(x), by_content::Bool)
    spend_steps(allowance, x isa String ? 1 + sizeof(x) ÷ 64 : 1)
    by_content = by_content && hashes_parts(x)
    by_content && x isa AbstractArray && spend_steps(allowance, 4 * min(ndims(x), 1 << 24)^2) # For its `length`.
    if x isa Type || x isa Symbol
        return
    elseif x isa Core.SimpleVector || by_content && x isa Union{Array,Memory}
        x isa Core.SimpleVector || !isprimitivetype(eltype(x)) || return spend_steps(allowance, length(x) ÷ 16)
        for i in 1:length(x)
            isassigned(x, i) && spend_on_parts(allowance, x[i], by_content)
        end
    elseif by_content || !ismutable(x)
        for i in 1:nfields(x)
            isdefined(x, i) && spend_on_parts(allowance, getfield(x, i), by_content)
        end
    end
    return
end

"Pay for a walk over `T` as it would be printed."
function spend_on_type(allowance::Allowance, @nospecialize T)
    spend_steps(allowance, 1)
    if T isa DataType
        foreach(parameter -> spend_on_type(allowance, parameter), T.parameters)
    elseif T isa Union{Union,UnionAll,TypeVar,Core.TypeofVararg}
        foreach(i -> isdefined(T, i) && spend_on_type(allowance, getfield(T, i)), 1:nfields(T))
    end
    return
end

# What `deserialize` spends is limited by the length of the data, and real values are within that.
using Serialization
const S = Serialization

# Writes values, and raw bytes for what is in a `Raw`, with one numbering of shared objects.
struct Raw
    bytes::Vector{UInt8}
end
raw(bytes...) = Raw(UInt8[bytes...])
number(n) = Raw(Vector{UInt8}(sprint(S.write_count, n)))
struct Started end # Numbers a shared object that is written in parts.
struct Ended end   # Numbers a type that was written in parts.
struct Latest end  # Refers to the last such type.
function stream(parts...)
    s, latest = Serializer(IOBuffer()), 0
    for part in parts
        if part isa Ended
            latest = s.table[Ref(0)] = length(s.table) + 1
        elseif part isa Started
            s.table[Ref(0)] = length(s.table) + 1
        elseif part isa Latest
            write(s.io, S.BACKREF_TAG, number(latest).bytes)
        else
            part isa Raw ? write(s.io, part.bytes) : serialize(s, part)
        end
    end
    return take!(s.io)
end
applied(T, count) = (raw(S.DATATYPE_TAG), Base.typename(T), number(count))

# A list of `depth` tuple types, each holding the one before it twice.
function doubling(leaf, depth)
    parts = Any[raw(S.SVEC_TAG), number(depth), applied(Tuple, 2)..., leaf, leaf, Ended()]
    for _ in 2:depth
        push!(parts, applied(Tuple, 2)..., Latest(), Latest(), Ended())
    end
    return parts
end

function attempt(name, parts...)
    bytes = stream(parts...)
    outcome = try
        deserialize(Serializer(IOBuffer(bytes)))
        "opens"
    catch e
        e isa ErrorException ? e.msg : nameof(typeof(e))
    end
    println(name, ": ", outcome)
end

struct Wide{N}
    items::NTuple{N,Int}
end
abstract type Above{T} end
struct Below{N} <: Above{NTuple{N,Int}} end
mutable struct Partial{T}
    x::T
    Partial{T}() where {T} = new{T}()
end
mutable struct Twin{A,B}
    a::A
    b::B
end

attempt("dimensions", applied(BitArray, 1)..., 14_000_000)
attempt("field", applied(Wide, 1)..., 2_000_000)
attempt("supertype", applied(Below, 1)..., 30_000_000)
attempt("Vararg", applied(Tuple, 1)..., Vararg{Int,30_000_000})
attempt("references that double", doubling(String, 24)...)
attempt("parameters that double", raw(S.TUPLE_TAG), number(2), doubling(Any, 60)...,
        applied(Val, 1)..., Latest())
variable = TypeVar(:T)
attempt("walks that double", raw(S.TUPLE_TAG), number(2), doubling(variable, 60)...,
        raw(S.UNIONALL_TAG), variable, Latest())
attempt("object", raw(S.TUPLE_TAG), number(2), doubling(Int, 27)...,
        raw(S.SHARED_OBJECT_TAG), Started(), applied(Partial, 1)..., Latest(), raw(S.UNDEFINED_TAG))
attempt("elements", raw(S.TUPLE_TAG), number(2), doubling(Int, 27)...,
        raw(S.ARRAY_TAG), Started(), applied(Memory, 1)..., Latest(), number(1), raw(0))
attempt("extents", raw(S.ARRAY_TAG), Started(), applied(Array, 2)..., Bool, 30_000, Raw(fill(0x01, 30_001)))
attempt("precision", raw(S.OBJECT_TAG), BigFloat, number(1 << 40), number(1), raw(UInt8('1')))
attempt("conversion", raw(S.ARRAY_TAG), Started(), Vector{Vector{Int}}, number(1), 1:10^10)
attempt("splatting", raw(S.TYPEVAR_TAG), Started(), 1:10^10)
attempt("key", raw(S.SHARED_OBJECT_TAG), Started(), Dict{Any,Int}, number(1), foldl((x, _) -> Any[x, x], 1:60; init=1), 1)

function roundtrip(x)
    io = IOBuffer()
    serialize(io, x)
    return deserialize(seekstart(io))
end
survives(x) = (y = roundtrip(x); typeof(y) === typeof(x) && y == x)

# These two come before anything else has made their types.
count = 50_000
println(nfields(deserialize(Serializer(IOBuffer(stream(raw(S.TUPLE_TAG), number(count), fill(true, count)...))))))
println(deserialize(Serializer(IOBuffer(stream(raw(S.ARRAY_TAG), Started(), applied(Array, 2)..., applied(Wide, 1)..., 10_000, 1, number(0))))) |> typeof)

println(roundtrip([Wide((1:3000...,))])[1].items[end])
println(survives(Union{Nothing,NTuple{200,Int}}[nothing for _ in 1:1000]))
println(survives(BigFloat(1; precision=100_000) / 3), " ", survives(zeros(2, 0, 3)), " ", survives(fill(1)))
println(survives((Some(nothing), (;), nothing => (), 2)))
twin = roundtrip(foldl((x, _) -> Twin(x, x), 1:12; init=1))
println(twin.a === twin.b)

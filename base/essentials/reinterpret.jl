# Reading the bits of one plain value as another type. Padding counts in neither: the bytes of the
# fields are taken in order and dealt out in order.

function reinterpret_fields(::Type{Out}, x::In) where {Out,In}
    isbitstype(Out) || throw(ArgumentError("Target type for `reinterpret` must be isbits"))
    isbitstype(In) || throw(ArgumentError("Source type for `reinterpret` must be isbits"))
    from, to = data_offsets(In), data_offsets(Out)
    if length(from) != length(to)
        throw(ArgumentError("Packed sizes of types $Out and $In do not match; got $(length(to)) and $(length(from)), respectively."))
    end
    source, result = RefValue{In}(x), RefValue{Out}()
    GC.@preserve source result begin
        input, output = Ptr{UInt8}(Core.objectaddress(source)), Ptr{UInt8}(Core.objectaddress(result))
        if length(from) == sizeof(In) == sizeof(Out)
            return unsafe_load(Ptr{Out}(input))
        end
        for i in 1:length(from)
            unsafe_store!(output + to[i], unsafe_load(input + from[i]))
        end
    end
    return result[]
end

# The offsets of the bytes of a `T` that are not padding.
@assume_effects :foldable data_offsets(@nospecialize T::DataType) = (push_data_offsets!(Int[], T, 0)...,)

function push_data_offsets!(offsets::Vector{Int}, @nospecialize(T::DataType), start::Int)
    isprimitivetype(T) && return append!(offsets, start:start+sizeof(T)-1)
    for i in 1:fieldcount(T)
        push_data_offsets!(offsets, fieldtype(T, i), start + Int(fieldoffset(T, i)))
    end
    return offsets
end

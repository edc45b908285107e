# Streams that carry printing options. The options are a linked list, newest first, so that adding
# one shares all the others.

mutable struct IOProperty
    const key::Symbol
    const value::Any
    const next::Union{IOProperty,Nothing}
    IOProperty(key::Symbol, @nospecialize(value), next::Union{IOProperty,Nothing}) = new(key, value, next)
end

"""
    IOContext(io, key => value...)
    IOContext(io, context::IO)

A stream that writes to `io` and carries options, such as `:compact => true`, for `show` to `get`.
"""
struct IOContext{T<:IO} <: AbstractPipe
    io::T
    properties::Union{IOProperty,Nothing}
end

bare_stream(io::IO) = io
bare_stream(io::IOContext) = io.io
io_properties(::IO) = nothing
io_properties(io::IOContext) = io.properties

function with_property(io::IO, key::Symbol, @nospecialize(value))
    return IOContext(bare_stream(io), IOProperty(key, value, io_properties(io)))
end

IOContext(io::IO, context::IO) = IOContext(bare_stream(io), io_properties(context))
function IOContext(io::IO, @nospecialize(options::Pair...))
    properties = io_properties(io)
    for option in options
        properties = IOProperty(option.first, option.second, properties)
    end
    return IOContext(bare_stream(io), properties)
end
convert(::Type{IOContext}, io::IO) = io isa IOContext ? io : IOContext(io)

function find_property(property::Union{IOProperty,Nothing}, key)
    while property !== nothing && property.key !== key
        property = property.next
    end
    return property
end

get(::IO, key, default) = default
function get(io::IOContext, key, default)
    property = find_property(io.properties, key)
    return property === nothing ? default : property.value
end
haskey(io::IO, key) = find_property(io_properties(io), key) !== nothing
function getindex(io::IO, key)
    property = find_property(io_properties(io), key)
    return property === nothing ? throw(KeyError(key)) : property.value
end

function keys(io::IO)
    names = Symbol[]
    property = io_properties(io)
    while property !== nothing
        push!(names, property.key)
        property = property.next
    end
    return names
end

function in(option::Pair, io::IO)
    property = find_property(io_properties(io), option.first)
    while property !== nothing
        property.value === option.second && return true
        property = find_property(property.next, option.first)
    end
    return false
end

# What a reader knows of the type of the next value, given that it is neither `nothing` nor `missing`.
known_type(io::IO) = (T = get(io, :typeinfo, Any); T isa Union ? nonmissingtype(nonnothingtype(T)) : T)

pipe_reader(io::IOContext) = io.io
pipe_writer(io::IOContext) = io.io
lock(io::IOContext) = lock(io.io)
unlock(io::IOContext) = unlock(io.io)

function size_from_environment(name::String, default::Int)
    text = ccall(:getenv, Ptr{UInt8}, (Ptr{UInt8},), name)
    return text == C_NULL ? default : something(tryparse(Int, unsafe_string(text)), default)
end

"The rows and columns available for output to `io`."
displaysize() = (size_from_environment("LINES", 24), size_from_environment("COLUMNS", 80))
displaysize(::IO) = displaysize()
displaysize(io::IOContext) = haskey(io, :displaysize) ? io[:displaysize]::Tuple{Int,Int} : displaysize(io.io)

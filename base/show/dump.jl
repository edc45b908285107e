# `dump`: a value with all its parts, as an indented tree.

const MOST_DUMPED_ELEMENTS = 10

"Shows every part of `value`, down to `maxdepth` levels."
function dump(io::IO, @nospecialize(value); maxdepth::Integer=8)
    dump_value(io, value, Int(maxdepth), "")
    return println(io)
end
dump(@nospecialize(value); maxdepth::Integer=8) = dump(IOContext(stdout, :limit => true), value; maxdepth)

function dump_part(io::IO, label, defined::Bool, part, depth::Int, indent::String)
    print(io, '\n', indent, "  ", label, ": ")
    return defined ? dump_value(io, part(), depth - 1, indent * "  ") : print(io, "#undef")
end

function dump_type(io::IO, @nospecialize(T::DataType), depth::Int, indent::String)
    kind = isabstracttype(T) ? "abstract type " : isprimitivetype(T) ? "primitive type " : ismutabletype(T) ? "mutable struct " : "struct "
    print(io, kind, T)
    T === Any || print(io, " <: ", supertype(T))
    (depth > 0 && isstructtype(T) && !(T <: Tuple)) || return
    for (name, type) in zip(T.name.names, Core.fieldtypes(T))
        print(io, '\n', indent, "  ", name, "::", type)
    end
    return nothing
end

function dump_array(io::IO, array::Array, depth::Int, indent::String)
    print(io, "Array{", eltype(array), "}(", size(array), ')')
    eltype(array) <: Number && return (print(io, ' '); show(io, array))
    (depth > 0 && !isempty(array) && !show_circular(io, array)) || return
    inner, count = with_property(io, :SHOWN_SET, array), length(array)
    edge = get(io, :limit, false)::Bool && count > MOST_DUMPED_ELEMENTS ? MOST_DUMPED_ELEMENTS ÷ 2 : count
    for i in 1:count
        if i <= edge || i > count - edge
            dump_part(inner, i, isassigned(array, i), () -> array[i], depth, indent)
        elseif i == edge + 1
            print(io, '\n', indent, "  ...")
        end
    end
    return nothing
end

function dump_value(io::IO, @nospecialize(value), depth::Int, indent::String)
    value isa DataType && return dump_type(io, value, depth, indent)
    value isa Array && return dump_array(io, value, depth, indent)
    (value isa Union || value === Union{}) && return show(io, value)
    value isa Union{Symbol,Module} && return print(io, typeof(value), ' ', value)
    if value isa Function && nfields(value) == 0
        return print(io, value, " (function of type ", typeof(value), ')')
    end
    print(io, typeof(value))
    (nfields(value) == 0 || value isa String) && return (print(io, ' '); show(io, value))
    (depth > 0 && !show_circular(io, value)) || return
    inner = with_property(io, :SHOWN_SET, value)
    for i in 1:nfields(value)
        dump_part(inner, fieldname(typeof(value), i), isdefined(value, i), () -> getfield(value, i), depth, indent)
    end
    return nothing
end

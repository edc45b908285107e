"All the values of an enumeration, as a tuple."
function instances end

function read end

module Enums

using Base: isexpr

export Enum, @enum

"The supertype of the types that `@enum` defines; `T` is the integer type of their values."
abstract type Enum{T<:Integer} end

# The dictionary from the values of an enumeration to their names.
function namemap end

basetype(::Type{<:Enum{T}}) where {T<:Integer} = T

(::Type{T})(x::Enum{S}) where {T<:Integer,S<:Integer} = T(Core.Intrinsics.bitcast(S, x))::T
Base.cconvert(::Type{T}, x::Enum) where {T<:Integer} = T(x)
Base.write(io::IO, x::Enum{T}) where {T} = write(io, T(x))
Base.read(io::IO, ::Type{T}) where {T<:Enum} = T(read(io, basetype(T)))
Base.isless(a::T, b::T) where {T<:Enum} = isless(basetype(T)(a), basetype(T)(b))
Base.hash(x::Enum{T}, h::UInt) where {T} = hash(T(x), hash(nameof(typeof(x)), h))
Base.broadcastable(x::Enum) = Ref(x)
Base.Symbol(x::Enum) = namemap(typeof(x))[Integer(x)]::Symbol

function name_of(x::Enum)
    name = get(namemap(typeof(x)), Integer(x), nothing)
    return name === nothing ? Symbol("<invalid #", Integer(x), ">") : name
end

Base.print(io::IO, x::Enum) = print(io, name_of(x))

function Base.show(io::IO, x::Enum)
    name, home = name_of(x), parentmodule(typeof(x))
    viewer = get(io, :module, Main)
    is_visible = viewer !== nothing && isdefined(viewer, name) && getglobal(viewer, name) === x
    get(io, :compact, false)::Bool || is_visible || print(io, home, '.')
    print(io, name)
end

function Base.show(io::IO, ::MIME"text/plain", x::Enum)
    print(io, x, "::")
    show(IOContext(io, :compact => true), typeof(x))
    print(io, " = ")
    show(io, Integer(x))
end

function Base.show(io::IO, mime::MIME"text/plain", T::Type{<:Enum})
    isconcretetype(T) || return invoke(show, Tuple{IO,typeof(mime),Type}, io, mime, T)
    print(io, "Enum ", T, ':')
    for x in instances(T)
        print(io, '\n', Symbol(x), " = ")
        show(io, Integer(x))
    end
end

@noinline throw_invalid(name::Symbol, x) = throw(ArgumentError("invalid value for Enum $name: $x"))

# Each member's name and value, in the order written.
function read_members(mod::Module, name::Symbol, ::Type{T}, items) where {T}
    members = Pair{Symbol,T}[]
    for item in items
        item isa LineNumberNode && continue
        if item isa Symbol
            isempty(members) || members[end].second < typemax(T) ||
                throw(ArgumentError("overflow in value \"$item\" of Enum $name"))
            member = item => (isempty(members) ? zero(T) : members[end].second + one(T))
        elseif isexpr(item, (:(=), :kw), 2) && item.args[1] isa Symbol
            value = Core.eval(mod, item.args[2])
            value isa Integer || throw(ArgumentError("invalid value for Enum $name, $item; values must be integers"))
            member = item.args[1] => convert(T, value)
        else
            throw(ArgumentError("invalid argument for Enum $name: $item"))
        end
        for (other, value) in members
            other === member.first && throw(ArgumentError("name \"$other\" in Enum $name is not unique"))
            value == member.second && throw(ArgumentError(
                "both $(member.first) and $other have value $value in Enum $name; values must be unique"))
        end
        push!(members, member)
    end
    isempty(members) && throw(ArgumentError("no arguments given for Enum $name"))
    return members
end

"""
Define an enumeration and a constant for each member, as in `@enum Fruit::UInt8 apple pear=5`.
Values count up from 0, or from the last one given. The members may also be listed in a block.
"""
macro enum(header::Union{Symbol,Expr}, items...)
    name, T = isexpr(header, :(::), 2) ? (header.args[1], Core.eval(__module__, header.args[2])) : (header, Int32)
    name isa Symbol || throw(ArgumentError("invalid type expression for enum $header"))
    T isa DataType && T <: Integer && isbitstype(T) || throw(ArgumentError(
        "invalid base type for Enum $name, $header=::$T; base type must be an integer primitive type"))
    members = read_members(__module__, name, T, length(items) == 1 && isexpr(items[1], :block) ? items[1].args : items)
    names = Dict{T,Symbol}(value => member for (member, value) in members)
    low, high = extrema(keys(names))
    E = esc(name)
    is_member = Int128(high) - Int128(low) + 1 == length(names) ? :($low <= x <= $high) : :(haskey($names, x))
    definitions = quote
        function $E(x::Integer)
            $is_member || throw_invalid($(QuoteNode(name)), x)
            return Core.Intrinsics.bitcast($E, convert($T, x))
        end
        $(Any[:(const $(esc(member)) = $E($value)) for (member, value) in members]...)
        Enums.namemap(::Type{$E}) = $names
        Base.typemin(::Type{$E}) = $E($low)
        Base.typemax(::Type{$E}) = $E($high)
        Base.instances(::Type{$E}) = ($(Any[:(Core.Intrinsics.bitcast($E, $value)) for (_, value) in members]...),)
        nothing
    end
    # As top-level statements, they also work in a `let` or a test set.
    return Expr(:block, :(Core.@__doc__ primitive type $E <: Enum{$T} $(8 * sizeof(T)) end), Expr(:toplevel, definitions.args...))
end

end

using .Enums: Enum, @enum

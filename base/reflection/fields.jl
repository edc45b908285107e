# Questions about the fields of types.

@noinline throw_indefinite_fields() = throw(ArgumentError("type does not have a definite number of fields"))

# The number of fields that all values of `T` have, or `nothing`.
function datatype_fieldcount(@nospecialize T)
    @assume_effects :foldable
    T = unwrap_unionall(T)
    if isa(T, Union)
        count = datatype_fieldcount(T.a)
        return count === datatype_fieldcount(T.b) && typename(T.a) === typename(T.b) ? count : nothing
    end
    (!isa(T, DataType) || isabstracttype(T) || isvatuple(T) && T.name === Tuple.name) && return nothing
    if T.name === typename(NamedTuple)
        names = Core._svec_ref(T.parameters, 1)
        return isa(names, Tuple) ? nfields(names) : datatype_fieldcount(Core._svec_ref(T.parameters, 2))
    end
    return Core._svec_len(T.name === Tuple.name ? T.parameters : T.name.names)
end

"The number of fields of the values of `T`."
function fieldcount(@nospecialize T)
    @assume_effects :foldable
    if T === Union{}
        throw(ArgumentError("The empty type does not have a well-defined number of fields since it does not have instances."))
    end
    isa(T, Type) || throw(TypeError(:fieldcount, DataType, T))
    count = datatype_fieldcount(T)
    return count === nothing ? throw_indefinite_fields() : count::Int
end

"The names of the fields of `T`, as a tuple; those of a tuple type are its indices."
function fieldnames(T::DataType)
    @assume_effects :foldable
    count = fieldcount(T)
    T.name === Tuple.name && return ntuple(identity, count)
    T.name === typename(NamedTuple) || return (T.name.names...,)
    names = Core._svec_ref(T.parameters, 1)
    isa(names, Tuple) || throw(ArgumentError("type does not have definite field names"))
    return names
end

fieldnames(T::UnionAll) = fieldnames(unwrap_unionall(T))

function fieldnames(::Core.TypeofBottom)
    throw(ArgumentError("The empty type does not have field names since it does not have instances."))
end

"The name of field `i` of `T`."
function fieldname(T::DataType, i::Integer)
    @assume_effects :foldable
    isabstracttype(T) && throw(ArgumentError("type does not have definite field names"))
    names = fieldnames(T)
    1 <= i <= length(names) && return names[i]
    T.name === Tuple.name && throw(BoundsError(T, i))
    i < 1 && throw(ArgumentError("Field numbers must be positive integers. $i is invalid."))
    fields = length(names) == 1 ? "field" : "fields"
    throw(ArgumentError("Cannot access field $i since type $T only has $(length(names)) $fields."))
end

fieldname(T::UnionAll, i::Integer) = fieldname(unwrap_unionall(T), i)

"The declared types of the fields of `T`, as a tuple."
function fieldtypes(T::Type)
    @assume_effects :foldable
    return isconcretetype(T) ? (Core.fieldtypes(T)...,) : ntuple(i -> fieldtype(T, i), fieldcount(T))
end

"The position of the field `name` in `T`. If there is none: 0, or an error when `required`."
function fieldindex(T::Type, name::Symbol, required::Bool=true)
    body = unwrap_unionall(T)
    index = isa(body, DataType) ? Core.fieldindex(body, name) : 0
    index == 0 && required && throw(FieldError(body, name))
    return index
end

"Whether `T` has a field called `name`."
hasfield(T::Type, name::Symbol) = fieldindex(T, name, false) > 0

"The distance in bytes from the start of a `T` to its field `i`."
function fieldoffset(T::DataType, i::Integer)
    @assume_effects :foldable
    return ccall(:reflect_field_offset, UInt, (Any, Int), T, i)
end

function datatype_alignment(T::DataType)
    @assume_effects :foldable
    return ccall(:reflect_alignment, Int, (Any,), T)
end

"Whether a field is declared `const` or belongs to an immutable type, or a global is a constant."
function isconst(@nospecialize(T::Type), field::Union{Symbol,Int})
    @assume_effects :foldable
    return ccall(:reflect_field_is_const, Bool, (Any, Int), unwrap_unionall(T), field_position(T, field))
end

function isfieldatomic(@nospecialize(T::Type), field::Union{Symbol,Int})
    @assume_effects :foldable
    return ccall(:reflect_field_is_atomic, Bool, (Any, Int), unwrap_unionall(T), field_position(T, field))
end

field_position(@nospecialize(T), field) = isa(field, Int) ? field : fieldindex(T, field, false)

"The names that `x.name` accepts; with `private`, also those that are not meant for users."
propertynames(x) = fieldnames(typeof(x))
propertynames(x, private::Bool) = propertynames(x)
propertynames(m::Module) = names(m)

"Whether `name` is among the `propertynames` of `x`."
hasproperty(x, name::Symbol) = name in propertynames(x)

# `nothing` and `Some`, and how unions with `Nothing` or `Missing` convert and promote.

"Whether `x` is `nothing`."
isnothing(x) = x === nothing

"Whether `x` is `missing`."
ismissing(x) = x === missing

"Return `x`, which must not be `nothing`."
notnothing(x) = x === nothing ? throw(ArgumentError("nothing passed to notnothing")) : x

nonnothingtype(::Type{T}) where {T} = typesplit(T, Nothing)

"The type `T` without `Missing`."
nonmissingtype(::Type{T}) where {T} = typesplit(T, Missing)

function convert_present(::Type{T}, ::Type{Absent}, x) where {T,Absent}
    Present = typesplit(T, Absent)
    Present === Union{} && throw_only_absent(T, x)
    return convert(Present, x)
end

@noinline function throw_only_absent(@nospecialize(T), @nospecialize(x))
    T === Nothing && error("cannot convert a value to nothing for assignment")
    T === Missing && error("cannot convert a value to missing for assignment")
    throw(MethodError(convert, (T, x)))
end

# The other type's own rule, if it has one, then gives a subtype of this result.
function promote_present(::Type{T}, ::Type{Absent}, ::Type{S}) where {T,Absent,S}
    T === Any && return Any
    return Union{Absent,promote_type(typesplit(T, Absent), S)}
end

for Absent in (Nothing, Missing, Union{Nothing,Missing})
    @eval begin
        convert(::Type{T}, x) where {T>:$Absent} = convert_present(T, $Absent, x)
        convert(::Type{T}, x::T) where {T>:$Absent} = x
        promote_rule(::Type{T}, ::Type{S}) where {T>:$Absent,S} = promote_present(T, $Absent, S)
    end
end

Some(::Type{T}) where {T} = Some{Type{T}}(T)
convert(::Type{Some{T}}, x::Some{T}) where {T} = x
convert(::Type{Some{T}}, x::Some) where {T} = Some{T}(convert(T, x.value))
promote_rule(::Type{Some{T}}, ::Type{Some{S}}) where {T,S<:T} = Some{T}
==(a::Some, b::Some) = a.value == b.value
isequal(a::Some, b::Some) = isequal(a.value, b.value)
hash(x::Some, h::UInt) = hash(x.value, hash_mix(0x2545f4914f6cdd1d, h))

"The first argument that is not `nothing`, unwrapped if it is a `Some`."
something() = throw(ArgumentError("No value arguments present"))
something(x, rest...) = x === nothing ? something(rest...) : isa(x, Some) ? x.value : x

"The first argument that is not `missing`, or else `missing`."
coalesce() = missing
coalesce(x, rest...) = x === missing ? coalesce(rest...) : x

# Code that gives `finish` of the first of `candidates` that is not `absent`, evaluating no more.
function first_present(finish::Symbol, absent::Symbol, @nospecialize candidates::Tuple)
    candidates === () && return :($finish())
    others = first_present(finish, absent, tail(candidates))
    return :(let value = $(esc(getfield(candidates, 1)))
        value === $absent ? $others : $finish(value)
    end)
end

"Like `something`, but evaluates its arguments only until one is not `nothing`."
macro something(candidates...)
    return first_present(:something, :nothing, candidates)
end

"Like `coalesce`, but evaluates its arguments only until one is not `missing`."
macro coalesce(candidates...)
    return first_present(:coalesce, :missing, candidates)
end

# Named tuples. Operations that change the set of names are generated, so that they cost one
# allocation when interpreted and nothing when compiled.

NamedTuple() = Core._new(NamedTuple{(),Tuple{}})
NamedTuple(t::NamedTuple) = t
NamedTuple(itr) = merge(NamedTuple(), itr)

NamedTuple{names}(t::Tuple) where {names} = Core._splatnew(NamedTuple{names,typeof(t)}, t)
NamedTuple{names}(itr) where {names} = NamedTuple{names}(Tuple(itr))

@generated function NamedTuple{names}(t::NamedTuple) where {names}
    types = map(name -> :(fieldtype(typeof(t), $(QuoteNode(name)))), names)
    values = map(name -> :(getfield(t, $(QuoteNode(name)))), names)
    return :(Core._new(NamedTuple{names,Tuple{$(types...)}}, $(values...)))
end

function NamedTuple{names,T}(t::Tuple) where {names,T<:Tuple}
    nfields(t) === nfields(names) || error("Wrong number of arguments to named tuple constructor.")
    return Core._splatnew(NamedTuple{names,T}, isa(t, T) ? t : convert(T, t))
end
NamedTuple{names,T}(t::NamedTuple) where {names,T<:Tuple} = NamedTuple{names,T}(values(NamedTuple{names}(t)))
NamedTuple{names,T}(itr) where {names,T<:Tuple} = NamedTuple{names,T}(T(itr))

convert(::Type{NamedTuple{names,T}}, t::NamedTuple{names}) where {names,T<:Tuple} = isa(t, NamedTuple{names,T}) ? t : NamedTuple{names,T}(values(t))
convert(::Type{NamedTuple{names,T}}, t::NamedTuple{names,T}) where {names,T<:Tuple} = t

(::Type{T})(t::NamedTuple) where {T<:Tuple} = convert(T, values(t))

keys(::NamedTuple{names}) where {names} = names
values(t::NamedTuple) = (t...,)
length(t::NamedTuple) = nfields(t)
isempty(t::NamedTuple) = nfields(t) === 0
firstindex(::NamedTuple) = 1
lastindex(t::NamedTuple) = nfields(t)
prevind(::NamedTuple, i::Integer) = Int(i) - 1
nextind(::NamedTuple, i::Integer) = Int(i) + 1
empty(::NamedTuple) = NamedTuple()
iterate(t::NamedTuple) = nfields(t) === 0 ? nothing : (getfield(t, 1), 2)
iterate(t::NamedTuple, i::Int) = slt_int(nfields(t), i) ? nothing : (getfield(t, i), add_int(i, 1))

getindex(t::NamedTuple, key::Union{Int,Symbol}) = getfield(t, key)
getindex(t::NamedTuple, ::Colon) = t
@inline getindex(t::NamedTuple, names::Tuple{Vararg{Symbol}}) = NamedTuple{names}(t)
getindex(t::NamedTuple, names::AbstractVector{Symbol}) = NamedTuple{(names...,)}(t)
haskey(t::NamedTuple, key::Union{Integer,Symbol}) = isdefined(t, isa(key, Symbol) ? key : Int(key))
get(t::NamedTuple, key::Union{Integer,Symbol}, default) = haskey(t, key) ? getfield(t, key) : default
get(f::Callable, t::NamedTuple, key::Union{Integer,Symbol}) = haskey(t, key) ? getfield(t, key) : f()
@inline setindex(t::NamedTuple, value, name::Symbol) = merge(t, NamedTuple{(name,)}((value,)))

eltype(::Type{<:NamedTuple}) = Any
eltype(::Type{<:NamedTuple{<:Any,T}}) where {T<:Tuple} = @isdefined(T) ? eltype(T) : Any
keytype(::Union{NamedTuple,Type{<:NamedTuple}}) = Symbol
valtype(t::Union{NamedTuple,Type{<:NamedTuple}}) = eltype(t)

tail(t::NamedTuple{names}) where {names} = NamedTuple{tail(names)}(t)
front(t::NamedTuple{names}) where {names} = NamedTuple{front(names)}(t)
reverse(t::NamedTuple{names}) where {names} = NamedTuple{reverse(names)}(t)
rest(t::NamedTuple) = t
@inline rest(t::NamedTuple{names}, i::Int) where {names} = NamedTuple{rest(names, i)}(t)

@inline function split_rest(t::NamedTuple{names}, n::Int, state...) where {names}
    middle, last = split_rest(names, n, state...)
    return (NamedTuple{middle}(t), NamedTuple{last}(t))
end

function map(f, t::NamedTuple{names}, others::NamedTuple...) where {names}
    all(other -> keys(other) === names, others) || throw(ArgumentError("Named tuple names do not match."))
    return NamedTuple{names}(map(f, values(t), map(values, others)...))
end

filter(f, t::NamedTuple{names}) where {names} = NamedTuple{filter(name -> f(getfield(t, name)), names)}(t)

==(s::NamedTuple, t::NamedTuple) = keys(s) === keys(t) && values(s) == values(t)
isequal(s::NamedTuple, t::NamedTuple) = keys(s) === keys(t) && isequal(values(s), values(t))
<(s::NamedTuple{names}, t::NamedTuple{names}) where {names} = values(s) < values(t)
isless(s::NamedTuple{names}, t::NamedTuple{names}) where {names} = isless(values(s), values(t))
hash(t::NamedTuple{names}, h::UInt) where {names} = hash(values(t), hash_mix(Core.objectid(names), h))

function names_without(@nospecialize(names::Tuple), @nospecialize(removed::Tuple))
    kept = ()
    for name in names
        has_name(removed, name) || (kept = (kept..., name))
    end
    return kept
end

function has_name(@nospecialize(names::Tuple), name::Symbol)
    for other in names
        other === name && return true
    end
    return false
end

merge(t::NamedTuple) = t
merge(s::NamedTuple, t::NamedTuple, u::NamedTuple, others::NamedTuple...) = merge(merge(s, t), u, others...)

function merge(s::NamedTuple, t::NamedTuple)
    nfields(s) === 0 && return t
    nfields(t) === 0 && return s
    return merge_fields(s, t)
end

@generated function merge_fields(s::NamedTuple{old}, t::NamedTuple{new}) where {old,new}
    names = (old..., names_without(new, old)...)
    types = map(name -> fieldtype(has_name(new, name) ? t : s, name), names)
    values = map(name -> :(getfield($(has_name(new, name) ? :t : :s), $(QuoteNode(name)))), names)
    return :(Core._new($(NamedTuple{names,Tuple{types...}}), $(values...)))
end

function merge(t::NamedTuple, itr)
    names = Symbol[]
    items = Any[]
    for (name, value) in itr
        position = findfirst(==(name::Symbol), names)
        if position === nothing
            push!(names, name)
            push!(items, value)
        else
            items[position] = value
        end
    end
    return merge(t, NamedTuple{(names...,)}((items...,)))
end

# The fields of `t` whose names the second argument, a named tuple or its type, does not have.
@generated function structdiff(t::NamedTuple{names}, ::Union{NamedTuple{removed},Type{NamedTuple{removed}}}) where {names,removed}
    kept = names_without(names, removed)
    return kept === () ? :(NamedTuple()) : :(NamedTuple{$kept}(t))
end

function named_tuple_type(@nospecialize declarations)
    has_head(declarations, :braces) || has_head(declarations, :block) || throw(ArgumentError("@NamedTuple expects {...} or begin...end"))
    fields = filter(field -> !isa(field, LineNumberNode), (declarations.args...,))
    all(field -> isa(field, Symbol) || has_head(field, :(::)), fields) ||
        throw(ArgumentError("@NamedTuple must contain a sequence of name or name::type expressions"))
    names = map(field -> QuoteNode(isa(field, Symbol) ? field : expr_argument(field, 1)), fields)
    types = map(field -> isa(field, Symbol) ? Any : esc(expr_argument(field, 2)), fields)
    return :(NamedTuple{($(names...),),Tuple{$(types...)}})
end

"The type of a named tuple, written as `@NamedTuple{a::Int, b}`."
macro NamedTuple(declarations)
    return named_tuple_type(declarations)
end

"The type of the keyword arguments that `kwargs...` collects, written as `@Kwargs{a::Int, b}`."
macro Kwargs(declarations)
    return :(keywords_type($(named_tuple_type(declarations))))
end

keywords_type(::Type{T}) where {T<:NamedTuple} = Pairs{Symbol,eltype(T),Nothing,T}

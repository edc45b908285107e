# How `missing` passes through operations, and `skipmissing`.

for op in (:(==), :<)
    @eval begin
        $op(::Missing, ::Missing) = missing
        $op(::Missing, ::Any) = missing
        $op(::Any, ::Missing) = missing
    end
end
isequal(::Missing, ::Missing) = true
isequal(::Missing, ::Any) = false
isequal(::Any, ::Missing) = false
isless(::Missing, ::Missing) = false
isless(::Missing, ::Any) = false
isless(::Any, ::Missing) = true
isunordered(::Missing) = true
isapprox(::Missing, ::Missing; options...) = missing
isapprox(::Missing, ::Any; options...) = missing
isapprox(::Any, ::Missing; options...) = missing

for f in (:!, :~, :+, :-, :*, :&, :|, :xor, :zero, :one, :oneunit, :isfinite, :isinf, :isnan, :isodd, :iseven,
    :isinteger, :isreal, :iszero, :isone, :ispow2, :transpose, :adjoint, :float, :complex, :conj, :abs, :abs2, :real,
    :imag, :sign, :inv, :sqrt, :cbrt, :fourthroot, :exp, :exp2, :exp10, :expm1, :log, :log2, :log10, :log1p, :sin,
    :cos, :tan, :asin, :acos, :atan, :sinh, :cosh, :tanh, :asinh, :acosh, :atanh, :exponent, :sinpi, :cospi, :tanpi, :sincospi,
    :sind, :cosd, :tand)
    @eval $f(::Missing) = missing
end

for f in (:zero, :one, :oneunit)
    @eval $f(::Type{T}) where {T>:Missing} = T === Missing ? missing : T === Any ? throw(MethodError($f, (Any,))) : $f(nonmissingtype(T))
end
for f in (:float, :complex)
    @eval $f(::Type{T}) where {T>:Missing} = T === Missing ? T : T === Any ? throw(MethodError($f, (Any,))) : Union{Missing,$f(nonmissingtype(T))}
end

for (ops, Other) in (((:+, :-, :*, :/, :^, :mod, :rem, :div, :fld, :cld, :atan, :hypot, :log), Number), ((:min, :max), Any)), op in ops
    @eval begin
        $op(::Missing, ::Missing) = missing
        $op(::Missing, ::$Other) = missing
        $op(::$Other, ::Missing) = missing
    end
end
^(::Missing, ::Integer) = missing
*(::Missing, ::Union{AbstractString,AbstractChar}) = missing
*(::Union{AbstractString,AbstractChar}, ::Missing) = missing
div(::Missing, ::Union{Number,Missing}, ::RoundingMode) = missing
div(::Number, ::Missing, ::RoundingMode) = missing
sincosd(::Missing) = (missing, missing)
clamp(::Missing, lo, hi) = missing

for op in (:&, :|, :xor)
    @eval begin
        $op(::Missing, ::Union{Missing,Integer}) = missing
        $op(x::Integer, ::Missing) = $op(missing, x)
    end
end
(&)(::Missing, x::Bool) = x ? missing : false
(|)(::Missing, x::Bool) = x ? true : missing

round(::Missing, ::RoundingMode=RoundNearest; options...) = missing

function round(::Type{T}, ::Missing, ::RoundingMode) where {T}
    T >: Missing && return missing
    throw(MissingException("cannot convert a missing value to type $T: use Union{$T, Missing} instead"))
end

"An iterator over the elements of `itr` that are not `missing`. It keeps the indices of `itr`."
skipmissing(itr) = SkipMissing(itr)

struct SkipMissing{T}
    x::T
end

IteratorSize(::Type{<:SkipMissing}) = SizeUnknown()
IteratorEltype(::Type{SkipMissing{T}}) where {T} = IteratorEltype(T)
eltype(::Type{SkipMissing{T}}) where {T} = nonmissingtype(eltype(T))
IndexStyle(::Type{SkipMissing{T}}) where {T} = IndexStyle(T)
parent(s::SkipMissing) = s.x
show(io::IO, s::SkipMissing) = (print(io, "skipmissing("); show(io, s.x); print(io, ")"))

@inline function iterate(s::SkipMissing, state...)
    next = iterate(s.x, state...)
    while next !== nothing
        item, position = next
        item === missing || return (item, position)
        next = iterate(s.x, position)
    end
    return nothing
end

function fold_left(f::F, op::OP, init, s::SkipMissing{<:Array}) where {F,OP}
    next = iterate(s)
    next === nothing && return init isa NoInit ? empty_reduction(f, op, s) : init
    result = init isa NoInit ? reduce_first(op, f(next[1])) : op(init, f(next[1]))
    items = s.x
    for i in next[2]:length(items)
        item = items[i]
        item === missing || (result = op(result, f(item)))
    end
    return result
end

eachindex(s::SkipMissing) = Iterators.filter(i -> s.x[i] !== missing, eachindex(s.x))
keys(s::SkipMissing) = Iterators.filter(i -> s.x[i] !== missing, keys(s.x))
filter(f, s::SkipMissing{<:AbstractArray}) = eltype(s)[x for x in s if f(x)]

@propagate_inbounds function getindex(s::SkipMissing, indices...)
    item = s.x[indices...]
    item === missing && throw(MissingException("the value at index $indices is missing"))
    return item
end

# Strings and characters that carry labelled values, which concatenating and slicing keep.

const Annotation = NamedTuple{(:label, :value),Tuple{Symbol,Any}}
const RegionAnnotation = NamedTuple{(:region, :label, :value),Tuple{UnitRange{Int},Symbol,Any}}

"""
    AnnotatedString(text, [(region, label, value), ...])

A string whose regions, which are ranges of code units, carry labelled values.

```jldoctest
julia> marked = "a " * Base.AnnotatedString("word", [(1:4, :face, :bold)]);

julia> Tuple(only(Base.annotations(marked)))
(3:6, :face, :bold)
```
"""
struct AnnotatedString{S<:AbstractString} <: AbstractString
    string::S
    annotations::Vector{RegionAnnotation}
    AnnotatedString{S}(text::AbstractString, marks=()) where {S} = new{S}(text, RegionAnnotation[RegionAnnotation(Tuple(m)) for m in marks])
end

"A character with a list of `(label, value)`."
struct AnnotatedChar{C<:AbstractChar} <: AbstractChar
    char::C
    annotations::Vector{Annotation}
    AnnotatedChar{C}(c::AbstractChar, marks) where {C} = new{C}(c, Annotation[Annotation(Tuple(m)) for m in marks])
end

const AnnotatedText = Union{AnnotatedString,SubString{<:AnnotatedString}}
const Annotated = Union{AnnotatedText,AnnotatedChar}

AnnotatedString(text::AbstractString, marks=()) = AnnotatedString{typeof(text)}(text, marks)
AnnotatedString(text::AnnotatedText, marks=()) = AnnotatedString(String(text), Any[annotations(text)..., marks...])
AnnotatedChar(c::AbstractChar, marks) = AnnotatedChar{typeof(c)}(c, marks)
AnnotatedChar(c::AbstractChar) = c isa AnnotatedChar ? c : AnnotatedChar(c, ())
AnnotatedChar(code::UInt32) = AnnotatedChar(Char(code))
AnnotatedChar{C}(code::UInt32) where {C} = AnnotatedChar(C(code))

codepoint(c::AnnotatedChar) = codepoint(c.char)
Char(c::AnnotatedChar) = Char(c.char)
String(s::AnnotatedString) = String(s.string)
ncodeunits(s::AnnotatedString) = ncodeunits(s.string)
codeunit(s::AnnotatedString) = codeunit(s.string)
codeunit(s::AnnotatedString, i::Int) = codeunit(s.string, i)
isvalid(s::AnnotatedString, i::Int) = isvalid(s.string, i)
eltype(::Type{AnnotatedString{S}}) where {S} = AnnotatedChar{eltype(S)}

function iterate(s::AnnotatedString, i::Int)
    next = iterate(s.string, i)
    next === nothing && return nothing
    return AnnotatedChar(next[1], ((mark.label, mark.value) for mark in s.annotations if i in mark.region)), next[2]
end

"The annotations of a character or a string, oldest first; or those parts of them that lie at `position`."
annotations(x::Union{AnnotatedString,AnnotatedChar}) = x.annotations
annotations(s::SubString{<:AnnotatedString}) = shifted_annotations(annotations(s.string, s.offset+1:s.offset+s.ncodeunits), -s.offset)
annotations(s::AnnotatedText, position::Integer) = annotations(s, position:position)

function annotations(s::AnnotatedText, position::UnitRange)
    clipped = (RegionAnnotation((intersect(mark.region, position), mark.label, mark.value)) for mark in annotations(s))
    return RegionAnnotation[mark for mark in clipped if !isempty(mark.region)]
end

shifted_annotations(marks, by::Int) = RegionAnnotation[RegionAnnotation((mark.region .+ by, mark.label, mark.value)) for mark in marks]

"Add an annotation to a character, a string or a region of one. The value `nothing` removes those of that region and label."
annotate!(c::AnnotatedChar, label::Symbol, @nospecialize value) = (push!(c.annotations, Annotation((label, value))); c)
annotate!(s::AnnotatedText, label::Symbol, @nospecialize value) = annotate!(s, firstindex(s):lastindex(s), label, value)

function annotate!(s::AnnotatedText, region::UnitRange{Int}, label::Symbol, @nospecialize value)
    if s isa SubString
        annotate!(s.string, region .+ s.offset, label, value)
    elseif value === nothing
        filter!(mark -> mark.region != region || mark.label !== label, s.annotations)
    else
        push!(s.annotations, RegionAnnotation((region, label, value)))
    end
    return s
end

"Like `string`, but the result is an `AnnotatedString` with the annotations of the values."
function annotatedstring(values...)
    buffer, marks = IOBuffer(), RegionAnnotation[]
    for value in values
        own = value isa AnnotatedChar ? Any[(region=1:1, mark...) for mark in value.annotations] :
              value isa AnnotatedText ? annotations(value) : ()
        foreach(mark -> (value isa AnnotatedChar ? push! : extend_or_push!)(marks, mark), shifted_annotations(own, position(buffer)))
        print(buffer, value)
    end
    return AnnotatedString(take_string!(buffer), marks)
end

function extend_or_push!(marks::Vector{RegionAnnotation}, mark::RegionAnnotation)
    i = findlast(old -> last(old.region) + 1 == first(mark.region) && old.label === mark.label && isequal(old.value, mark.value), marks)
    i === nothing && return push!(marks, mark)
    return setindex!(marks, RegionAnnotation((first(marks[i].region):last(mark.region), mark.label, mark.value)), i)
end

*(a::Annotated, b::Textual) = annotatedstring(a, b)
*(a::Textual, b::Annotated) = annotatedstring(a, b)
*(a::Annotated, b::Annotated) = annotatedstring(a, b)
repeat(s::Annotated, times::Integer) = annotatedstring(fill(s, times)...)
lpad(s::Annotated, width::Integer, pad::Textual=' ') = padding(pad, max(Int(width) - textwidth(s), 0)) * s
rpad(s::Annotated, width::Integer, pad::Textual=' ') = s * padding(pad, max(Int(width) - textwidth(s), 0))

==(a::AnnotatedText, b::AnnotatedText) = cmp(a, b) == 0 && annotations(a) == annotations(b)
==(a::AnnotatedText, b::AbstractString) = cmp(a, b) == 0 && isempty(annotations(a))
==(a::AbstractString, b::AnnotatedText) = b == a

function show(io::IO, s::AnnotatedString)
    print(io, typeof(s), '(', repr(s.string), ", [")
    join(io, map(Tuple, s.annotations), ", ")
    return print(io, "])")
end
show(io::IO, ::MIME"text/plain", s::AnnotatedString) = show(io, s.string)

# Trimming, splitting and replacing.

# The text from index `from` up to, but without, index `stop`.
between(s::AbstractString, from::Int, stop::Int) = unit_view(s, from - 1, stop - from)
starting_at(s::AbstractString, from::Int) = between(s, from, ncodeunits(s) + 1)

"`s` without its leading white space, or its leading characters that pass `test` or are in `chars`."
function lstrip(test, s::AbstractString)
    i = 1
    while i <= ncodeunits(s) && test(s[i])
        i = nextind(s, i)
    end
    return starting_at(s, i)
end

"`s` without its trailing white space, or its trailing characters that pass `test` or are in `chars`."
function rstrip(test, s::AbstractString)
    stop = ncodeunits(s) + 1
    while stop > 1
        i = prevind(s, stop)
        test(s[i]) || break
        stop = i
    end
    return between(s, 1, stop)
end

"`s` trimmed at both ends, as by `lstrip` and `rstrip`."
strip(test, s::AbstractString) = lstrip(test, rstrip(test, s))

for trim in (:lstrip, :rstrip, :strip)
    Core.eval(Base, quote
        $trim(s::AbstractString) = $trim(isspace, s)
        $trim(s::AbstractString, chars::Chars) = $trim(in(chars), s)
        $trim(::AbstractString, ::AbstractString) = throw(ArgumentError(
            "Both arguments are strings. The second argument should be a `Char` or collection of `Char`s"))
    end)
end

"`s` without its first `head` and last `tail` characters."
function chop(s::AbstractString; head::Integer=0, tail::Integer=1)
    isempty(s) && return SubString(s)
    return SubString(s, nextind(s, 1, head), prevind(s, lastindex(s), tail))
end

"`s` without one final line ending."
function chomp(s::AbstractString)
    endswith(s, '\n') || return SubString(s)
    line = between(s, 1, lastindex(s))
    return endswith(line, '\r') ? between(line, 1, lastindex(line)) : line
end

"`s` without `prefix`, if it starts with that."
chopprefix(s::AbstractString, prefix::AbstractString) = starting_at(s, max(match_end(s, 1, prefix), 1))
chopprefix(s::AbstractString, prefix::AbstractChar) = chopprefix(s, string(prefix))

"`s` without `suffix`, if it ends with that."
function chopsuffix(s::AbstractString, suffix::AbstractString)
    start = suffix_start(s, suffix)
    return start == 0 ? SubString(s) : between(s, 1, start)
end
chopsuffix(s::AbstractString, suffix::AbstractChar) = chopsuffix(s, string(suffix))

# What `findnext` can search for, given a delimiter or the left side of a replacement.
as_pattern(pattern) = pattern
as_pattern(c::AbstractChar) = c
as_pattern(chars::Chars) = in(chars)

# An occurrence as its first index and the index after it; the first is 0 if there is none.
as_span(::AbstractString, ::Nothing) = (0, 0)
as_span(s::AbstractString, i::Integer) = (Int(i), nextind(s, i))
as_span(s::AbstractString, r::AbstractUnitRange) = (first(r), isempty(r) ? first(r) : nextind(s, last(r)))

struct SplitIterator{S<:AbstractString,P}
    str::S
    splitter::P
    limit::Int
    keepempty::Bool
end

struct RSplitIterator{S<:AbstractString,P}
    str::S
    splitter::P
    limit::Int
    keepempty::Bool
end

view_type(::Type{S}) where {S<:AbstractString} = S <: SubString ? S : SubString{S}
eltype(::Type{<:SplitIterator{S}}) where {S} = view_type(S)
eltype(::Type{<:RSplitIterator{S}}) where {S} = view_type(S)
IteratorSize(::Type{<:Union{SplitIterator,RSplitIterator}}) = SizeUnknown()

# The state is where the next field starts, or 0 at the end, and how many fields came before it.
function iterate(fields::SplitIterator, state::Tuple{Int,Int}=(1, 0))
    s = fields.str
    start, done = state
    start == 0 && return nothing
    from = start
    while done + 1 != fields.limit && from <= ncodeunits(s)
        at, after = as_span(s, findnext(fields.splitter, s, from))
        (at == 0 || at > ncodeunits(s)) && break
        if after == start
            from = nextind(s, from) # An empty delimiter cannot end an empty field.
        elseif at == start && !fields.keepempty
            from = start = after
        else
            return between(s, start, at), (after, done + 1)
        end
    end
    return fields.keepempty || start <= ncodeunits(s) ? (starting_at(s, start), (0, 0)) : nothing
end

# The state is the index after the next field, or 0 at the end, and how many fields came before it.
function iterate(fields::RSplitIterator, state::Tuple{Int,Int}=(ncodeunits(fields.str) + 1, 0))
    s = fields.str
    stop, done = state
    stop == 0 && return nothing
    from = prevind(s, stop)
    while done + 1 != fields.limit && from >= 1
        at, after = as_span(s, findprev(fields.splitter, s, from))
        if at == after != 0
            at = after = from # An empty delimiter lies before each character but the first.
            at == 1 && break
        end
        at == 0 && break
        (after < stop || fields.keepempty) && return between(s, after, stop), (at, done + 1)
        stop = at
        from = prevind(s, stop)
    end
    return fields.keepempty || stop > 1 ? (between(s, 1, stop), (0, 0)) : nothing
end

"An iterator over the fields that `split` would return."
function eachsplit(s::AbstractString, delimiter; limit::Integer=0, keepempty::Bool=true)
    return SplitIterator(s, as_pattern(delimiter), Int(limit), keepempty)
end
eachsplit(s::AbstractString; limit::Integer=0, keepempty::Bool=false) = SplitIterator(s, isspace, Int(limit), keepempty)

"An iterator over the fields that `rsplit` would return, last first."
function eachrsplit(s::AbstractString, delimiter; limit::Integer=0, keepempty::Bool=true)
    return RSplitIterator(s, as_pattern(delimiter), Int(limit), keepempty)
end
eachrsplit(s::AbstractString; limit::Integer=0, keepempty::Bool=false) = RSplitIterator(s, isspace, Int(limit), keepempty)

function collect_fields(fields::Union{SplitIterator,RSplitIterator})
    result = Vector{eltype(typeof(fields))}()
    for field in fields
        push!(result, field)
    end
    return result
end

"""
    split(s, [delimiter]; limit=0, keepempty)

The parts of `s` between occurrences of `delimiter`, white space by default; at most `limit` of them.
"""
function split(s::AbstractString, delimiter; limit::Integer=0, keepempty::Bool=true)
    return collect_fields(SplitIterator(s, as_pattern(delimiter), Int(limit), keepempty))
end
function split(s::AbstractString; limit::Integer=0, keepempty::Bool=false)
    return collect_fields(SplitIterator(s, isspace, Int(limit), keepempty))
end

"Like `split`, but searching from the end of the string."
function rsplit(s::AbstractString, delimiter; limit::Integer=0, keepempty::Bool=true)
    return reverse!(collect_fields(RSplitIterator(s, as_pattern(delimiter), Int(limit), keepempty)))
end
rsplit(s::AbstractString; limit::Integer=0, keepempty::Bool=false) = rsplit(s, isspace; limit, keepempty)

# Writes what stands for the occurrence of `pattern` that spans `at` to just before `after`.
write_replacement(io::IO, replacement, s::DenseString, at::Int, after::Int, pattern) = print(io, replacement)
function write_replacement(io::IO, replacement::Function, s::DenseString, at::Int, after::Int, pattern)
    return print(io, replacement(pattern isa Union{Function,AbstractChar} ? s[at] : between(s, at, after)))
end

next_span(pattern, s::DenseString, from::Int) = from > ncodeunits(s) + 1 ? (0, 0) : as_span(s, findnext(pattern, s, from))

function replace_into(io::IO, s::DenseString, rules::Tuple, count::Integer)
    count < 0 && throw(DomainError(count, "`count` must be non-negative."))
    patterns = map(rule -> as_pattern(rule.first), rules)
    spans = map(pattern -> next_span(pattern, s, 1), patterns)
    copied, last_end = 1, 0
    while count > 0
        chosen, at, after = 0, 0, 0
        for k in 1:length(spans)
            if spans[k][1] != 0 && (at == 0 || spans[k][1] < at)
                chosen, at, after = k, spans[k][1], spans[k][2]
            end
        end
        chosen == 0 && break
        if after != last_end # Nothing empty matches right after a match.
            write(io, between(s, copied, at))
            write_replacement(io, rules[chosen].second, s, at, after, patterns[chosen])
            copied = last_end = after
            count -= one(count)
        end
        from = after > at ? after : at > ncodeunits(s) ? at + 1 : nextind(s, at)
        spans = advance_spans(patterns, spans, s, from)
    end
    write(io, starting_at(s, copied))
    return io
end

function advance_spans(patterns::Tuple, spans::Tuple, s::DenseString, from::Int)
    return map((pattern, span) -> 0 < span[1] < from ? next_span(pattern, s, from) : span, patterns, spans)
end

dense(s::DenseString) = s
dense(s::AbstractString) = String(s)

function replace(io::IO, s::AbstractString, rules::Pair...; count::Integer=typemax(Int))
    return replace_into(io, dense(s), rules, count)
end
function replace(s::AbstractString, rules::Pair...; count::Integer=typemax(Int))
    text = dense(s)
    buffer = text_buffer(ncodeunits(text) + 16)
    return take_string!(replace_into(buffer, text, rules, count))
end

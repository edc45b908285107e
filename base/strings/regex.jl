# Regular expressions, on PCRE2. A pattern is compiled when it is made, and again on its first use
# after an image is loaded, since pointers do not survive that.

const LIBPCRE = PCRE.PCRE_LIB

const REGEX_FLAGS = ('i' => PCRE.CASELESS, 'm' => PCRE.MULTILINE, 's' => PCRE.DOTALL, 'x' => PCRE.EXTENDED)

"""
    Regex(pattern, flags="")

A Perl-compatible regular expression. The flags are `i` (ignore case), `m` (multi-line), `s` (dot
matches newline), `x` (extended) and `a` (ASCII only).
"""
mutable struct Regex <: AbstractPattern
    const pattern::String
    const compile_options::UInt32
    const match_options::UInt32
    regex::Ptr{Cvoid}
    groups::Int

    function Regex(pattern::AbstractString, compile_options::Integer, match_options::Integer)
        return compile(new(String(pattern), compile_options, match_options, C_NULL, 0))
    end
end

function Regex(pattern::AbstractString, flags::AbstractString="")
    options = PCRE.ALT_BSUX | PCRE.UNICODE
    for flag in flags
        known = findfirst(entry -> entry.first == flag, REGEX_FLAGS)
        known === nothing && flag != 'a' && throw(ArgumentError("unknown regex flag: $flag"))
        options = known === nothing ? options & ~PCRE.UNICODE : options | REGEX_FLAGS[known].second
    end
    return Regex(pattern, options, PCRE.NO_UTF_CHECK)
end

"A `Regex` literal, with its flags after the closing quote."
macro r_str(pattern, flags...)
    return Regex(pattern, flags...)
end

function pcre_message(code::Integer)
    text = Vector{UInt8}(undef, 256)
    count = ccall((:pcre2_get_error_message_8, LIBPCRE), Cint, (Cint, Ptr{UInt8}, Csize_t), code, text, length(text))
    return String(resize!(text, max(count, 0)))
end

function pcre_info(::Type{T}, code::Ptr{Cvoid}, what::Int) where {T}
    answer = Ref{T}()
    ccall((:pcre2_pattern_info_8, LIBPCRE), Cint, (Ptr{Cvoid}, UInt32, Ref{T}), code, what, answer)
    return answer[]
end

function release_pattern(re::Regex)
    ccall((:pcre2_code_free_8, LIBPCRE), Cvoid, (Ptr{Cvoid},), re.regex)
    re.regex = C_NULL
    return nothing
end

@inline compile(re::Regex) = re.regex == C_NULL ? compile_pattern(re) : re

function compile_pattern(re::Regex)
    problem, offset = Ref{Cint}(0), Ref{Csize_t}(0)
    code = ccall((:pcre2_compile_8, LIBPCRE), Ptr{Cvoid},
        (Ptr{UInt8}, Csize_t, UInt32, Ref{Cint}, Ref{Csize_t}, Ptr{Cvoid}),
        re.pattern, ncodeunits(re.pattern), re.compile_options, problem, offset, C_NULL)
    code == C_NULL && error("PCRE compilation error: ", pcre_message(problem[]), " at offset ", offset[])
    # If this fails, matching is interpreted.
    ccall((:pcre2_jit_compile_8, LIBPCRE), Cint, (Ptr{Cvoid}, UInt32), code, 1)
    re.groups = pcre_info(UInt32, code, PCRE.INFO_CAPTURECOUNT)
    re.regex = code
    return finalizer(release_pattern, re)
end

# The names of the groups that have one, by number.
function capture_names(re::Regex)
    code = compile(re).regex
    entry = pcre_info(Ptr{UInt8}, code, PCRE.INFO_NAMETABLE)
    names = Dict{Int,String}()
    GC.@preserve re for _ in 1:pcre_info(UInt32, code, PCRE.INFO_NAMECOUNT)
        names[Int(unsafe_load(entry, 1))<<8|unsafe_load(entry, 2)] = unsafe_string(entry + 2)
        entry += pcre_info(UInt32, code, PCRE.INFO_NAMEENTRYSIZE)
    end
    return names
end

function group_number(re::Regex, name::Union{AbstractString,Symbol})
    return Int(GC.@preserve re ccall((:pcre2_substring_number_from_name_8, LIBPCRE), Cint,
        (Ptr{Cvoid}, Ptr{UInt8}), compile(re).regex, String(name)))
end

# PCRE's record of one match. Each thread keeps one, which is read before anything can yield.
mutable struct MatchData
    handle::Ptr{Cvoid}
    offsets::Ptr{Int}
    groups::Int
end

const MATCH_DATA = OncePerThread{MatchData}(() -> MatchData(C_NULL, C_NULL, 0))

@noinline function enlarge!(data::MatchData, groups::Int)
    ccall((:pcre2_match_data_free_8, LIBPCRE), Cvoid, (Ptr{Cvoid},), data.handle)
    data.groups = max(groups, 16)
    data.handle = ccall((:pcre2_match_data_create_8, LIBPCRE), Ptr{Cvoid}, (UInt32, Ptr{Cvoid}), data.groups + 1, C_NULL)
    data.handle == C_NULL && throw(OutOfMemoryError())
    data.offsets = ccall((:pcre2_get_ovector_pointer_8, LIBPCRE), Ptr{Int}, (Ptr{Cvoid},), data.handle)
    return data
end

# Matches from index `i`. Returns the start and end offset of each group, or null.
function run_pattern(re::Regex, s::DenseString, i::Integer, options::UInt32)
    1 <= i <= ncodeunits(s) + 1 || throw_string_bounds(s, i)
    compile(re)
    data = MATCH_DATA()
    (data.handle == C_NULL || data.groups < re.groups) && enlarge!(data, re.groups)
    status = GC.@preserve re s ccall((:pcre2_match_8, LIBPCRE), Cint,
        (Ptr{Cvoid}, Ptr{UInt8}, Int, Int, UInt32, Ptr{Cvoid}, Ptr{Cvoid}),
        re.regex, pointer(s), ncodeunits(s), Int(i) - 1, re.match_options | options, data.handle, C_NULL)
    status >= 0 && return data.offsets
    status == PCRE.ERROR_NOMATCH && return Ptr{Int}(C_NULL)
    # The interpreter keeps its backtracking on the heap, so it has room for any subject.
    status == PCRE.ERROR_JIT_STACKLIMIT && return run_pattern(re, s, i, options | PCRE.NO_JIT)
    error("PCRE.exec error: ", pcre_message(status))
end

group_start(offsets::Ptr{Int}, group::Int) = unsafe_load(offsets, 2group + 1) + 1 # 0 if unset.
group_text(s::DenseString, offsets::Ptr{Int}, group::Int) =
    between(s, group_start(offsets, group), unsafe_load(offsets, 2group + 2) + 1)

"What a `Regex` matched: the whole `match`, the `captures`, and their `offset` and `offsets`."
struct RegexMatch{S<:AbstractString} <: AbstractMatch
    match::SubString{S}
    captures::Vector{Union{Nothing,SubString{S}}}
    offset::Int
    offsets::Vector{Int}
    regex::Regex
end

"The first match of a pattern in `s` from index `i` on, or `nothing`."
function match(re::Regex, s::DenseString, i::Integer=1, options::UInt32=0x00000000)
    found = run_pattern(re, s, i, options)
    found == C_NULL && return nothing
    captures = Vector{Union{Nothing,SubString{String}}}(undef, re.groups)
    offsets = Vector{Int}(undef, re.groups)
    for group in 1:re.groups
        offsets[group] = group_start(found, group)
        captures[group] = offsets[group] == 0 ? nothing : group_text(s, found, group)
    end
    return RegexMatch{String}(group_text(s, found, 0), captures, group_start(found, 0), offsets, re)
end
match(re::Regex, s::AbstractString, i::Integer=1) = throw(ArgumentError(
    "regex matching is only available for the String type; use String(s) to convert"))

function keys(m::RegexMatch)
    names = capture_names(m.regex)
    return map(group -> get(names, group, group), eachindex(m.captures))
end
getindex(m::RegexMatch, group::Integer) = m.captures[group]
function getindex(m::RegexMatch, name::Union{AbstractString,Symbol})
    group = group_number(m.regex, name)
    return group > 0 ? m.captures[group] : error("no capture group named ", name, " found in regex")
end
haskey(m::RegexMatch, group::Integer) = group in eachindex(m.captures)
haskey(m::RegexMatch, name::Union{AbstractString,Symbol}) = group_number(m.regex, name) > 0
iterate(m::RegexMatch, state...) = iterate(m.captures, state...)
length(m::RegexMatch) = length(m.captures)
eltype(::Type{RegexMatch{S}}) where {S} = Union{Nothing,SubString{S}}
NamedTuple(m::RegexMatch) = NamedTuple{Tuple(map(Symbol, keys(m)))}(Tuple(m.captures))
Dict(m::RegexMatch) = Dict(pairs(m))

function show(io::IO, m::RegexMatch)
    print(io, "RegexMatch(")
    show(io, m.match)
    for (name, capture) in zip(keys(m), m.captures)
        print(io, ", ", name, '=')
        show(io, capture)
    end
    return print(io, ')')
end

function occursin(re::Regex, s::AbstractString; offset::Integer=0)
    return run_pattern(re, dense(s), offset + 1, 0x00000000) != C_NULL
end
startswith(s::AbstractString, re::Regex) = run_pattern(re, dense(s), 1, PCRE.ANCHORED) != C_NULL
endswith(s::AbstractString, re::Regex) = run_pattern(re, dense(s), 1, PCRE.ENDANCHORED) != C_NULL

function chopprefix(s::AbstractString, re::Regex)
    text = dense(s)
    found = run_pattern(re, text, 1, PCRE.ANCHORED)
    return starting_at(text, found == C_NULL ? 1 : unsafe_load(found, 2) + 1)
end
function chopsuffix(s::AbstractString, re::Regex)
    text = dense(s)
    found = run_pattern(re, text, 1, PCRE.ENDANCHORED)
    return found == C_NULL ? SubString(text) : between(text, 1, group_start(found, 0))
end

function findnext(re::Regex, s::DenseString, i::Integer)
    found = run_pattern(re, s, i, 0x00000000)
    found == C_NULL && return nothing
    start, stop = group_start(found, 0), unsafe_load(found, 2)
    return start:(stop < start ? stop : thisind(s, stop))
end

struct RegexMatchIterator{S<:AbstractString}
    regex::Regex
    string::S
    overlap::Bool
end

"An iterator over the matches of a pattern in `s`."
eachmatch(re::Regex, s::AbstractString; overlap::Bool=false) = RegexMatchIterator(re, dense(s), overlap)

eltype(::Type{<:RegexMatchIterator}) = RegexMatch
IteratorSize(::Type{<:RegexMatchIterator}) = SizeUnknown()

# The state is where to search from, and whether an empty match has been found there.
function iterate(matches::RegexMatchIterator, state::Tuple{Int,Bool}=(1, false))
    i, after_empty = state
    m = match(matches.regex, matches.string, i, after_empty ? PCRE.NOTEMPTY_ATSTART : 0x00000000)
    m === nothing && return nothing
    isempty(m.match) && return m, (m.offset, true)
    return m, (matches.overlap ? nextind(matches.string, m.offset) : m.offset + ncodeunits(m.match), false)
end

"A replacement for `replace`, in which `\\1` and `\\g<name>` stand for a pattern's groups."
struct SubstitutionString{S<:AbstractString} <: AbstractString
    string::S
end

"A `SubstitutionString` literal."
macro s_str(text)
    return SubstitutionString(text)
end

ncodeunits(s::SubstitutionString) = ncodeunits(s.string)
codeunit(s::SubstitutionString) = codeunit(s.string)
codeunit(s::SubstitutionString, i::Int) = codeunit(s.string, i)
isvalid(s::SubstitutionString, i::Int) = isvalid(s.string, i)
iterate(s::SubstitutionString, i::Int) = iterate(s.string, i)
show(io::IO, s::SubstitutionString) = print(io, "s\"", escape_raw_string(s.string), '"')

# The group that the reference at index `i` of `template` names, and the index after the reference.
function read_group_reference(template::String, i::Int, pattern)
    if template[i] != 'g'
        stop = something(findnext(!isdigit, template, i), ncodeunits(template) + 1)
        return parse(Int, between(template, i, stop)), stop
    end
    closer = findnext('>', template, i)
    (closer !== nothing && template[i+1] == '<') || error("Bad replacement string: ", template)
    name = between(template, i + 2, closer)
    !isempty(name) && all(isdigit, name) && return parse(Int, name), closer + 1
    group = pattern isa Regex ? group_number(pattern, name) : -1
    group < 0 && error("Bad replacement string: Group ", name, " not found in regex ", pattern)
    return group, closer + 1
end

function write_replacement(io::IO, replacement::SubstitutionString, s::DenseString, at::Int, after::Int, pattern)
    template = String(replacement.string)
    m = pattern isa Regex ? match(pattern, s, at) : nothing
    captures = m === nothing ? Union{Nothing,SubString{String}}[] : m.captures
    literal = i = 1
    while (backslash = findnext('\\', template, i)) !== nothing
        backslash == ncodeunits(template) && error("Bad replacement string: ", template)
        i = nextind(template, backslash + 1)
        (isdigit(template[backslash+1]) || template[backslash+1] == 'g') || continue
        unescape_string(io, between(template, literal, backslash))
        group, i = read_group_reference(template, backslash + 1, pattern)
        group <= length(captures) || error("Bad replacement string: Group ", group, " not found in ", pattern)
        write(io, group == 0 ? between(s, at, after) : something(captures[group], ""))
        literal = i
    end
    return unescape_string(io, starting_at(template, literal))
end

regex_flags(options::UInt32) = join(flag for (flag, bit) in REGEX_FLAGS if options & bit != 0)

function show(io::IO, re::Regex)
    ascii_only = re.compile_options & PCRE.UTF == 0
    return print(io, "r\"", escape_raw_string(re.pattern), '"', regex_flags(re.compile_options), ascii_only ? "a" : "")
end

function ==(a::Regex, b::Regex)
    return a.pattern == b.pattern && a.compile_options == b.compile_options && a.match_options == b.match_options
end
hash(re::Regex, h::UInt) = hash(re.pattern, hash(re.compile_options, hash(re.match_options, h)))

# Flags that all the parts have apply to the whole; the others to their own part.
function concatenate_patterns(parts::Tuple)
    options = [part.compile_options for part in parts if part isa Regex]
    shared = reduce(&, options)
    all(own -> own & PCRE.UNICODE == shared & PCRE.UNICODE, options) ||
        throw(ArgumentError("cannot multiply regexes: incompatible options"))
    pieces = map(parts) do part
        part isa Regex && return string("(?", regex_flags(part.compile_options & ~shared), ':', part.pattern, ')')
        return string("\\Q", replace(string(part), "\\E" => "\\\\E\\QE"), "\\E")
    end
    return Regex(join(pieces), shared, PCRE.NO_UTF_CHECK)
end

*(re::Regex) = re
*(a::Union{Regex,Textual}, b::Union{Regex,Textual}, rest::Union{Regex,Textual}...) = concatenate_patterns((a, b, rest...))
^(re::Regex, n::Integer) = Regex("(?:$(re.pattern)){$n}", re.compile_options, re.match_options)

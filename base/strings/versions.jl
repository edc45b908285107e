# Version numbers, ordered as Semantic Versioning 2.0 orders them, except that builds count too.

const VersionParts = Tuple{Vararg{Union{UInt64,String}}}

"""
    VersionNumber(major, minor=0, patch=0, prerelease=(), build=())
    VersionNumber(text)

A semantic version, usually written as a literal such as `v"1.2.3-rc1"`.
"""
struct VersionNumber
    major::UInt32
    minor::UInt32
    patch::UInt32
    prerelease::VersionParts
    build::VersionParts

    function VersionNumber(major::Integer, minor::Integer=0, patch::Integer=0, prerelease::Tuple=(), build::Tuple=())
        return new(major, minor, patch, version_parts(prerelease), version_parts(build))
    end
end

is_version_part(part::AbstractString) = all(c -> isascii(c) && (isletter(c) || isdigit(c) || c == '-'), part)

function version_parts(parts::Tuple)
    return map(parts) do part
        valid = part isa Integer ? part >= 0 : is_version_part(part) && (!isempty(part) || length(parts) == 1)
        valid || throw(ArgumentError("invalid pre-release or build identifier: $(repr(part))"))
        return part isa Integer ? UInt64(part) : String(part)
    end
end

is_numeral(text::AbstractString) = !isempty(text) && all(isdigit, text)

# The text before `mark` and the dot-separated parts after it, or `nothing` for those if they are invalid.
function cut_version(text::SubString{String}, mark::Char)
    at = findfirst(mark, text)
    at === nothing && return text, ()
    parts = split(starting_at(text, at + 1), '.')
    valid = all(is_version_part, parts) && (length(parts) == 1 || !any(isempty, parts))
    values = Any[is_numeral(part) ? something(tryparse(UInt64, part), part) : part for part in parts]
    return between(text, 1, at), valid ? (values...,) : nothing
end

function tryparse(::Type{VersionNumber}, source::AbstractString)
    source == "∞" && return typemax(VersionNumber)
    text, build = cut_version(chopprefix(strip(String(source)), "v"), '+')
    text, prerelease = cut_version(text, '-')
    # A pre-release that starts with a letter needs no hyphen.
    letter = findfirst(isletter, text)
    if letter !== nothing && letter > 1 && prerelease === ()
        text, prerelease = cut_version(SubString(string(text[1:letter-1], '-', text[letter:end])), '-')
    end
    (build === nothing || prerelease === nothing || (prerelease == ("",) && build != ())) && return nothing
    numbers = UInt32[0, 0, 0]
    for (i, part) in enumerate(eachsplit(text, '.'))
        number = i <= 3 && is_numeral(part) ? tryparse(UInt32, part) : nothing
        number === nothing && return nothing
        numbers[i] = number
    end
    return VersionNumber(numbers[1], numbers[2], numbers[3], prerelease, build)
end

function parse(::Type{VersionNumber}, text::AbstractString)
    version = tryparse(VersionNumber, text)
    return version === nothing ? throw(ArgumentError("invalid version string: $text")) : version
end

VersionNumber(text::AbstractString) = parse(VersionNumber, text)
VersionNumber(parts::Tuple) = VersionNumber(parts...)
VersionNumber(version::VersionNumber) = version

"A `VersionNumber` literal."
macro v_str(text)
    return VersionNumber(text)
end

# The release that `v` belongs to, and the one after it, at each of the three levels.
thispatch(v::VersionNumber) = VersionNumber(v.major, v.minor, v.patch)
thisminor(v::VersionNumber) = VersionNumber(v.major, v.minor)
thismajor(v::VersionNumber) = VersionNumber(v.major)
nextpatch(v::VersionNumber) = v < thispatch(v) ? thispatch(v) : VersionNumber(v.major, v.minor, v.patch + 1)
nextminor(v::VersionNumber) = v < thisminor(v) ? thisminor(v) : VersionNumber(v.major, v.minor + 1)
nextmajor(v::VersionNumber) = v < thismajor(v) ? thismajor(v) : VersionNumber(v.major + 1)

typemin(::Type{VersionNumber}) = VersionNumber(0, 0, 0, ("",))
typemax(::Type{VersionNumber}) = VersionNumber(typemax(UInt32), typemax(UInt32), typemax(UInt32), (), ("",))
broadcastable(version::VersionNumber) = Ref(version)

function print(io::IO, v::VersionNumber)
    v == typemax(VersionNumber) && return print(io, '∞')
    print(io, v.major, '.', v.minor, '.', v.patch)
    isempty(v.prerelease) || print(io, '-', join(v.prerelease, '.'))
    isempty(v.build) || print(io, '+', join(v.build, '.'))
    return nothing
end
show(io::IO, v::VersionNumber) = print(io, "v\"", v, '"')

# Numbers come before words. `empty` is how the one empty part compares with anything else.
function compare_version_parts(a::VersionParts, b::VersionParts, empty::Int)
    a == b && return 0
    a == ("",) && return empty
    b == ("",) && return -empty
    for (x, y) in zip(a, b)
        order = typeof(x) === typeof(y) ? cmp(x, y) : x isa String ? 1 : -1
        order == 0 || return order
    end
    return cmp(length(a), length(b))
end

function isless(a::VersionNumber, b::VersionNumber)
    left, right = (a.major, a.minor, a.patch, isempty(a.prerelease)), (b.major, b.minor, b.patch, isempty(b.prerelease))
    left == right || return left < right
    order = compare_version_parts(a.prerelease, b.prerelease, -1)
    return (order == 0 ? compare_version_parts(a.build, b.build, 1) : order) < 0
end

version_fields(v::VersionNumber) = (v.major, v.minor, v.patch, v.prerelease, v.build)
==(a::VersionNumber, b::VersionNumber) = version_fields(a) == version_fields(b)
hash(v::VersionNumber, h::UInt) = hash(version_fields(v), hash(:VersionNumber, h))

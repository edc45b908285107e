# Sets of versions, in the two notations: that of registries, and that of `[compat]`.

const Triple = NTuple{3,Int}
const NO_LIMIT = (typemax(Int), 0, 0)

"""
    Pkg.Types.VersionSpec(ranges)

A set of versions in a registry's notation: `"1.2"` is every 1.2.x, `"1.2-3"` runs from 1.2.0
through every 3.x, `"*"` is everything, and a vector of those is their union. Prerelease and build
suffixes play no part.
"""
struct VersionSpec
    ranges::Vector{Pair{Triple,Triple}} # From the first, up to but not including the second.
    text::String
end

triple(version::VersionNumber) = (Int(version.major), Int(version.minor), Int(version.patch))
Base.in(version::VersionNumber, spec::VersionSpec) = (v = triple(version); any(range -> range.first <= v < range.second, spec.ranges))
Base.:(==)(a::VersionSpec, b::VersionSpec) = a.ranges == b.ranges
Base.hash(spec::VersionSpec, seed::UInt) = hash(spec.ranges, seed)
Base.print(io::IO, spec::VersionSpec) = print(io, spec.text)
Base.show(io::IO, spec::VersionSpec) = print(io, "VersionSpec(", repr(spec.text), ')')

# One to three numbers, and how many were given.
struct Bound
    numbers::Triple
    count::Int
end

function Bound(text::AbstractString, whole::AbstractString)
    word = chopprefix(strip(text), "v")
    word == "*" && return Bound((0, 0, 0), 0)
    parts = split(word, '.')
    length(parts) <= 3 && all(part -> 1 <= ncodeunits(part) <= 10 && all(isdigit, part), parts) ||
        refuse("invalid version specifier: ", repr(whole))
    return Bound(ntuple(i -> i <= length(parts) ? parse(Int, parts[i]) : 0, Val(3)), length(parts))
end

# The first version that differs from the bound within its first `count` numbers.
function past(bound::Bound, count::Int=bound.count)
    major, minor, patch = bound.numbers
    return count == 0 ? NO_LIMIT : count == 1 ? (major + 1, 0, 0) : count == 2 ? (major, minor + 1, 0) : (major, minor, patch + 1)
end

function hyphen_range(text::AbstractString)
    ends = split(text, '-'; limit=2)
    return Bound(ends[1], text).numbers => past(Bound(ends[end], text))
end

VersionSpec(ranges::AbstractVector) = VersionSpec(Pair{Triple,Triple}[hyphen_range(range) for range in ranges], join(ranges, ", "))
VersionSpec(range::AbstractString) = VersionSpec([range])
VersionSpec(version::VersionNumber) = VersionSpec(join(triple(version), '.'))
VersionSpec(spec::VersionSpec) = spec

const ANY_VERSION = VersionSpec("*")

function compat_range(text::AbstractString)
    occursin(" - ", text) && return hyphen_range(text)
    number = lstrip(in("^~=<>≥"), text)
    operator, bound = chopsuffix(text, number), Bound(number, text)
    # The first number that is not zero may not change.
    leading = something(findfirst(!iszero, bound.numbers[1:bound.count]), bound.count)
    operator in ("", "^") && return bound.numbers => past(bound, leading)
    operator == "~" && return bound.numbers => past(bound, min(bound.count, 2))
    operator == "=" && return bound.numbers => past(bound, 3)
    operator in (">=", "≥") && return bound.numbers => NO_LIMIT
    operator == "<" && return (0, 0, 0) => bound.numbers
    return refuse("invalid version specifier: ", repr(text))
end

"""
The versions that an entry of `[compat]` allows.

```jldoctest
julia> [v in Pkg.Types.semver_spec("0.2, ~1.4") for v in (v"0.2.9", v"0.3", v"1.4.7", v"1.5")] == [1, 0, 1, 0]
true
```
"""
semver_spec(text::AbstractString) = VersionSpec(Pair{Triple,Triple}[compat_range(strip(part)) for part in split(text, ',')], text)

# A `VersionNumber` allows just itself, suffixes included.
const Allowed = Union{VersionSpec,VersionNumber}
allows(allowed::Allowed, version::VersionNumber) = allowed isa VersionSpec ? version in allowed : version == allowed

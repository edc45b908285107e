# Descriptions of the systems that binaries are built for, and their names as GNU triplets.
module BinaryPlatforms

export AbstractPlatform, Platform, HostPlatform, arch, os, libc, call_abi, os_version, cxxstring_abi,
    libgfortran_version, libstdcxx_version, platform_dlext, platform_name, platforms_match,
    select_platform, tags, triplet, wordsize

abstract type AbstractPlatform end

"A set of tags, such as `\"arch\"` and `\"os\"`. A tag that is left out matches any value."
struct Platform <: AbstractPlatform
    tags::Dict{String,String}
end

const OTHER_ARCH_NAMES = Dict("amd64" => "x86_64", "arm64" => "aarch64", "i386" => "i686", "i486" => "i686",
    "i586" => "i686", "arm" => "armv7l", "armv7" => "armv7l", "armv6" => "armv6l", "ppc64le" => "powerpc64le")

# For each system: its part of a triplet, its name, and the extension of its libraries.
const SYSTEMS = Dict("linux" => ("linux", "Linux", "so"), "macos" => ("apple-darwin", "macOS", "dylib"),
    "windows" => ("w64-mingw32", "Windows", "dll"), "freebsd" => ("unknown-freebsd", "FreeBSD", "so"),
    "openbsd" => ("unknown-openbsd", "OpenBSD", "so"))

function Platform(arch::AbstractString, os::AbstractString; validate_strict::Bool=false, others...)
    tags = Dict("arch" => get(OTHER_ARCH_NAMES, lowercase(arch), lowercase(arch)), "os" => lowercase(os))
    for (name, value) in others
        value === nothing || (tags[lowercase(string(name))] = lowercase(string(value)))
    end
    if tags["os"] == "linux"
        get!(tags, "libc", "glibc")
        startswith(tags["arch"], "armv") && get!(tags, "call_abi", "eabihf")
    end
    return Platform(tags)
end

"The platform that this process runs on."
HostPlatform() = Platform("x86_64", "linux"; cxxstring_abi="cxx11", julia_version=VERSION)
HostPlatform(p::AbstractPlatform) = p

tags(p::Platform) = p.tags
Base.getindex(p::AbstractPlatform, tag::String) = tags(p)[tag]
Base.setindex!(p::AbstractPlatform, value::String, tag::String) = (tags(p)[lowercase(tag)] = lowercase(value); p)
Base.haskey(p::AbstractPlatform, tag::String) = haskey(tags(p), tag)
Base.:(==)(a::Platform, b::Platform) = a.tags == b.tags
Base.hash(p::Platform, seed::UInt) = hash(p.tags, seed)

for name in (:arch, :os, :libc, :call_abi, :cxxstring_abi)
    @eval $name(p::AbstractPlatform) = get(tags(p), $(string(name)), nothing)
end
for name in (:os_version, :libgfortran_version, :libstdcxx_version)
    @eval $name(p::AbstractPlatform) = haskey(p, $(string(name))) ? VersionNumber(p[$(string(name))]) : nothing
end

wordsize(p::AbstractPlatform) = arch(p) in ("i686", "armv6l", "armv7l") ? 32 : 64
platform_name(p::AbstractPlatform) = SYSTEMS[os(p)][2]
platform_dlext(p::AbstractPlatform=HostPlatform()) = SYSTEMS[os(p)][3]

Sys.islinux(p::AbstractPlatform) = os(p) == "linux"
Sys.isapple(p::AbstractPlatform) = os(p) == "macos"
Sys.iswindows(p::AbstractPlatform) = os(p) == "windows"
Sys.isfreebsd(p::AbstractPlatform) = os(p) == "freebsd"
Sys.isbsd(p::AbstractPlatform) = os(p) in ("macos", "freebsd", "openbsd")
Sys.isunix(p::AbstractPlatform) = !Sys.iswindows(p)

const TRIPLET_TAGS = ("arch", "os", "os_version", "libc", "call_abi", "libgfortran_version", "cxxstring_abi",
    "libstdcxx_version")

further_tags(p::AbstractPlatform, known) = sort!([tag for tag in tags(p) if !(tag.first in known)])

function triplet(p::AbstractPlatform)
    system = SYSTEMS[os(p)][1] * (haskey(p, "os_version") ? string(os_version(p).major) : "")
    parts = String[arch(p), system]
    haskey(p, "libc") && push!(parts, (libc(p) == "glibc" ? "gnu" : libc(p)) * something(call_abi(p), ""))
    haskey(p, "libgfortran_version") && push!(parts, "libgfortran$(libgfortran_version(p).major)")
    haskey(p, "cxxstring_abi") && push!(parts, cxxstring_abi(p))
    haskey(p, "libstdcxx_version") && push!(parts, "libstdcxx$(libstdcxx_version(p).patch)")
    return join([parts; ["$name+$value" for (name, value) in further_tags(p, TRIPLET_TAGS)]], '-')
end

function Base.tryparse(::Type{Platform}, text::AbstractString)
    found = match(r"^([^-]+)-(?:[^-]+-)?(linux|darwin|mingw32|freebsd|openbsd)([\d.]*)(?:-(gnu|musl)(eabihf|eabi)?)?(?:-libgfortran(\d+))?(?:-(cxx\d\d))?(?:-libstdcxx(\d+))?((?:-[^-+]+\+[^-]+)*)$", text)
    found === nothing && return nothing
    machine, system, release, library, call_abi, fortran, cxxstring_abi, cxx, rest = found.captures
    others = (Symbol(name) => value for (name, value) in split.(split(rest, '-'; keepempty=false), '+'))
    return Platform(machine, replace(system, "darwin" => "macos", "mingw32" => "windows"); call_abi, cxxstring_abi,
        os_version=isempty(release) ? nothing : VersionNumber(release), libc=library == "gnu" ? "glibc" : library,
        libgfortran_version=fortran === nothing ? nothing : VersionNumber(fortran),
        libstdcxx_version=cxx === nothing ? nothing : "3.4.$cxx", others...)
end

function Base.parse(::Type{Platform}, text::AbstractString; validate_strict::Bool=false)
    return @something tryparse(Platform, text) throw(ArgumentError("Platform `$text` is not an officially supported platform"))
end

function Base.show(io::IO, p::Platform)
    others = join(("$name = $(repr(value))" for (name, value) in further_tags(p, ("arch", "os"))), ", ")
    return print(io, "Platform(", repr(arch(p)), ", ", repr(os(p)), "; ", others, ')')
end

function Base.show(io::IO, ::MIME"text/plain", p::Platform)
    others = join(("$name=$value" for (name, value) in further_tags(p, ("arch", "os"))), ", ")
    return print(io, platform_name(p), ' ', arch(p), isempty(others) ? "" : " {$others}")
end

as_platform(p::AbstractPlatform) = p
as_platform(text::AbstractString) = parse(Platform, text)

"Whether two platforms, or triplets, agree on every tag that both have."
function platforms_match(a, b)
    theirs = tags(as_platform(b))
    return all(((name, value),) -> get(theirs, name, value) == value, tags(as_platform(a)))
end

"The value for the platform in `choices` that matches `wanted` in the most tags, or `nothing`."
function select_platform(choices::AbstractDict, wanted::AbstractPlatform=HostPlatform())
    matching = [p for p in keys(choices) if platforms_match(p, wanted)]
    isempty(matching) && return nothing
    return choices[argmax(p -> (-length(symdiff(keys(tags(p)), keys(tags(wanted)))), triplet(p)), matching)]
end

end

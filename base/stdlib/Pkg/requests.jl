# How a caller names packages, and the options of the operations.

"Whether an operation is about the project's own dependencies or about the whole manifest."
@enum PackageMode PKGMODE_PROJECT PKGMODE_MANIFEST PKGMODE_COMBINED

"How far `Pkg.update` may move a version."
@enum UpgradeLevel UPLEVEL_FIXED UPLEVEL_PATCH UPLEVEL_MINOR UPLEVEL_MAJOR

"How much of the manifest an operation must keep as it is."
@enum PreserveLevel PRESERVE_ALL_INSTALLED PRESERVE_ALL PRESERVE_DIRECT PRESERVE_SEMVER PRESERVE_TIERED PRESERVE_TIERED_INSTALLED PRESERVE_NONE

for (name, text) in (
        :PKGMODE_PROJECT => "The `mode` for the packages that the project lists.",
        :PKGMODE_MANIFEST => "The `mode` for every package in the manifest.",
        :UPLEVEL_PATCH => "The `level` that keeps the major and minor numbers.",
        :UPLEVEL_MINOR => "The `level` that keeps the major number.",
        :UPLEVEL_MAJOR => "The `level` that allows any version.",
        :PRESERVE_ALL_INSTALLED => "Like `PRESERVE_ALL`, and add only versions that are already installed.",
        :PRESERVE_ALL => "Keep every version in the manifest.",
        :PRESERVE_DIRECT => "Keep the versions of the packages that the project lists.",
        :PRESERVE_SEMVER => "Keep the packages that the project lists at compatible versions.",
        :PRESERVE_NONE => "Keep no version, except those that are pinned.",
        :PRESERVE_TIERED => "Try `PRESERVE_ALL`, `PRESERVE_DIRECT`, `PRESERVE_SEMVER` and `PRESERVE_NONE` in turn.",
        :PRESERVE_TIERED_INSTALLED => "Try `PRESERVE_ALL_INSTALLED`, and then `PRESERVE_TIERED`.")
    @eval @doc $text $name
end

"""
    PackageSpec(name, [uuid], [version])
    PackageSpec(; name, uuid, version, url, rev, subdir, path)

A package, as an argument to Pkg's functions, which also take these keywords directly. `version` is
a `VersionNumber`, or a prefix or range such as `"1.2"` or `"1.2-3"`. `rev` is a branch, a tag or a
commit of the git repository at `url` or `path`, and `subdir` is the package's folder in it.
"""
mutable struct PackageSpec
    name::Union{String,Nothing}
    uuid::Union{UUID,Nothing}
    version::Union{String,Allowed,Nothing}
    url::Union{String,Nothing}
    rev::Union{String,Nothing}
    subdir::Union{String,Nothing}
    path::Union{String,Nothing}
end

as_uuid(uuid::Union{UUID,Nothing}) = uuid
as_uuid(text::AbstractString) = @something(tryparse(UUID, text), refuse("`$text` is not a valid UUID"))
as_text(x) = x isa AbstractString ? String(x) : x

function PackageSpec(; name=nothing, uuid=nothing, version=nothing, url=nothing, rev=nothing, subdir=nothing, path=nothing)
    return PackageSpec(as_text(name), as_uuid(uuid), map(as_text, (version, url, rev, subdir, path))...)
end
PackageSpec(name::AbstractString, version::Union{Allowed,Nothing}=nothing) = PackageSpec(; name, version)
PackageSpec(name::AbstractString, uuid::UUID, version::Union{Allowed,Nothing}=nothing) = PackageSpec(; name, uuid, version)
PackageSpec(uuid::UUID) = PackageSpec(; uuid)
PackageSpec(fields::NamedTuple) = PackageSpec(; fields...)
PackageSpec(spec::PackageSpec) = PackageSpec((getfield(spec, field) for field in fieldnames(PackageSpec))...)

Base.:(==)(a::PackageSpec, b::PackageSpec) = all(field -> getfield(a, field) == getfield(b, field), fieldnames(PackageSpec))
Base.hash(spec::PackageSpec, seed::UInt) = hash((spec.name, spec.uuid), seed)

function Base.show(io::IO, spec::PackageSpec)
    println(io, "PackageSpec(")
    for field in fieldnames(PackageSpec)
        value = getfield(spec, field)
        value === nothing || println(io, "  ", field, " = ", field === :version ? repr(value) : value)
    end
    print(io, ')')
end

wanted_versions(spec::PackageSpec) = spec.version isa String ? VersionSpec(spec.version) : something(spec.version, ANY_VERSION)

# A name becomes a folder in the depot, so this also keeps it from being a path.
function checked_name(name::AbstractString)
    Base.isidentifier(name) && return String(name)
    hint = endswith(name, ".jl") && Base.isidentifier(name[1:end-3]) ? ". Perhaps you meant `$(name[1:end-3])`" :
           '/' in name ? ". To give an address or a path, use the keyword `url` or `path`" : ""
    return refuse("`$name` is not a valid package name", hint)
end

function checked(spec::PackageSpec)
    spec.name === nothing || checked_name(spec.name)
    spec.url === nothing || spec.path === nothing || refuse("`path` and `url` cannot both be given")
    all(isnothing, (spec.name, spec.uuid, spec.url, spec.path)) && refuse("a package needs a name, a UUID, a URL or a path")
    return spec
end

const Request = Union{AbstractString,UUID,PackageSpec,NamedTuple}
const SPEC_KEYWORDS = fieldnames(PackageSpec)

# Each operation is written as `NAME_packages`, for a `Vector{PackageSpec}`. `NAME` takes one package, a vector of them
# in any form, or the keywords of a `PackageSpec`.
for operation in (:add, :develop, :rm, :update, :pin, :free, :status, :why, :test, :build, :precompile)
    @eval function $operation(requests::Union{Request,AbstractVector}=PackageSpec[]; options...)
        specs = PackageSpec[PackageSpec(request) for request in (requests isa Request ? (requests,) : requests)]
        named = filter(in(SPEC_KEYWORDS) ∘ first, collect(options))
        isempty(named) || push!(specs, PackageSpec(; named...))
        return $(Symbol(operation, :_packages))(map(checked, specs); filter(!in(SPEC_KEYWORDS) ∘ first, collect(options))...)
    end
end

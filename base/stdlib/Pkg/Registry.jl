"""
    RegistrySpec(name)
    RegistrySpec(; name, uuid, url, path)

A registry, as an argument to the functions of `Pkg.Registry`.
"""
struct RegistrySpec
    name::Union{String,Nothing}
    uuid::Union{UUID,Nothing}
    url::Union{String,Nothing}
    path::Union{String,Nothing}
end
RegistrySpec(; name=nothing, uuid=nothing, url=nothing, path=nothing) = RegistrySpec(name, as_uuid(uuid), url, path)
RegistrySpec(name::AbstractString) = RegistrySpec(; name)
RegistrySpec(spec::RegistrySpec) = spec

"Installing, updating and removing the registries in which packages are looked up."
module Registry

using ..Pkg: Pkg, Git, InstalledRegistry, PkgError, RegistrySpec, announce, explaining, installed_registries, is_offline,
    read_registry, refuse, short, shown_path, with_file_lock

public add, rm, status, update

const GENERAL = RegistrySpec(name="General", uuid="23338594-aafe-5451-b93e-139f81909106",
                             url="https://github.com/JuliaRegistries/General.git")

const Requests = Union{AbstractString,RegistrySpec,AbstractVector}

function as_specs(requests::Requests; fields...)
    specs = RegistrySpec[RegistrySpec(request) for request in (requests isa AbstractVector ? requests : (requests,))]
    return isempty(fields) ? specs : push!(specs, RegistrySpec(; fields...))
end

matches(spec::RegistrySpec, registry::Union{InstalledRegistry,RegistrySpec}) =
    spec.uuid === nothing ? spec.name == registry.name : spec.uuid == registry.uuid

function find_installed(spec::RegistrySpec)
    found = filter(registry -> matches(spec, registry), installed_registries())
    return isempty(found) ? refuse("the registry `$(something(spec.name, spec.uuid, spec.url, spec.path, ""))` is not installed") : first(found)
end

locked(f::Function) = with_file_lock(f, Pkg.depot_path("locks", "registries"))

function install(io::IO, spec::RegistrySpec)
    if spec.url === nothing && spec.path === nothing
        matches(spec, GENERAL) || refuse("the registry `$(something(spec.name, spec.uuid, ""))` is not known; give its `url` or `path`")
        any(registry -> matches(GENERAL, registry), installed_registries()) && return announce(io, "Registry", "`General` is already installed")
        spec = GENERAL
    end
    Pkg.with_staging_folder(Pkg.depot_path("registries")) do draft
        source = something(spec.url, spec.path)
        announce(io, spec.url === nothing ? "Copying" : "Cloning", "registry from ", repr(Pkg.shown_url(source)))
        registry = explaining("could not add the registry at $(Pkg.shown_url(source))") do
            if spec.url === nothing
                read_registry(abspath(source))
                cp(source, draft; follow_symlinks=false)
            else
                Pkg.clone(io, source, draft)
            end
            return read_registry(draft)
        end
        occursin(r"^\w[\w.-]*\z", registry.name) || refuse("$(repr(registry.name)) is not a valid name for a registry")
        folder = Pkg.depot_path("registries", registry.name)
        if ispath(folder)
            read_registry(folder).uuid == registry.uuid || refuse("a different registry named `$(registry.name)` is installed at $folder")
            return announce(io, "Registry", "`$(registry.name)` is already installed")
        end
        Base.Filesystem.rename(draft, folder)
        push!(UPDATED, folder)
        announce(io, "Added", "registry `$(registry.name)` to ", shown_path(folder))
    end
end

"""
    Pkg.Registry.add(; url)
    Pkg.Registry.add(; path)

Clone a registry, or copy its folder, into the depot. With no arguments, clone the General registry.
"""
function add(requests::Requests=RegistrySpec[]; io::IO=stderr, fields...)
    specs = as_specs(requests; fields...)
    return locked(() -> foreach(spec -> install(io, spec), isempty(specs) ? [RegistrySpec("General")] : specs))
end

"Remove registries, given by name or as `RegistrySpec`s."
function rm(requests::Requests=RegistrySpec[]; io::IO=stderr, fields...)
    return locked() do
        foreach(map(find_installed, as_specs(requests; fields...))) do registry
            announce(io, "Removing", "registry `$(registry.name)` from ", shown_path(registry.folder))
            Pkg.discard(registry.folder)
        end
    end
end

# The folders of the registries that this process has brought up to date.
const UPDATED = Set{String}()

# The mark tells a work tree that a killed update left half written from one that the user edited.
function pull(io::IO, folder::String)
    mark = joinpath(folder, ".git", "joule-updating")
    Git.with_repository(folder) do repository
        url = @something(Git.setting("remote.origin.url", repository), refuse("it has no remote named origin"))
        branch = @something(Git.head_branch(repository), refuse("it is not on a branch"))
        Pkg.fetch(io, repository, url, Git.ORIGIN_BRANCHES)
        here = Git.find_id(repository, "HEAD")
        there = @something(Git.find_id(repository, "refs/remotes/origin/$branch"), refuse("its origin has no branch `$branch`"))
        if isfile(mark)
            Base.rm(joinpath(folder, ".git", "index.lock"); force=true)
        else
            here == there && return
            Git.has_changes(repository) && refuse("it has changes that are not committed")
            Git.descends_from(repository, there, here) || refuse("it has commits that its origin lacks")
        end
        touch(mark)
        Git.reset_to_origin(repository, branch)
        Base.rm(mark)
    end
end

# A registry that cannot be updated is still of use, so that is only reported.
function refresh(io::IO, registries::Vector{InstalledRegistry})
    is_offline() && return nothing
    for registry in registries
        isdir(registry.folder, ".git") && iswritable(registry.folder) || continue
        announce(io, "Updating", "registry at ", shown_path(registry.folder))
        try
            locked(() -> pull(io, registry.folder))
        catch error
            error isa PkgError || rethrow()
            announce(io, "Warning", "the registry `$(registry.name)` was not updated: ", error.msg; color=:yellow)
        end
        push!(UPDATED, registry.folder)
    end
end

refresh_once(io::IO) = refresh(io, filter(registry -> !(registry.folder in UPDATED), installed_registries()))

"Fetch what is new in the given registries, or in all."
function update(requests::Requests=RegistrySpec[]; io::IO=stderr, fields...)
    specs = as_specs(requests; fields...)
    return refresh(io, isempty(specs) ? installed_registries() : map(find_installed, specs))
end

"List the installed registries."
function status(io::IO=stderr)
    printstyled(io, "Registry Status \n"; color=:green, bold=true)
    registries = installed_registries()
    isempty(registries) && println(io, "  (no registries found)")
    for registry in registries
        printstyled(io, ' ', short(registry.uuid); color=:light_black)
        println(io, ' ', registry.name, registry.url === nothing ? "" : " ($(registry.url))")
    end
end

end

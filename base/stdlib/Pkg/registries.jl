# Reading registries, which are laid out like the General registry. The files of a package are read
# when it is first asked about.

struct InstalledRegistry
    name::String
    uuid::UUID
    url::Union{String,Nothing}
    folder::String
    packages::Table # By UUID, as Registry.toml has them.
end

const REGISTRY_FILES = Dict{String,Tuple{String,InstalledRegistry}}()

function read_registry(folder::String)
    file = joinpath(folder, "Registry.toml")
    isfile(file) || refuse("there is no Registry.toml")
    text = read(file, String)
    haskey(REGISTRY_FILES, file) && REGISTRY_FILES[file][1] == text && return REGISTRY_FILES[file][2]
    registry = reading() do
        table = Base.TOML.parse_document(text, file)
        name, uuid = Base.text_field(table, "name", file), Base.uuid_field(table, "uuid", file)
        (name === nothing || uuid === nothing) && refuse("$file needs a `name` and a `uuid`")
        return InstalledRegistry(name, uuid, Base.text_field(table, "repo", file), folder, Base.table_field(table, "packages", file))
    end
    REGISTRY_FILES[file] = (text, registry)
    return registry
end

subfolders(folder::String) = isdir(folder) ? filter(path -> isdir(path) && !startswith(basename(path), '.'), readdir(folder; join=true)) : String[]

function installed_registries()
    folders = String[folder for depot in DEPOT_PATH for folder in subfolders(joinpath(depot, "registries"))]
    return InstalledRegistry[read_registry(folder) for folder in folders if isfile(folder, "Registry.toml")]
end

# One registry's folder for one package.
struct Listing
    folder::String
    sections::Dict{String,Vector{Pair{VersionSpec,Table}}} # Of the files read so far.
end

registry_file(listing::Listing, name::String) = (file = joinpath(listing.folder, name); isfile(file) ? reading(() -> Base.TOML.parse_document(read(file, String), file)) : Table())

# The tables of Deps.toml, Compat.toml or their weak twins, each with the versions that it is for.
function sections(listing::Listing, name::String)
    return get!(listing.sections, name) do
        explaining(joinpath(listing.folder, name)) do
            Pair{VersionSpec,Table}[VersionSpec(range) => (table isa Table ? table : refuse("`$range` must be a table"))
                                    for (range, table) in registry_file(listing, name)]
        end
    end
end

struct Release
    version::VersionNumber
    tree::SHA1
    yanked::Bool
    listing::Listing
end

struct RegisteredPackage
    name::String
    listings::Vector{Listing}
    releases::Vector{Release} # The oldest first.
end

function read_releases(listing::Listing)
    file, table = joinpath(listing.folder, "Versions.toml"), registry_file(listing, "Versions.toml")
    return reading() do
        map(collect(keys(table))) do text
            fields = Base.table_field(table, text, file)
            version = @something(tryparse(VersionNumber, text), refuse("$file: `$text` is not a version"))
            tree = @something(Base.parsed_field(SHA1, fields, "git-tree-sha1", file), refuse("$file: $text has no `git-tree-sha1`"))
            return Release(version, tree, get(fields, "yanked", false) === true, listing)
        end
    end
end

is_contained(path::String) = !isabspath(path) && !(".." in splitpath(path))

# What the registries say, during one operation. They are not read until they are needed.
mutable struct Catalog
    const io::IO
    const may_install::Bool # Whether to clone the default registry if there is none.
    registries::Union{Vector{InstalledRegistry},Nothing}
    const packages::Dict{UUID,Union{RegisteredPackage,Nothing}}
end
Catalog(io::IO; may_install::Bool=true) = Catalog(io, may_install, nothing, Dict())

function registries(catalog::Catalog)
    catalog.registries === nothing || return catalog.registries
    catalog.may_install && !is_offline() && isempty(installed_registries()) && Registry.add(; catalog.io)
    return catalog.registries = installed_registries()
end

function find_registered(catalog::Catalog, uuid::UUID)
    return get!(catalog.packages, uuid) do
        name, listings, key = nothing, Listing[], string(uuid)
        for registry in registries(catalog)
            fields = get(registry.packages, key, nothing)
            fields === nothing && continue
            fields isa Table && get(fields, "name", nothing) isa String && get(fields, "path", nothing) isa String && is_contained(fields["path"]) ||
                refuse("the registry $(registry.name) must give $key a name, and a path inside its own folder")
            name = explaining(() -> checked_name(fields["name"]), "the registry $(registry.name)")
            push!(listings, Listing(joinpath(registry.folder, fields["path"]), Dict()))
        end
        name === nothing && return nothing
        releases = Release[release for listing in listings for release in read_releases(listing)]
        return RegisteredPackage(name, listings, sort!(unique!(release -> release.version, releases); by=release -> release.version))
    end
end

registered_name(fields) = fields isa Table ? get(fields, "name", nothing) : nothing
registered_names(catalog::Catalog) =
    unique!(String[name for registry in registries(catalog) for name in Iterators.map(registered_name, values(registry.packages)) if name isa String])

function registered_uuids(catalog::Catalog, name::String)
    return unique!(UUID[as_uuid(key) for registry in registries(catalog) for (key, fields) in registry.packages if registered_name(fields) == name])
end

# Where a package's repository is, and its folder in there, by each registry.
function repositories(package::RegisteredPackage)
    found = [(url=get(table, "repo", nothing), subdir=get(table, "subdir", nothing)) for table in registry_file.(package.listings, "Package.toml")]
    filter!(place -> place.url isa String && place.subdir isa Union{String,Nothing}, found)
    return isempty(found) ? refuse("no registry gives a repository for $(package.name)") : unique!(found)
end

# What some versions of a package ask of another package.
struct Requirement
    name::String
    uuid::UUID
    allowed::VersionSpec
    is_weak::Bool
    shared_by::Function # Whether another version of the same listing asks the same.
end

function registry_spec(listing::Listing, ranges)
    return explaining(listing.folder) do
        ranges isa Union{String,Vector{String}} ? VersionSpec(ranges) : refuse("$(repr(ranges)) is not a range of versions")
    end
end

# The bounds that a release puts on `name`, and a test for the versions that have the same.
function bounds_on(release::Release, name::String, file::String)
    rows = filter(row -> haskey(row.second, name), sections(release.listing, file))
    i = findfirst(row -> release.version in row.first, rows)
    i === nothing && return ANY_VERSION, version -> !any(row -> version in row.first, rows)
    return registry_spec(release.listing, rows[i].second[name]), in(rows[i].first)
end

function requirements(release::Release)
    (; listing, version) = release
    found = Requirement[]
    for (is_weak, prefix) in ((true, "Weak"), (false, "")), (range, table) in sections(listing, prefix * "Deps.toml")
        version in range || continue
        for (name, text) in table
            weak_ranges = VersionSpec[row.first for row in sections(listing, "WeakDeps.toml") if !is_weak && haskey(row.second, name)]
            is_listed(version::VersionNumber) = version in range && !any(weak -> version in weak, weak_ranges)
            name != "julia" && is_listed(version) || continue
            allowed, has_bounds = bounds_on(release, name, prefix * "Compat.toml")
            uuid = explaining(() -> as_uuid(string(text)), listing.folder)
            push!(found, Requirement(name, uuid, allowed, is_weak, version -> is_listed(version) && has_bounds(version)))
        end
    end
    return sort!(found; by=requirement -> requirement.name)
end

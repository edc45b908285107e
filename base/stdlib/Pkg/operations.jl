# The operations that change which packages an environment has.

# Installs what the manifest in memory needs, and only then saves it.
function commit(env::Environment, catalog::Catalog; precompile::Bool=false)
    install_all(env, catalog)
    describe_installed!(env)
    prune!(env)
    save(env)
    print_changes(catalog.io, env, catalog)
    build_new(catalog.io, env)
    precompile && precompile_automatically(catalog.io, env)
    return nothing
end

# The Levenshtein distance.
function edit_distance(a::String, b::String)
    row = collect(0:length(b))
    for (i, x) in enumerate(a)
        diagonal, row[1] = row[1], i
        for (j, y) in enumerate(b)
            diagonal, row[j+1] = row[j+1], min(row[j+1] + 1, row[j] + 1, diagonal + (x != y))
        end
    end
    return last(row)
end

function similar_names(catalog::Catalog, name::String)
    reach = 1 + (length(name) > 5)
    is_near(other::String) = abs(length(other) - length(name)) <= reach && edit_distance(lowercase(other), lowercase(name)) <= reach
    return first(sort!(filter!(is_near, [registered_names(catalog); collect(keys(Base.STANDARD_LIBRARIES))])), 8)
end

# Fills in whichever of the name and the UUID is missing.
function identify!(spec::PackageSpec, env::Environment, catalog::Catalog)
    known = [collect(merge(uuids(env.project, "extras"), uuids(env.project, "weakdeps"), uuids(env.project, "deps")));
             [name => library.uuid for (name, library) in Base.STANDARD_LIBRARIES];
             [entry.name => entry.uuid for entry in values(env.manifest)]]
    i = findfirst(((name, uuid),) -> something(spec.name, name) == name && something(spec.uuid, uuid) == uuid, known)
    i === nothing || return ((spec.name, spec.uuid) = known[i]; spec)
    if spec.uuid === nothing
        found = registered_uuids(catalog, spec.name)
        isempty(found) && throw_unresolved(spec.name, "project, manifest or registry", similar_names(catalog, spec.name))
        length(found) > 1 && refuse("several registered packages are named `$(spec.name)`; give one of the UUIDs ", join(found, ", "))
        spec.uuid = only(found)
    end
    package = @something(find_registered(catalog, spec.uuid), throw_unresolved(string(spec.uuid), "project, manifest or registry"))
    something(spec.name, package.name) == package.name || refuse("$(spec.uuid) is registered as `$(package.name)`, not `$(spec.name)`")
    spec.name = package.name
    return spec
end

# The repository of a package that is given by name, as the manifest would record it.
function known_repository!(spec::PackageSpec, env::Environment, catalog::Catalog)
    identify!(spec, env, catalog)
    old = get(env.manifest, spec.uuid, nothing)
    place = old !== nothing && old.url !== nothing ? old :
            first(repositories(@something(find_registered(catalog, spec.uuid), refuse("`$(spec.name)` is not registered; give its `url` or `path`"))))
    spec.subdir === nothing && (spec.subdir = place.subdir)
    return place.url
end

function list_dependency!(env::Environment, entry::Entry, target::String="deps")
    (; name, uuid) = entry
    (name == text_of(env.project, "name") || uuid == uuid_of(env.project)) &&
        refuse("$(describe(entry)) has the same name or UUID as the active project")
    get(uuids(env.project, target), name, uuid) == uuid || refuse("the project already has a different package named `$name`")
    target == "deps" && delete!(section(env.project, "weakdeps"), name)
    return section!(env.project, target)[name] = string(uuid)
end

function replace_source!(env::Environment, entry::Entry)
    old = get(env.manifest, entry.uuid, nothing)
    old !== nothing && old.pinned && (source_text(old) * string(old.tree) != source_text(entry) * " ⚲" * string(entry.tree)) &&
        refuse("$(describe(old)) is pinned; `free` it first")
    entry.pinned = old !== nothing && old.pinned
    old === nothing || (entry.deps = old.deps)
    env.manifest[entry.uuid] = entry
    return update_source!(env, entry)
end

# A package gets bounds on what is added to it, so that it can be released.
function add_compat!(io::IO, env::Environment, specs::Vector{PackageSpec})
    entries = [env.manifest[spec.uuid] for spec in specs if !haskey(section(env.project, "compat"), spec.name)]
    filter!(entry -> entry.version !== nothing, entries)
    (isempty(entries) || !is_package(env.project)) && return nothing
    foreach(entry -> section!(env.project, "compat")[entry.name] = join(triple(entry.version), '.'), entries)
    return announce(io, "Compat", "entries added for ", join((entry.name for entry in entries), ", "))
end

function require_some(specs::Vector{PackageSpec}, verb::String)
    isempty(specs) && refuse("`$verb` needs at least one package")
    return allunique(spec -> (spec.name, spec.uuid, spec.url, spec.path, spec.subdir), specs) || refuse("a package is given twice")
end

"""
    Pkg.add(packages; preserve=PRESERVE_TIERED, target=:deps, io=stderr)

Make packages dependencies of the active project, and install them. Each is a name or a
`PackageSpec`; one with a `url`, a `path` or a `rev` follows a git repository. With `target=:weakdeps`
or `:extras` they are only listed in that section.

    Pkg.add("Example")
    Pkg.add(name="Example", version="0.5")
    Pkg.add(url="https://example.com/Example.jl", rev="main")
"""
add

function add_packages(specs::Vector{PackageSpec}; preserve::PreserveLevel=PRESERVE_TIERED, target::Symbol=:deps,
                      allow_autoprecomp::Bool=true, io::IO=stderr)
    require_some(specs, "add")
    target in (:deps, :weakdeps, :extras) || refuse("`target` must be `:deps`, `:weakdeps` or `:extras`")
    env, catalog = Environment(), Catalog(io)
    all(spec -> haskey(Base.STANDARD_LIBRARIES, something(spec.name, "")), specs) || Registry.refresh_once(io)
    for spec in specs
        given = something(spec.url, spec.path, Some(nothing))
        if given === nothing && spec.rev === nothing
            identify!(spec, env, catalog)
            entry = Entry(; spec.name, spec.uuid)
            old = get(env.manifest, spec.uuid, nothing)
            target == :deps && old !== nothing && tracks_source(old) && !old.pinned && replace_source!(env, entry)
        else
            spec.version === nothing || refuse("a version cannot be given together with a repository or a revision")
            entry = repository_entry(io, env, spec, given === nothing ? known_repository!(spec, env, catalog) : recorded_url(env, given, pwd()))
            spec.name, spec.uuid = entry.name, entry.uuid
            target == :deps && replace_source!(env, entry)
        end
        list_dependency!(env, entry, string(target))
    end
    if target != :deps
        save(env)
        return announce(io, "Added", join((spec.name for spec in specs), ", "), " to [$target]")
    end
    announce(io, "Resolving", "package versions...")
    resolve!(env, catalog; preserve, wishes=specs)
    add_compat!(io, env, specs)
    return commit(env, catalog; precompile=allow_autoprecomp)
end

"""
    Pkg.develop(packages; shared=true, preserve=PRESERVE_TIERED, io=stderr)

Make the active project use packages from folders, as they are at each moment. A package given by
name or `url` is cloned into `Pkg.devdir()`, or with `shared=false` into `dev` beside the project.
"""
develop

function develop_packages(specs::Vector{PackageSpec}; shared::Bool=true, preserve::PreserveLevel=PRESERVE_TIERED, io::IO=stderr)
    require_some(specs, "develop")
    env, catalog = Environment(), Catalog(io)
    for spec in specs
        spec.rev === nothing && spec.version === nothing || refuse("`develop` takes no revision or version; check one out in the folder")
        entry = spec.path === nothing ? cloned_entry(env, catalog, spec, shared) : path_entry(env, spec, pwd())
        list_dependency!(env, entry)
        replace_source!(env, entry)
    end
    announce(io, "Resolving", "package versions...")
    resolve!(env, catalog; preserve)
    return commit(env, catalog)
end

function cloned_entry(env::Environment, catalog::Catalog, spec::PackageSpec, shared::Bool)
    parent = shared ? devdir() : joinpath(dirname(env.project.file), "dev")
    folder = if spec.url === nothing && spec.name !== nothing && Base.project_file_in(joinpath(parent, spec.name)) !== nothing
        joinpath(parent, spec.name)
    else
        working_copy(catalog.io, spec, @something(spec.url, absolute_url(env, known_repository!(spec, env, catalog))), parent)
    end
    return path_entry(env, PackageSpec(; spec.name, spec.uuid, path=shared ? folder : relpath(folder)), pwd())
end

function chosen_entries(env::Environment, specs::Vector{PackageSpec}, all_pkgs::Bool, verb::String; direct::Bool=false)
    all_pkgs && !isempty(specs) && refuse("packages cannot be named together with `all_pkgs`")
    all_pkgs || return (require_some(specs, verb); find_entries(env, specs; direct))
    return sorted_entries(shown_entries(env, env.project, env.manifest, direct ? PKGMODE_PROJECT : PKGMODE_MANIFEST))
end

"""
    Pkg.rm(packages; mode=PKGMODE_PROJECT, all_pkgs=false, io=stderr)

Remove packages from the active project, and from the manifest what is then not needed. With
`mode=PKGMODE_MANIFEST`, every package that needs them goes too.
"""
rm

function rm_packages(specs::Vector{PackageSpec}; mode::PackageMode=PKGMODE_PROJECT, all_pkgs::Bool=false, io::IO=stderr)
    env = Environment()
    removed = Set{UUID}(entry.uuid for entry in chosen_entries(env, specs, all_pkgs, "rm"; direct=mode == PKGMODE_PROJECT))
    for (name, uuid) in uuids(env.project, "deps")
        uuid in removed || mode != PKGMODE_PROJECT && !isdisjoint(removed, reachable(env.manifest, [uuid])) || continue
        delete!(section(env.project, "deps"), name)
        any(key -> haskey(section(env.project, key), name), ("extras", "weakdeps")) && continue
        foreach(key -> delete!(section(env.project, key), name), ("compat", "sources"))
        foreach(names -> names isa Vector && filter!(!=(name), names), values(section(env.project, "targets")))
    end
    own = get(env.manifest, uuid_of(env.project), nothing)
    own === nothing || (own.deps = strong_deps(env.project))
    prune!(env)
    save(env)
    return print_changes(io, env, Catalog(io; may_install=false))
end

function limit_at(level::UpgradeLevel, version::Union{VersionNumber,Nothing})
    (level == UPLEVEL_MAJOR || version === nothing) && return ANY_VERSION
    level == UPLEVEL_FIXED && return version
    return VersionSpec(level == UPLEVEL_PATCH ? "$(version.major).$(version.minor)" : "$(version.major)")
end

"""
    Pkg.update([packages]; level=UPLEVEL_MAJOR, mode=PKGMODE_PROJECT, preserve=PRESERVE_ALL, io=stderr)

Update the registries, and move packages to the newest versions that fit together; those that follow
a branch move to its tip. Pinned packages stay. If packages are named, `preserve` says how far the
others may move.
"""
update

function update_packages(specs::Vector{PackageSpec}; level::UpgradeLevel=UPLEVEL_MAJOR, mode::PackageMode=PKGMODE_PROJECT,
                         preserve::PreserveLevel=isempty(specs) ? PRESERVE_NONE : PRESERVE_ALL, update_registry::Bool=true, io::IO=stderr)
    env = Environment()
    entries = isempty(specs) ? sorted_entries(shown_entries(env, env.project, env.manifest, mode)) : find_entries(env, specs)
    update_registry && Registry.update(; io)
    for entry in (isempty(specs) ? sorted_entries(env.manifest) : entries)
        entry.url !== nothing && !entry.pinned && level == UPLEVEL_MAJOR || continue
        latest = repository_entry(io, env, PackageSpec(; entry.name, entry.uuid, entry.rev, entry.subdir), entry.url)
        entry.tree, entry.version = latest.tree, latest.version
    end
    catalog = Catalog(io)
    resolve!(env, catalog; preserve, limits=Dict{UUID,Allowed}(entry.uuid => limit_at(level, entry.version) for entry in entries))
    return commit(env, catalog; precompile=true)
end

"""
    Pkg.resolve(; io=stderr)

Bring the manifest in line with the project files, changing no version that it has.
"""
function resolve(; io::IO=stderr)
    env, catalog = Environment(), Catalog(io)
    resolve!(env, catalog; preserve=PRESERVE_ALL)
    return commit(env, catalog)
end

"""
    Pkg.pin(packages; all_pkgs=false, io=stderr)

Keep packages at their present versions, or at the `version` given, until they are freed.
"""
pin

function pin_packages(specs::Vector{PackageSpec}; all_pkgs::Bool=false, io::IO=stderr)
    env, catalog = Environment(), Catalog(io)
    entries = chosen_entries(env, specs, all_pkgs, "pin")
    wishes = PackageSpec[PackageSpec(; entry.name, entry.uuid, spec.version) for (entry, spec) in zip(entries, specs) if spec.version !== nothing]
    foreach(spec -> release!(env, catalog, get(() -> Entry(; spec.name, spec.uuid), env.manifest, spec.uuid)), wishes)
    announce(io, "Resolving", "package versions...")
    resolve!(env, catalog; wishes)
    foreach(entry -> haskey(env.manifest, entry.uuid) && (env.manifest[entry.uuid].pinned = true), entries)
    return commit(env, catalog)
end

# Unpins an entry, and puts it back on the registry's releases.
function release!(env::Environment, catalog::Catalog, entry::Entry)
    entry.pinned = false
    tracks_source(entry) || return nothing
    is_standard(entry) || find_registered(catalog, entry.uuid) !== nothing || refuse("unable to free unregistered package `$(describe(entry))`")
    return replace_source!(env, Entry(; entry.name, entry.uuid))
end

"""
    Pkg.free(packages; all_pkgs=false, io=stderr)

Unpin packages. One that is not pinned goes back from its folder or repository to a registered version.
"""
free

function free_packages(specs::Vector{PackageSpec}; all_pkgs::Bool=false, io::IO=stderr)
    env, catalog = Environment(), Catalog(io)
    for entry in chosen_entries(env, specs, all_pkgs, "free")
        if entry.pinned
            entry.pinned = false
        elseif tracks_source(entry) && !(all_pkgs && find_registered(catalog, entry.uuid) === nothing)
            release!(env, catalog, entry)
        elseif !all_pkgs
            refuse("expected package `$(describe(entry))` to be pinned, tracking a path, or tracking a repository")
        end
    end
    announce(io, "Resolving", "package versions...")
    resolve!(env, catalog)
    return commit(env, catalog; precompile=true)
end

function instantiate!(env::Environment, io::IO)
    if !isfile(env.manifest_file)
        isempty(direct_deps(env)) && return nothing
        all(((name, uuid),) -> is_standard(name, uuid), strong_deps(env.project)) || Registry.refresh_once(io)
        catalog = Catalog(io)
        resolve!(env, catalog)
        return commit(env, catalog)
    end
    for (name, uuid) in strong_deps(env.project)
        haskey(env.manifest, uuid) || refuse("`$name` is a direct dependency, but is not in the manifest; `Pkg.resolve()` adds it")
    end
    record_usage(env.manifest_file)
    catalog = Catalog(io)
    is_unknown(entry::Entry) = tracks_registry(entry) && source_folder(env, entry) === nothing && find_registered(catalog, entry.uuid) === nothing
    any(is_unknown, values(env.manifest)) && (Registry.refresh_once(io); catalog = Catalog(io))
    install_all(env, catalog)
    return build_new(io, env)
end

"""
    Pkg.instantiate(; io=stderr)

Install the packages that the active project's manifest lists. If there is no manifest, make one.
"""
function instantiate(; io::IO=stderr, verbose::Bool=false, allow_autoprecomp::Bool=true)
    env = Environment()
    instantiate!(env, io)
    allow_autoprecomp && precompile_automatically(io, env)
    return nothing
end

"""
    Pkg.compat(name, bounds; io=stderr)

Set the active project's `[compat]` entry for a package or for `"julia"`; `nothing` removes it. The
entry is kept even if the manifest no longer fits, and `Pkg.update` then makes it fit.
"""
function compat(name::AbstractString, bounds::Union{AbstractString,Nothing}; io::IO=stderr)
    env = Environment()
    name == "julia" || any(key -> haskey(section(env.project, key), name), ("deps", "weakdeps", "extras")) || throw_unresolved(String(name), "project")
    is_removed = bounds === nothing || isempty(strip(bounds))
    allowed = is_removed ? ANY_VERSION : semver_spec(bounds)
    is_removed ? delete!(section(env.project, "compat"), name) : section!(env.project, "compat")[name] = String(bounds)
    save(env)
    announce(io, "Compat", is_removed ? "entry removed for $name" : "entry set:\n  $name = $(repr(bounds))")
    entry = get(env.manifest, get(uuids(env.project, "deps"), name, nothing), nothing)
    entry === nothing || entry.version === nothing || entry.version in allowed ||
        announce(io, "Warning", "the manifest has $(entry_text(entry)), which this rules out; `update` chooses again"; color=:yellow)
    return nothing
end
compat(; io::IO=stdout) = status(; compat=true, io)

function travel(io::IO, steps::Int, verb::String)
    before = Environment()
    history = remember!(before, saved_state(before))
    history.position + steps in eachindex(history.states) || refuse("there is nothing to $verb")
    write_state(before, history.states[history.position+steps])
    history.position += steps
    (; project, workspace, manifest_file, manifest) = Environment()
    return print_changes(io, Environment(project, workspace, manifest_file, manifest, before.project, before.manifest), Catalog(io; may_install=false))
end

"Take back the last change that this process made to the active project."
undo(; io::IO=stderr) = travel(io, -1, "undo")

"Make again the change that `Pkg.undo` took back."
redo(; io::IO=stderr) = travel(io, 1, "redo")

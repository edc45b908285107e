# Packages that come from a folder or a repository rather than from a registry's releases.

function package_project(folder::String, place::String=folder)
    file = @something(Base.project_file_in(folder), refuse("could not find a project file in $(shown_path(place))"))
    project = read_project(file)
    return is_package(project) ? project : refuse("the project file in $(shown_path(place)) needs a `name` and a `uuid`")
end

function entry_for(project::Project, spec::PackageSpec; fields...)
    name, uuid = text_of(project, "name"), uuid_of(project)
    something(spec.name, name) == name || refuse("expected the package `$(spec.name)`, and found `$name`")
    something(spec.uuid, uuid) == uuid || refuse("expected `$name` to have the UUID $(spec.uuid), and found $uuid")
    return Entry(; name, uuid, version=version_of(project), fields...)
end

# A relative path starts at `base`, and is recorded relative to the manifest.
recorded_path(env::Environment, path::String, base::String) = isabspath(path) ? without_slash(normpath(path)) : for_manifest(env, normpath(base, path))

function checked_subdir(subdir::Union{String,Nothing})
    return subdir === nothing || is_contained(subdir) ? subdir : refuse("the folder $(repr(subdir)) is not inside the repository")
end

function path_entry(env::Environment, spec::PackageSpec, base::String)
    path = recorded_path(env, joinpath(expanduser(spec.path), something(spec.subdir, "")), base)
    folder = from_manifest(env, path)
    isdir(folder) || refuse("the folder $(shown_path(folder)) does not exist")
    return entry_for(package_project(folder), spec; path)
end

# Fetches `spec.rev` of a repository, installs it, and gives its entry.
function repository_entry(io::IO, env::Environment, spec::PackageSpec, url::String)
    address, subdir = absolute_url(env, url), checked_subdir(spec.subdir)
    return with_clone(io, address) do repository, update
        # A whole commit id cannot come to mean anything else.
        has_fetched = !(spec.rev !== nothing && tryparse(SHA1, spec.rev) !== nothing || is_offline() && is_remote(address))
        has_fetched && update(Git.BRANCHES_AND_TAGS)
        rev = @something(spec.rev, Git.head_branch(repository))
        commit = @something(find_or_fetch(repository, update, "$rev^{commit}"; has_fetched),
                            refuse("did not find the revision `$rev` in $(shown_url(url))"))
        tree = @something(Git.find_id(repository, "$commit:$(something(subdir, ""))"), refuse("did not find the folder `$subdir` in $(shown_url(url))"))
        return with_staging_folder(depot_path("packages")) do draft
            explaining(() -> Git.extract(repository, tree, mkdir(draft)), "could not install $(shown_url(url))")
            entry = entry_for(package_project(draft, shown_url(url)), spec; url, rev, subdir, tree)
            installed_folder(entry.name, entry.uuid, tree) === nothing && publish(draft, entry.name, entry.uuid, tree)
            return entry
        end
    end
end

recorded_url(env::Environment, url::String, base::String) = is_url(url) ? url : recorded_path(env, expanduser(url), base)

# The entry that a project's `[sources]` gives for a name, or `nothing`. What the manifest has stays
# if it is from the same place.
function source_entry(io::IO, env::Environment, project::Project, name::String, uuid::UUID)
    source = get(section(project, "sources"), name, nothing)
    source === nothing && return nothing
    source isa Table && all(pair -> pair.first in ("path", "url", "rev", "subdir") && pair.second isa String, source) &&
        haskey(source, "path") != haskey(source, "url") ||
        refuse("`$name` under [sources] in $(project.file) needs a `path`, or a `url` with an optional `rev` and `subdir`")
    spec = PackageSpec(; name, uuid, (Symbol(key) => value for (key, value) in source)...)
    spec.path === nothing || return path_entry(env, spec, dirname(project.file))
    url, old = recorded_url(env, spec.url, dirname(project.file)), get(env.manifest, uuid, nothing)
    is_same = old !== nothing && (old.url, old.subdir) == (url, spec.subdir) && something(spec.rev, old.rev, "") == old.rev
    return is_same ? old : repository_entry(io, env, spec, url)
end

# Keeps `[sources]`, where it names this package, in step with the manifest.
function update_source!(env::Environment, entry::Entry)
    sources = section(env.project, "sources")
    haskey(sources, entry.name) || return nothing
    tracks_source(entry) || return delete!(sources, entry.name)
    from_project(path) = path === nothing || is_url(path) || isabspath(path) ? path : relpath(from_manifest(env, path), dirname(env.project.file))
    fields = Table("path" => from_project(entry.path), "url" => from_project(entry.url), "rev" => entry.rev, "subdir" => entry.subdir)
    return sources[entry.name] = filter!(!isnothing ∘ last, fields)
end

"Where `Pkg.develop` puts clones: `\$JULIA_PKG_DEVDIR`, or `dev` in the depot."
devdir() = abspath(get(() -> depot_path("dev"), ENV, "JULIA_PKG_DEVDIR"))

# The folder of a package in its clone under `parent`, which is made unless it is there.
function working_copy(io::IO, spec::PackageSpec, url::String, parent::String)
    subdir = something(checked_subdir(spec.subdir), "")
    spec.name !== nothing && isdir(parent, spec.name) && return joinpath(parent, spec.name, subdir)
    return with_staging_folder(parent) do draft
        announce(io, "Cloning", "git-repo `$(shown_url(url))`")
        explaining(() -> clone(io, url, draft), "could not clone $(shown_url(url))")
        folder = joinpath(parent, entry_for(package_project(joinpath(draft, subdir), shown_url(url)), spec).name)
        ispath(folder) || Base.Filesystem.rename(draft, folder)
        return joinpath(folder, subdir)
    end
end

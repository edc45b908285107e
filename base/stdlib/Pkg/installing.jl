# Putting trees in the depot. A folder is filled under a hidden name and then renamed, so one that
# can be seen is whole.

depot_path(parts::String...) = isempty(DEPOT_PATH) ? refuse("`DEPOT_PATH` is empty") : joinpath(abspath(first(DEPOT_PATH)), parts...)

const STAGING_PREFIX = ".staging-"

# Calls `f` with a new path that can be renamed into `parent`, and removes what it leaves there.
function with_staging_folder(f::Function, parent::String)
    return mktempdir(folder -> f(joinpath(folder, "draft")), mkpath(parent); prefix=STAGING_PREFIX)
end

discard(folder::String) = with_staging_folder(draft -> Base.Filesystem.rename(folder, draft), dirname(folder))

const OFFLINE = Ref{Union{Bool,Nothing}}(nothing)

"""
    Pkg.offline(on=true)

Make Pkg use no network, and choose among the versions that are installed. The environment variable
`JULIA_PKG_OFFLINE=true` does the same.
"""
offline(on::Bool=true) = (OFFLINE[] = on; nothing)
is_offline() = @something(OFFLINE[], Base.get_bool_env("JULIA_PKG_OFFLINE", false), false)

is_url(text::String) = occursin(r"^(\w[\w+.-]*://|[^/]+@[^/]+:)", text)
is_remote(url::String) = is_url(url) && !startswith(url, "file://")
shown_url(url::String) = replace(url, r"^(https?://)[^/]*@" => s"\1") # A password is not shown.

function check_reachable(url::String)
    is_remote(url) ? is_offline() && refuse("Pkg is offline") : is_url(url) || isdir(url) || refuse("there is no such folder")
    return url
end

fetch(io::IO, repository::Git.Handle, url::String, refspecs::Vector{String}) = Git.fetch(io, repository, check_reachable(url), refspecs)
clone(io::IO, url::String, folder::String) = Git.clone(io, is_url(check_reachable(url)) ? url : abspath(url), folder)

clone_name(url::String) = bytes2hex(SHA.sha1(url))

# Calls `f` with the depot's bare copy of a repository, which may be empty, and a function that
# fetches into it.
function with_clone(f::Function, io::IO, url::String)
    folder = depot_path("clones", clone_name(url))
    return with_file_lock(depot_path("locks", clone_name(url))) do
        is_new = !isdir(folder)
        is_new && with_staging_folder(draft -> (Git.create(draft; bare=true); Base.Filesystem.rename(draft, folder)), dirname(folder))
        return Git.with_repository(folder) do repository
            function update(refspecs::Vector{String})
                refspecs === Git.BRANCHES_AND_TAGS && announce(io, is_new ? "Cloning" : "Updating", "git-repo `$(shown_url(url))`")
                branch = explaining(() -> fetch(io, repository, url, refspecs), "could not fetch $(shown_url(url))")
                return branch === nothing || Git.set_head(repository, branch)
            end
            return f(repository, update)
        end
    end
end

# The id of an object, fetching ever more until it is found; `nothing` if it never is.
function find_or_fetch(repository::Git.Handle, update::Function, name::String; has_fetched::Bool=false)
    for refspecs in (Git.BRANCHES_AND_TAGS, Git.EVERY_REFERENCE)[1+has_fetched:end]
        id = Git.find_id(repository, name)
        id === nothing ? update(refspecs) : return id
    end
    return Git.find_id(repository, name)
end

installed_folder(name::String, uuid::UUID, tree::SHA1) = Base.installed_folder(PkgId(uuid, name), tree)

function refuse_artifacts(name::String, folder::String)
    file = Base.first_file_in(folder, ("JuliaArtifacts.toml", "Artifacts.toml"))
    file === nothing && return nothing
    is_needed(artifact) = artifact isa Table && haskey(artifact, "download") && get(artifact, "lazy", false) !== true
    for (artifact, variants) in reading(() -> TOML.parsefile(file))
        any(is_needed, variants isa Vector ? variants : [variants]) &&
            refuse("$name needs the binary artifact `$artifact`, and Joule does not install artifacts")
    end
end

# Moves a tree that has been written out into its place.
function publish(draft::String, name::String, uuid::UUID, tree::SHA1)
    refuse_artifacts(name, draft)
    folder = depot_path("packages", checked_name(name), Base.version_slug(uuid, tree))
    mkpath(dirname(folder))
    with_file_lock(() -> isdir(folder) || Base.Filesystem.rename(draft, folder), depot_path("locks", "packages"))
    return folder
end

function install_from(io::IO, url::String, entry::Entry)
    return with_clone(io, url) do repository, update
        find_or_fetch(repository, update, string(entry.tree)) === nothing && refuse("$(shown_url(url)) has no tree $(entry.tree)")
        with_staging_folder(depot_path("packages")) do draft
            Git.extract(repository, entry.tree, mkdir(draft))
            publish(draft, entry.name, entry.uuid, entry.tree)
        end
    end
end

# A repository that is a relative path starts at the manifest.
absolute_url(env::Environment, url::String) = is_url(url) ? url : from_manifest(env, url)

function source_urls(env::Environment, catalog::Catalog, entry::Entry)
    entry.url === nothing || return [absolute_url(env, entry.url)]
    package = @something(find_registered(catalog, entry.uuid), refuse("it is in no installed registry"))
    return String[place.url for place in repositories(package)]
end

# The folder of an entry's source, or `nothing` if it is not installed or comes with Joule.
function source_folder(env::Environment, entry::Entry)
    entry.path === nothing || return from_manifest(env, entry.path)
    return entry.tree === nothing || is_standard(entry) ? nothing : installed_folder(entry.name, entry.uuid, entry.tree)
end

# Installs an entry unless it is there, and says whether it did.
function install(env::Environment, catalog::Catalog, entry::Entry)
    folder = source_folder(env, entry)
    folder === nothing || return ispath(folder) ? false : refuse("$(describe(entry)) is expected at $(shown_path(folder)), which does not exist")
    is_standard(entry) && return false
    explaining("could not install $(describe(entry))") do
        entry.tree === nothing && refuse("the manifest gives neither a `path` nor a `git-tree-sha1`")
        urls = source_urls(env, catalog, entry)
        for url in urls
            try
                return install_from(catalog.io, url, entry)
            catch error
                error isa PkgError && url !== last(urls) || rethrow()
            end
        end
    end
    announce(catalog.io, "Installed", entry.name, entry.version === nothing ? "" : " v$(entry.version)")
    return true
end

sorted_entries(manifest::Manifest) = sort!(collect(values(manifest)); by=entry -> (is_standard(entry), entry.name, entry.uuid))
install_all(env::Environment, catalog::Catalog) = filter(entry -> install(env, catalog, entry), sorted_entries(env.manifest))

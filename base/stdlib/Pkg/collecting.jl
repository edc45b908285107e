# Removing from the depot what no known manifest needs. `logs/manifest_usage.toml` lists the
# manifests that Pkg has worked with, and `logs/orphaned.toml` since when each folder has been unused.

read_log(name::String) = (file = depot_path("logs", name); isfile(file) ? reading(() -> TOML.parsefile(file)) : Table())
write_log(name::String, table::Table) = replace_files(depot_path("logs", name) => sprint(io -> TOML.print(io, table; sorted=true)))
with_logs(f::Function) = with_file_lock(f, depot_path("locks", "logs"))

function record_usage(manifest_file::String)
    with_logs() do
        usage = read_log("manifest_usage.toml")
        haskey(usage, manifest_file) && return nothing
        usage[manifest_file] = [Table("time" => Dates.now(Dates.UTC))]
        write_log("manifest_usage.toml", filter!(isfile ∘ first, usage))
    end
    return nothing
end

function folders_in_use(io::IO, manifest_files::Vector{String})
    used, catalog = Set{String}(), Catalog(io; may_install=false)
    for file in manifest_files, entry in values(read_manifest(file))
        push!(used, Base.image_folder(PkgId(entry.uuid, entry.name), depot_path()))
        entry.tree === nothing && continue
        push!(used, depot_path("packages", entry.name, Base.version_slug(entry.uuid, entry.tree)))
        package = entry.url === nothing ? find_registered(catalog, entry.uuid) : nothing
        urls = package !== nothing ? [place.url for place in repositories(package)] : entry.url === nothing ? String[] :
               [is_url(entry.url) ? entry.url : without_slash(normpath(dirname(file), entry.url))]
        foreach(url -> push!(used, depot_path("clones", clone_name(url))), urls)
    end
    return used
end

# What operations that were killed have left. A day is ample for one that is still running.
function abandoned_drafts()
    parents = filter(isdir, depot_path.(["packages", "clones", "registries"]))
    return String[path for parent in parents for path in readdir(parent; join=true)
                  if startswith(basename(path), STAGING_PREFIX) && time() - mtime(path) > 86_400]
end

folder_size(folder::String) = sum(lstat(joinpath(root, file)).size for (root, _, files) in walkdir(folder) for file in files; init=0)

"""
    Pkg.gc(; collect_delay=Dates.Day(7), verbose=false, io=stderr)

Delete the installed packages, clones and package images that no manifest known to Pkg needs, once
calls that are `collect_delay` apart have both found them unused.
"""
function gc(; collect_delay::Dates.Period=Dates.Day(7), verbose::Bool=false, io::IO=stderr)
    with_logs() do
        manifests = filter(isfile, collect(keys(read_log("manifest_usage.toml"))))
        announce(io, "Active", "manifest files: $(length(manifests)) found")
        named = [subfolders(depot_path("packages")); subfolders(depot_path("compiled"))]
        folders = [reduce(vcat, map(subfolders, named); init=String[]); subfolders(depot_path("clones"))]
        known, now = read_log("orphaned.toml"), Dates.now(Dates.UTC)
        orphans = Table(folder => get(known, folder, now) for folder in setdiff(folders, folders_in_use(io, manifests)))
        expired = sort!(String[folder for (folder, since) in orphans if since + collect_delay <= now])
        append!(expired, abandoned_drafts())
        size = sum(folder_size, expired; init=0)
        for folder in expired
            verbose && announce(io, "Deleted", shown_path(folder))
            discard(folder)
            delete!(orphans, folder)
        end
        foreach(folder -> isempty(readdir(folder)) && Base.rm(folder), named)
        write_log("orphaned.toml", orphans)
        announce(io, "Deleted", isempty(expired) ? "nothing" : "$(length(expired)) folders ($(Base.format_bytes(size)))")
    end
    return nothing
end

# Manifests: the exact source of every package in an environment.

# A package comes from a `path`, from a repository at `url` and `rev`, from a registry (it has only
# a `tree`), or with Joule (it has none of them).
Base.@kwdef mutable struct Entry
    const name::String
    const uuid::UUID
    version::Union{VersionNumber,Nothing} = nothing
    path::Union{String,Nothing} = nothing # Absolute, or from the manifest's folder.
    url::Union{String,Nothing} = nothing
    rev::Union{String,Nothing} = nothing
    subdir::Union{String,Nothing} = nothing
    tree::Union{SHA1,Nothing} = nothing
    pinned::Bool = false
    deps::Dict{String,UUID} = Dict{String,UUID}()
    weakdeps::Dict{String,UUID} = Dict{String,UUID}()
    other::Table = Table() # Extensions, and any key that Pkg does not know.
end

const Manifest = Dict{UUID,Entry}

Base.copy(entry::Entry) = Entry((getfield(entry, field) for field in fieldnames(Entry))...)
describe(entry::Entry) = string(entry.name, ' ', short(entry.uuid))
is_standard(name::String, uuid::UUID) = Base.standard_library_id(name) == PkgId(uuid, name)
is_standard(entry::Entry) = is_standard(entry.name, entry.uuid)
tracks_source(entry::Entry) = entry.path !== nothing || entry.url !== nothing
tracks_registry(entry::Entry) = !tracks_source(entry) && !is_standard(entry)

const TEXT_KEYS = (:path => "path", :url => "repo-url", :rev => "repo-rev", :subdir => "repo-subdir")
const KNOWN_KEYS = (map(last, TEXT_KEYS)..., "uuid", "version", "git-tree-sha1", "pinned", "deps", "weakdeps")

# Loading and Pkg share their readers, which report a bad file as an `ArgumentError`.
function reading(read::Function)
    try
        return read()
    catch error
        error isa Union{ArgumentError,TOML.ParserError} || rethrow()
        refuse(error isa ArgumentError ? error.msg : sprint(showerror, error))
    end
end

function read_entry(name::String, table::Table, entries::Table, file::String)
    return Entry(; name=checked_name(name), uuid=Base.entry_uuid(table, name, file),
                 version=Base.parsed_field(VersionNumber, table, "version", file),
                 tree=Base.parsed_field(SHA1, table, "git-tree-sha1", file), pinned=get(table, "pinned", false) === true,
                 deps=Base.entry_dependencies(entries, table, "deps", file),
                 weakdeps=Base.entry_dependencies(entries, table, "weakdeps", file),
                 other=filter(!in(KNOWN_KEYS) ∘ first, table),
                 (field => Base.text_field(table, key, file) for (field, key) in TEXT_KEYS)...)
end

function read_manifest(file::String)
    manifest = Manifest()
    isfile(file) && reading() do
        format = Base.parsed_field(VersionNumber, Base.parsed_toml(file), "manifest_format", file)
        format === nothing || format.major <= 2 || refuse("$file has format $format, which is newer than this Joule reads")
        entries = Base.manifest_entries(file)
        for name in keys(entries), table in Base.entries_named(entries, name, file)
            entry = read_entry(name, table, entries, file)
            manifest[entry.uuid] = entry
        end
    end
    return manifest
end

function manifest_text(manifest::Manifest)
    entries, uses = Dict{String,Vector{Table}}(), Dict{String,Int}()
    foreach(entry -> uses[entry.name] = get(uses, entry.name, 0) + 1, values(manifest))
    # Names alone will do where each means one entry of this manifest.
    is_plain((name, uuid)::Pair) = haskey(manifest, uuid) && manifest[uuid].name == name && uses[name] == 1
    listed(deps::Dict) = isempty(deps) ? nothing : all(is_plain, deps) ? sort!(collect(keys(deps))) : deps
    for entry in sort!(collect(values(manifest)); by=entry -> entry.uuid)
        fields = Table("uuid" => entry.uuid, "version" => entry.version, "git-tree-sha1" => entry.tree,
                       "pinned" => entry.pinned ? true : nothing, "deps" => listed(entry.deps), "weakdeps" => listed(entry.weakdeps),
                       (key => getfield(entry, field) for (field, key) in TEXT_KEYS)...)
        push!(get!(Vector{Table}, entries, entry.name), merge(entry.other, filter!(!isnothing ∘ last, fields)))
    end
    document = Table("julia_version" => VERSION, "manifest_format" => "2.0", "deps" => entries)
    return "# This file is machine-generated - editing it directly is not advised\n\n" *
           sprint(io -> TOML.print(string, io, document; sorted=true))
end

# The packages that `roots` need, themselves included.
function reachable(manifest::Manifest, roots)
    found, waiting = Set{UUID}(), collect(UUID, roots)
    while !isempty(waiting)
        uuid = pop!(waiting)
        (uuid in found || !haskey(manifest, uuid)) && continue
        push!(found, uuid)
        append!(waiting, values(manifest[uuid].deps))
    end
    return found
end

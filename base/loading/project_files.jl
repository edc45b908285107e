# Reading project and manifest files.

const manifest_names = ("JuliaManifest-v1.12.toml", "Manifest-v1.12.toml", "JuliaManifest.toml", "Manifest.toml")

# Parsed files with their text. Comparing the text is cheap, and right however quickly a file changes.
const PARSED_FILES = Dict{String,Tuple{String,TOML.Table}}()
const require_lock = ReentrantLock() # Guards the tables of this folder.

"The table in a TOML file. It is shared with later calls while the file stays the same."
function parsed_toml(path::AbstractString)
    text = read_source(String(path))
    known = @lock require_lock get(PARSED_FILES, path, nothing)
    known !== nothing && known[1] == text && return known[2]
    table = TOML.parse_document(text, String(path))
    @lock require_lock PARSED_FILES[path] = (text, table)
    return table
end

malformed(file::String, problem::String) = throw(ArgumentError("$file: $problem"))

function text_field(table::TOML.Table, key::String, file::String)
    value = get(table, key, nothing)
    return value isa Union{String,Nothing} ? value : malformed(file, "`$key` must be a string")
end

function table_field(table::TOML.Table, key::String, file::String)
    value = get(TOML.Table, table, key)
    return value isa TOML.Table ? value : malformed(file, "`$key` must be a table")
end

# A list of strings, of which one may stand alone.
function names_field(table::TOML.Table, key::String, file::String)
    value = get(table, key, nothing)
    value isa Vector{String} && return value
    value isa String && return String[value]
    return value === nothing || value == [] ? String[] : malformed(file, "`$key` must be a list of strings")
end

function parsed_field(::Type{T}, table::TOML.Table, key::String, file::String) where {T}
    text = text_field(table, key, file)
    text === nothing && return nothing
    return @something(tryparse(T, text), malformed(file, "`$key = $(repr(text))` is not a valid $(nameof(T))"))
end

uuid_field(table::TOML.Table, key::String, file::String) = parsed_field(UUID, table, key, file)

function uuids_field(table::TOML.Table, key::String, file::String)
    listed = table_field(table, key, file)
    uuids = Dict{String,UUID}()
    for name in keys(listed)
        uuids[name] = uuid_field(listed, name, file)::UUID
    end
    return uuids
end

project_uuid(project::TOML.Table, file::String) = @something(uuid_field(project, "uuid", file), derived_uuid(realpath(file)))

# The project files of the workspace that `file` defines, not counting nested workspaces.
function workspace_members(file::String)
    workspace = table_field(parsed_toml(file), "workspace", file)
    return String[project_file_at(normpath(dirname(file), member)) for member in names_field(workspace, "projects", file)]
end

# The project whose workspace lists this one, or `nothing`.
function base_project(file::String)
    folder = folder_above(dirname(file))
    while folder !== nothing
        candidate = project_file_in(folder)
        if candidate !== nothing && any(member -> samefile(dirname(member), dirname(file)), workspace_members(candidate))
            return candidate
        end
        folder = folder_above(folder)
    end
    return nothing
end

# A project followed by the workspaces around it, the outermost last.
function workspace_chain(file::String)
    parent = base_project(file)
    return parent === nothing ? String[file] : pushfirst!(workspace_chain(parent), file)
end

"The existing manifest that serves a project file, or `nothing`."
function project_file_manifest_path(file::String)
    root = last(workspace_chain(file))
    chosen = isfile(root) ? text_field(parsed_toml(root), "manifest", root) : nothing
    chosen === nothing && return first_file_in(dirname(root), manifest_names)
    path = normpath(dirname(root), chosen)
    return isfile(path) ? path : nothing
end

# The entries of a manifest by name. Format 1 has them at the top level.
function manifest_entries(file::String)
    manifest = parsed_toml(file)
    return haskey(manifest, "manifest_format") ? table_field(manifest, "deps", file) : manifest
end

function entries_named(entries::TOML.Table, name::String, file::String)
    named = get(Vector{Any}, entries, name)
    named isa Vector{Any} && all(entry -> entry isa TOML.Table, named) && return named
    return malformed(file, "`$name` must be a list of tables")
end

function entry_uuid(entry::TOML.Table, name::String, file::String)
    return @something(uuid_field(entry, "uuid", file), malformed(file, "`$name` has no `uuid`"))
end

# An entry lists dependencies by name alone where the manifest has one package of that name.
function entry_dependencies(entries::TOML.Table, entry::TOML.Table, key::String, file::String)
    get(entry, key, nothing) isa TOML.Table && return uuids_field(entry, key, file)
    uuids = Dict{String,UUID}()
    for name in names_field(entry, key, file)
        named = entries_named(entries, name, file)
        length(named) == 1 || malformed(file, "expected one entry for the dependency `$name`, found $(length(named))")
        uuids[name] = entry_uuid(named[1]::TOML.Table, name, file)
    end
    return uuids
end

# The triggers of each extension in a project or a manifest's entry.
function extensions_field(table::TOML.Table, known::Dict{String,UUID}, file::String)
    listed = table_field(table, "extensions", file)
    extensions = Dict{String,Vector{PkgId}}()
    for extension in keys(listed)
        extensions[extension] = map(names_field(listed, extension, file)) do name
            haskey(known, name) || malformed(file, "`$name`, which triggers `$extension`, is not in `weakdeps` or `deps`")
            return PkgId(known[name], name)
        end
    end
    return extensions
end

"The name by which a project file knows a UUID, or `nothing`."
function get_uuid_name(file::String, uuid::UUID)
    isfile(file) || return nothing
    project = parsed_toml(file)
    uuid_field(project, "uuid", file) === uuid && return text_field(project, "name", file)
    for section in ("deps", "extras", "weakdeps"), (name, listed) in uuids_field(project, section, file)
        listed === uuid && return name
    end
    return nothing
end

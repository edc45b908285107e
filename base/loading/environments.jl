# Which package a name means, and where its source is. Each environment answers two questions:
# `root_named`, for names at the top level, and `find_record`, for what it knows about a package.

abstract type Environment end

struct ProjectEnvironment <: Environment
    file::String
end

struct DirectoryEnvironment <: Environment
    folder::String
end

struct StandardEnvironment <: Environment end

function environment_stack()
    stack = Environment[]
    for path in load_path()
        if path == standard_library_folder()
            push!(stack, StandardEnvironment())
        elseif isfile(path)
            push!(stack, ProjectEnvironment(path))
        elseif isdir(path)
            push!(stack, DirectoryEnvironment(path))
        end
    end
    return stack
end

function entry_file(folder::String, name::String, table::TOML.Table, file::String)
    return normpath(folder, something(text_field(table, "entryfile", file), "src/$name.jl"))
end

function project_record(id::PkgId, entry::String, file::String)
    project = parsed_toml(file)
    dependencies = uuids_field(project, "deps", file)
    extensions = extensions_field(project, merge(uuids_field(project, "weakdeps", file), dependencies), file)
    return PackageRecord(id, isfile(entry) ? entry : nothing, dirname(file), dependencies, extensions)
end

# Projects

function root_named(environment::ProjectEnvironment, name::String)
    file = environment.file
    project = parsed_toml(file)
    text_field(project, "name", file) == name && return PkgId(project_uuid(project, file), name)
    uuid = uuid_field(table_field(project, "deps", file), name, file)
    return uuid === nothing ? nothing : PkgId(uuid, name)
end

function find_record(environment::ProjectEnvironment, id::PkgId)
    id.uuid === nothing && return nothing
    file = environment.file
    project = parsed_toml(file)
    if text_field(project, "name", file) == id.name && project_uuid(project, file) === id.uuid
        return project_record(id, entry_file(dirname(file), id.name, project, file), file)
    end
    manifest = project_file_manifest_path(file)
    manifest === nothing && return nothing
    entries = manifest_entries(manifest)
    for entry::TOML.Table in entries_named(entries, id.name, manifest)
        entry_uuid(entry, id.name, manifest) === id.uuid && return manifest_record(id, entry, entries, manifest)
    end
    return nothing
end

# The folder in some depot that holds this version of a package, or `nothing`.
function installed_folder(id::PkgId, tree::SHA1)
    slug = version_slug(id.uuid, tree)
    for depot in readable_depots()
        folder = joinpath(depot, "packages", id.name, slug)
        isdir(folder) && return folder
    end
    return nothing
end

function manifest_record(id::PkgId, entry::TOML.Table, entries::TOML.Table, file::String)
    path = text_field(entry, "path", file)
    tree = parsed_field(SHA1, entry, "git-tree-sha1", file)
    location = path !== nothing ? String(rstrip(normpath(dirname(file), path), '/')) :
               tree !== nothing ? installed_folder(id, tree) : nothing
    source = location === nothing || isfile(location) ? location : entry_file(location, id.name, entry, file)
    dependencies = entry_dependencies(entries, entry, "deps", file)
    known = merge(entry_dependencies(entries, entry, "weakdeps", file), dependencies)
    return PackageRecord(id, source !== nothing && isfile(source) ? source : nothing,
                         location === source ? nothing : location, dependencies, extensions_field(entry, known, file))
end

# Folders of packages

function record_named(environment::DirectoryEnvironment, name::String)
    for folder in (joinpath(environment.folder, name), joinpath(environment.folder, name * ".jl"))
        entry = joinpath(folder, "src", name * ".jl")
        isfile(entry) || continue
        file = project_file_in(folder)
        file === nothing && return PackageRecord(PkgId(name), entry, folder)
        project = parsed_toml(file)
        something(text_field(project, "name", file), name) == name || continue
        return project_record(PkgId(project_uuid(project, file), name), entry, file)
    end
    entry = joinpath(environment.folder, name * ".jl")
    return isfile(entry) ? PackageRecord(PkgId(name), entry, nothing) : nothing
end

function root_named(environment::DirectoryEnvironment, name::String)
    record = record_named(environment, name)
    return record === nothing ? nothing : record.id
end

function find_record(environment::DirectoryEnvironment, id::PkgId)
    record = record_named(environment, id.name)
    return record !== nothing && record.id == id ? record : nothing
end

# The standard libraries, which are found by their UUIDs from any environment.

root_named(::StandardEnvironment, name::String) = standard_library_id(name)
find_record(::StandardEnvironment, ::PkgId) = nothing

# The whole stack

function find_record(id::PkgId)
    is_built_in(id) && return standard_record(id)
    for environment in environment_stack()
        record = find_record(environment, id)
        record === nothing || return record
    end
    return find_extension_record(id)
end

"""
    Base.identify_package([context], name) -> Union{PkgId,Nothing}

The package that `import name` means at the top level, or within the package of `context`, a module
or a `PkgId`.
"""
function identify_package(name::AbstractString)
    for environment in environment_stack()
        id = root_named(environment, String(name))
        id === nothing || return id
    end
    return nothing
end

identify_package(context::Module, name::AbstractString) = identify_package(PkgId(context), name)

function identify_package(context::PkgId, name::AbstractString)
    context.name == name && return context
    context.uuid === nothing && return identify_package(name)
    # What a package was loaded with still holds after another project is activated.
    for record in (loaded_record(context), find_record(context))
        uuid = record === nothing ? nothing : get(record.dependencies, name, nothing)
        uuid === nothing || return PkgId(uuid, name)
    end
    return nothing
end

"The file that defines a package's module, or `nothing` if it is not installed."
function locate_package(id::PkgId)
    record = find_record(id)
    return record === nothing ? nothing : record.entry
end

"The file that `import name` would load, or `nothing`."
function find_package(context_and_name...)
    id = identify_package(context_and_name...)
    return id === nothing ? nothing : locate_package(id)
end

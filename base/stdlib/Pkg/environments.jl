# A project with its manifest, in memory. An operation changes this copy, and ends by saving it:
# until then the files stay as they were.

struct Project
    file::String
    table::Table
end

function read_project(file::String)
    project = Project(file, isfile(file) ? reading(() -> deepcopy(Base.parsed_toml(file))) : Table())
    name = text_of(project, "name")
    name === nothing || checked_name(name)
    return project
end

text_of(project::Project, key::String) = reading(() -> Base.text_field(project.table, key, project.file))
section(project::Project, key::String) = reading(() -> Base.table_field(project.table, key, project.file))
section!(project::Project, key::String) = project.table[key] = section(project, key)
uuids(project::Project, key::String) = reading(() -> Base.uuids_field(project.table, key, project.file))
version_of(project::Project) = reading(() -> Base.parsed_field(VersionNumber, project.table, "version", project.file))
uuid_of(project::Project) = reading(() -> Base.uuid_field(project.table, "uuid", project.file))
is_package(project::Project) = text_of(project, "name") !== nothing && uuid_of(project) !== nothing

# A name in both lists is weak; the other entry is there for older releases of Julia.
strong_deps(project::Project) = (weak = uuids(project, "weakdeps"); filter!(!in(weak), uuids(project, "deps")))

function compat_of(project::Project, name::String)
    text = reading(() -> Base.text_field(section(project, "compat"), name, project.file))
    return text === nothing ? ANY_VERSION : explaining(() -> semver_spec(text), "`$name` under [compat] in $(project.file)")
end

# Puts `context` before the message of a `PkgError`.
function explaining(f::Function, context::String)
    try
        return f()
    catch error
        error isa PkgError ? refuse(context, ": ", error.msg) : rethrow()
    end
end

const PROJECT_KEYS = ("name", "uuid", "keywords", "license", "desc", "version", "authors", "workspace", "deps", "weakdeps",
                      "sources", "extensions", "compat")

function project_text(project::Project)
    table = filter(pair -> !(pair.first in PROJECT_KEYS && pair.second == Table()), project.table)
    inline_tables = Base.IdSet{Any}(values(section(project, "sources")))
    by(key::String) = (something(findfirst(==(key), PROJECT_KEYS), length(PROJECT_KEYS) + 1), key)
    return sprint(io -> TOML.print(io, table; sorted=true, by, inline_tables))
end

struct Environment
    project::Project
    workspace::Vector{Project} # Every project that shares the manifest, `project` among them.
    manifest_file::String
    manifest::Manifest
    old_project::Project
    old_manifest::Manifest
end

function workspace_files!(files::Vector{String}, file::String)
    isfile(file) && !any(known -> samefile(known, file), files) || return files
    return foldl(workspace_files!, Base.workspace_members(file); init=push!(files, file))
end

function Environment(file::String=@something(Base.active_project(), refuse("there is no active project")))
    project = read_project(file)
    root = reading(() -> last(Base.workspace_chain(file)))
    others = filter(other -> !samefile(other, file), reading(() -> workspace_files!(String[], root)))
    named = text_of(read_project(root), "manifest")
    fresh = something(named, basename(root) == "JuliaProject.toml" ? "JuliaManifest.toml" : "Manifest.toml")
    manifest_file = something(Base.project_file_manifest_path(file), normpath(dirname(root), fresh))
    manifest = read_manifest(manifest_file)
    return Environment(project, [project; map(read_project, others)], manifest_file, manifest, read_project(file),
                       Manifest(uuid => copy(entry) for (uuid, entry) in manifest))
end

without_slash(path::String) = path == "/" ? path : String(rstrip(path, '/'))
from_manifest(env::Environment, path::String) = without_slash(normpath(dirname(env.manifest_file), path))
for_manifest(env::Environment, folder::String) = relpath(folder, dirname(env.manifest_file))

direct_deps(env::Environment) = Set{UUID}(uuid for project in env.workspace for uuid in values(strong_deps(project)))
own_packages(env::Environment) = UUID[uuid_of(project) for project in env.workspace if is_package(project)]

function prune!(env::Environment)
    needed = reachable(env.manifest, union(direct_deps(env), own_packages(env)))
    return filter!(in(needed) ∘ first, env.manifest)
end

# The entries that requests name, which must be in the manifest, or in the project if `direct`.
function find_entries(env::Environment, specs::Vector{PackageSpec}; direct::Bool=false)
    listed = uuids(env.project, "deps")
    return map(specs) do spec
        uuid = spec.uuid !== nothing ? spec.uuid : get(listed, spec.name, nothing)
        name = something(spec.name, findfirst(==(uuid), listed), "")
        uuid in values(listed) && return get(() -> Entry(; name, uuid), env.manifest, uuid)
        found = [entry for entry in values(env.manifest) if uuid === nothing ? entry.name == name : entry.uuid == uuid]
        length(found) > 1 && refuse("the manifest has several packages named `$name`; give a UUID")
        isempty(found) || direct || return only(found)
        throw_unresolved(string(something(spec.name, uuid, "a package without a name")), direct ? "project" : "project or manifest")
    end
end

function throw_unresolved(name::String, places::String, suggestions::Vector{String}=String[])
    refuse("The following package names could not be resolved:\n * $name (not found in $places)",
           isempty(suggestions) ? "" : "\n   Suggestions: " * join(suggestions, ' '))
end

# The text of an environment's two files after each change in this process, for `undo` and `redo`.
mutable struct History
    const states::Vector{Tuple{String,String}}
    position::Int
end
const HISTORIES = Dict{String,History}()

file_text(file::String) = isfile(file) ? read(file, String) : ""
saved_state(env::Environment) = (file_text(env.project.file), file_text(env.manifest_file))

function remember!(env::Environment, state::Tuple{String,String})
    history = get!(() -> History([state], 1), HISTORIES, env.project.file)
    history.states[history.position] == state && return history
    push!(resize!(history.states, history.position), state)
    history.position += 1
    return history
end

# The two files cannot be replaced in one step. They go in the order that leaves the manifest with
# everything that the project lists at each moment.
function write_state(env::Environment, state::Tuple{String,String}; project_first::Bool=false)
    changes = [env.manifest_file => state[2], env.project.file => state[1]]
    filter!(change -> !isfile(change.first) || file_text(change.first) != change.second, changes)
    replace_files((project_first ? reverse(changes) : changes)...)
    return record_usage(env.manifest_file)
end

function save(env::Environment)
    old = saved_state(env)
    state = (env.project.table == env.old_project.table ? old[1] : project_text(env.project), manifest_text(env.manifest))
    write_state(env, state; project_first=length(section(env.project, "deps")) < length(section(env.old_project, "deps")))
    remember!(env, old)
    remember!(env, state)
    return nothing
end

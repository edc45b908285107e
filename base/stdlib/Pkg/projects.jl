# Choosing, making and inspecting projects.

const PREVIOUS_PROJECT = Ref{Union{String,Nothing}}(nothing)

"The folder of the shared environments."
envdir() = depot_path("environments")

function project_file_for(path::String, shared::Bool)
    if shared
        path in ("", ".", "..") || '/' in path || return Base.load_path_expand("@" * path)
        refuse("`$path` is not a valid name for a shared environment")
    end
    if !ispath(path) && Base.isidentifier(path) && Base.active_project() !== nothing
        env = Environment()
        entry = get(env.manifest, get(uuids(env.project, "deps"), path, nothing), nothing)
        entry === nothing || entry.path === nothing || return Base.project_file_at(source_folder(env, entry))
    end
    return Base.project_file_at(without_slash(abspath(expanduser(path))))
end

"""
    Pkg.activate([path]; shared=false, temp=false, io=stderr)

Make the project in a folder the active one, which Pkg changes and `using` looks in first. `path` may
also name a developed dependency, or with `shared` an environment in the depot. `temp` gives a new
project that lasts as long as the process, and no argument the default one.
"""
function activate(path::Union{AbstractString,Nothing}=nothing; shared::Bool=false, temp::Bool=false, prev::Bool=false, io::IO=stderr)
    count((path !== nothing, temp, prev)) > 1 && refuse("only one of a path, `temp` and `prev` may be given")
    shared && path === nothing && refuse("a shared environment needs a name")
    file = temp ? joinpath(mktempdir(), "Project.toml") :
           prev ? @something(PREVIOUS_PROJECT[], refuse("no other project has been active")) :
           path === nothing ? nothing : project_file_for(String(path), shared)
    PREVIOUS_PROJECT[] = Base.active_project()
    Base.set_active_project(file)
    active = Base.active_project()
    active === nothing || announce(io, "Activating", isfile(active) ? "" : "new ", "project at ", shown_path(dirname(active)))
    return nothing
end

function activate(f::Function, path::AbstractString)
    before = Base.ACTIVE_PROJECT[]
    Base.set_active_project(project_file_for(String(path), false))
    try
        return f()
    finally
        Base.set_active_project(before)
    end
end

function author()
    setting(key::String, variable::String) = @something(Git.setting("user.$key"), get(ENV, "GIT_AUTHOR_$variable", nothing), Some(nothing))
    name, email = something(setting("name", "NAME"), get(ENV, "USER", "Unknown")), setting("email", "EMAIL")
    return email === nothing ? name : "$name <$email>"
end

"""
    Pkg.generate(path; io=stderr)

Make a new package, named after the last part of `path`, with a project file and a module.
"""
function generate(path::AbstractString; io::IO=stderr)
    folder = without_slash(normpath(expanduser(String(path))))
    name, uuid = checked_name(chopsuffix(basename(folder), ".jl")), UUIDs.uuid4()
    ispath(folder) && !(isdir(folder) && isempty(readdir(folder))) && refuse("$(abspath(folder)) already exists")
    project = Project(joinpath(folder, "Project.toml"), Table("name" => name, "uuid" => string(uuid), "version" => "0.1.0", "authors" => [author()]))
    files = (project.file => project_text(project),
             joinpath(folder, "src", "$name.jl") => "module $name\n\ngreet() = print(\"Hello World!\")\n\nend # module $name\n")
    replace_files(files...)
    announce(io, "Generating", " project $name:")
    foreach(file -> println(io, "    ", contractuser(file.first)), files)
    return Dict(name => uuid)
end

struct ProjectInfo
    name::Union{String,Nothing}
    uuid::Union{UUID,Nothing}
    version::Union{VersionNumber,Nothing}
    ispackage::Bool
    dependencies::Dict{String,UUID}
    sources::Dict{String,Dict{String,String}}
    path::String
end

"The active project's `name`, `uuid`, `version`, `ispackage`, `dependencies`, `sources` and `path`, as fields."
function project()
    active = Environment().project
    return ProjectInfo(text_of(active, "name"), uuid_of(active), version_of(active), is_package(active), strong_deps(active),
                       section(active, "sources"), active.file)
end

struct PackageInfo
    name::String
    version::Union{VersionNumber,Nothing}
    tree_hash::Union{String,Nothing}
    is_direct_dep::Bool
    is_pinned::Bool
    is_tracking_path::Bool
    is_tracking_repo::Bool
    is_tracking_registry::Bool
    git_revision::Union{String,Nothing}
    git_source::Union{String,Nothing}
    source::String
    dependencies::Dict{String,UUID}
end

function package_info(env::Environment, entry::Entry, is_direct::Bool)
    source = @something(source_folder(env, entry), entry.tree === nothing ? joinpath(Base.standard_library_folder(), entry.name) :
                                                   depot_path("packages", entry.name, Base.version_slug(entry.uuid, entry.tree)))
    return PackageInfo(entry.name, entry.version, entry.tree === nothing ? nothing : string(entry.tree), is_direct, entry.pinned,
                       entry.path !== nothing, entry.url !== nothing, !tracks_source(entry), entry.rev, entry.url, source, entry.deps)
end

"""
    Pkg.dependencies() -> Dict{UUID,Pkg.PackageInfo}

The packages in the active project's manifest. Each has the fields `name`, `version`, `tree_hash`,
`is_direct_dep`, `is_pinned`, `is_tracking_path`, `is_tracking_repo`, `is_tracking_registry`,
`git_revision`, `git_source`, `source` and `dependencies`.
"""
function dependencies()
    env = Environment()
    direct = Set(values(strong_deps(env.project)))
    return Dict{UUID,PackageInfo}(uuid => package_info(env, entry, uuid in direct) for (uuid, entry) in env.manifest if uuid != uuid_of(env.project))
end

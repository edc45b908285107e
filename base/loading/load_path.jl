# The depots, the active project, and the list of places where packages are looked for.

const DEFAULT_LOAD_PATH = ("@", "@v#.#", "@stdlib")

"""
The environments in which `using` looks, first to last: projects, and folders of packages. `"@"` is
the active project, `"@name"` a shared environment, and `"@stdlib"` the standard libraries.
"""
const LOAD_PATH = String[DEFAULT_LOAD_PATH...]

"The folders that hold installed packages, registries and caches. Joule writes to the first."
const DEPOT_PATH = String[]

const ACTIVE_PROJECT = RefValue{Union{Nothing,String}}(nothing)

# An empty entry stands for the defaults.
function expand_path_list(text::String, defaults::Tuple{Vararg{String}})
    paths = String[]
    isempty(text) && return paths
    for entry in split(text, ':')
        isempty(entry) ? union!(paths, defaults) : union!(paths, (expanduser(String(entry)),))
    end
    return paths
end

in_home(name::String) = string(haskey(ENV, "HOME") ? ENV["HOME"] : homedir(), "/", name)

function init_paths()
    depots = get(ENV, "JOULE_DEPOT_PATH", "")
    empty!(DEPOT_PATH)
    if depots === ""
        push!(DEPOT_PATH, in_home(".joule"))
    elseif first(depots) === '/' && !(':' in depots)
        push!(DEPOT_PATH, depots)
    else
        append!(DEPOT_PATH, map(abspath, expand_path_list(depots, (in_home(".joule"),))))
    end
    haskey(ENV, "JULIA_LOAD_PATH") && copy!(LOAD_PATH, expand_path_list(ENV["JULIA_LOAD_PATH"], DEFAULT_LOAD_PATH))
    return nothing
end

# Julia's depots, whose packages and shared environments Joule reads and never writes.
function julia_depots()
    listed = get(ENV, "JULIA_DEPOT_PATH", nothing)
    listed === nothing && return String[in_home(".julia")]
    defaults = startswith(listed, ':') ? (in_home(".julia"),) : ()
    return filter!(!in(DEPOT_PATH), map(abspath, expand_path_list(listed, defaults)))
end

readable_depots() = append!(copy(DEPOT_PATH), julia_depots())

const project_names = ("JuliaProject.toml", "Project.toml")

function first_file_in(folder::AbstractString, names::Tuple{Vararg{String}})
    for name in names
        path = joinpath(folder, name)
        isfile(path) && return path
    end
    return nothing
end

project_file_in(folder::AbstractString) = first_file_in(folder, project_names)

# The folder above, or `nothing` at the home folder and at the root.
folder_above(folder::AbstractString) = folder == homedir() || folder == dirname(folder) ? nothing : dirname(folder)

"The nearest project file at or above a folder, stopping at the home folder."
function current_project(folder::AbstractString=pwd())
    found = project_file_in(folder)
    found === nothing || return found
    above = folder_above(folder)
    return above === nothing ? nothing : current_project(above)
end

# The project file, which need not exist, that a path to it or to its folder means.
function project_file_at(path::String)
    basename(path) in project_names || endswith(path, ".toml") && isfile(path) ||
        return @something(project_file_in(path), joinpath(path, "Project.toml"))
    return path
end

function shared_name(entry::String)
    name = entry[2:end]
    name == "v#.#" && return "v1.12"
    for number in (VERSION.major, VERSION.minor, VERSION.patch)
        name = replace(name, '#' => string(number); count=1)
    end
    return name
end

shared_project(depot::String, entry::String) = project_file_in(joinpath(depot, "environments", shared_name(entry)))

# The first existing shared environment of that name, or else where it would be made.
function find_shared_project(entry::String, depots::Vector{String})
    for depot in depots
        found = shared_project(depot, entry)
        found === nothing || return found
    end
    return isempty(DEPOT_PATH) ? nothing : joinpath(DEPOT_PATH[1], "environments", shared_name(entry), "Project.toml")
end

const TEMPORARY_PROJECT = RefValue{Union{Nothing,String}}(nothing)

function script_project(suffix::String)
    isempty(PROGRAM_FILE) && return nothing
    folder = dirname(something(SCRIPT_PATH[], abspath(PROGRAM_FILE)))
    return isempty(suffix) ? current_project(folder) : project_file_at(normpath(folder * "/" * suffix))
end

"The project file or folder that an entry of `LOAD_PATH` stands for, or `nothing`."
function load_path_expand(text::AbstractString)
    entry = String(text)
    if !startswith(entry, '@')
        path = abspath(entry)
        return isdir(path) ? something(project_file_in(path), path) : path
    end
    entry == "@" && return active_project(false)
    entry == "@." && return current_project()
    entry == "@stdlib" && return standard_library_folder()
    entry == "@temp" && return TEMPORARY_PROJECT[] = @something(TEMPORARY_PROJECT[], joinpath(mktempdir(), "Project.toml"))
    startswith(entry, "@script") && return script_project(entry[8:end])
    return find_shared_project(entry, entry == "@v#.#" ? DEPOT_PATH : readable_depots())
end

"""
`LOAD_PATH` as project files and folders. Julia's default environment, if there is one, follows
Joule's own.
"""
function load_path()
    paths = String[]
    add(path::Union{String,Nothing}) = path === nothing || path in paths || push!(paths, path)
    for entry in LOAD_PATH
        add(load_path_expand(entry))
        entry == "@v#.#" && foreach(depot -> add(shared_project(depot, entry)), julia_depots())
    end
    return paths
end

"""
The path of the active project's file, which need not exist. When none was chosen, it is the first
project in `LOAD_PATH`.
"""
function active_project(search_load_path::Bool=true)
    chosen = ACTIVE_PROJECT[]
    if chosen !== nothing && chosen != "@"
        path = load_path_expand(chosen)
        path === nothing || return project_file_at(path)
    end
    search_load_path || return nothing
    for entry in LOAD_PATH
        path = entry == "@" || entry == "@stdlib" ? nothing : load_path_expand(entry)
        path === nothing || isdir(path) || return project_file_at(path)
    end
    return nothing
end

"Make a project file, or the one in a folder, the active project. `nothing` returns to the default."
set_active_project(path::Union{AbstractString,Nothing}) = ACTIVE_PROJECT[] = path

# Fixed at start-up, since a relative name must not follow a later `cd`.
function init_project()
    name = SETTINGS.project === nothing ? get(ENV, "JULIA_PROJECT", "") : SETTINGS.project
    ACTIVE_PROJECT[] = name === "" || name === "@" ? nothing : load_path_expand(expanduser(name))
    return nothing
end

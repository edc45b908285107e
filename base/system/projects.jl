# The active project, and the list of places where packages are looked for.

const PROJECT_FILE_NAMES = ("JuliaProject.toml", "Project.toml")

"The folders in which `using` looks for `Name.jl` or `Name/src/Name.jl`; `\"@stdlib\"` is the standard libraries."
const LOAD_PATH = String["@", "@v#.#", "@stdlib"]

"The folders where Joule keeps what it writes."
const DEPOT_PATH = String[]

const ACTIVE_PROJECT = RefValue{Union{Nothing,String}}(nothing)

function expand_path_list(text::String, defaults::Vector{String})
    paths = String[]
    isempty(text) && return paths
    for entry in split(text, ':')
        isempty(entry) ? union!(paths, defaults) : union!(paths, (String(entry),))
    end
    return paths
end

function init_paths()
    depot = get(ENV, "JOULE_DEPOT_PATH", "")
    push!(empty!(DEPOT_PATH), depot === "" ? string(get(ENV, "HOME", ""), "/.joule") : depot)
    haskey(ENV, "JULIA_LOAD_PATH") && copy!(LOAD_PATH, expand_path_list(ENV["JULIA_LOAD_PATH"], LOAD_PATH))
    return nothing
end

function project_file_in(folder::AbstractString)
    found = findfirst(name -> isfile(folder, name), PROJECT_FILE_NAMES)
    return found === nothing ? nothing : joinpath(folder, PROJECT_FILE_NAMES[found])
end

# The nearest project file at or above a folder, stopping at the home folder.
function current_project(folder::AbstractString=pwd())
    found = project_file_in(folder)
    return found !== nothing || folder == homedir() || folder == dirname(folder) ? found : current_project(dirname(folder))
end

function project_named(name::String)
    name == "@." && return current_project()
    name == "@script" && return current_project(dirname(abspath(PROGRAM_FILE)))
    path = startswith(name, '@') ? joinpath(DEPOT_PATH[1], "environments", replace(name[2:end], "v#.#" => "v1.12")) : abspath(name)
    return basename(path) in PROJECT_FILE_NAMES ? path : something(project_file_in(path), joinpath(path, "Project.toml"))
end

# Fixed at start-up, since a relative name must not follow a later `cd`.
function init_project()
    name = SETTINGS.project === nothing ? get(ENV, "JULIA_PROJECT", "") : SETTINGS.project
    ACTIVE_PROJECT[] = name === "" ? nothing : project_named(name)
    return nothing
end

"The path of the active project's `Project.toml`, which need not exist."
active_project() = @something(ACTIVE_PROJECT[], project_named("@v#.#"))

"`LOAD_PATH` with its named environments replaced by the project files that exist."
function load_path()
    paths = String[]
    for entry in LOAD_PATH
        path = entry == "@" ? ACTIVE_PROJECT[] : entry == "@stdlib" ? nothing : startswith(entry, '@') ? project_named(entry) : abspath(entry)
        path === nothing || !ispath(path) || union!(paths, (path,))
    end
    return paths
end

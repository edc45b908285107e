# Running source files, and finding the modules that `using` and `import` name.

"Run the Julia source in `code` in a module, with each statement first passed through `transform`."
function include_string(transform::Function, mod::Module, code::AbstractString, filename::AbstractString="string")
    return eval_source(transform === identity ? nothing : transform, mod, String(code), String(filename))
end
include_string(mod::Module, code::AbstractString, filename::AbstractString="string") =
    eval_source(nothing, mod, String(code), String(filename))

function eval_source(@nospecialize(transform), mod::Module, code::String, filename::String)
    return ccall(:toplevel_eval_source, Any, (Any, Any, Any, Any), mod, code, Symbol(filename), transform)
end

# The file being included by this task, or `default`.
function source_path(default::Union{AbstractString,Nothing}="")
    storage = getfield(Core.current_task(), :storage)
    script = SCRIPT_PATH[] === nothing ? default : SCRIPT_PATH[]
    return storage === nothing ? script : get(storage, :SOURCE_PATH, script)
end
source_dir() = (path = source_path(nothing); path === nothing ? pwd() : dirname(path))

# The script on the command line. It is kept apart so that a short script makes no task storage.
const SCRIPT_PATH = RefValue{Union{Nothing,String}}(nothing)

function read_source(path::String)
    source = ccall(:toplevel_read_file, Any, (Cstring,), path)
    source isa String || throw(SystemError("opening file $(repr(path))", source::Int))
    return source
end

function include_file(@nospecialize(transform), mod::Module, name::String)
    including = source_path(nothing)
    path = including === nothing ? abspath(name) : normpath(joinpath(dirname(including), name))
    source = read_source(path)
    return task_local_storage(() -> eval_source(transform, mod, source, path), :SOURCE_PATH, path)
end

"Run a source file in a module. A relative path starts at the file that is being included."
include(mod::Module, path::AbstractString) = include_file(nothing, mod, String(path))
include(transform::Function, mod::Module, path::AbstractString) = include_file(transform, mod, String(path))
(into::Core.IncludeInto)(path::AbstractString) = into(String(path))
(into::Core.IncludeInto)(transform::Function, path::AbstractString) = include_file(transform, into.m, String(path))

"Run a file in a module of its own, whose `ARGS` is `args`, and return the last value."
function evalfile(path::AbstractString, args::AbstractVector=String[])
    mod = Module(:__anon__)
    ccall(:module_add_defaults, Cvoid, (Any,), mod)
    Core.eval(mod, :(const ARGS = $(String[arg for arg in args])))
    return include(mod, path)
end

"Accepted for packages that ask for it; Joule does not precompile packages."
__precompile__(::Bool=true) = nothing

"Accepted for packages that ask for it; Joule does not precompile packages."
include_dependency(::AbstractString; track_content::Bool=true) = nothing

# A module defined in here is the root of a package: its own parent.
baremodule __toplevel__
using Base
end

const STANDARD_LIBRARIES = Dict{Symbol,Module}()
const LOADED_PACKAGES = Dict{Symbol,Module}()
const PACKAGE_PATHS = Dict{Symbol,String}()

# The standard libraries are in the image, but run their `__init__` only when first asked for.
const WAITING_INITIALIZERS = Dict{Symbol,Vector{Any}}()

function find_package(name::AbstractString)
    for folder in LOAD_PATH
        startswith(folder, '@') && continue
        for entry in ("$name.jl", "$name/src/$name.jl", "$name.jl/src/$name.jl")
            path = abspath(joinpath(folder, entry))
            isfile(path) && return path
        end
    end
    return nothing
end

function run_initializer(mod::Module)
    try
        invokelatest(invokelatest(getglobal, mod, :__init__))
    catch error
        rethrow(InitError(nameof(mod), error))
    end
end

function defined_root(name::Symbol, path::String)
    mod = invokelatest(isdefinedglobal, __toplevel__, name) ? invokelatest(getglobal, __toplevel__, name) : nothing
    mod isa Module || error("package `$name` did not define the expected module `$name` in $path")
    return mod
end

# Only while the image is being built.
function build_standard_library(name::Symbol)
    already = length(Core.image_initializers)
    path = "/stdlib/$name/$name.jl"
    Core.include(__toplevel__, path)
    WAITING_INITIALIZERS[name] = splice!(Core.image_initializers, already+1:length(Core.image_initializers))
    return STANDARD_LIBRARIES[name] = defined_root(name, path)
end

const BUILDING_IMAGE = RefValue(true)

function require(into::Module, name::Symbol)
    root = moduleroot(into)
    nameof(root) === name && return root
    if BUILDING_IMAGE[]
        return haskey(STANDARD_LIBRARIES, name) ? STANDARD_LIBRARIES[name] : build_standard_library(name)
    end
    haskey(LOADED_PACKAGES, name) && return LOADED_PACKAGES[name]
    if haskey(STANDARD_LIBRARIES, name) && "@stdlib" in LOAD_PATH
        LOADED_PACKAGES[name] = STANDARD_LIBRARIES[name]
        foreach(run_initializer, WAITING_INITIALIZERS[name])
        return STANDARD_LIBRARIES[name]
    end
    path = find_package(string(name))
    path === nothing && throw(ArgumentError("Package $name not found in current path."))
    haskey(PACKAGE_PATHS, name) && throw(ConcurrencyViolationError("package $name depends on itself"))
    PACKAGE_PATHS[name] = path
    try
        include(__toplevel__, path)
        return LOADED_PACKAGES[name] = defined_root(name, path)
    finally
        haskey(LOADED_PACKAGES, name) || delete!(PACKAGE_PATHS, name)
    end
end

"The source file of a package's root module, or `nothing` for any other module."
pathof(mod::Module) = get(LOADED_PACKAGES, nameof(mod), nothing) === mod ? get(PACKAGE_PATHS, nameof(mod), nothing) : nothing

"The folder of the package that holds a module, joined with `parts`; `nothing` outside a package."
function pkgdir(mod::Module, parts::AbstractString...)
    path = pathof(moduleroot(mod))
    return path === nothing ? nothing : joinpath(dirname(dirname(path)), parts...)
end

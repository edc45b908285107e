# Running source files.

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
    note_source(path, source)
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

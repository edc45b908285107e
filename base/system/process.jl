# This process's arguments and settings, and its end.

"The version of the Julia language that Joule implements."
const VERSION = VersionNumber(1, 12, 5)

"The arguments that follow the script on the command line."
const ARGS = String[]

"The script named on the command line, as it was written there."
global PROGRAM_FILE::String = ""

# The settings that Base acts on. The numbers are those that Julia programs compare with.
mutable struct Settings
    isinteractive::Int8
    quiet::Int8
    color::Int8   # 0 by the terminal, 1 on, 2 off.
    depwarn::Int8 # 0 silent, 1 warn, 2 throw.
    startupfile::Int8
    check_bounds::Int8
    opt_level::Int8
    code_coverage::Int8
    project::Union{Nothing,String}
end

const SETTINGS = Settings(0, 0, 0, 0, 1, 0, 2, 0, nothing)

function reset_settings()
    SETTINGS.isinteractive = SETTINGS.quiet = SETTINGS.color = SETTINGS.depwarn = Int8(0)
    SETTINGS.startupfile = Int8(1)
    SETTINGS.project = nothing
end

function JLOptions()
    SETTINGS.check_bounds = ccall(:system_bounds_mode, Cint, ())
    SETTINGS.opt_level = ccall(:system_optimization_level, Cint, ())
    return SETTINGS
end

"Whether a REPL is running, or will be."
isinteractive() = SETTINGS.isinteractive != 0

julia_exename() = "joule"
joule_version() = unsafe_string(ccall(:system_joule_version, Ptr{UInt8}, ()))

const EXIT_HOOKS = Any[]

"Have `f()`, or `f(status)` if that applies, called when the process ends; the latest added runs first."
atexit(f::Function) = (push!(EXIT_HOOKS, f); nothing)

function run_exit_hooks(status::Int)
    while length(EXIT_HOOKS) !== 0
        hook = pop!(EXIT_HOOKS)
        try
            invokelatest(applicable, hook, Cint(status)) ? invokelatest(hook, Cint(status)) : invokelatest(hook)
        catch
            invokelatest(display_error, current_exceptions())
        end
    end
end

"End the process with this status, after the `atexit` hooks."
function exit(status::Integer=0)
    run_exit_hooks(Int(status))
    ccall(:process_exit, Union{}, (Cint,), status)
end

function display_error(io::IO, exceptions)
    printstyled(io, "ERROR: "; bold=true, color=:light_red)
    show_exception_stack(IOContext(io, :limit => true), exceptions)
    println(io)
end
display_error(exceptions) = display_error(stderr, exceptions)

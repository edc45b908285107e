# This process's arguments, and its end.

"The version of the Julia language that Joule implements."
const VERSION = VersionNumber(1, 12, 5)

"The arguments that follow the script on the command line."
const ARGS = String[]

"The script named on the command line, as it was written there."
global PROGRAM_FILE::String = ""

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
        catch error
            invokelatest(report_failure, error)
        end
    end
end

"End the process with this status, after the `atexit` hooks."
function exit(status::Integer=0)
    run_exit_hooks(Int(status))
    ccall(:process_exit, Union{}, (Cint,), status)
end

function display_error(io::IO, exceptions)
    printstyled(io, "ERROR: "; bold=true, color=error_color())
    show_exception_stack(IOContext(io, :limit => true), exceptions)
    println(io)
end
display_error(exceptions) = display_error(stderr, exceptions)

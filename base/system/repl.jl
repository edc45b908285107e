# What Base knows of the REPL, which is a standard library.

baremodule MainInclude
export ans, err
global ans = nothing
global err = nothing
end

# The running REPL, or `nothing`.
global active_repl::Any = nothing

const repl_hooks = Any[]

"Have `f(repl)` called just before the REPL shows its first prompt. It belongs in a start-up file."
atreplinit(f::Function) = (push!(repl_hooks, f); nothing)

function run_repl()
    exit_on_sigint(false)
    return invokelatest(require(standard_library_id("REPL")).run_main)
end

const ACTIVE_MODULE = RefValue{Module}(Main)

# The module in which the REPL evaluates.
active_module() = ACTIVE_MODULE[]

# Where a method's `file` can be read, or `nothing`. Those of Base are named within its own folder.
function find_source_file(path::AbstractString)
    (isabspath(path) || isfile(path)) && return isfile(path) ? path : nothing
    installed = normpath(joinpath(Sys.BINDIR, "..", "share", "joule", "base", path))
    return isfile(installed) ? realpath(installed) : nothing
end

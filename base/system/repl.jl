# A plain read-eval-print loop: whole lines in, with no editing or history.

# Reads lines until they form complete statements. Returns `nothing` at the end of the input.
function read_entry(prompting::Bool)
    text = ""
    while true
        prompting && (print(stdout, isempty(text) ? "julia> " : "       "); flush(stdout))
        eof(stdin) && return isempty(text) ? nothing : (text, Meta.parseall(text; filename="REPL"))
        text *= readline(stdin; keep=true)
        parsed = Meta.parseall(text; filename="REPL")
        !isempty(parsed.args) && Meta.isexpr(parsed.args[end], :incomplete) || return (text, parsed)
    end
end

function respond(text::String, parsed::Expr, prompting::Bool)
    value = ccall(:toplevel_eval_scoped, Any, (Any, Any, Bool), Main, parsed, true)
    setglobal!(MainInclude, :ans, value)
    value === nothing || endswith(rstrip(text), ';') || invokelatest(display, value)
    prompting && println(stdout)
end

baremodule MainInclude
export ans, err
global ans = nothing
global err = nothing
end

function run_repl(prompting::Bool)
    exit_on_sigint(false)
    Core.eval(Main, :(using Base.MainInclude))
    if prompting && SETTINGS.quiet == 0 && SETTINGS.banner != 0
        println(stdout, "Joule ", joule_version(), " (Julia ", VERSION, "). Ctrl-D leaves.\n")
    end
    while true
        try
            entry = read_entry(prompting)
            entry === nothing && break
            respond(entry..., prompting)
        catch
            setglobal!(MainInclude, :err, current_exceptions())
            invokelatest(display_error, MainInclude.err)
        end
    end
    prompting && println(stdout)
    return nothing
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

# What `joule` does with its command line. Every run passes through here interpreted, so the path
# of a plain script stays short.

"Mark the function `main` as the program's entry point: `(@main)(args) = ...`. It is called with `ARGS` after the script."
macro main(definition...)
    Core.eval(__module__, :(function main end; const var"#entry_point" = main))
    isempty(definition) && return esc(:main)
    length(definition) == 1 || error("`@main` takes one argument list")
    arguments = definition[1]
    return esc(Meta.isexpr(arguments, :tuple) ? Expr(:call, :main, arguments.args...) : Expr(:call, :main, arguments))
end

function entry_point()
    isdefinedglobal(Main, :main) || return nothing
    main = getglobal(Main, :main)
    main isa Function || return nothing
    owner = parentmodule(main)
    return isdefinedglobal(owner, Symbol("#entry_point")) ? main : nothing
end

eval_text(code::String) = Core.eval(Main, Meta.parseall(code; filename="none"))

function import_entry_point(package::String)
    Core.eval(Main, Expr(:import, Expr(:., map(Symbol, split(package, '.'))..., :main)))
    invokelatest(entry_point) === nothing && error("`main` in `$package` not declared as entry point (use `@main` to do so)")
    return nothing
end

function run_action(name::String, value::String)
    name == "load" && return include(Main, value)
    name == "profile" && return invokelatest(require(standard_library_id("Profile")).profile_until_exit, value)
    name == "module" && return import_entry_point(value)
    result = eval_text(value)
    name == "print" && (invokelatest(show, stdout, result); println(stdout))
    return nothing
end

function run_script(name::String)
    name === "-" && return include_string(Main, read(stdin, String), "stdin")
    path = abspath(name)
    SCRIPT_PATH[] = path
    eval_source(nothing, Main, read_source(path), path)
    SCRIPT_PATH[] = nothing
    return nothing
end

function run_startup_file()
    path = string(DEPOT_PATH[1], "/config/startup.jl")
    ccall(:access, Cint, (Cstring, Cint), path, 0) == 0 && include(Main, path)
    return nothing
end

function run_command_line(options::Vector{Any}, arguments::Vector{Any})
    actions = Any[]
    has_code = false
    while length(options) !== 0
        name, value = popfirst!(options)::String, popfirst!(options)::String
        apply_setting(name, value) && continue
        name == "profile" ? pushfirst!(actions, (name, value)) : push!(actions, (name, value))
        has_code |= name != "load" && name != "profile"
    end
    has_script = !has_code && length(arguments) !== 0
    global PROGRAM_FILE = has_script ? popfirst!(arguments)::String : ""
    for argument in arguments
        push!(ARGS, argument::String)
    end
    init_project()
    on_terminal = !has_code && !has_script && stdin isa TTY
    on_terminal && (SETTINGS.isinteractive = 1)

    try
        SETTINGS.startupfile !== Int8(2) && run_startup_file()
        for action in actions
            run_action(action...)
        end
        has_script && run_script(PROGRAM_FILE)
    catch
        isinteractive() || rethrow()
        invokelatest(display_error, current_exceptions())
    end

    ccall(:jl_generating_output, Cint, ()) === Cint(0) || return 0
    main = invokelatest(entry_point)
    if main !== nothing && !isinteractive()
        status = invokelatest(main, ARGS)
        return status === nothing ? 0 : Int(Cint(status))
    end
    if isinteractive() || !(has_code || has_script)
        invokelatest(run_repl)
    end
    return 0
end

# An image holds the state of the process that saved it.
function init_process()
    reset_settings()
    forget_descriptors()
    init_stdio()
    init_stdin()
    Sys.init()
    init_paths()
    empty!(ARGS)
    for mod in Core.image_initializers
        run_initializer(mod::Module)
    end
end

# For a C host, whose options can only change settings.
function start_embedded(options::Vector{Any})
    init_process()
    while length(options) !== 0
        apply_setting(popfirst!(options)::String, popfirst!(options)::String)
    end
    init_project()
    return nothing
end

function _start(options::Vector{Any}, arguments::Vector{Any})
    status = try
        init_process()
        run_command_line(options, arguments)
    catch
        invokelatest(display_error, current_exceptions())
        1
    end
    run_exit_hooks(status)
    return status
end

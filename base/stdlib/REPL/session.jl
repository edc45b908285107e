# The loop: it reads entries from an editor or from plain lines, evaluates them, and shows the results.

"A read-eval-print loop, to be run by `REPL.run_repl`."
abstract type AbstractREPL end

"""
    LineEditREPL(terminal)

The loop with a line editor. A function given to `atreplinit` may set its `options`, its
`prompt_color`, `help_color` and `shell_color`, and `keymap[key] = action`.
"""
Base.@kwdef mutable struct LineEditREPL <: AbstractREPL
    t::TTYTerminal
    history::History = History()
    options::Options = Options()
    keymap::Dict{String,Any} = copy(KEYMAP)
    prompt_color::String = Base.text_colors[:green]
    help_color::String = Base.text_colors[:yellow]
    shell_color::String = Base.text_colors[:red]
    is_numbered::Bool = false
    count::Int = 0 # Of the entries of code so far.
end
LineEditREPL(terminal::TTYTerminal, has_color::Bool=true) = LineEditREPL(; t=terminal)

"""
    BasicREPL(terminal)

The loop for a terminal that cannot move its cursor. It prompts for whole lines, and one that starts
with `?`, `;` or `]` goes to that mode.
"""
Base.@kwdef mutable struct BasicREPL <: AbstractREPL
    t::TTYTerminal
    options::Options = Options()
    count::Int = 0
end
BasicREPL(terminal::TTYTerminal) = BasicREPL(; t=terminal)

"""
    StreamREPL(input[, output[, errors]])

The loop for streams that no person types into. It is a `BasicREPL` without prompts.
"""
Base.@kwdef mutable struct StreamREPL <: AbstractREPL
    t::TTYTerminal
    options::Options = Options()
    count::Int = 0
end
StreamREPL(input::IO, output::IO=input, errors::IO=output) = StreamREPL(; t=TTYTerminal("dumb", input, output, errors))

outstream(repl::AbstractREPL) = repl.t.out_stream
terminal(repl::AbstractREPL) = repl.t

"The display that shows values in a REPL, cut to the size of its window."
struct REPLDisplay{R<:AbstractREPL} <: AbstractDisplay
    repl::R
end

function Base.display(shower::REPLDisplay, mime::MIME"text/plain", @nospecialize(value))
    repl = shower.repl
    io = IOContext(outstream(repl), :limit => !(repl isa StreamREPL), :module => Base.active_module())
    for option in repl.options.iocontext
        io = IOContext(io, option)
    end
    show(io, mime, value)
    println(io)
end
Base.display(shower::REPLDisplay, @nospecialize(value)) = display(shower, MIME"text/plain"(), value)

# Evaluating.

"Functions that each entry's expression passes through before it is evaluated."
const repl_ast_transforms = Any[]

evaluate_entry(mod::Module, @nospecialize(ex)) = ccall(:toplevel_eval_scoped, Any, (Any, Any, Bool), mod, ex, true)

"""
    REPL.softscope(ex)

Code that does what `ex` does at the prompt, where a loop may assign to a global without saying
`global`. It suits `include` and `include_string` as their transformation.
"""
softscope(@nospecialize ex) = ex isa Expr ? :($evaluate_entry($THIS_MODULE, $(QuoteNode(ex)))) : ex
const THIS_MODULE = Expr(:macrocall, GlobalRef(Base, Symbol("@__MODULE__")), LineNumberNode(0))

is_own_frame(frame::StackTraces.StackFrame) = startswith(String(frame.file), "stdlib/REPL/")

function without_own_frames(stack::Base.ExceptionStack)
    cut(frames) = frames[1:something(findfirst(is_own_frame, frames), length(frames) + 1)-1]
    return Base.ExceptionStack(Any[(; exception, backtrace=cut(stacktrace(backtrace))) for (exception, backtrace) in stack])
end

function report_error(repl::AbstractREPL, stack::Base.ExceptionStack)
    errors = repl.t.err_stream
    setglobal!(Base.MainInclude, :err, without_own_frames(stack))
    try
        invokelatest(Base.display_error, IOContext(errors, :module => Base.active_module()), Base.MainInclude.err)
    catch failure
        println(errors, "\nShowing this ", typeof(stack[end].exception), " failed with a ", typeof(failure), '.')
    end
end

function ends_with_semicolon(text::String)
    ';' in text || return false
    scan = Scan(collect(text))
    last = findlast(i -> scan.kinds[i] != COMMENT && !isspace(scan.text[i]), eachindex(scan.text))
    return last !== nothing && scan.text[last] == ';'
end

function show_result(repl::AbstractREPL, @nospecialize(value))
    is_numbered(repl) && printstyled(outstream(repl), "Out[", repl.count, "]: "; bold=true, color=:red)
    try
        invokelatest(display, value)
    catch failure
        failure isa InterruptException || println(repl.t.err_stream, "Error showing value of type ", typeof(value), ':')
        rethrow()
    end
end

# The text of each entry, by the name that stands for its file.
const ENTRY_SOURCES = Dict{Symbol,String}()

function respond_to_code(repl::AbstractREPL, text::String)
    filename = Symbol("REPL[", repl.count += 1, ']')
    ENTRY_SOURCES[filename] = text
    ex = Meta.parseall(text; filename)
    all(statement -> statement isa LineNumberNode, ex.args) && return nothing
    for transform in repl_ast_transforms
        ex = invokelatest(transform, ex)
    end
    value = evaluate_entry(Base.active_module(), ex)
    setglobal!(Base.MainInclude, :ans, value)
    value === nothing && return nothing
    is_numbered(repl) && (NumberedResults.Out[repl.count] = value)
    ends_with_semicolon(text) || show_result(repl, value)
    return nothing
end

# Reading.

# Reads lines until they make an entry. Gives its mode and text, or `nothing` at the end of the input.
function read_lines(terminal::TTYTerminal, modes::Vector{Mode}, prompts::Bool)
    text, prompt = "", prompts ? invokelatest(modes[1].prompt)::String : ""
    while true
        prompts && (print(terminal, isempty(text) ? prompt : ' '^textwidth(prompt)); flush(terminal))
        eof(terminal.in_stream) && return isempty(text) ? nothing : (modes[1], text)
        line = readline(terminal.in_stream)
        if isempty(text)
            line = String(chopprefix(line, "\ufeff"))
            all(isspace, line) && (modes[1].takes_blank ? (return modes[1], "") : continue)
            chosen = findfirst(mode -> mode.key == line[1], modes)
            chosen === nothing || return modes[chosen], line[2:end]
        end
        text = isempty(text) ? line : string(text, '\n', line)
        modes[1].is_code && is_incomplete(text) || return modes[1], text
    end
end

function respond(repl::AbstractREPL, mode::Mode, text::String)
    try
        invokelatest(mode.respond, text)
    catch
        report_error(repl, current_exceptions())
    end
    repl isa StreamREPL || println(outstream(repl))
    return nothing
end

function serve(read_next, repl::AbstractREPL)
    while true
        try
            entry = read_next()
            entry === nothing && return nothing
            respond(repl, entry[1], entry[2])
        catch failure
            failure isa InterruptException || rethrow()
            println(outstream(repl))
        end
    end
end

serve(repl::AbstractREPL) = (modes = standard_modes(repl); serve(() -> read_lines(repl.t, modes, repl isa BasicREPL), repl))

function serve(repl::LineEditREPL)
    editor = Editor(; terminal=repl.t, modes=standard_modes(repl), repl.history, repl.options, repl.keymap)
    watching_size(() -> serve(() -> read_entry(editor), repl), editor)
end

"Run a loop until its input ends."
function run_repl(repl::AbstractREPL)
    shower = REPLDisplay(repl)
    pushdisplay(shower)
    try
        serve(repl)
    finally
        any(other -> other === shower, Base.Multimedia.displays) && popdisplay(shower)
    end
    return nothing
end

function print_banner(io::IO, is_short::Bool)
    printstyled(io, "Joule"; bold=true, color=:yellow)
    println(io, ' ', Base.joule_version(), ", for Julia ", VERSION)
    is_short || printstyled(io, "Type ? for help, ] for packages, ; for the shell, and Ctrl-D to leave.\n"; color=:light_black)
    println(io)
end

can_edit(terminal::TTYTerminal) = terminal.in_stream isa Base.TTY && terminal.term_type != "dumb" && Base.is_terminal(1)

# What `joule` runs when it has no program, or is asked to be interactive.
function run_main()
    terminal, settings = TTYTerminal(), Base.SETTINGS
    repl = can_edit(terminal) ? LineEditREPL(; t=terminal, history=History(settings.historyfile == 0 ? nothing : history_path())) :
           stdin isa Base.TTY ? BasicREPL(terminal) : StreamREPL(; t=terminal)
    wants_banner = settings.banner > 0 || (settings.banner < 0 && settings.quiet == 0 && stdin isa Base.TTY)
    wants_banner && print_banner(stdout, settings.banner == 2)
    use_in(Main, Base.MainInclude)
    isinteractive() && use_in(Main, InteractiveUtils)
    isinteractive() && use_in(Main, Base.require(Base.standard_library_id("Debugger")))
    setglobal!(Base, :active_repl, repl)
    for hook in Base.repl_hooks
        try
            invokelatest(hook, repl)
        catch
            report_error(repl, current_exceptions())
        end
    end
    run_repl(repl)
    repl isa BasicREPL && println(stdout)
    return nothing
end

use_in(mod::Module, used::Module) = ccall(:module_use, Cvoid, (Any, Any), mod, used)

"""
    REPL.activate(mod=Main)

Evaluate the following entries in `mod`. Alt-M does so for the module that is typed at the prompt.
"""
function activate(mod::Module=Main)
    mod === Main || (LAST_ACTIVATED[] = mod)
    Base.ACTIVE_MODULE[] = mod
    return nothing
end
const LAST_ACTIVATED = Ref{Module}(Main)

function activate_typed(editor::Editor)
    isempty(editor.text) && return activate(Base.active_module() === Main ? LAST_ACTIVATED[] : Main)
    typed = REPLCompletions.known_text(editor.text, Base.active_module())
    typed.type === Module && typed.value !== nothing && (activate(something(typed.value)); set_text!(editor, ""))
end
KEYMAP["\em"] = activate_typed

# A number and then Ctrl-Q opens that frame of the last error.
function edit_frame(editor::Editor)
    number, stack = tryparse(Int, content(editor)), Base.MainInclude.err
    frames = stack isa Base.ExceptionStack ? Base.process_backtrace(stack[end].backtrace) : []
    number !== nothing && number in eachindex(frames) || return nothing
    frame = frames[number][1]
    with_terminal_lent(() -> InteractiveUtils.edit(String(frame.file), frame.line), editor)
    set_text!(editor, "")
end
KEYMAP[control('Q')] = edit_frame

module NumberedResults
export Out
const Out = Dict{Int,Any}()
end

is_numbered(repl::AbstractREPL) = repl isa LineEditREPL && repl.is_numbered

"Number the prompts as `In [n]:`, and keep each result in `Out[n]`."
function numbered_prompt!(repl::LineEditREPL=Base.active_repl)
    use_in(Main, NumberedResults)
    repl.is_numbered = true
    return nothing
end

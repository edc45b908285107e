# The prompt and its commands.

const HELP = """
    n        go to the next line                  bt        list the frames
    s        step into the call about to run      fr [i]    show a frame's variables
    so       run until this frame returns         up [i]    go to the caller's frame
    c        continue                             down [i]  go back towards the callee
    u [line] run until past a line                f i       go to a frame
    nc       go to the next call                  st        show where the program stands
    q        abandon the program                  o         open the place in an editor

    bp                             list the breakpoints
    bp add PLACE [if CONDITION]    PLACE is a line, "file":line, f or f:line
    bp rm|enable|disable [i]       one breakpoint, or all
    bp on|off error                break on errors, or not
    w add EXPRESSION, w rm [i], w  expressions to show at each stop

    Anything else is evaluated in the frame, and may assign to its variables. Put `p` or a backtick
    before what looks like a command. An empty line repeats the last step."""

const MOTIONS = Dict("n" => :line, "s" => :into, "so" => :out, "c" => :continue, "nc" => :call, "u" => :until)
const COMMAND_PATTERN = r"^(?:(n|s|so|c|nc|q|st|o|bt|\?|help)|(u|fr|f|up|down)(?:\s+(\d{1,9}))?|(bp|w)(?:\s+([a-z]+)(?:\s+(.*))?)?)$"s

struct Refusal <: Exception
    message::String
end
Base.showerror(io::IO, refusal::Refusal) = print(io, refusal.message)

checked_level(session::Session, level::Int) =
    level in eachindex(session.frames) ? level : throw(Refusal("There is no frame $level; they run from 1 to $(length(session.frames))."))

function chosen(items::Vector, text::AbstractString)
    isempty(text) && return eachindex(items)
    number = tryparse(Int, text)
    return number in eachindex(items) ? (number:number) : throw(Refusal("There is no number $text in that list."))
end

function add_typed_breakpoint(frame::Frame, text::AbstractString)
    place, condition... = split(text, r"\s+if\s+"; limit=2)
    ex, test = Meta.parse(place), isempty(condition) ? nothing : Meta.parse(condition[1])
    ex isa Int && return breakpoint(String(frame.place.file), ex, test)
    isexpr(ex, :call, 3) && ex.args[1] === :(:) && return breakpoint(evaluate(frame, ex.args[2]), ex.args[3], test)
    return breakpoint(evaluate(frame, ex), test)
end

function breakpoint_command(io::IO, session::Session, verb::AbstractString, rest::AbstractString)
    if verb == "add"
        add_typed_breakpoint(session.frames[session.level], rest)
    elseif verb in ("on", "off")
        set_breaking(verb == "on", Symbol(rest))
    elseif verb in ("rm", "enable", "disable")
        (verb == "rm" ? remove : verb == "enable" ? enable : disable)(BREAKPOINTS[chosen(BREAKPOINTS, rest)]...)
    elseif !isempty(verb)
        throw(Refusal("`bp` has no command `$verb`. Type ? for help."))
    end
    foreach(((i, point),) -> println(io, i, "] ", point), enumerate(BREAKPOINTS))
    BREAKS_ON_ERROR[] && println(io, "Breaking on errors.")
end

function watch_command(io::IO, session::Session, verb::AbstractString, rest::AbstractString)
    verb in ("", "add", "rm") || throw(Refusal("`w` has no command `$verb`. Type ? for help."))
    verb == "add" && push!(session.watches, Meta.parse(rest))
    verb == "rm" && deleteat!(session.watches, chosen(session.watches, rest))
    print_watches(io, session)
end

function evaluate_and_show(io::IO, session::Session, text::String)
    value = evaluate(session.frames[session.level], Expr(:block, Meta.parseall(text; filename="debug").args...))
    value === nothing || REPL.ends_with_semicolon(text) || (invokelatest(show, IOContext(io, :limit => true), MIME"text/plain"(), value); println(io))
    return nothing
end

# Gives the motion and its line if the command resumes the program, and otherwise `nothing`.
function obey(io::IO, session::Session, text::String)
    found = match(COMMAND_PATTERN, text)
    found === nothing && return evaluate_and_show(io, session, replace(text, r"^(p\s+(?=\w)|`)" => ""))
    name, number = something(found[1], found[2], found[4]), found[3] === nothing ? nothing : parse(Int, found[3])
    if haskey(MOTIONS, name) || name == "q"
        session.last_command, session.has_quit = text, name == "q"
        return get(MOTIONS, name, :continue), number === nothing ? nothing : number - 1
    elseif name in ("f", "up", "down")
        step = something(number, 1)
        session.level = checked_level(session, name == "f" ? step : session.level + (name == "up" ? step : -step))
    end
    name in ("f", "up", "down", "st") && print_status(io, session)
    name == "fr" && print_frame(io, session, checked_level(session, something(number, session.level)))
    name == "bt" && foreach(level -> (print(io, '[', level, "] "); print_place(io, session.frames[level])), eachindex(session.frames))
    name == "o" && (place = session.frames[session.level].place; InteractiveUtils.edit(String(place.file), place.line))
    name in ("?", "help") && println(io, HELP)
    name == "bp" && breakpoint_command(io, session, something(found[5], ""), something(found[6], ""))
    name == "w" && watch_command(io, session, something(found[5], ""), something(found[6], ""))
    return nothing
end

function offer(session::Session, text::Vector{Char})
    frame, scope = session.frames[session.level], Module() # The variables are completed as its globals.
    for (name, value) in variables(frame)
        Core.eval(scope, :(global $name = $(QuoteNode(value))))
    end
    inner = invokelatest(REPL.REPLCompletions.offer_code, text, scope)
    outer = REPL.REPLCompletions.offer_code(text, home_module(frame))
    isempty(inner.candidates) && return outer
    inner.start == outer.start && union!(inner.candidates, outer.candidates)
    return inner
end

function prompt_modes(session::Session)
    mode(name::Symbol, word::String, key::Char) =
        REPL.Mode(; name, key, prompt=() -> "$(session.level)|$word> ", color=() -> Base.text_colors[key == '`' ? :green : :magenta], respond=identity,
                  offer=(text, hint) -> hint ? REPL.no_offer() : offer(session, text), is_code=true, is_sticky=true, takes_blank=key != '`')
    return [mode(:debug, "debug", '\0'), mode(:debug_code, "julia", '`')]
end

# Gives the next command, with a backtick before one from the mode for code; or "q" at the end of the input.
function read_command(session::Session)
    terminal = session.terminal
    if REPL.can_edit(terminal)
        history = Base.active_repl isa REPL.LineEditREPL ? Base.active_repl.history : REPL.History()
        editor = session.editor = @something(session.editor, REPL.Editor(; terminal, modes=prompt_modes(session), history))
        entry = REPL.watching_size(() -> REPL.read_entry(editor), editor)
    else
        entry = REPL.read_lines(terminal, prompt_modes(session), true)
        terminal.in_stream isa Base.TTY || println(terminal, entry === nothing ? "" : entry[2])
    end
    entry === nothing && return "q"
    return entry[1].name === :debug_code ? "`" * entry[2] : all(isspace, entry[2]) ? session.last_command : String(strip(entry[2]))
end

function report(session::Session, @nospecialize(failure))
    errors = session.terminal.err_stream
    failure isa Refusal || printstyled(errors, "ERROR: "; bold=true, color=:light_red)
    println(errors, invokelatest(sprint, showerror, failure; context=errors))
end

# Talks with the user until a command resumes the program, and gives its motion and line.
function converse(session::Session, frames::Vector{Frame}, level::Int)
    session.frames, session.level = frames, level
    output, text = session.terminal.out_stream, "st"
    while true
        try
            resumption = invokelatest(obey, output, session, text)
            resumption === nothing || return resumption
        catch failure
            report(session, failure)
        end
        text = read_command(session)
    end
end

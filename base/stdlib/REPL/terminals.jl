"Terminals: their modes, their size, and the keys that they send."
module Terminals

export TTYTerminal, TextTerminal, UnixTerminal, beep, clear, clear_line, cmove_col, cmove_down, cmove_left,
    cmove_right, cmove_up, hascolor, height, raw!, width

abstract type AbstractTerminal <: Base.AbstractPipe end
abstract type TextTerminal <: AbstractTerminal end
abstract type UnixTerminal <: TextTerminal end

"A terminal of the kind that `TERM` names, as its three streams."
mutable struct TTYTerminal <: UnixTerminal
    term_type::String
    in_stream::IO
    out_stream::IO
    err_stream::IO
end
TTYTerminal() = TTYTerminal(get(ENV, "TERM", "dumb"), stdin, stdout, stderr)

Base.pipe_reader(terminal::TTYTerminal) = terminal.in_stream
Base.pipe_writer(terminal::TTYTerminal) = terminal.out_stream
Base.displaysize(terminal::TTYTerminal) = displaysize(terminal.out_stream)
Base.get(terminal::TTYTerminal, key::Symbol, default) = get(terminal.out_stream, key, default)

height(terminal::TextTerminal) = displaysize(terminal)[1]::Int
width(terminal::TextTerminal) = displaysize(terminal)[2]::Int
hascolor(terminal::TextTerminal) = get(terminal, :color, false)::Bool

for (name, code) in (:cmove_up => 'A', :cmove_down => 'B', :cmove_right => 'C', :cmove_left => 'D', :cmove_col => 'G')
    @eval $name(terminal::UnixTerminal, n::Integer=1) = print(terminal, "\e[", n, $code)
end
clear(terminal::UnixTerminal) = print(terminal, "\e[H\e[2J")
clear_line(terminal::UnixTerminal) = print(terminal, "\r\e[K")
beep(terminal::UnixTerminal) = print(terminal.err_stream, '\a')

"Have keys delivered one by one and unechoed, or go back to lines. Returns whether that worked."
function raw!(terminal::TTYTerminal, on::Bool)
    input = terminal.in_stream
    input isa Base.TTY || return false
    on && !(leave_raw in Base.EXIT_HOOKS) && atexit(leave_raw)
    return ccall(:terminal_set_raw, Bool, (Cint, Bool), fd(input), on)
end
leave_raw() = ccall(:terminal_set_raw, Bool, (Cint, Bool), -1, false)

function with_raw(f, terminal::TTYTerminal)
    raw!(terminal, true)
    try
        return f()
    finally
        raw!(terminal, false)
    end
end

# Other spellings of keys, from terminals in "application" mode and from rxvt and the console.
const KEY_SYNONYMS = Dict("\eOA" => "\e[A", "\eOB" => "\e[B", "\eOC" => "\e[C", "\eOD" => "\e[D", "\eOH" => "\e[H",
    "\eOF" => "\e[F", "\e[1~" => "\e[H", "\e[7~" => "\e[H", "\e[4~" => "\e[F", "\e[8~" => "\e[F", "\eOc" => "\e[1;5C",
    "\eOd" => "\e[1;5D", "\e\e[A" => "\e[1;3A", "\e\e[B" => "\e[1;3B", "\e\e[C" => "\e[1;3C", "\e\e[D" => "\e[1;3D",
    "\n" => "\r", "\e\n" => "\e\r", "\b" => "\x7f", "\e\b" => "\e\x7f")

function read_sequence(input::IO)
    eof(input) && return ""
    c = read(input, Char)::Char
    c == '\e' || return string(c)
    rest = read_sequence(input)
    rest == "O" && !eof(input) && return string("\eO", read(input, Char)::Char)
    while startswith(rest, '[') && (rest == "[" || !('@' <= rest[end] <= '~')) && !eof(input)
        rest *= read(input, Char)::Char
    end
    return string(c, rest)
end

# One character, or one escape sequence in its usual spelling; empty at the end of the input.
function read_key(input::IO)
    key = read_sequence(input)
    return get(KEY_SYNONYMS, key, key)
end

end

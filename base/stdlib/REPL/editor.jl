# The line editor's state, and its loop. The text is a vector of characters, and a position is the
# number of characters before it.

"The settings of the line editor, in `Base.active_repl.options`."
Base.@kwdef mutable struct Options
    auto_indent::Bool = true
    hint_tab_completes::Bool = true
    syntax_highlighting::Bool = true
    confirm_exit::Bool = false
    tabwidth::Int = 4
    iocontext::Dict{Symbol,Any} = Dict{Symbol,Any}()
end

# What a prompt accepts and does with it.
Base.@kwdef struct Mode
    name::Symbol             # In the history.
    key::Char = '\0'         # Enters it from the first mode, at the start of the text.
    prompt::Function         # () -> String
    color::Function          # () -> an escape sequence
    respond::Function        # (text)
    offer::Function          # (text before the cursor, hint::Bool) -> Offer
    is_code::Bool = false    # It is coloured and indented as Julia, and goes on while incomplete.
    is_sticky::Bool = false  # It stays for the next entry.
    takes_blank::Bool = false # It responds to an empty entry too.
end

struct Snapshot
    text::Vector{Char}
    cursor::Int
end

# An entry that was pasted, and waits for its turn.
struct Pasted
    mode::Mode
    text::String
    runs::Bool
end

Base.@kwdef mutable struct Editor
    const terminal::TTYTerminal
    const modes::Vector{Mode}
    const history::History = History()
    const options::Options = Options()
    const keymap::Dict{String,Any} = copy(KEYMAP)
    mode::Mode = modes[1]
    state::Symbol = :idle # Or :editing, and then :accepted, :cancelled or :closed.
    last_action::Any = nothing

    text::Vector{Char} = Char[]
    cursor::Int = 0
    mark::Int = 0
    has_region::Bool = false
    const undone::Vector{Snapshot} = Snapshot[]
    const done::Vector{Snapshot} = Snapshot[]
    const kills::Vector{String} = String[]
    const pasted::Vector{Pasted} = Pasted[]

    recalled::Int = 0     # The entry of the history that is shown, or 0 for the draft.
    after_recalled::Int = 0 # The one after the entry that was last run again, or 0.
    draft::Entry = Entry(:julia, "")
    is_browsing::Bool = false # The last arrow went through the history, not through the text.
    search_prefix::String = ""
    search_prompt::Union{String,Nothing} = nothing
    next_key::String = "" # Ended a search, and has yet to do its own work.

    rows_above::Int = 0   # Between the first row that is drawn and the terminal's cursor.
end

input(editor::Editor) = editor.terminal.in_stream
emit(editor::Editor, text::String) = (write(editor.terminal.out_stream, text); flush(editor.terminal.out_stream); nothing)
has_pending_input(editor::Editor) = bytesavailable(input(editor))::Int > 0
content(editor::Editor) = String(editor.text)

function set_text!(editor::Editor, text::AbstractString, mode::Mode=editor.mode)
    editor.text, editor.mode = collect(text), mode
    editor.cursor, editor.mark, editor.has_region = length(editor.text), 0, false
    return nothing
end

function next_key!(editor::Editor)
    key, editor.next_key = editor.next_key, ""
    return isempty(key) ? read_key(input(editor)) : key
end

function perform(editor::Editor, key::String)
    action = get(editor.keymap, key, isempty(key) ? close_input : iscntrl(key[1]) ? nothing : type_text)
    action === nothing && return nothing
    before, had_region = Snapshot(copy(editor.text), editor.cursor), editor.has_region
    action === type_text ? type_text(editor, key) : invokelatest(action, editor)
    if before.text != editor.text
        is_same_word = action === type_text && editor.last_action === type_text && key != " "
        is_same_word || action === undo || action === redo || (push!(editor.done, before); empty!(editor.undone))
        editor.has_region = false
    elseif had_region && !(action in SELECTING_ACTIONS) && editor.last_action in SELECTING_ACTIONS
        editor.has_region = false
    end
    editor.last_action = action
    return nothing
end

function start_entry!(editor::Editor)
    set_text!(editor, "", editor.mode.is_sticky ? editor.mode : editor.modes[1])
    editor.state, editor.last_action, editor.recalled, editor.rows_above = :editing, nothing, 0, 0
    empty!(editor.done), empty!(editor.undone)
    isempty(editor.pasted) || take_pasted!(editor)
    return nothing
end

function edit_entry!(editor::Editor)
    while editor.state === :editing
        try
            has_pending_input(editor) || draw(editor)
            perform(editor, next_key!(editor))
        catch failure
            failure isa Base.IOError && return close_input(editor)
            failure isa InterruptException ? cancel(editor) : report_below(editor, "ERROR: " * sprint(showerror, failure))
        end
    end
end

function set_interactive(editor::Editor, on::Bool)
    Terminals.raw!(editor.terminal, on) && on && ccall(:terminal_bracket_pastes, Cvoid, (Bool,), true)
    return nothing
end

# Lends the terminal, as it usually is, to `f`.
function with_terminal_lent(f, editor::Editor)
    leave_entry(editor)
    editor.state = :idle
    set_interactive(editor, false)
    try
        f()
    finally
        set_interactive(editor, true)
        editor.state = :editing
    end
end

# Lines that were typed ahead in raw mode end in a return, which `readline` would not see.
function translate_typeahead(stream::IO)
    stream isa Base.TTY && bytesavailable(stream) > 0 || return nothing
    buffer = Base.input_buffer(stream)
    write(buffer, replace(String(take!(buffer)), "\r\n" => "\n", '\r' => '\n'))
    return nothing
end

# Lets the user edit one entry. Gives its mode and text, or `nothing` at the end of the input.
function read_entry(editor::Editor)
    set_interactive(editor, true)
    try
        while true
            start_entry!(editor)
            edit_entry!(editor)
            leave_entry(editor, editor.state === :cancelled ? "^C" : "")
            editor.state === :closed && return nothing
            editor.state === :accepted && (editor.mode.takes_blank || !all(isspace, editor.text)) && break
            editor.state === :cancelled && (editor.mode = editor.modes[1]; emit(editor, "\n"))
        end
    finally
        editor.state = :idle
        set_interactive(editor, false)
    end
    translate_typeahead(input(editor))
    text = String(rstrip(content(editor)))
    editor.after_recalled = editor.recalled > 0 && entries(editor.history)[editor.recalled].text == text ? editor.recalled + 1 : 0
    remember!(editor.history, Entry(editor.mode.name, text))
    return editor.mode, text
end

# Keeps the entry drawn properly when the window changes size, while `f` runs.
function watching_size(f, editor::Editor)
    input(editor) isa Base.TTY || return f()
    listener = Base.AsyncCondition(_ -> editor.state === :editing && draw_resized(editor))
    outer = ccall(:terminal_watch_size, Ptr{Cvoid}, (Ptr{Cvoid},), listener)
    try
        return f()
    finally
        ccall(:terminal_watch_size, Ptr{Cvoid}, (Ptr{Cvoid},), outer)
        close(listener)
    end
end

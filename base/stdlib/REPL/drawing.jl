# Drawing the entry. Each time, the cursor goes back to the first row and all is written anew. A full
# row is left for the terminal to wrap, so that it can reflow the text and copy it as one line.

const PLAIN_STYLE, HINT_STYLE, REGION_STYLE, PARTNER_STYLE = "\e[0m", "\e[0;90m", "\e[0;7m", "\e[0;1;4m"

# By `Kind`.
const KIND_STYLES = [PLAIN_STYLE, "\e[0;31m", "\e[0;35m", "\e[0;32m", "\e[0;90m", "\e[0;35m", "\e[0;33m", "\e[0;36m", PLAIN_STYLE]

mutable struct Layout
    const width::Int
    const rows::Vector{String} # Each ends in a line break, unless it is full or the last.
    const row::IOBuffer
    column::Int
    style::String
    cursor_row::Int
    cursor_column::Int
end
Layout(width::Int) = Layout(max(width, 2), String[], IOBuffer(), 0, "", 1, 0)

function end_row!(layout::Layout, ending::String)
    write(layout.row, ending)
    push!(layout.rows, String(take!(layout.row)))
    write(layout.row, layout.style)
    layout.column = 0
    return nothing
end

function make_room!(layout::Layout, columns::Int)
    layout.column + columns > layout.width && end_row!(layout, ' '^(layout.width - layout.column))
    return nothing
end

function set_style!(layout::Layout, style::String)
    style === layout.style || write(layout.row, style)
    layout.style = style
    return nothing
end

cell_width(c::Char) = ' ' <= c <= '~' ? 1 : isvalid(c) && !iscntrl(c) ? textwidth(c) : 1

function place!(layout::Layout, c::Char)
    if c == '\t'
        place!(layout, ' '^(4 - layout.column % 4))
    elseif c < ' '
        place!(layout, string('^', c + 64))
    else
        make_room!(layout, cell_width(c))
        write(layout.row, isvalid(c) && !iscntrl(c) ? c : '\ufffd')
        layout.column += cell_width(c)
    end
    return nothing
end
place!(layout::Layout, text::String) = foreach(c -> place!(layout, c), text)

function place_cursor!(layout::Layout, next::Char)
    make_room!(layout, max(cell_width(next), 1))
    layout.cursor_row, layout.cursor_column = length(layout.rows) + 1, layout.column
    return nothing
end

# A line that fills its last row gets one more, where the cursor can stand.
function end_line!(layout::Layout, ending::String)
    make_room!(layout, 1)
    end_row!(layout, layout.column == 0 && !isempty(layout.rows) ? " \r" * ending : ending)
end

function character_styles(editor::Editor, is_final::Bool)
    text, cursor = editor.text, editor.cursor
    styles = fill(PLAIN_STYLE, length(text))
    if editor.mode.is_code && editor.options.syntax_highlighting
        scan = Scan(text)
        for i in eachindex(text)
            styles[i] = KIND_STYLES[Int(scan.kinds[i])+1]
        end
        bracket = is_closing(char_at(text, cursor)) ? cursor : is_opening(char_at(text, cursor + 1)) ? cursor + 1 : 0
        partner = bracket == 0 || is_final ? 0 : scan.partners[bracket]
        partner == 0 || (styles[bracket] = styles[partner] = PARTNER_STYLE)
    end
    editor.has_region && !is_final && fill!(view(styles, region(editor)), REGION_STYLE)
    return styles
end

# A line of code with its colours, if `io` takes them.
function highlighted(io::IO, line::String)
    get(io, :color, false)::Bool || return line
    scan, layout = Scan(collect(line)), Layout(typemax(Int) ÷ 2)
    for (c, kind) in zip(scan.text, scan.kinds)
        set_style!(layout, KIND_STYLES[Int(kind)+1])
        place!(layout, c)
    end
    return String(take!(layout.row)) * PLAIN_STYLE
end

# What the only completion would add at the end of the text.
function hint(editor::Editor)
    text = editor.text
    wanted = editor.options.hint_tab_completes && editor.last_action === type_text && editor.search_prompt === nothing
    wanted && editor.cursor == length(text) && skip_backward(is_word_char, text, length(text)) + 2 <= length(text) || return ""
    offer = try
        invokelatest(editor.mode.offer, text, true)::REPLCompletions.Offer
    catch failure
        failure isa InterruptException ? rethrow() : return "" # Tab will show what went wrong.
    end
    offer.inserts && length(offer.candidates) == 1 || return ""
    return String(chopprefix(offer.candidates[1].text, String(text[offer.start:end])))
end

function lay_out(editor::Editor, is_final::Bool)
    layout, text = Layout(Terminals.width(editor.terminal)), editor.text
    has_color = Terminals.hascolor(editor.terminal)
    prompt = editor.search_prompt === nothing ? invokelatest(editor.mode.prompt)::String : editor.search_prompt::String
    has_color && set_style!(layout, "\e[1m" * editor.mode.color()::String)
    place!(layout, prompt)
    styles = has_color ? character_styles(editor, is_final) : String[]
    margin = ' '^(2 * textwidth(prompt) < layout.width ? textwidth(prompt) : 0)
    for (i, c) in enumerate(text)
        i == editor.cursor + 1 && place_cursor!(layout, c)
        has_color && set_style!(layout, c == '\n' ? PLAIN_STYLE : styles[i])
        c == '\n' ? (end_line!(layout, "\r\n"); place!(layout, margin)) : place!(layout, c)
    end
    editor.cursor == length(text) && place_cursor!(layout, ' ')
    if has_color
        set_style!(layout, HINT_STYLE)
        is_final || place!(layout, hint(editor))
        set_style!(layout, PLAIN_STYLE)
    end
    end_line!(layout, "")
    return layout
end

moved(count::Int, direction::Char) = count > 0 ? string("\e[", count, direction) : ""

# Erasing the first row by itself keeps terminals from taking this for a cleared screen to be saved.
erasure(editor::Editor) = string(moved(editor.rows_above, 'A'), "\r\e[K\e[C\e[J\r")

# The rows that fit the window, with the cursor's among them.
function visible_rows(layout::Layout, height::Int)
    first = clamp(layout.cursor_row - height ÷ 2, 1, max(length(layout.rows) - height + 1, 1))
    return first:min(first + height - 1, length(layout.rows))
end

function draw(editor::Editor, layout::Layout=lay_out(editor, false))
    rows = visible_rows(layout, Terminals.height(editor.terminal))
    body = chopsuffix(join(layout.rows[rows]), "\r\n")
    emit(editor, string(erasure(editor), body, isempty(layout.style) ? "" : PLAIN_STYLE,
                        moved(last(rows) - layout.cursor_row, 'A'), '\r', moved(layout.cursor_column, 'C')))
    editor.rows_above = layout.cursor_row - first(rows)
    return nothing
end

# The terminal has reflowed the old rows, so the cursor is where the new layout has it.
function draw_resized(editor::Editor)
    layout = lay_out(editor, false)
    editor.rows_above = layout.cursor_row - first(visible_rows(layout, Terminals.height(editor.terminal)))
    draw(editor, layout)
end

# Draws the whole entry as it is to stay, and moves below it.
function leave_entry(editor::Editor, ending::String="")
    emit(editor, string(erasure(editor), join(lay_out(editor, true).rows), ending, "\r\n"))
    editor.rows_above = 0
    return nothing
end

function report_below(editor::Editor, text::String)
    leave_entry(editor)
    emit(editor, text * "\n")
end

# Labels in columns, down and then across, cut to what the window holds.
function in_columns(labels::Vector{String}, height::Int, width::Int)
    column_width = maximum(textwidth, labels) + 2
    columns = max(width ÷ column_width, 1)
    shown = min(length(labels), columns * max(height - 3, 1))
    rows = cld(shown, columns)
    lines = String[rstrip(join(String[rpad(labels[i], column_width) for i in row:rows:shown])) for row in 1:rows]
    shown < length(labels) && push!(lines, "… and $(length(labels) - shown) more")
    return join(lines, '\n')
end

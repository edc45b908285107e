# The actions that move the cursor and change the text.

const MOST_KILLS = 100

line_start(text::Vector{Char}, position::Int) = skip_backward(!=('\n'), text, position)
line_end(text::Vector{Char}, position::Int) = skip_forward(!=('\n'), text, position + 1) - 1
line_start(editor::Editor) = line_start(editor.text, editor.cursor)
line_end(editor::Editor) = line_end(editor.text, editor.cursor)
indentation(text::Vector{Char}, position::Int) = skip_forward(==(' '), text, line_start(text, position) + 1) - line_start(text, position) - 1
in_indentation(editor::Editor) = editor.cursor - line_start(editor) <= indentation(editor.text, editor.cursor)

# The cursor never stands inside what shows as one character.
splits_cluster(text::Vector{Char}, position::Int) =
    0 < position < length(text) && text[position] != '\n' && (cell_width(text[position+1]) == 0 || text[position] == '\u200d')

function stepped(text::Vector{Char}, position::Int, step::Int)
    position = clamp(position + step, 0, length(text))
    while splits_cluster(text, position)
        position += step
    end
    return position
end

is_word_part(c::Char) = c != '!' && is_word_char(c)
word_before(editor::Editor) = skip_backward(is_word_part, editor.text, skip_backward(!is_word_part, editor.text, editor.cursor))
word_after(editor::Editor) = skip_forward(is_word_part, editor.text, skip_forward(!is_word_part, editor.text, editor.cursor + 1)) - 1
region(editor::Editor) = min(editor.mark, editor.cursor)+1:max(editor.mark, editor.cursor)

# Replaces the characters in `range`, leaves the cursor after the new ones, and gives the old.
function replace_range!(editor::Editor, range::UnitRange{Int}, text::String)
    added = collect(text)
    removed = splice!(editor.text, range, added)
    editor.cursor = first(range) - 1 + length(added)
    editor.mark >= first(range) && (editor.mark = max(editor.mark - length(range), first(range) - 1) + length(added))
    return String(removed)
end
insert_text(editor::Editor, text::String) = (replace_range!(editor, editor.cursor+1:editor.cursor, text); nothing)

function type_text(editor::Editor, key::String)
    if editor.cursor == 0 && editor.mode === editor.modes[1]
        chosen = findfirst(mode -> mode.key == key[1], editor.modes)
        chosen === nothing || (editor.mode = editor.modes[chosen]; return nothing)
    end
    insert_text(editor, key)
end

# Moving.

move_left(editor::Editor) = editor.cursor = stepped(editor.text, editor.cursor, -1)
function move_right(editor::Editor)
    Terminals.hascolor(editor.terminal) && insert_text(editor, hint(editor))
    editor.cursor = stepped(editor.text, editor.cursor, 1)
end
move_word_left(editor::Editor) = editor.cursor = word_before(editor)
move_word_right(editor::Editor) = editor.cursor = word_after(editor)

# Pressed again, these two go to the ends of the whole entry.
move_line_start(editor::Editor) = editor.cursor = editor.last_action === move_line_start ? 0 : line_start(editor)
move_line_end(editor::Editor) = editor.cursor = editor.last_action === move_line_end ? length(editor.text) : line_end(editor)

# Returns false if there is no line that way.
function move_vertically(editor::Editor, step::Int)
    text = editor.text
    neighbour = step < 0 ? line_start(editor) - 1 : line_end(editor) + 1
    0 <= neighbour <= length(text) || return false
    column = sum(cell_width, view(text, line_start(editor)+1:editor.cursor); init=0)
    position, stop = line_start(text, neighbour), line_end(text, neighbour)
    while position < stop && (column -= cell_width(text[position+1])) >= 0
        position += 1
    end
    editor.cursor = position
    return true
end

function select(move, editor::Editor)
    editor.has_region || (editor.mark = editor.cursor)
    editor.has_region = true
    move(editor)
end
select_left(editor::Editor) = select(move_left, editor)
select_right(editor::Editor) = select(move_right, editor)
select_up(editor::Editor) = select(editor -> move_vertically(editor, -1), editor)
select_down(editor::Editor) = select(editor -> move_vertically(editor, 1), editor)

set_mark(editor::Editor) = (editor.mark = editor.cursor; editor.has_region = editor.last_action === set_mark)
drop_region(editor::Editor) = editor.has_region = false
function exchange_mark(editor::Editor)
    next_key!(editor) == "\x18" || return nothing
    editor.mark, editor.cursor, editor.has_region = editor.cursor, editor.mark, true
end

# Deleting. What is killed can be yanked, and kills in a row count as one.

function delete_backward(editor::Editor)
    editor.has_region && return replace_range!(editor, region(editor), "")
    editor.cursor == 0 && return editor.mode = editor.modes[1]
    column = editor.cursor - line_start(editor)
    start = column > 0 && in_indentation(editor) ? editor.cursor - mod1(column, editor.options.tabwidth) :
            stepped(editor.text, editor.cursor, -1)
    replace_range!(editor, start+1:editor.cursor, "")
end

delete_forward(editor::Editor) =
    replace_range!(editor, editor.has_region ? region(editor) : editor.cursor+1:stepped(editor.text, editor.cursor, 1), "")

function add_kill!(editor::Editor, text::String)
    isempty(text) || push!(editor.kills, text)
    length(editor.kills) > MOST_KILLS && popfirst!(editor.kills)
    return nothing
end

function kill_to(editor::Editor, position::Int)
    is_forward = position > editor.cursor
    text = replace_range!(editor, min(position, editor.cursor)+1:max(position, editor.cursor), "")
    editor.last_action in KILLING_ACTIONS && !isempty(editor.kills) || return add_kill!(editor, text)
    editor.kills[end] = is_forward ? editor.kills[end] * text : text * editor.kills[end]
    return nothing
end

kill_word_left(editor::Editor) = kill_to(editor, word_before(editor))
kill_word_right(editor::Editor) = kill_to(editor, word_after(editor))
kill_to_space(editor::Editor) = kill_to(editor, skip_backward(!isspace, editor.text, skip_backward(isspace, editor.text, editor.cursor)))
kill_line_left(editor::Editor) = kill_to(editor, min(line_start(editor), max(editor.cursor - 1, 0)))
kill_line_right(editor::Editor) = kill_to(editor, max(line_end(editor), min(editor.cursor + 1, length(editor.text))))
kill_region(editor::Editor) = add_kill!(editor, replace_range!(editor, region(editor), ""))
copy_region(editor::Editor) = (add_kill!(editor, String(editor.text[region(editor)])); drop_region(editor))

yank(editor::Editor) = isempty(editor.kills) || insert_text(editor, editor.kills[end])
function yank_older(editor::Editor)
    (editor.last_action === yank || editor.last_action === yank_older) && !isempty(editor.kills) || return nothing
    yanked = pop!(editor.kills)
    pushfirst!(editor.kills, yanked)
    replace_range!(editor, editor.cursor-length(yanked)+1:editor.cursor, editor.kills[end])
end

function restore!(editor::Editor, from::Vector{Snapshot}, to::Vector{Snapshot})
    isempty(from) && return nothing
    push!(to, Snapshot(editor.text, editor.cursor))
    snapshot = pop!(from)
    editor.text, editor.cursor, editor.mark = snapshot.text, snapshot.cursor, 0
    return nothing
end
undo(editor::Editor) = restore!(editor, editor.done, editor.undone)
redo(editor::Editor) = restore!(editor, editor.undone, editor.done)

# Rearranging.

function transpose_characters(editor::Editor)
    text = editor.text
    middle = editor.cursor == line_end(editor) ? stepped(text, editor.cursor, -1) : editor.cursor
    middle > line_start(editor) || return nothing
    start, stop = stepped(text, middle, -1), stepped(text, middle, 1)
    replace_range!(editor, start+1:stop, String(text[middle+1:stop]) * String(text[start+1:middle]))
end

function move_line(editor::Editor, step::Int)
    lines = split(content(editor), '\n')
    line, column = count(==('\n'), view(editor.text, 1:editor.cursor)) + 1, editor.cursor - line_start(editor)
    line + step in eachindex(lines) || return nothing
    lines[line], lines[line+step] = lines[line+step], lines[line]
    set_text!(editor, join(lines, '\n'))
    editor.cursor = sum(i -> length(lines[i]) + 1, 1:line+step-1; init=0) + column
end
move_line_up(editor::Editor) = move_line(editor, -1)
move_line_down(editor::Editor) = move_line(editor, 1)

function change_word(change, editor::Editor)
    range = editor.cursor+1:word_after(editor)
    replace_range!(editor, range, change(String(editor.text[range])))
end
uppercase_word(editor::Editor) = change_word(uppercase, editor)
lowercase_word(editor::Editor) = change_word(lowercase, editor)
titlecase_word(editor::Editor) = change_word(titlecase, editor)

# Indenting.

function set_indentation!(editor::Editor, width::Int)
    start, old, cursor = line_start(editor), indentation(editor.text, editor.cursor), editor.cursor
    replace_range!(editor, start+1:start+old, ' '^max(width, 0))
    editor.cursor += max(cursor - start - old, 0)
    return nothing
end
indent_line(editor::Editor) = set_indentation!(editor, indentation(editor.text, editor.cursor) + 1)
outdent_line(editor::Editor) = set_indentation!(editor, indentation(editor.text, editor.cursor) - 1)

# Text that arrives faster than anyone types brings its own indentation.
indents(editor::Editor) = editor.mode.is_code && editor.options.auto_indent && !has_pending_input(editor)

# Lines up `end`, `else`, a closing bracket and their like with the line that opened the block.
function align_divider(editor::Editor)
    text, start = editor.text, line_start(editor)
    first = start + indentation(text, start) + 1
    is_closing(char_at(text, first)) || String(text[first:skip_forward(is_word_char, text, first)-1]) in BLOCK_DIVIDERS || return nothing
    scan = Scan(text[1:start])
    isempty(scan.open) || in_string(scan) || in_comment(scan) || set_indentation!(editor, indentation(text, innermost(scan)))
    return nothing
end

function break_line(editor::Editor)
    indents(editor) && align_divider(editor)
    insert_text(editor, "\n")
    indents(editor) || return nothing
    scan = Scan(editor.text[1:editor.cursor])
    (in_string(scan) || in_comment(scan) || isempty(scan.open)) && return nothing
    set_indentation!(editor, indentation(editor.text, innermost(scan)) + editor.options.tabwidth)
end

# Ending an entry.

function is_incomplete(text::String)
    statements = Meta.parseall(text).args
    return !isempty(statements) && isexpr(statements[end], :incomplete)
end

function enter(editor::Editor)
    editor.mode.is_code && is_incomplete(content(editor)) && return break_line(editor)
    indents(editor) && align_divider(editor)
    editor.state = :accepted
end

cancel(editor::Editor) = (empty!(editor.pasted); editor.search_prompt = nothing; editor.state = :cancelled)
close_input(editor::Editor) = editor.state = :closed

function delete_or_close(editor::Editor)
    isempty(editor.text) || return delete_forward(editor)
    (!editor.options.confirm_exit || editor.last_action === delete_or_close) && return close_input(editor)
    report_below(editor, "Press Ctrl-D again to leave.")
end

clear_screen(editor::Editor) = (emit(editor, "\e[H\e[2J"); editor.rows_above = 0)

suspend(editor::Editor) = input(editor) isa Base.TTY && with_terminal_lent(() -> ccall(:raise, Cint, (Cint,), SIGTSTP), editor)
const SIGTSTP = 20

function edit_externally(editor::Editor)
    path = tempname() * ".jl"
    write(path, content(editor))
    try
        with_terminal_lent(() -> InteractiveUtils.edit(path, count(==('\n'), view(editor.text, 1:editor.cursor)) + 1), editor)
        set_text!(editor, rstrip(normalized_lines(read(path, String))))
    finally
        rm(path; force=true)
    end
end

# Completing.

function shared_prefix(candidates::Vector{Completion})
    prefix = candidates[1].text
    for candidate in candidates
        while !startswith(candidate.text, prefix)
            prefix = String(chop(prefix))
        end
    end
    return prefix
end

function complete(editor::Editor)
    width = editor.options.tabwidth
    if editor.mode.is_code && in_indentation(editor)
        return insert_text(editor, ' '^(width - (editor.cursor - line_start(editor)) % width))
    end
    offer = invokelatest(editor.mode.offer, editor.text[1:editor.cursor], false)::REPLCompletions.Offer
    isempty(offer.candidates) && return nothing
    typed = offer.start:editor.cursor
    prefix = offer.inserts ? shared_prefix(offer.candidates) : ""
    if offer.inserts && (length(offer.candidates) == 1 || length(prefix) > length(typed))
        overlap = endswith(prefix, char_at(editor.text, editor.cursor + 1)) && prefix[end] in "\"]"
        return replace_range!(editor, offer.start:editor.cursor+overlap, prefix)
    end
    height, columns = displaysize(editor.terminal)
    report_below(editor, in_columns(String[candidate.label for candidate in offer.candidates], height, offer.inserts ? columns : 1))
end

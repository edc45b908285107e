# Bringing back earlier entries: in order, by their start, or by text anywhere in them.

function mode_named(editor::Editor, name::Symbol)
    found = findfirst(mode -> mode.name === name, editor.modes)
    return found === nothing ? nothing : editor.modes[found]
end

# Shows entry `index` of the history, or for 0 what was being typed.
function show_recalled!(editor::Editor, index::Int)
    editor.recalled == 0 && (editor.draft = Entry(editor.mode.name, content(editor)))
    entry = index == 0 ? editor.draft : entries(editor.history)[index]
    set_text!(editor, entry.text, mode_named(editor, entry.mode)::Mode)
    editor.recalled = index
    return nothing
end

# The first entry from `start` on, going by `step`, that this editor has a mode for and `accepts`; or 0.
function find_entry(accepts, editor::Editor, start::Int, step::Int)
    all = entries(editor.history)
    for i in start:step:(step < 0 ? 1 : length(all))
        accepts(all[i].text) && mode_named(editor, all[i].mode) !== nothing && return i
    end
    return 0
end

history_position(editor::Editor) = editor.recalled == 0 ? length(entries(editor.history)) + 1 : editor.recalled

function recall(editor::Editor, step::Int, prefix::String)
    shown = content(editor)
    resumes = step > 0 && editor.recalled == 0 && isempty(shown) && editor.after_recalled > 0
    start = resumes ? editor.after_recalled : history_position(editor) + step
    found = find_entry(text -> startswith(text, prefix) && text != shown, editor, start, step)
    found == 0 && (step < 0 || editor.recalled == 0) && return nothing
    show_recalled!(editor, found)
    isempty(prefix) || (editor.cursor = min(length(prefix), length(editor.text)))
    return nothing
end

# Once these have reached the history they stay in it, even through entries of several lines.
function move_or_recall(editor::Editor, step::Int)
    is_browsing = editor.recalled > 0 && (editor.last_action === go_up || editor.last_action === go_down)
    is_browsing && editor.is_browsing && return recall(editor, step, editor.search_prefix)
    editor.is_browsing = !move_vertically(editor, step)
    editor.is_browsing || return nothing
    editor.search_prefix = String(editor.text[1:editor.cursor])
    recall(editor, step, editor.search_prefix)
end
go_up(editor::Editor) = move_or_recall(editor, -1)
go_down(editor::Editor) = move_or_recall(editor, 1)
recall_previous(editor::Editor) = recall(editor, -1, "")
recall_next(editor::Editor) = recall(editor, 1, "")
recall_first(editor::Editor) = show_recalled!(editor, find_entry(Returns(true), editor, 1, 1))
recall_last(editor::Editor) = show_recalled!(editor, 0)

function insert_last_word(editor::Editor)
    found = find_entry(Returns(true), editor, length(entries(editor.history)), -1)
    word = found == 0 ? nothing : match(r"[\w!]+(?=[^\w!]*$)", entries(editor.history)[found].text)
    word === nothing || insert_text(editor, String(word.match))
end

# Shows the next entry that holds `query`, or with `may_stay` this one if it does. Says whether there is one.
function show_match!(editor::Editor, query::String, step::Int, may_stay::Bool)
    shown, position = content(editor), history_position(editor)
    start = may_stay && editor.recalled > 0 ? position : position + step
    found = find_entry(text -> occursin(query, text) && (may_stay || text != shown), editor, start, step)
    found == 0 && return false
    show_recalled!(editor, found)
    text = content(editor)
    editor.cursor = length(text, 1, prevind(text, first(findfirst(query, text))))
    editor.mark, editor.has_region = editor.cursor + length(query), true
    return true
end

function search(editor::Editor, step::Int)
    query, origin, has_failed = "", editor.recalled, false
    try
        while true
            editor.search_prompt = string('(', has_failed ? "failed " : "", step < 0 ? "reverse" : "forward", "-i-search)`", query, "': ")
            has_pending_input(editor) || draw(editor)
            key = next_key!(editor)
            if key == "\x12" || key == "\x13"
                step = key == "\x12" ? -1 : 1
                has_failed = !isempty(query) && !show_match!(editor, query, step, false)
            elseif key == "\x7f" || key == PASTE_START || (!isempty(key) && !iscntrl(key[1]))
                key == "\x7f" && editor.recalled != origin && show_recalled!(editor, origin)
                query = key == "\x7f" ? String(chop(query)) : query * (key == PASTE_START ? read_paste(editor) : key)
                has_failed = !isempty(query) && !show_match!(editor, query, step, true)
            else
                key == "\a" && editor.recalled != origin && show_recalled!(editor, origin)
                (key == "\r" || key == "\t") ? editor.cursor = length(editor.text) : editor.next_key = key
                return nothing
            end
        end
    finally
        editor.search_prompt, editor.has_region = nothing, false
    end
end
search_backward(editor::Editor) = search(editor, -1)
search_forward(editor::Editor) = search(editor, 1)

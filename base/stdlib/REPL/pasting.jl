# Pasted text. A transcript runs entry by entry without its prompts and output; code runs statement
# by statement, but for a last one that no line break ends.

const PASTE_START, PASTE_END = "\e[200~", "\e[201~"
const PROMPT_PATTERN = r"^(\h*)(?:\([^()]*\) )?(julia>|help\?>|shell>|pkg>|In \[\d+\]:) (.*)$"
const PROMPT_MODES = Dict("help?>" => :help, "shell>" => :shell, "pkg>" => :pkg)

normalized_lines(text::AbstractString) = replace(chopprefix(text, "\ufeff"), "\r\n" => "\n", '\r' => '\n')
read_paste(editor::Editor) = normalized_lines(readuntil(input(editor), PASTE_END)::String)

function without_margin(line::AbstractString, width::Int)
    spaces = something(findfirst(!=(' '), line), ncodeunits(line) + 1) - 1
    return line[min(spaces, width)+1:end]
end

function transcript_entries(editor::Editor, text::String)
    found, lines = Pasted[], split(text, '\n')
    i = 0
    while (i += 1) <= length(lines)
        prompt = match(PROMPT_PATTERN, lines[i])
        mode = prompt === nothing ? nothing : mode_named(editor, get(PROMPT_MODES, prompt[2], :julia))
        mode === nothing && continue
        entry, margin = String(prompt[3]), length(lines[i]) - length(prompt[3])
        while mode.is_code && i < length(lines) && !occursin(PROMPT_PATTERN, lines[i+1]) && is_incomplete(entry)
            entry = string(entry, '\n', without_margin(lines[i+=1], margin))
        end
        push!(found, Pasted(mode, entry, !(mode.is_code && is_incomplete(entry))))
    end
    return found
end

function code_entries(mode::Mode, text::String)
    found, start = Pasted[], 1
    while true
        statement, next = Meta.parse(text, start; raise=false)
        statement === nothing || isexpr(statement, (:incomplete, :error)) || text[prevind(text, next)] != '\n' ? break :
        push!(found, Pasted(mode, strip(text[start:prevind(text, next)], '\n'), true))
        start = next
    end
    all(isspace, text[start:end]) || push!(found, Pasted(mode, lstrip(text[start:end], '\n'), false))
    return found
end

function take_pasted!(editor::Editor)
    entry = popfirst!(editor.pasted)
    set_text!(editor, entry.text, entry.mode)
    entry.runs && (editor.state = :accepted)
    return nothing
end

function paste(editor::Editor)
    text = read_paste(editor)
    editor.has_region && replace_range!(editor, region(editor), "")
    isempty(editor.text) && editor.mode.name === :julia || return insert_text(editor, text)
    is_transcript = occursin(PROMPT_PATTERN, first(eachsplit(lstrip(text), '\n')))
    append!(editor.pasted, is_transcript ? transcript_entries(editor, text) : code_entries(editor.mode, text))
    isempty(editor.pasted) || take_pasted!(editor)
end

# Completing paths in strings, and the words of shell commands.

function folder_entries(folder::String, prefix::String)
    entries = try
        readdir(isempty(folder) ? "." : expanduser(folder))
    catch failure
        failure isa Union{Base.IOError,SystemError,ArgumentError} || rethrow()
        String[]
    end
    return filter!(entry -> startswith(entry, prefix) && (!isempty(prefix) || !startswith(entry, '.')), entries)
end

# The entries that continue `path`, where `escape` gives the way that a name is typed.
function path_candidates(escape, path::String, ending::String)
    split_at = something(findlast('/', path), 0)
    folder, candidates = path[1:split_at], Completion[]
    for entry in folder_entries(folder, path[split_at+1:end])
        is_folder = isdir(expanduser(folder * entry))
        push!(candidates, Completion(escape(entry)::String * (is_folder ? "/" : ending), is_folder ? entry * "/" : entry))
    end
    return candidates
end

with_backslashes(name::String, special::String) = join(c in special ? string('\\', c) : string(c) for c in name)
without_backslashes(text::String) = '\\' in text ? replace(text, r"\\(.)" => s"\1") : text
last_part_start(text::Vector{Char}, start::Int) = max(start, skip_backward(!=('/'), text, length(text)) + 1)

function offer_string_paths(scan::Scan)
    text, start = scan.text, innermost(scan) + 1
    innermost_char(scan) == '`' && return offer_word_paths(text, max(start, shell_word_start(text)))
    path = without_backslashes(text_from(text, start))
    path == "~" && return Offer([homedir() * "/"], start)
    startswith(path, "~/") && return Offer([with_backslashes(expanduser(path), "\\\"\$")], start)
    return Offer(path_candidates(name -> with_backslashes(name, "\\\"\$"), path, "\""), last_part_start(text, start), true)
end

function shell_word_start(text::Vector{Char})
    i = length(text)
    while i >= 1 && (!(text[i] in " \t\n|&;<>(") || char_at(text, i - 1) == '\\')
        i -= 1
    end
    return i + 1
end

shell_escaped(name::String) = with_backslashes(name, " \t\\\"'\$`|&;<>()[]{}*?#!")

offer_word_paths(text::Vector{Char}, start::Int) =
    Offer(path_candidates(shell_escaped, without_backslashes(text_from(text, start)), ""), last_part_start(text, start), true)

function offer_command(text::Vector{Char}, mod::Module)
    start = shell_word_start(text)
    name_start = skip_backward(is_word_char, text, length(text))
    char_at(text, name_start) == '$' && return Offer(visible_names(mod, text_from(text, name_start + 1)), name_start + 1)
    word = text_from(text, start)
    is_program = char_at(text, skip_backward(isspace, text, start - 1)) in "\0|&;(" && !('/' in word) && !isempty(word)
    is_program || return offer_word_paths(text, start)
    programs = String[]
    for folder in eachsplit(get(ENV, "PATH", ""), ':'), entry in folder_entries(String(folder), word)
        Sys.isexecutable(joinpath(folder, entry)) && push!(programs, shell_escaped(entry))
    end
    return Offer(programs, start)
end

# Opening source files in the user's editor or pager.

"Functions of `(command, path, line, column)` that open the file and return `true`, or decline."
const EDITOR_CALLBACKS = Function[]

editor_matches(pattern::Regex, command::Cmd) = occursin(pattern, Base.shell_escape(command.exec...))
editor_matches(name::AbstractString, command::Cmd) = first(splitext(basename(command.exec[1]))) == name
editor_matches(patterns::AbstractArray, command::Cmd) = any(pattern -> editor_matches(pattern, command), patterns)

function launch(command::Cmd, wait::Bool)
    wait ? run(command) : run(pipeline(command; stderr); wait=false)
    return true
end

"""
    define_editor(make_command, pattern; wait=false)

Teach `edit` an editor. `pattern` is its name, a regular expression for its command line, or a vector
of those. `make_command(command, path, line[, column])` gives the `Cmd` to run, or `nothing` to
decline. An editor that uses the terminal needs `wait`.
"""
function define_editor(make_command::Function, pattern; wait::Bool=false)
    function callback(command::Cmd, path::AbstractString, line::Integer, column::Integer)
        editor_matches(pattern, command) || return false
        takes_column = applicable(make_command, command, path, line, column)
        made = takes_column ? make_command(command, path, line, column) : make_command(command, path, line)
        return made !== nothing && launch(made, wait)
    end
    pushfirst!(EDITOR_CALLBACKS, callback)
    return nothing
end

# Each row has names, whether to wait, and the words that name a place.
const KNOWN_EDITORS = (
    (("vi", "vim", "nvim", "view", "joe", "mg", "ne"), true, (path, line, _) -> ["+$line", path]),
    (("gvim", "mvim", "gedit", "bbedit"), false, (path, line, _) -> ["+$line", path]),
    (("nano", "pico"), true, (path, line, column) -> ["+$line,$column", path]),
    (("emacs", "emacsclient", "micro", "kak"), true, (path, line, column) -> ["+$line:$column", path]),
    (("hx", "helix"), true, (path, line, column) -> ["$path:$line:$column"]),
    (("subl", "atom", "zed"), false, (path, line, column) -> ["$path:$line:$column"]),
    (("code", "codium", "code-insiders", "cursor"), false, (path, line, column) -> ["-g", "$path:$line:$column"]),
    (("kate", "mate", "textmate"), false, (path, line, _) -> [path, "-l", "$line"]),
    (("pycharm", "idea"), false, (path, line, _) -> ["--line", "$line", path]))

function command_from_environment(variables::Tuple, default::String)
    for variable in variables
        words = Base.shell_split(get(ENV, variable, ""))
        isempty(words) || return Cmd(words)
    end
    return Cmd([default])
end

"The command of the editor that `JULIA_EDITOR`, `VISUAL` or `EDITOR` names."
editor() = command_from_environment(("JULIA_EDITOR", "VISUAL", "EDITOR"), "editor")

source_of(path::AbstractString) = abspath(something(Base.find_source_file(path), path))

function definition_place(@nospecialize(subject...))
    file, line = functionloc(subject...)
    path = Base.find_source_file(file)
    path === nothing && error("could not find the source file $(repr(file))")
    return path, line
end
definition_place(mod::Module) = (source_of(something(pathof(mod), string(getfield(mod, Core.fieldindex(Module, :file))))),
                                 getfield(mod, Core.fieldindex(Module, :line)))

"""
    edit(path[, line[, column]])
    edit(f[, types])
    edit(mod)

Open a file, or the definition of a method or module, in the editor that `JULIA_EDITOR`, `VISUAL`
or `EDITOR` names.
"""
function edit(file::AbstractString, line::Integer=0, column::Integer=0)
    command, path = editor(), source_of(file)
    any(callback -> callback(command, path, line, column), EDITOR_CALLBACKS) && return nothing
    for (names, wait, place) in KNOWN_EDITORS
        editor_matches(collect(names), command) || continue
        launch(`$command $(line > 0 ? place(path, line, max(column, 1)) : path)`, wait)
        return nothing
    end
    launch(`$command $path`, true)
    return nothing
end
edit(@nospecialize(subject)) = edit(definition_place(subject)...)
edit(@nospecialize(f), @nospecialize(types::Union{Type,Tuple})) = edit(definition_place(f, types)...)

"""
    less(path[, line])
    less(f[, types])

Show a file, or the definition of a method or module, in the pager that `PAGER` names.
"""
function less(file::AbstractString, line::Integer=1)
    run(`$(command_from_environment(("PAGER",), "less")) +$(line)g $(source_of(file))`)
    return nothing
end
less(@nospecialize(subject)) = less(definition_place(subject)...)
less(@nospecialize(f), @nospecialize(types::Union{Type,Tuple})) = less(definition_place(f, types)...)

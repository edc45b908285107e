# The commands of the `]` prompt. Each is a call of one of Pkg's functions.
module REPLMode

using ..Pkg
using ..Pkg: Dates, UUID, refuse

struct Command
    names::Vector{String}
    action::Function
    takes::Symbol # What its arguments are: :packages, :registries, :words or :nothing.
    options::Vector{Pair{String,Pair{Symbol,Any}}} # Each with the keyword that it sets.
    summary::String
end

const MODES = ["--project" => (:mode => PKGMODE_PROJECT), "-p" => (:mode => PKGMODE_PROJECT),
               "--manifest" => (:mode => PKGMODE_MANIFEST), "-m" => (:mode => PKGMODE_MANIFEST)]
const PRESERVING = ["--preserve=$name" => (:preserve => level) for (name, level) in (
    "installed" => PRESERVE_ALL_INSTALLED, "all" => PRESERVE_ALL, "direct" => PRESERVE_DIRECT, "semver" => PRESERVE_SEMVER,
    "none" => PRESERVE_NONE, "tiered" => PRESERVE_TIERED, "tiered_installed" => PRESERVE_TIERED_INSTALLED)]
const LEVELS = ["--major" => (:level => UPLEVEL_MAJOR), "--minor" => (:level => UPLEVEL_MINOR),
                "--patch" => (:level => UPLEVEL_PATCH), "--fixed" => (:level => Pkg.UPLEVEL_FIXED)]
const ALL = ["--all" => (:all_pkgs => true)]

switches(keywords::Symbol...) = [spelling => (keyword => true) for keyword in keywords for spelling in ("--$keyword", "-$(first(string(keyword)))")]

function activate(words::String...; options...)
    length(words) > 1 && refuse("`activate` takes one path")
    isempty(words) && return Pkg.activate(; options...)
    words[1] == "-" && return Pkg.activate(; prev=true)
    return startswith(words[1], '@') ? Pkg.activate(words[1][2:end]; shared=true) : Pkg.activate(words[1]; options...)
end

generate(words::String...) = length(words) == 1 ? Pkg.generate(words[1]) : refuse("`generate` takes one path")
compat(words::String...) = isempty(words) ? Pkg.compat() : Pkg.compat(words[1], join(words[2:end], ' '))

function help(words::String...)
    if isempty(words)
        println("Backspace on an empty line returns to `julia>`. `help COMMAND` lists a command's options.\n")
        return foreach(command -> println("  ", rpad(join(command.names, ", "), 34), command.summary), COMMANDS)
    end
    command = first(find_command(collect(words)))
    println(join(command.names, ", "), ": ", command.summary)
    command.takes === :packages && println("\nA package is NAME[=UUID][@VERSION], or a name, address or path with [:FOLDER][#REVISION].")
    isempty(command.options) || println("\nOptions: ", join(map(first, command.options), ' '))
    return nothing
end

const COMMANDS = [
    Command(["activate"], activate, :words, ["--shared" => (:shared => true), "--temp" => (:temp => true)], "choose the project to work on"),
    Command(["add"], Pkg.add, :packages, [PRESERVING; "--weak" => (:target => :weakdeps); "--extra" => (:target => :extras)], "add packages to the project"),
    Command(["build"], Pkg.build, :packages, switches(:verbose), "run packages' build scripts"),
    Command(["compat"], compat, :words, [], "show or set the project's version bounds"),
    Command(["develop", "dev"], Pkg.develop, :packages, [PRESERVING; "--shared" => (:shared => true); "--local" => (:shared => false)], "use packages from folders"),
    Command(["free"], Pkg.free, :packages, ALL, "undo `pin`, `develop` or following a repository"),
    Command(["gc"], Pkg.gc, :nothing, [switches(:verbose); "--all" => (:collect_delay => Dates.Day(0))], "delete packages that are not used"),
    Command(["generate"], generate, :words, [], "make a new package"),
    Command(["help", "?"], help, :words, [], "describe the commands"),
    Command(["instantiate"], Pkg.instantiate, :nothing, switches(:verbose), "install what the manifest lists"),
    Command(["pin"], Pkg.pin, :packages, ALL, "keep packages at one version"),
    Command(["precompile"], Pkg.precompile, :packages, [], "make package images ahead of their use"),
    Command(["redo"], Pkg.redo, :nothing, [], "make again what `undo` took back"),
    Command(["remove", "rm"], Pkg.rm, :packages, [MODES; ALL], "remove packages from the project"),
    Command(["resolve"], Pkg.resolve, :nothing, [], "fit the manifest to edited project files"),
    Command(["status", "st"], Pkg.status, :packages, [MODES; switches(:outdated, :compat, :extensions, :workspace)], "list the project's packages"),
    Command(["test"], Pkg.test, :packages, [], "run packages' tests"),
    Command(["undo"], Pkg.undo, :nothing, [], "take back the last change"),
    Command(["update", "up"], Pkg.update, :packages, [MODES; LEVELS; PRESERVING], "move to newer versions"),
    Command(["why"], Pkg.why, :packages, [], "show what needs a package"),
    Command(["registry add"], Registry.add, :registries, [], "install registries"),
    Command(["registry remove", "registry rm"], Registry.rm, :registries, [], "remove registries"),
    Command(["registry status", "registry st"], Registry.status, :nothing, [], "list the registries"),
    Command(["registry update", "registry up"], Registry.update, :registries, [], "fetch what is new in registries")]

# The command that words start with, and the other words.
function find_command(words::Vector{String})
    count = words[1] == "registry" ? min(2, length(words)) : 1
    name = join(words[1:count], ' ')
    i = @something(findfirst(command -> name in command.names, COMMANDS), refuse("`$name` is not a recognized command. Type ? for help"))
    return COMMANDS[i], words[count+1:end]
end

# The words of each command on a line. Quotes keep spaces, commas and semicolons in a word.
function statements(line::AbstractString)
    found = [String[]]
    for token in eachmatch(r"""[;\n]|(?:"[^"]*"|'[^']*'|[^\s;"'])+|["']""", replace(lstrip(line, [']', ' ']), r"^\?" => "? "))
        token.match in ("\"", "'") && refuse("a quote is not closed")
        token.match in (";", "\n") ? push!(found, String[]) : push!(last(found), token.match)
    end
    return filter!(!isempty, found)
end

unquoted(word::AbstractString) = replace(word, r""""([^"]*)"|'([^']*)'""" => quoted -> chop(quoted; head=1))
split_at_commas(words::Vector{String}) = String[part.match for word in words for part in eachmatch(r"""(?:"[^"]*"|'[^']*'|[^,])+""", word)]

looks_like_path(text::String) = '/' in text || text in (".", "..", "~")

function package_spec(word::String)
    parts = match(r"""^((?:"[^"]*"|'[^']*'|[^#])*)(?:#(.*))?$""", word)
    text, rev = unquoted(parts[1]), parts[2] === nothing ? nothing : unquoted(parts[2])
    # A folder follows the last colon, unless that colon is part of the address.
    inner = ispath(text) ? nothing : match(r"^(\w+://[^/]*/[^:]+|[^/]+@[^/:]+:[^:]+|(?!\w+://|[^/]+@)[^:]+):([^:]+)$", text)
    text, subdir = inner === nothing ? (text, nothing) : (String(inner[1]), String(inner[2]))
    Pkg.is_url(text) && return PackageSpec(; url=text, rev, subdir)
    looks_like_path(text) && return PackageSpec(; path=text, rev, subdir)
    named = match(r"^([^=@]*)(?:=([^@]*))?(?:@(.*))?$"s, text)
    tryparse(UUID, named[1]) === nothing || return PackageSpec(; uuid=named[1], version=named[3], rev, subdir)
    return PackageSpec(; name=chopsuffix(named[1], ".jl"), uuid=named[2], version=named[3], rev, subdir)
end

function registry_spec(word::String)
    (Pkg.is_url(word) || looks_like_path(word) && !(isfile(word, "Registry.toml") && !isdir(word, ".git"))) && return RegistrySpec(url=word)
    looks_like_path(word) && return RegistrySpec(path=word)
    name, uuid... = split(word, '='; limit=2)
    return RegistrySpec(; name, uuid=isempty(uuid) ? nothing : uuid[1])
end

is_option(word::String) = startswith(word, '-') && word != "-"

# A function that runs one command. The whole line is checked before any of it runs.
function prepare(statement::Vector{String})
    command, rest = find_command(statement)
    name, words = first(command.names), filter(!is_option, rest)
    options = map(filter(is_option, rest)) do option
        i = @something(findfirst(==(option) ∘ first, command.options), refuse("`$option` is not an option of `$name`"))
        return command.options[i].second
    end
    command.takes === :nothing && !isempty(words) && refuse("`$name` takes no arguments")
    arguments = command.takes === :packages ? (map(package_spec, split_at_commas(words)),) :
                command.takes === :registries ? (map(registry_spec ∘ unquoted, split_at_commas(words)),) : map(unquoted, words)
    return () -> command.action(arguments...; options...)
end

"Run a line of commands, which semicolons separate."
pkgstr(line::AbstractString) = foreach(run -> run(), map(prepare, statements(line)))

"The prompt, which names the active project."
function promptf()
    file = Base.active_project()
    file === nothing && return "pkg> "
    is_shared = any(depot -> dirname(dirname(file)) == joinpath(depot, "environments"), DEPOT_PATH)
    name = try
        Pkg.text_of(Pkg.read_project(file), "name")
    catch error
        error isa Pkg.PkgError ? nothing : rethrow()
    end
    return string('(', is_shared ? "@" : "", something(name, basename(dirname(file))), ") ", Pkg.is_offline() ? "[offline] " : "", "pkg> ")
end

function folder_completions(word::AbstractString)
    parent = first(word, something(findlast(==('/'), collect(word)), 0))
    folder = isempty(parent) ? "." : expanduser(parent)
    return isdir(folder) ? String[string(parent, name, '/') for name in readdir(folder) if isdir(folder, name)] : String[]
end

function argument_completions(command::Command, word::AbstractString)
    name = first(command.names)
    startswith(word, '-') && return map(first, command.options)
    name == "help" && return String[first(other.names) for other in COMMANDS]
    (name in ("activate", "generate") || '/' in word) && return folder_completions(word)
    command.takes === :registries && return String[registry.name for registry in Pkg.installed_registries()]
    command.takes === :nothing && return String[]
    name in ("add", "develop") || return collect(keys(Pkg.project().dependencies))
    return isempty(word) ? String[] : [Pkg.registered_names(Pkg.Catalog(devnull; may_install=false)); collect(keys(Base.BUILT_LIBRARIES))]
end

"The words that may replace the last word of `text`."
function completions(text::AbstractString)
    words = String.(split(lstrip(last(split(text, ';'))), r"[\s,]+"))
    word = pop!(words)
    names = [split(first(command.names)) for command in COMMANDS]
    found = try
        isempty(words) ? map(first, names) : words == ["registry"] ? [name[2] for name in names if length(name) == 2] :
            argument_completions(first(find_command(words)), word)
    catch error
        error isa Pkg.PkgError ? String[] : rethrow()
    end
    return sort!(unique!(String[candidate for candidate in found if startswith(candidate, word)]))
end

end

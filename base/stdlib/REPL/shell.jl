# The shell mode. The user's shell runs each line, after `$name` and `$(expression)` have been
# replaced by Julia's values, quoted so that they stay text.

shell_words(@nospecialize value) =
    value isa Union{AbstractArray,Tuple,Base.Generator} ? String[string(item) for item in value] :
    value isa Cmd ? value.exec : String[string(value)]

single_quoted(word::String) = string('\'', replace(word, "'" => "'\\''"), '\'')

function interpolated(line::String, mod::Module)
    command, quotation = IOBuffer(), '\0'
    i = 1
    while i <= ncodeunits(line)
        c, i = iterate(line, i)
        next = i <= ncodeunits(line) ? line[i] : ' '
        if c == '$' && quotation != '\'' && (next == '(' || Base.is_id_start_char(next))
            ex, i = Meta.parseatom(line, i; filename="REPL")
            words = shell_words(Core.eval(mod, ex))
            quotation == '"' ? print(command, '"', single_quoted(join(words, ' ')), '"') :
            join(command, map(single_quoted, words), ' ')
            continue
        end
        print(command, c)
        if c == '\\' && quotation != '\'' && i <= ncodeunits(line)
            c, i = iterate(line, i)
            print(command, c)
        elseif c == '\'' || c == '"'
            quotation = quotation == '\0' ? c : quotation == c ? '\0' : quotation
        end
    end
    return String(take!(command))
end

# It is this process that must change its folder.
function change_folder(io::IO, arguments::Vector{String})
    length(arguments) <= 1 || throw(ArgumentError("cd takes one folder"))
    target = isempty(arguments) ? homedir() : expanduser(arguments[1])
    target == "-" && (target = get(() -> error("cd: OLDPWD is not set"), ENV, "OLDPWD"))
    previous = pwd()
    cd(target)
    ENV["OLDPWD"] = previous
    println(io, pwd())
end

function run_shell_line(io::IO, line::String, mod::Module)
    command = interpolated(line, mod)
    occursin(r"^\s*cd(\s|$)", line) && !occursin(r"&&|\|\||;", line) && return change_folder(io, Base.shell_split(command)[2:end])
    shell = Base.shell_split(get(() -> get(ENV, "SHELL", "/bin/sh"), ENV, "JULIA_SHELL"))
    run(ignorestatus(`$shell -c $command`))
    return nothing
end

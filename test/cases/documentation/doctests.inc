# Runs the `jldoctest` blocks of docstrings.
#
# A block is a session: inputs after `julia> `, each followed by what it prints and shows. An output
# may end in `[...]`, which stands for anything. Each block runs in a module of its own, which uses
# the library that the docstring belongs to.
module Doctests

const PROMPT = "julia> "

blocks(text) = [m[1] for m in eachmatch(r"^```jldoctest[^\n]*\n(.*?)^```"ms, text)]

# The inputs of a block, each with its expected output.
function exchanges(block)
    found = Tuple{String,String}[]
    for part in split(block, Regex("^" * PROMPT, "m"); keepempty = false)
        lines = split(part, '\n')
        stop = 1
        while stop < length(lines) && startswith(lines[stop+1], " "^length(PROMPT)) &&
              Meta.isexpr(Meta.parse(join(lines[1:stop], '\n'); raise = false), :incomplete)
            stop += 1
        end
        input = replace(join(lines[1:stop], '\n'), '\n' * " "^length(PROMPT) => '\n')
        push!(found, (input, join(lines[stop+1:end], '\n')))
    end
    return found
end

function respond(sandbox::Module, input)
    screen = IOContext(stdout, :limit => true, :displaysize => (24, 80), :module => sandbox)
    try
        value = Core.eval(sandbox, Meta.parse(input))
        if value !== nothing && !endswith(input, ';')
            invokelatest(show, screen, MIME("text/plain"), value)
        end
    catch failure
        print(screen, "ERROR: ")
        invokelatest(showerror, screen, failure)
    end
end

# What the REPL would print for `input`.
function transcript(sandbox::Module, input, scratch)
    open(file -> redirect_stdout(() -> respond(sandbox, input), file), scratch, "w")
    return replace(read(scratch, String), "$sandbox." => "", "`$sandbox`" => "`Main`")
end

tidy(text) = rstrip(join(map(rstrip, split(text, '\n')), '\n'))

function agrees(expected, actual)
    wanted = tidy(expected)
    endswith(wanted, "[...]") && return startswith(actual, rstrip(chopsuffix(wanted, "[...]")))
    return wanted == tidy(actual)
end

function new_sandbox(library::Module)
    sandbox = Module(:Example)
    library in (Base, Core) || Core.eval(sandbox, Expr(:using, Expr(:., nameof(library))))
    return sandbox
end

function submodules!(found, parent::Module)
    push!(found, parent)
    for name in names(parent; all = true)
        isdefined(parent, name) || continue
        child = getglobal(parent, name)
        child isa Module && parentmodule(child) === parent && !(child in found) && submodules!(found, child)
    end
    return found
end

# Reports each example in `library` and its submodules that goes wrong. Returns how many there are.
function run(library::Module)
    count, scratch = 0, tempname()
    for mod in submodules!(Module[], library), (binding, entry) in Docs.meta(mod)
        for docstring in values(entry.docs), block in blocks(string(docstring.text...))
            sandbox = new_sandbox(library)
            for (input, expected) in exchanges(block)
                actual = transcript(sandbox, input, scratch)
                agrees(expected, actual) ||
                    println(binding, ": ", PROMPT, input, "\n", tidy(actual), "\ninstead of\n", tidy(expected))
                count += 1
            end
        end
    end
    rm(scratch; force = true)
    return count
end

end

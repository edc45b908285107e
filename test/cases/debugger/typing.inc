# `program` loads source text as the file prog.jl, and `typing` answers the debugger's prompts.
using Debugger

program(text) = (write("prog.jl", text); include_string(Main, text, "prog.jl"))

# Prints the conversation, with only the current line of each listing unless `whole`, and the result.
function typing(action, commands...; whole=false)
    write("commands", join(commands, '\n'))
    result = redirect_stdio(action; stdin="commands", stdout="transcript", stderr="transcript")
    for line in eachline("transcript")
        (whole || !occursin(r"^[ ●] *\d+( |$)", line)) && println(rstrip(line))
    end
    println("=> ", repr(result))
end

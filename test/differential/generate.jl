# Expands the grammar into the text of a program. A seed always gives the same program.
#
# Each statement starts a line and is indented by its depth, which is all that shrinking relies on.

include("grammar.jl")

mutable struct Writer
    state::UInt64
    variables::Vector{Pair{String,String}} # Those of this function so far, each with its kind.
    counters::Vector{String}               # Of the loops around this place.
    counter_count::Int
    callees::Vector{Vector{String}}        # The kinds that each earlier function takes.
    jumps::Vector{String}                  # The statements that may leave this place.
end

# SplitMix64, so that programs do not change with the library's generator.
function roll(writer::Writer, sides::Int)
    z = writer.state += 0x9e3779b97f4a7c15
    z = xor(z, z >> 30) * 0xbf58476d1ce4e5b9
    z = xor(z, z >> 27) * 0x94d049bb133111eb
    return Int(xor(z, z >> 31) % UInt64(sides)) + 1
end

pick(writer::Writer, choices) = choices[roll(writer, length(choices))]

function variable(writer::Writer, kind::String)
    name = pick(writer, KINDS[kind].variables)
    (name => kind) in writer.variables || push!(writer.variables, name => kind)
    return name
end

function call(writer::Writer, depth::Int)
    (isempty(writer.callees) || length(writer.counters) > 1) && return expression(writer, "int", 0)
    which = roll(writer, length(writer.callees))
    arguments = [expression(writer, kind, depth) for kind in writer.callees[which]]
    return string("f", which, "(", join(["1"; arguments], ", "), ")")
end

function expression(writer::Writer, name::String, depth::Int)
    startswith(name, '=') && return variable(writer, name[2:end])
    name == "call" && return call(writer, depth)
    name == "counter" && return isempty(writer.counters) ? "2" : pick(writer, writer.counters[max(1, end - 1):end])
    name == "new" && return string("k", writer.counter_count += 1)
    name == "last" && return string("k", writer.counter_count)
    kind = KINDS[name]
    depth > 0 && !isempty(kind.rules) && roll(writer, 4) > 1 && return expand(writer, pick(writer, kind.rules), depth - 1)
    !isempty(kind.variables) && roll(writer, 3) > 1 && return variable(writer, name)
    return expand(writer, pick(writer, kind.leaves), 0)
end

function expand(writer::Writer, rule::AbstractString, depth::Int)
    return replace(rule, r"<=?[a-z]+>" => hole -> expression(writer, String(hole[2:end-1]), depth))
end

function write_block(lines::Vector{String}, writer::Writer, indent::Int, depth::Int, count::Int=roll(writer, 3))
    for _ in 1:count
        if depth > 0 && roll(writer, 5) <= 2
            write_compound(lines, writer, pick(writer, COMPOUND_STATEMENTS), indent, depth - 1)
        else
            choices = !isempty(writer.jumps) && roll(writer, 10) == 1 ? writer.jumps : SIMPLE_STATEMENTS
            push!(lines, "    "^indent * expand(writer, pick(writer, choices), roll(writer, 3) - 1))
        end
    end
end

function write_compound(lines::Vector{String}, writer::Writer, rule::String, indent::Int, depth::Int)
    counters, jumps, counter_count = writer.counters, writer.jumps, writer.counter_count
    for part in split(rule, "; ")
        if part in ("<block>", "<body>", "<cleanup>")
            occursin("<new>", rule) && (writer.counters = [counters; string("k", counter_count + 1)])
            writer.jumps = part == "<body>" ? union(jumps, LOOP_STATEMENTS) : part == "<block>" ? jumps : String[]
            write_block(lines, writer, indent, depth)
            continue
        end
        indent -= startswith(part, r"end|else|catch|finally")
        push!(lines, "    "^indent * expand(writer, part, 1))
        indent += startswith(part, r"if|else|for|let|while|try|catch|finally")
    end
    writer.counters, writer.jumps = counters, jumps
end

initial_value(writer::Writer, kind::String) = replace(pick(writer, KINDS[kind].leaves), "<counter>" => "3")

# Some of the variables that the body turns out to use become parameters. `fuel` bounds recursion.
function write_function(lines::Vector{String}, writer::Writer)
    name, body = string("f", length(writer.callees) + 1), String[]
    empty!(writer.variables)
    writer.jumps = FUNCTION_STATEMENTS
    write_block(body, writer, 1, 3, roll(writer, 5))
    result = expression(writer, "int", 2)
    parameters = filter(_ -> roll(writer, 2) == 1, writer.variables)
    locals, names = setdiff(writer.variables, parameters), ["fuel"; first.(parameters)]
    push!(lines, string(pick(writer, ("", "", "@inline ", "@noinline ")), "function ", name, "(", join(names, ", "), ")"))
    append!(lines, "    $local_name = $(initial_value(writer, kind))" for (local_name, kind) in locals)
    append!(lines, body)
    if roll(writer, 4) == 1
        again = string(name, "(", join(["fuel - 1"; names[2:end]], ", "), ")")
        push!(lines, string("    fuel > 0 && return ", again, pick(writer, (" + 1", " - $again", ""))))
    end
    append!(lines, "    note($local_name)" for (local_name, _) in writer.variables if roll(writer, 3) > 1)
    push!(lines, "    return $result", "end")
    push!(writer.callees, last.(parameters))
end

# The calls at top level turn hot, while a global changes its type and a method is replaced.
function write_driver(lines::Vector{String}, writer::Writer)
    push!(lines, "for turn in 1:$(3 + roll(writer, 4))")
    for (which, kinds) in enumerate(writer.callees)
        arguments = [kind == "int" && roll(writer, 2) == 1 ? "turn" : initial_value(writer, kind) for kind in kinds]
        push!(lines, string("    attempt(", join(["f$which"; "2"; arguments], ", "), ")"))
    end
    roll(writer, 3) == 1 && push!(lines, "    turn == 3 && global shared = $(initial_value(writer, "any"))")
    roll(writer, 4) == 1 && push!(lines, "    turn == 3 && @eval rate() = $(roll(writer, 99))", "    note(invokelatest(rate))")
    push!(lines, "end")
end

function program(seed::Int)
    writer = Writer(seed % UInt64 * 0xd1342543de82ef95, [], [], 0, [], [])
    lines = ["shared = 1", "typed::Int = 2", "rate() = 3"]
    for _ in 1:roll(writer, 3)
        write_function(lines, writer)
    end
    write_driver(lines, writer)
    return lines
end

# The text of a script that runs the programs in turn, and prints a line for each.
function script(programs::AbstractVector{Pair{Int,Vector{String}}})
    text = IOBuffer()
    println(text, "include(", repr(joinpath(@__DIR__, "prelude.jl")), ")")
    for (number, (seed, lines)) in enumerate(programs)
        println(text, "module Program", number, "\nusing ..Prelude")
        foreach(line -> println(text, line), lines)
        println(text, "report(", seed, ")\nend")
    end
    return String(take!(text))
end

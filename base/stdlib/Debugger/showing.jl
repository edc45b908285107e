# Showing where the program stands.

const SOURCE_CONTEXT = 4

brief(io::IO, @nospecialize(value), width::Int) =
    (text = replace(repr(value; context=IOContext(io, :limit => true, :compact => !(value isa Number))), '\n' => ' ');
     length(text) <= width ? text : first(text, width - 1) * "…")

function source_lines(file::Symbol)
    text = get(REPL.ENTRY_SOURCES, file, nothing)
    path = text === nothing ? Base.find_source_file(String(file)) : nothing
    path === nothing || (text = read(path, String))
    return text === nothing ? String[] : map(String, split(REPL.normalized_lines(text), '\n'))
end

function print_place(io::IO, frame::Frame)
    Base.show_call(io, frame.place)
    print(io, " at ", frame.place.file, ':', frame.place.line)
    frame.code === nothing && printstyled(io, frame.place.inlined ? " [inlined]" : " [compiled]"; color=:light_black)
    println(io)
end

function print_source(io::IO, session::Session, frame::Frame)
    lines, current = source_lines(frame.place.file), frame.place.line
    code = frame.code
    extent = code === nothing ? [current] : Int[i.line for i in instructions(code) if i.file === frame.place.file]
    top = code === nothing || code.file !== frame.place.file ? current : min(code.line, current)
    bottom = maximum(extent; init=current)
    bottom += startswith(lstrip(get(lines, bottom + 1, "")), r"end\b") && top < bottom
    shown = max(top, current - SOURCE_CONTEXT, 1):min(bottom, current + SOURCE_CONTEXT, length(lines))
    for number in shown
        is_marked = any(stop -> stop.code === code && Base.source_place(code, stop.pc)[2] == number, session.stops)
        printstyled(io, number == current ? '>' : is_marked ? '●' : ' ', lpad(number, ndigits(last(shown))), "  ";
                    color=number == current ? :yellow : is_marked ? :red : :light_black, bold=number == current)
        println(io, rstrip(REPL.highlighted(io, lines[number])))
    end
end

function next_step(io::IO, frame::Frame)
    instruction, = instruction_at(frame.code, frame.pc)
    width = max(displaysize(io)[2] ÷ 4, 8)
    operand = get(instruction.operands, 1, nothing)
    instruction.op === :RETURN && return "return " * brief(io, operand isa SlotNumber ? frame.registers[operand.id] : operand.val, 2 * width)
    instruction.op === :CALL || return nothing
    call = call_operands(instruction, frame.registers)
    keywords = call[1] === Core.kwcall ? splice!(call, 1:2)[2] : (;)
    call[1] isa Union{Core.Builtin,Type{<:NamedTuple},typeof(marker)} && return nothing
    operator = call[1] === (:) ? :(:) : call[1] isa Function ? nameof(call[1]) : :none
    length(call) == 3 && Base.isbinaryoperator(operator) && return join((brief(io, call[2], width), operator, brief(io, call[3], width)), ' ')
    return string(brief(io, call[1], width), '(', join((brief(io, argument, width) for argument in call[2:end]), ", "),
                  isempty(keywords) ? "" : "; ", join(("$name=$(brief(io, value, width))" for (name, value) in pairs(keywords)), ", "), ')')
end

function print_watches(io::IO, session::Session)
    for (i, ex) in enumerate(session.watches)
        shown = try
            invokelatest(brief, io, evaluate(session.frames[session.level], ex), displaysize(io)[2])
        catch failure
            failure isa InterruptException ? rethrow() : first(eachsplit(sprint(showerror, failure), '\n'))
        end
        println(io, i, "] ", ex, ": ", shown)
    end
end

function print_status(io::IO, session::Session)
    frame = session.frames[session.level]
    print(io, "In ")
    print_place(io, frame)
    print_source(io, session, frame)
    step = session.level == 1 && frame.is_live ? next_step(io, frame) : nothing
    step === nothing || println(io, "About to run: ", step)
    print_watches(io, session)
end

function print_frame(io::IO, session::Session, level::Int)
    frame = session.frames[level]
    print(io, '[', level, "] ")
    print_place(io, frame)
    for (name, value) in variables(frame)
        heading = string("  | ", name, "::", value isa Type ? "Type" : typeof(value), " = ")
        println(io, heading, brief(io, value, max(displaysize(io)[2] - length(heading), 20)))
    end
end

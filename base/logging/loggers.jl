# The loggers of `CoreLogging`.

const OUTPUT_LOCK = ReentrantLock()

"A logger that drops every message."
struct NullLogger <: AbstractLogger end

min_enabled_level(::NullLogger) = AboveMaxLevel
shouldlog(::NullLogger, arguments...) = false
handle_message(::NullLogger, arguments...; values...) = nothing

"A logger that writes messages from `min_level` up to `stream`, or else to `stderr`, in plain form."
struct SimpleLogger <: AbstractLogger
    stream::Union{IO,Nothing}
    min_level::LogLevel
    message_limits::Dict{Any,Int}
end

SimpleLogger(stream::IO, min_level=Info) = SimpleLogger(stream, min_level, Dict{Any,Int}())
SimpleLogger(min_level=Info) = SimpleLogger(nothing, min_level, Dict{Any,Int}())

"""
A logger for reading at a terminal. `meta_formatter(level, module, group, id, file, line)` gives
the colour, prefix and suffix of a message; `show_limited` abbreviates large values.
"""
struct ConsoleLogger <: AbstractLogger
    stream::Union{IO,Nothing}
    min_level::LogLevel
    meta_formatter::Any
    show_limited::Bool
    right_justify::Int
    message_limits::Dict{Any,Int}
end

function ConsoleLogger(stream::Union{IO,Nothing}, min_level=Info; meta_formatter=default_metafmt, show_limited=true, right_justify=0)
    return ConsoleLogger(stream, min_level, meta_formatter, show_limited, right_justify, Dict{Any,Int}())
end
ConsoleLogger(min_level=Info; options...) = ConsoleLogger(nothing, min_level; options...)

const StreamLogger = Union{SimpleLogger,ConsoleLogger}

min_enabled_level(logger::StreamLogger) = logger.min_level
shouldlog(logger::StreamLogger, level, mod, group, id) = @lock OUTPUT_LOCK get(logger.message_limits, id, 1) > 0
catch_exceptions(::SimpleLogger) = false

stream_of(logger::StreamLogger) = logger.stream === nothing || !isopen(logger.stream) ? stderr : logger.stream

# Counts a message against its `maxlog`, and says whether it is still within it.
function is_within_limit(logger::StreamLogger, id, values)
    limit = get(values, :maxlog, nothing)
    limit isa Integer || return true
    @lock OUTPUT_LOCK begin
        remaining = get(logger.message_limits, id, Int(limit))
        logger.message_limits[id] = remaining - 1
        return remaining > 0
    end
end

level_name(level) = level == Warn ? "Warning" : string(level)
message_lines(message) = String[line for line in split(chomp(string(message)), '\n')]

function handle_message(logger::SimpleLogger, level, message, mod, group, id, file, line; values...)
    is_within_limit(logger, id, values) || return nothing
    text = IOBuffer()
    println(text, "┌ ", level_name(level), ": ", join(message_lines(message), "\n│ "))
    for (key, value) in values
        key === :maxlog || println(text, "│   ", key, " = ", value)
    end
    println(text, "└ @ ", mod, ' ', file, ':', line)
    @lock OUTPUT_LOCK write(stream_of(logger), take!(text))
    return nothing
end

function default_metafmt(level, mod, group, id, file, line)
    color = level < Info ? :blue : level < Warn ? :cyan : level < Error ? :yellow : :light_red
    prefix = level_name(level) * ':'
    Info <= level < Warn && return color, prefix, ""
    place = file === nothing ? "" : line === nothing ? " $file" : " $file:$line"
    return color, prefix, mod === nothing && isempty(place) ? "" : string('@', mod === nothing ? "" : " $mod", place)
end

show_value(io::IO, value) = show(io, MIME"text/plain"(), value)
show_value(io::IO, exception::Exception) = showerror(io, exception)
show_value(io::IO, failure::Tuple{Exception,Any}) = showerror(io, failure...)

function handle_message(logger::ConsoleLogger, level, message, mod, group, id, file, line; values...)
    is_within_limit(logger, id, values) || return nothing
    stream = stream_of(logger)
    rows, columns = displaysize(stream)
    lines = message_lines(message)
    size = (max(1, rows ÷ (length(values) + 1)), columns - 5)
    context = IOContext(stream, :displaysize => size, :limit => logger.show_limited)
    for (key, value) in values
        key === :maxlog && continue
        shown = split(sprint(show_value, value; context), '\n')
        push!(lines, length(shown) == 1 ? "  $key = $(shown[1])" : "  $key =")
        length(shown) == 1 || append!(lines, "   " * part for part in shown)
    end
    color, prefix, suffix = logger.meta_formatter(level, mod, group, id, file, line)
    heading = isempty(prefix) ? "" : prefix * ' '
    used = 2 + (length(lines) == 1 ? length(heading) : 0) + length(lines[end])
    margin = min(logger.right_justify, columns) - length(suffix)
    if !isempty(suffix) && used + 2 > margin
        push!(lines, "")
        used = 2
    end
    text = IOContext(IOBuffer(), stream)
    for (i, content) in enumerate(lines)
        corner = length(lines) == 1 ? "[ " : i == 1 ? "┌ " : i < length(lines) ? "│ " : "└ "
        printstyled(text, corner; bold=true, color)
        i == 1 && !isempty(heading) && printstyled(text, heading; bold=true, color)
        print(text, content)
        if i == length(lines) && !isempty(suffix)
            print(text, ' '^max(0, margin - used))
            printstyled(text, suffix; color=:light_black)
        end
        println(text)
    end
    @lock OUTPUT_LOCK write(stream, take!(text.io))
    return nothing
end

"The logging macros, the interface that loggers implement, and the loggers that Base itself needs."
module CoreLogging

using Base: isexpr

export AbstractLogger, LogLevel, NullLogger, SimpleLogger, ConsoleLogger, @debug, @info, @warn, @error,
    @logmsg, with_logger, current_logger, global_logger, disable_logging

"""
A destination for log messages. A subtype has methods of `handle_message`, `shouldlog` and
`min_enabled_level`, and may have one of `catch_exceptions`.
"""
abstract type AbstractLogger end

"`handle_message(logger, level, message, module, group, id, file, line; values...)` records a message."
function handle_message end

"`shouldlog(logger, level, module, group, id)` says whether a message is worth building."
function shouldlog end

"The lowest level that `logger` wants."
function min_enabled_level end

"Whether an exception in building a message is logged rather than thrown."
catch_exceptions(logger) = true

"How severe a message is; higher is worse."
struct LogLevel
    level::Int32
end

LogLevel(level::LogLevel) = level
Base.convert(::Type{LogLevel}, level::Integer) = LogLevel(level)
Base.isless(a::LogLevel, b::LogLevel) = isless(a.level, b.level)
Base.:+(level::LogLevel, step::Integer) = LogLevel(level.level + step)
Base.:-(level::LogLevel, step::Integer) = LogLevel(level.level - step)

"A level below that of every message."
const BelowMinLevel = LogLevel(-1_000_001)
"The level of `@debug`."
const Debug = LogLevel(-1000)
"The level of `@info`."
const Info = LogLevel(0)
"The level of `@warn`."
const Warn = LogLevel(1000)
"The level of `@error`."
const Error = LogLevel(2000)
"A level above that of every message."
const AboveMaxLevel = LogLevel(1_000_001)

function Base.show(io::IO, level::LogLevel)
    for name in (:BelowMinLevel, :Debug, :Info, :Warn, :Error, :AboveMaxLevel)
        getglobal(CoreLogging, name) === level && return print(io, name)
    end
    print(io, "LogLevel(", level.level, ')')
end

include("loggers.jl")

# The current logger

mutable struct Settings
    global_logger::AbstractLogger
    lowest_level::LogLevel
end

const SETTINGS = Settings(ConsoleLogger(), Debug)
const SCOPED_LOGGER = Base.ScopedValues.ScopedValue{AbstractLogger}()

"The logger of tasks that have no other. Given a logger, make it that and return the previous one."
global_logger() = SETTINGS.global_logger

function global_logger(logger::AbstractLogger)
    previous = SETTINGS.global_logger
    SETTINGS.global_logger = logger
    return previous
end

"The logger that messages from this task go to."
function current_logger()
    scoped = Base.ScopedValues.get(SCOPED_LOGGER)
    return scoped === nothing ? SETTINGS.global_logger : something(scoped)::AbstractLogger
end

"Call `f()` with its messages, and those of the tasks it starts, going to `logger`."
with_logger(@nospecialize(f::Function), logger::AbstractLogger) = Base.ScopedValues.with(f, SCOPED_LOGGER => logger)

"Drop all messages at or below `level`, whatever the logger."
disable_logging(level::LogLevel) = SETTINGS.lowest_level = level + 1

# Whether JULIA_DEBUG, a list of modules and files in which `all` is every one and `!` excludes, asks
# for the debug messages of this source.
function is_debugged(@nospecialize(mod), @nospecialize(group))
    setting = get(ENV, "JULIA_DEBUG", "")
    isempty(setting) && return false
    entries = map(strip, split(setting, ','))
    sources = mod isa Module ? (group, nameof(mod), nameof(Base.moduleroot(mod))) : (group,)
    any(source -> "!$source" in entries, sources) && return false
    return "all" in entries || any(source -> string(source) in entries, sources) || all(startswith('!'), entries)
end

# The logger that wants this message, or `nothing`.
@noinline function interested_logger(@nospecialize(level), @nospecialize(mod), @nospecialize(group), @nospecialize(id))
    severity = convert(LogLevel, level)::LogLevel
    severity < SETTINGS.lowest_level && return nothing
    logger = current_logger()
    severity < convert(LogLevel, invokelatest(min_enabled_level, logger)) && !(severity >= Debug && is_debugged(mod, group)) &&
        return nothing
    return invokelatest(shouldlog, logger, level, mod, group, id) ? logger : nothing
end

@noinline function deliver(@nospecialize(logger), @nospecialize(values), @nospecialize(arguments...))
    isempty(values) ? invokelatest(handle_message, logger, arguments...) :
        invokelatest(Core.kwcall, values, handle_message, logger, arguments...)
    return nothing
end

# Called while handling the exception that building a message threw.
@noinline function report_failure(@nospecialize(logger), exception, mod, id, file, line)
    invokelatest(catch_exceptions, logger) || rethrow()
    message = "Exception while generating log record in module $mod at $file:$line"
    deliver(logger, (exception=(exception, catch_backtrace()),), Error, message, mod, :logevent_error, id, file, line)
end

function warn_deprecated(message, name)
    logger = interested_logger(Warn, Base, :depwarn, Symbol(name))
    logger === nothing || deliver(logger, (maxlog=1,), Warn, message, Base, :depwarn, Symbol(name), nothing, nothing)
end

# The macros

function file_stem(path::String)
    name = last(split(path, '/'))
    return Symbol(first(rsplit(name, '.'; limit=2)))
end

function logging_code(mod::Module, place::LineNumberNode, level, message, items)
    file = place.file === nothing ? "?" : String(place.file)
    id = Symbol(nameof(mod), '_', string(hash(gensym(), hash(file, UInt(place.line))) % UInt32; base=16, pad=8))
    source = Dict{Symbol,Any}(:_module => mod, :_group => QuoteNode(file_stem(file)), :_id => QuoteNode(id),
                              :_file => file, :_line => place.line)
    values = Expr(:parameters)
    for item in items
        is_named = isexpr(item, (:(=), :kw), 2) && item.args[1] isa Symbol
        if is_named && haskey(source, item.args[1])
            source[item.args[1]] = esc(item.args[2])
        elseif is_named
            push!(values.args, Expr(:kw, item.args[1], esc(item.args[2])))
        else
            push!(values.args, isexpr(item, :...) ? esc(item) : Expr(:kw, Symbol(item), esc(item)))
        end
    end
    return quote
        let level = $level, mod = $(source[:_module]), group = $(source[:_group]), id = $(source[:_id])
            local logger = interested_logger(level, mod, group, id)
            if logger !== nothing
                local file, line = $(source[:_file]), $(source[:_line])
                local text, named
                local built = try
                    text = $(esc(message))
                    named = $(Expr(:tuple, values))
                    true
                catch exception
                    report_failure(logger, exception, mod, id, file, line)
                    false
                end
                built && deliver(logger, named, level, text, mod, group, id, file, line)
            end
            nothing
        end
    end
end

"Log `message` at `level`, with any `name = value` pairs. Nothing is evaluated unless a logger wants it."
macro logmsg(level, message, items...)
    return logging_code(__module__, __source__, esc(level), message, items)
end

"Log a message for developers, which is hidden by default. See `@logmsg`."
macro debug(message, items...)
    return logging_code(__module__, __source__, Debug, message, items)
end

"Log a message that informs. See `@logmsg`."
macro info(message, items...)
    return logging_code(__module__, __source__, Info, message, items)
end

"Log a warning. See `@logmsg`."
macro warn(message, items...)
    return logging_code(__module__, __source__, Warn, message, items)
end

"Log an error, without throwing one. See `@logmsg`."
macro error(message, items...)
    return logging_code(__module__, __source__, Error, message, items)
end

end

using .CoreLogging: @debug, @info, @warn, @error

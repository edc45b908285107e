# Testing what is logged.

"One message, as a `TestLogger` keeps it."
struct LogRecord
    level::Any
    message::Any
    _module::Any
    group::Any
    id::Any
    file::Any
    line::Any
    kwargs::Any
end

"A logger that keeps its messages in its field `logs`."
mutable struct TestLogger <: AbstractLogger
    lock::ReentrantLock
    logs::Vector{LogRecord}
    min_level::LogLevel
    catch_exceptions::Bool
    message_limits::Dict{Any,Int}
    respect_maxlog::Bool
end

function TestLogger(; min_level=Logging.Info, catch_exceptions=false, respect_maxlog=true)
    return TestLogger(ReentrantLock(), LogRecord[], min_level, catch_exceptions, Dict{Any,Int}(), respect_maxlog)
end

Logging.min_enabled_level(logger::TestLogger) = logger.min_level
Logging.catch_exceptions(logger::TestLogger) = logger.catch_exceptions
Logging.shouldlog(logger::TestLogger, level, mod, group, id) = @lock logger.lock get(logger.message_limits, id, 1) > 0

function Logging.handle_message(logger::TestLogger, level, message, mod, group, id, file, line; values...)
    limit = get(values, :maxlog, nothing)
    @lock logger.lock begin
        if logger.respect_maxlog && limit isa Integer
            logger.message_limits[id] = get(logger.message_limits, id, Int(limit)) - 1
            logger.message_limits[id] < 0 && return nothing
        end
        push!(logger.logs, LogRecord(level, message, mod, group, id, file, line, values))
    end
    return nothing
end

"The messages that `f()` logs, and its value."
function collect_test_logs(f; options...)
    logger = TestLogger(; options...)
    value = with_logger(f, logger)
    return logger.logs, value
end

struct LogTestFailure <: Result
    orig_expr::Any
    source::LineNumberNode
    patterns::Any
    logs::Vector{LogRecord}
end

function Base.show(io::IO, result::LogTestFailure)
    print_heading(io, "Log Test Failed", result.source)
    println(io, "\n  Expression: ", result.orig_expr, "\n  Log Pattern: ", join(result.patterns, ' '), "\n  Captured Logs: ")
    foreach(log -> println(io, "    ", log), result.logs)
end

# In a pattern, matches anything.
struct Ignored end

field_matches(pattern, value) = pattern == value
field_matches(::Ignored, value) = true
field_matches(pattern::AbstractPattern, value) = occursin(pattern, string(value))
field_matches(pattern::Symbol, level::LogLevel) = String(pattern) == lowercase(string(level))

Base.occursin(pattern::Tuple, log::LogRecord) = all(i -> field_matches(pattern[i], getfield(log, i)), 1:length(pattern))

function check_logs(f, ex, source::LineNumberNode, patterns...; match_mode::Symbol=:all, options...)
    logs, value = try
        collect_test_logs(f; options...)
    catch exception
        report(judge_exception(exception, ex, source, false))
        return nothing
    end
    matches = match_mode === :any ? all(pattern -> any(log -> occursin(pattern, log), logs), patterns) :
        length(logs) == length(patterns) && all(i -> occursin(patterns[i], logs[i]), 1:length(logs))
    report(matches ? Pass(:test, ex, nothing, value, source) : LogTestFailure(ex, source, patterns, logs))
    return value
end

"""
Record whether the last argument logs just the messages that the patterns before it describe, each a
tuple `(level, message, ...)`, and return its value. `match_mode=:any` allows other messages too, and
`min_level` says which are seen.
"""
macro test_logs(arguments...)
    isempty(arguments) && throw(ArgumentError("`@test_logs` needs at least one argument"))
    ex = arguments[end]
    rest = Any[isexpr(x, :(=)) ? Expr(:kw, x.args[1], esc(x.args[2])) : esc(x) for x in arguments[1:end-1]]
    return :(check_logs(() -> $(esc(ex)), $(QuoteNode(ex)), $(QuoteNode(__source__)), $(rest...)))
end

function check_deprecated(f, ex, source::LineNumberNode, pattern)
    setting = Base.JLOptions().depwarn
    setting == 0 && return f()
    setting == 1 && return check_logs(f, ex, source, (:warn, pattern, Ignored(), :depwarn); match_mode=:any)
    @test_throws ErrorException f()
    return nothing
end

"Record whether the last argument warns of a deprecation, or throws for one, as `--depwarn` asks."
macro test_deprecated(arguments...)
    1 <= length(arguments) <= 2 || throw(ArgumentError("`@test_deprecated` expects one or two arguments."))
    pattern = length(arguments) == 2 ? esc(arguments[1]) : :(Regex("deprecated", "i"))
    return :(check_deprecated(() -> $(esc(arguments[end])), $(QuoteNode(arguments[end])), $(QuoteNode(__source__)), $pattern))
end

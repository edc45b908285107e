"Loggers, and the functions that choose and implement them."
module Logging

import Base.CoreLogging: AbstractLogger, LogLevel, NullLogger, SimpleLogger, ConsoleLogger, @debug, @info,
    @warn, @error, @logmsg, with_logger, current_logger, global_logger, disable_logging, handle_message,
    shouldlog, min_enabled_level, catch_exceptions, default_metafmt, BelowMinLevel, Debug, Info, Warn,
    Error, AboveMaxLevel

export AbstractLogger, LogLevel, NullLogger, SimpleLogger, ConsoleLogger, @debug, @info, @warn, @error,
    @logmsg, with_logger, current_logger, global_logger, disable_logging, BelowMinLevel, Debug, Info,
    Warn, Error, AboveMaxLevel

end

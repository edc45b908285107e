"Formatted output in the manner of C's `printf`."
module Printf

export @printf, @sprintf
public format, Format

include("format.jl")
include("conversions.jl")

"Format the arguments and give the result as a string, or write it to `io`."
function format(f::Format, arguments...)
    length(arguments) == length(f.specs) || throw_argument_count(length(f.specs), length(arguments))
    writer = Writer(Base.text_buffer(ncodeunits(f.source) + 16 * length(arguments)), f)
    foreach(x -> put_argument!(writer, x), arguments)
    write(writer.out, f.ending)
    return Base.take_string!(writer.out)
end
format(io::IO, f::Format, arguments...) = (write(io, format(f, arguments...)); nothing)

@noinline function throw_argument_count(expected::Int, given::Int)
    throw(ArgumentError("Number of format specifiers and number of provided args differ: $expected != $given"))
end

"A `Format` that is parsed once, when the code is loaded."
macro format_str(text)
    return Format(unescape_string(text))
end

"Print the arguments as a literal format string says, to `stdout` or to a stream given first."
macro printf(io_or_format, arguments...)
    isa(io_or_format, String) && return :(format(stdout, $(Format(io_or_format)), $(map(esc, arguments)...)))
    isempty(arguments) && throw(ArgumentError("No format string provided to `@printf` - use like `@printf [io] <format string> [<args...>]."))
    isa(arguments[1], String) || throw(ArgumentError("First argument to `@printf` after `io` must be a format string"))
    return :(format($(esc(io_or_format)), $(Format(arguments[1])), $(map(esc, Base.tail(arguments))...)))
end

"The string that `@printf` would print."
macro sprintf(text, arguments...)
    isa(text, String) || throw(ArgumentError("First argument to `@sprintf` must be a format string."))
    return :(format($(Format(text)), $(map(esc, arguments)...)))
end

end

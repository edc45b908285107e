# What Pkg tells the user.

"An operation of `Pkg` could not be done. The project is as it was before."
struct PkgError <: Exception
    msg::String
end
Base.showerror(io::IO, error::PkgError) = print(io, error.msg)

refuse(parts...) = throw(PkgError(string(parts...)))

# A line whose first word is right-aligned in colour.
function announce(io::IO, verb::String, parts...; color::Symbol=:green)
    printstyled(io, lpad(verb, 12); color, bold=true)
    println(io, ' ', parts...)
end

shown_path(path::AbstractString) = string('`', contractuser(path), '`')
short(uuid::UUID) = string('[', first(string(uuid), 8), ']')

mutable struct ProgressBar
    const io::IO
    drawn::Float64 # When, or 0.
end
ProgressBar(io::IO) = ProgressBar(io, 0.0)

is_terminal(io::IO) = io isa IOContext ? is_terminal(io.io) : io isa Base.TTY

function draw!(bar::ProgressBar, label::String, fraction::Float64)
    is_terminal(bar.io) && time() - bar.drawn > 0.05 || return nothing
    bar.drawn = time()
    width = clamp(displaysize(bar.io)[2] - 24, 4, 40)
    filled = round(Int, fraction * width)
    printstyled(bar.io, '\r', lpad(label, 12); color=:cyan, bold=true)
    print(bar.io, " [", '='^filled, ' '^(width - filled), "] ", floor(Int, 100fraction), " %\e[K")
    return nothing
end

erase!(bar::ProgressBar) = bar.drawn == 0 || print(bar.io, "\r\e[K")

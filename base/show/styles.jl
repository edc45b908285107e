# Colours and text attributes, as ANSI escape sequences.

# The codes that turn each attribute on and off, in the order that they nest.
const TEXT_ATTRIBUTES = (bold=(1, 22), italic=(3, 23), underline=(4, 24), blink=(5, 25), reverse=(7, 27), hidden=(8, 28))

"The escape sequence that starts each named or numbered colour, and each attribute."
const text_colors = Dict{Union{Symbol,Int},String}(:normal => "\e[0m", :default => "\e[39m", :nothing => "")

for (i, name) in enumerate((:black, :red, :green, :yellow, :blue, :magenta, :cyan, :white))
    text_colors[name] = "\e[$(29 + i)m"
    text_colors[Symbol("light_", name)] = "\e[$(89 + i)m"
end
for number in 0:255
    text_colors[number] = "\e[38;5;$(number)m"
end
for name in keys(TEXT_ATTRIBUTES)
    text_colors[name] = "\e[$(TEXT_ATTRIBUTES[name][1])m"
end

function color_setting(variable::String, default::Symbol)
    setting = get(ENV, variable, "")
    number = tryparse(Int, setting)
    return number !== nothing && 0 <= number <= 255 ? number : haskey(text_colors, Symbol(setting)) ? Symbol(setting) : default
end

error_color() = color_setting("JULIA_ERROR_COLOR", :light_red)
warn_color() = color_setting("JULIA_WARN_COLOR", :yellow)
info_color() = color_setting("JULIA_INFO_COLOR", :cyan)
debug_color() = color_setting("JULIA_DEBUG_COLOR", :blue)

function color_ending(color::Union{Symbol,Int})
    color isa Symbol && haskey(TEXT_ATTRIBUTES, color) && return "\e[$(TEXT_ATTRIBUTES[color][2])m"
    return color === :normal || color === :default || color === :nothing ? "" : "\e[39m"
end

# Standard streams take colour when they are terminals, unless the command line says otherwise.
function get(io::StandardStream, key::Symbol, default)
    key === :color || return default
    return takes_color(io.fd)
end
io_properties(io::StandardStream) = IOProperty(:color, get(io, :color, false), nothing)

"Calls `f(io, args...)`, and styles each line that it prints if `io` takes colour."
function with_output_color(f, color::Union{Symbol,Int}, io::IO, args...; bold::Bool=false, italic::Bool=false,
                           underline::Bool=false, blink::Bool=false, reverse::Bool=false, hidden::Bool=false)
    get(io, :color, false)::Bool || return f(io, args...)
    opening, closing = get(text_colors, color, text_colors[:default]), color_ending(color)
    for (name, wanted) in pairs((; bold, italic, underline, blink, reverse, hidden))
        wanted && name !== color || continue
        opening, closing = opening * text_colors[name], color_ending(name) * closing
    end
    lines = split(sprint(f, args...; context=io), '\n')
    return join(io, (isempty(line) ? "" : string(opening, line, closing) for line in lines), '\n')
end

"""
    printstyled([io], values...; color=:normal, bold, italic, underline, blink, reverse, hidden)

Prints in colour and with attributes if `io` has the `:color` option, and plainly otherwise.
"""
function printstyled(io::IO, @nospecialize(values...); color::Union{Symbol,Int}=:normal, attributes...)
    with_output_color(print, color, io, values...; attributes...)
    return nothing
end
printstyled(@nospecialize(values...); options...) = printstyled(stdout, values...; options...)

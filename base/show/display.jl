# Media types, and the stack of displays that `display` chooses from.

print(io::IO, ::MIME{name}) where {name} = print(io, name)
show(io::IO, ::MIME{name}) where {name} = print(io, "MIME type ", name)
show(io::IO, mime::AbstractString, value) = show(io, MIME(mime), value)

"Whether `value` can be shown as the media type `mime`."
showable(mime::MIME, @nospecialize(value)) = hasmethod(show, Tuple{IO,typeof(mime),typeof(value)})
showable(mime::AbstractString, @nospecialize(value)) = showable(MIME(mime), value)

const TEXT_MEDIA_TYPES = ("application/atom+xml", "application/ecmascript", "application/javascript",
    "application/julia", "application/json", "application/postscript", "application/rdf+xml", "application/rss+xml",
    "application/x-latex", "application/xhtml+xml", "application/xml", "application/xml-dtd", "image/svg+xml",
    "model/vrml", "model/x3d+vrml", "model/x3d+xml")

"Whether data of the media type `mime` is text."
istextmime(mime::MIME) = startswith(string(mime), "text/") || string(mime) in TEXT_MEDIA_TYPES
istextmime(mime::AbstractString) = istextmime(MIME(mime))

function repr(mime::MIME, value; context=nothing)
    # Text or bytes are taken to be in the requested form already.
    mime isa MIME"text/plain" || !(istextmime(mime) ? value isa String : value isa Vector{UInt8}) || return value
    buffer = IOBuffer()
    show(with_context(buffer, context), mime, value)
    return istextmime(mime) ? take_string!(buffer) : take!(buffer)
end
repr(mime::AbstractString, value; context=nothing) = repr(MIME(mime), value; context)

"A display that writes values to `io` as text."
struct TextDisplay <: AbstractDisplay
    io::IO
end

const DISPLAYS = AbstractDisplay[]

"Makes `d` the first display that `display` tries."
pushdisplay(d::AbstractDisplay) = push!(DISPLAYS, d)

"Removes the newest display, or the newest copy of `d`, from those that `display` tries."
popdisplay() = pop!(DISPLAYS)
function popdisplay(d::AbstractDisplay)
    i = findlast(==(d), DISPLAYS)
    return i === nothing ? throw(KeyError(d)) : popat!(DISPLAYS, i)
end

# The newest first, and standard output as the last resort.
all_displays() = push!(reverse(DISPLAYS), TextDisplay(stdout))

"Shows `value`, as `mime` if given, on the display `d` or the newest one that can."
display(d::TextDisplay, @nospecialize(value)) = display(d, MIME"text/plain"(), value)
function display(d::TextDisplay, mime::MIME, @nospecialize(value))
    istextmime(mime) || throw(MethodError(display, (d, mime, value)))
    show(d.io, mime, value)
    return println(d.io)
end
display(d::AbstractDisplay, mime::AbstractString, @nospecialize(value)) = display(d, MIME(mime), value)
display(mime::AbstractString, @nospecialize(value)) = display(MIME(mime), value)
display(mime::MIME, @nospecialize(value)) = try_displays(display, mime, value)
display(@nospecialize(value)) = try_displays(display, value)

function try_displays(action, @nospecialize(arguments...))
    choices = all_displays()
    for d in choices
        applicable(action, d, arguments...) || continue
        try
            return action(d, arguments...)
        catch failure
            declined = failure isa MethodError && failure.f in (display, redisplay, show)
            declined && d !== choices[end] || rethrow()
        end
    end
    throw(MethodError(action, arguments))
end

"Like `display`, but lets a display update what it showed of `value` before."
redisplay(d::AbstractDisplay, value) = display(d, value)
redisplay(d::AbstractDisplay, mime::Union{MIME,AbstractString}, value) = display(d, mime, value)
redisplay(mime::Union{MIME,AbstractString}, value) = try_displays(redisplay, mime, value)
redisplay(value) = try_displays(redisplay, value)

"Whether the display `d`, or any display, can show the media type `mime`."
displayable(d::AbstractDisplay, mime::MIME) = hasmethod(display, Tuple{typeof(d),typeof(mime),Any})
displayable(::TextDisplay, mime::MIME) = istextmime(mime)
displayable(d::AbstractDisplay, mime::AbstractString) = displayable(d, MIME(mime))
displayable(mime::Union{MIME,AbstractString}) = any(d -> displayable(d, mime), all_displays())

flush(d::TextDisplay) = flush(d.io)
close(d::TextDisplay) = close(d.io)

# The name under which packages reach these functions.
module Multimedia
using Base: AbstractDisplay, MIME, TextDisplay, display, displayable, istextmime, popdisplay, pushdisplay,
    redisplay, showable, @MIME_str
const displays = Base.DISPLAYS
end

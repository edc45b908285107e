# The profile as a flame graph (Gregg, "The Flame Graph", 2016): each function is a box as wide as its
# share of the samples, standing on its caller.

const GRAPH_WIDTH, MARGIN, ROW_HEIGHT, HEADING_HEIGHT = 1200, 10, 18, 56
const LETTER_WIDTH, NARROWEST_BOX = 7.25, 0.3

# The colour of each way to run; and how far a name may vary its green, so that neighbours differ.
const TIERS = (compiled=(0xf2, 0x84, 0x4a), inlined=(0xf7, 0xc0, 0x55), interpreted=(0x86, 0xb4, 0xe6), C=(0xc4, 0xb4, 0xc4))
const SHADES = 24

tier(node::Node) = node.frame.from_c ? :C : 2 * node.interpreted > node.count ? :interpreted : 2 * node.inlined > node.count ? :inlined : :compiled

function fill_color(tier::Symbol, name::String)
    red, green, blue = TIERS[tier]
    return string('#', bytes2hex(UInt8[red, green + sum(Int, codeunits(name); init=0) % SHADES, blue]))
end

# XML cannot hold most control characters, even escaped.
function escaped(text::AbstractString)
    allowed = map(c -> isvalid(c) && !iscntrl(c) && !(c in "\ufffe\uffff") ? c : '\ufffd', text)
    return replace(allowed, '&' => "&amp;", '<' => "&lt;", '>' => "&gt;", '"' => "&quot;")
end

function method_key(frame::StackFrame)
    method = Base.frame_method(frame)
    return method === nothing ? (frame.func, frame.file, 0) : (frame.func, method.file, Int(method.line))
end

# Each node that is wide enough to see, with the samples to its left and its row.
function boxes(root::Node, scale::Float64)
    found = [(root, 0, 0)]
    for (node, left, row) in found
        for child in sort!(collect(values(node.children)); by=child -> method_key(child.frame))
            child.count * scale >= NARROWEST_BOX && push!(found, (child, left, row + 1))
            left += child.count
        end
    end
    return found
end

function write_box(io::IO, x::Float64, y::Int, width::Float64, color::String, label::String, tooltip::String)
    println(io, "<g><title>", escaped(tooltip), "</title><rect x=\"", round(x; digits=1), "\" y=\"", y, "\" width=\"",
            round(width; digits=1), "\" height=\"", ROW_HEIGHT - 1, "\" rx=\"2\" fill=\"", color, "\"/>")
    room = floor(Int, (width - 6) / LETTER_WIDTH)
    room >= min(length(label), 3) && write_text(io, x + 3, y + 13, cut_right(label, room))
    println(io, "</g>")
end

write_text(io::IO, x::Real, y::Int, text::String, attributes::String="") =
    println(io, "<text x=\"", round(x; digits=1), "\" y=\"", y, '"', attributes, '>', escaped(text), "</text>")

function write_heading(io::IO, title::String, tiers)
    write_text(io, MARGIN, 22, title, " font-size=\"16\" font-weight=\"bold\"")
    x = Float64(MARGIN)
    for name in map(String, tiers)
        width = LETTER_WIDTH * length(name) + 7
        write_box(io, x, 31, width, fill_color(Symbol(name), ""), name, name)
        x += width + 6
    end
end

"""
    Profile.flamegraph(path or io, [data, frames]; title="Profile", C=false)

Write the samples as an SVG image. Each method is a box on top of its caller, as wide as its share of
the time, and coloured by whether it mostly ran compiled, inlined or interpreted. Pointing at a box
shows its place and count. `C` adds the C functions that Julia code was in.
"""
function flamegraph(io::IO, data::Vector{<:Unsigned}=fetch(), frames::AnyLineInfo=getdict(data); title::AbstractString="Profile", C::Bool=false)
    root = call_tree(method_key, stacks(samples(data), frames, C))
    scale = (GRAPH_WIDTH - 2 * MARGIN) / max(root.count, 1)
    found = boxes(root, scale)
    height = HEADING_HEIGHT + ROW_HEIGHT * found[end][3] + MARGIN
    println(io, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"", GRAPH_WIDTH,
            "\" height=\"", height, "\" viewBox=\"0 0 ", GRAPH_WIDTH, ' ', height,
            "\" font-family=\"DejaVu Sans Mono, Menlo, monospace\" font-size=\"12\" fill=\"#1c1c1c\">")
    println(io, "<rect width=\"100%\" height=\"100%\" fill=\"#fdfcf9\"/>")
    write_heading(io, "$title: $(root.count) samples", keys(TIERS)[1:end-!C])
    for (node, left, row) in found[2:end]
        name, (_, file, line) = function_name(node.frame), method_key(node.frame)
        tooltip = "$name at $file$(line > 0 ? ":$line" : ""): $(node.count) samples ($(round(100 * node.count / root.count; digits=1))%), $(tier(node))"
        write_box(io, MARGIN + left * scale, height - MARGIN - row * ROW_HEIGHT, max(node.count * scale - 0.6, NARROWEST_BOX),
                  fill_color(tier(node), name), name, tooltip)
    end
    println(io, "</svg>")
end
flamegraph(path::AbstractString, arguments...; options...) = open(file -> flamegraph(file, arguments...; options...), path, "w")

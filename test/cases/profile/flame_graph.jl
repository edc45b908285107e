# A flame graph has a box for each call, as wide as its samples, and escapes every name.
include("samples.inc")
frames = merge(FRAMES, Profile.LineInfoDict(4 => [made_frame("<script>&\"\e", 6; file="/a&b.jl")]))
Profile.flamegraph("graph.svg", DATA, frames; title="x < y")
print(read("graph.svg", String))
println(count("<rect", sprint(Profile.flamegraph, UInt[])))

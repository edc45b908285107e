# The format is Joule's own, so the expected output is written out. A stored sample must stay
# readable, closures must reach another process, and bad data must be named as such.
using Serialization
mutable struct Ring; label::Symbol; next::Any; end
sample = joinpath(@__DIR__, "serialization_format_1.bin")
ring, rest... = deserialize(sample)
println(ring.label, " ", ring.next === ring)
foreach(x -> println(repr(x)), rest)
bytes = (io = IOBuffer(); serialize(io, (ring, rest...)); take!(io))
println(bytes == read(sample))

complaint(data) = try deserialize(IOBuffer(data)) catch e; sprint(showerror, e) end
println(complaint([bytes[1:end-1]; ~bytes[end]]))
println(complaint(bytes[1:end-1]))
println(complaint([bytes[1:8]; 0x07; bytes[10:end]]))
println(complaint("7JL\x1e\x04\0\0\0\xe0"))
println(complaint("plain text"))

# These were stored from `scaler(3)` below, and from closures with loops, a box and a handler.
scale, count_up, guarded = deserialize(joinpath(@__DIR__, "serialization_closures_1.bin"))
println(scale([1, 2]; offset = 1), " ", count_up(4), " ", count_up(2), " ", guarded(4.0), " ", guarded(-1.0))

scaler(factor) = (xs; offset = 0) -> map(x -> factor * x + offset, xs)
mktempdir() do folder
    path = joinpath(folder, "closure")
    serialize(path, scaler(3))
    program = "using Serialization; f = deserialize(ARGS[1]); println(f([1, 2]), f([1]; offset = 10))"
    print(read(`$(Base.julia_cmd()) -e $program $path`, String))
end

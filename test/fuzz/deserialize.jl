# Fuzzes the values inside a frame, past the checksum that would stop nearly every input. Any
# exception is a fair answer, and what is read must survive a collection and being written again.
include("library.jl")
const Library = instrumented_library("stdlib/Serialization/Serialization.jl")

struct Point{T}
    x::T
    label::Union{Nothing,String}
end
mutable struct Node
    next::Node
    weight::Float32
    Node() = new()
end

function write_seeds(folder)
    cycle = Node()
    cycle.next = cycle
    values = (nothing, -7, 2.5, 'x', "text", :name, (1, "a"), (a = 1,), [1, 2], Any[1, [2.0]], [1 2; 3 4], 1:3, cycle,
        Point(0x01, "p"), Dict(:a => 1), IdDict(1 => 2), Set([1]), big(10)^30, big(0.5), r"a+"i, :(f(x) + 1), sin,
        Vector{T} where {T<:Real}, Union{Int,Missing}, Tuple{Vararg{Int,2}}, Base.Iterators, Core.svec(1), trues(3),
        Union{Int,Nothing}[1, nothing], Memory{String}(undef, 1), [1, 2].ref, view([1, 2], 1:1), 1 // 2, Ref(1),
        BitArray{100}, NTuple{3,Tuple{String,String}}[], Some(nothing), Dict(Any[1, [2]] => Pair{Int}),
        Vector{Tuple{Union{T,Vector{T}},T} where T<:Real})
    for (i, value) in enumerate(values)
        open(io -> Library.serialize(Library.Serializer(io), value), joinpath(folder, "seed$i"), "w")
    end
end
write_seeds(ENV["FUZZ_CORPUS"])

function (input::String)
    try
        value = Library.deserialize(Library.Serializer(IOBuffer(input)))
        Library.serialize(Library.Serializer(devnull), value)
    catch
    end
end

# Builds a Huffman code for a sentence, then packs and unpacks it.
const TEXT = "the five boxing wizards jump quickly, and the lazy dog sleeps on in the sun"

abstract type Tree end

struct Leaf <: Tree
    symbol::Char
    weight::Int
end

struct Fork <: Tree
    zero::Tree
    one::Tree
    weight::Int
end

function build(text)
    counts = Dict{Char,Int}()
    foreach(c -> counts[c] = get(counts, c, 0) + 1, text)
    forest = Tree[Leaf(c, n) for (c, n) in sort(collect(counts))]
    while length(forest) > 1
        sort!(forest; by=tree -> tree.weight)
        a, b = splice!(forest, 1:2)
        push!(forest, Fork(a, b, a.weight + b.weight))
    end
    return only(forest)
end

codes(leaf::Leaf, path=Bool[]) = Dict(leaf.symbol => path)
codes(fork::Fork, path=Bool[]) = merge(codes(fork.zero, [path; false]), codes(fork.one, [path; true]))

function decode(root, bits)
    output, node = IOBuffer(), root
    for bit in bits
        node = bit ? node.one : node.zero
        node isa Leaf && (print(output, node.symbol); node = root)
    end
    return String(take!(output))
end

tree = build(TEXT)
table = codes(tree)
for (symbol, code) in first(sort(collect(table); by=entry -> (length(entry.second), entry.first)), 8)
    println(repr(symbol), " => ", join(Int.(code)))
end
bits = reduce(vcat, table[c] for c in TEXT)
bytes = [foldl((byte, bit) -> byte << 1 | bit, chunk; init=0x00) for chunk in Iterators.partition(bits, 8)]
println(length(TEXT), " bytes became ", length(bytes), ": ", bytes2hex(bytes[1:12]), "...")
println("round trip: ", decode(tree, bits) == TEXT)
println("Kraft sum: ", sum(1 // 2^length(code) for code in values(table)))

# Stresses recursion over nested Dict{String,Any} and Vector{Any}, as parsed JSON is held.

function make_document(depth, state)
    state[] = state[] * 48271 % 2147483647
    roll = state[]
    depth == 0 && return (roll % 1000, roll % 977 / 4, isodd(roll), "item", nothing)[roll%5+1]
    isodd(roll) && return Any[make_document(depth - 1, state) for _ in 1:2+roll%4]
    return Dict{String,Any}(key => make_document(depth - 1, state) for key in ("id", "size", "parts"))
end

function tally(document)
    numbers, total, letters = 0, 0, 0
    function visit(node)
        if node isa AbstractDict
            for (key, value) in node
                letters += length(key)
                visit(value)
            end
        elseif node isa AbstractVector
            foreach(visit, node)
        elseif node isa Number
            numbers += 1
            total += node
        elseif node isa AbstractString
            letters += length(node)
        end
    end
    visit(document)
    return numbers, total, letters
end

height(node::AbstractDict) = 1 + maximum(height, values(node))
height(node::AbstractVector) = 1 + maximum(height, node)
height(leaf) = 0

document = make_document(8, Ref(11))
results = [(tally(document), height(document)) for _ in 1:300]
println(last(results))
println(allequal(results))

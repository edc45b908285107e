# In optimized code every label and value that a statement names exists.
using InteractiveUtils
function total(items)
    sum = 0
    for item in items
        try sum += parse(Int, item) catch; end
    end
    return sum
end
for (f, types) in ((total, (Vector{String},)), (sum, (Vector{Float64},)), (gcd, (Int, Int)), (sort!, (Vector{Int},)), (string, (Int, Char)))
    for optimize in (true, false)
        info, = only(code_typed(f, types; optimize))
        valid = eachindex(info.code)
        labels = filter(!iszero, map(Base.jump_target, info.code))
        print(issubset(labels, valid) && issubset(foldl(Base.note_uses!, info.code; init=BitSet()), valid) && !isempty(string(info)), ' ')
    end
end
println(any(statement -> statement isa Core.PhiNode, first(@code_typed gcd(4, 6)).code))

# Compares two versions of a recipe by their longest common subsequence of lines, then of words.
const BEFORE = ["Pancakes", "200 g flour", "2 eggs", "300 ml milk", "a pinch of salt", "Whisk it all.", "Fry in butter."]
const AFTER = ["Pancakes", "250 g flour", "2 eggs", "300 ml oat milk", "Whisk it all.", "Rest for an hour.", "Fry in butter."]

@enum Change kept removed added

function differences(old, new)
    common = zeros(Int, length(old) + 1, length(new) + 1)
    for i in reverse(eachindex(old)), j in reverse(eachindex(new))
        common[i, j] = old[i] == new[j] ? common[i+1, j+1] + 1 : max(common[i+1, j], common[i, j+1])
    end
    edits, i, j = Pair{Change,String}[], 1, 1
    while i <= length(old) || j <= length(new)
        if i <= length(old) && j <= length(new) && old[i] == new[j]
            push!(edits, kept => old[i])
            i, j = i + 1, j + 1
        elseif j > length(new) || (i <= length(old) && common[i+1, j] >= common[i, j+1])
            push!(edits, removed => old[i])
            i += 1
        else
            push!(edits, added => new[j])
            j += 1
        end
    end
    return edits
end

edits = differences(BEFORE, AFTER)
for (change, line) in edits
    println(" -+"[Int(change)+1], ' ', line)
end
println((; (Symbol(change) => count(==(change) ∘ first, edits) for change in instances(Change))...))

marked((change, word)) = change == kept ? word : change == added ? "{+$word+}" : "[-$word-]"
println(join(map(marked, differences(split(join(BEFORE, ' ')), split(join(AFTER, ' ')))), ' '))
println("new words: ", sort!(collect(setdiff(Set(Iterators.flatten(split.(AFTER))), Iterators.flatten(split.(BEFORE))))))

# A captured variable that is assigned again shows as a box.
using InteractiveUtils
function counter()
    n = 0
    step() = n += 1
    step()
    return n
end
println(filter(contains(r"^  n::|^Body"), split(sprint(code_warntype, counter, ()), '\n')))

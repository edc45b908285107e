# Where inference gives up, `@code_warntype` adds the types that were seen there.
using InteractiveUtils
struct Bag; item; end
content(bag) = identity(bag.item)
remarks() = [m[1] for m in eachmatch(r"# observed: (.*)", sprint(code_warntype, content, (Bag,)))]
println(length(remarks()))
foreach(content ∘ Bag, (1, 1, 2.0))
println(remarks()[1])
foreach(content ∘ Bag, ('a', "b", :c))
println(remarks()[1])

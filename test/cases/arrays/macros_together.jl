# `@views` and `@.` work in either order, and block literals and bit ranges fill the right places.
M = [1.0 2; 3 4]
G = copy(M)
@views @. G[1:1, :] = (M[2:2, :] + M[1:1, :]) / 4
@. @views G[2, :] = M[2, :] * M[1, end]
println(G, [M [5, 6]; 7 8 9], [1 2 3; [4, 7] M])
for range in (1:0, 3:3, 1:64, 60:130, 65:128)
    bits = falses(130)
    bits[range] .= true
    print(findall(bits) == range, ' ')
end
println(sort((3, 1, 2)), sort((1, -1, 0); by=abs, rev=true), last(pairs([5, 6])), collect(enumerate(())))

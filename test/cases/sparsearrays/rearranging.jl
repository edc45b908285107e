include("samples.inc")
A, B, v = sample(16, 3, 3), sample(17, 3, 2), sample(18, 3)
@each begin
    [A B], [A; B'], [A v], [v; v], [v v]
    [A B; B' spzeros(Int, 2, 2)], [A I], [A [1, 2, 3]]
    [A; B]
    blockdiag(A, B), sparse_hcat([1, 0], [0, 2]), sparse_vcat([1 0], [0 2])
    copy(B'), permutedims(B), sparse(transpose(B)), permute(A, [3, 1, 2], [2, 1, 3])
    permute(A, [1, 1, 2], [1, 2, 3])
    triu(A), tril(A, -1), triu(B, 1)
    copy(reshape(B, 2, 3)), sparse(vec(B)), repeat(B, 1, 2)
    reverse(v), circshift(A, (1, 2)), rot180(B), rotl90(B)
end

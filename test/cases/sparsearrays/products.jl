include("samples.inc")
A, B, v = sample(10, 3, 4), sample(11, 4, 2), sample(12, 4)
@each begin
    dropzeros(A * B), dropzeros(A' * A), dropzeros(transpose(B) * A')
    A * [1, 2, 3, 4], A' * [1, 2, 3], [1 2 3] * A, [1, 2, 3]' * A
    A * Matrix(B), Matrix(A) * B, Matrix(A) * v, dropzeros(A * v)
    B * A
    mul!(ones(3), A, [1, 2, 3, 4], 2, 3), mul!(zeros(3, 2), A, Matrix(B))
    dot(v, v), dot(A, A), dot([1, 2, 3], A, [1, 2, 3, 4]), v' * v, v * v'
    Diagonal([1, 2, 3]) * A, A * Diagonal([1, 2, 3, 4])
    kron(B, sparse([1 0; 0 2])), kron(v, sparse([1, 2]))
    dropzeros((A * A')^2), (A * im)' * [1, 2, 3]
    Symmetric(sample(13, 3, 3)) * [1, 2, 3], UpperTriangular(sample(13, 3, 3)) * [1, 2, 3]
end

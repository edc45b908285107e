include("samples.inc")
A, v = sample(5, 5, 4), sample(6, 10)
@each begin
    A[2, 3], A[7], A[end, end], A[CartesianIndex(1, 2)]
    A[6, 1]
    A[:, 2], A[3, :], A[:], A[2:4, 2:3]
    A[[5, 1, 1], [4, 2]], A[end:-1:1, :], A[1:0, :]
    A[[true, false, true, false, true], :], A[A .> 0]
    v[3:8], v[[9, 1, 1]], v[v .< 0], v[:]
    v[11]
    (B = copy(A); B[1, 1] = 5; B[2, 2] = 0; B)
    (B = copy(A); B[2:3, 1:2] = [1 0; 0 2]; dropzeros(B))
    (B = copy(A); B[:, 3] .= 0; B[1, :] .= 7; dropzeros(B))
    (B = copy(A); B[:, 1] = v[1:5]; B[B .< 0] .= 1; dropzeros(B))
    (w = copy(v); w[2] += 3; w[5:6] = [0, 1]; dropzeros(w))
    copy(A)[1:2, 1:2] = [1, 2, 3]
    copy(view(A, :, 2)), sum(view(A, :, 2:3)), diag(A), diag(A, 1)
end

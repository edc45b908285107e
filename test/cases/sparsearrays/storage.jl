include("samples.inc")
A, v = sample(3, 4, 5), sample(4, 12)
@each begin
    findnz(A), findnz(v)
    rowvals(A), nonzeros(A), [nzrange(A, j) for j in 1:5], A.colptr
    issparse(A), issparse(A'), issparse(view(A, :, 1:2)), issparse(Matrix(A)), issparse(Symmetric(A * A'))
    (B = copy(A); nonzeros(B)[1] = 0; (nnz(B), nnz(dropzeros(B)), count(!iszero, B)))
    droptol!(float(copy(A)), 4), droptol!(float(copy(v)), 4)
    SparseArrays.fkeep!((i, j, x) -> i > j, copy(A))
    findall(!iszero, A), findall(A .> 0), findfirst(!iszero, v), findlast(<(0), A)
    fill!(copy(A), 0), fill!(spzeros(2, 2), 1)
    copyto!(spzeros(4, 5), A), copy!(spzeros(Int, 12), v)
    A == Matrix(A), isequal(A, copy(A)), hash(A) == hash(Matrix(A)), iszero(A), isone(sparse(I, 3, 3))
end

include("samples.inc")
n = 40
A = float(sample(19, n, n)) + 60I
S, b, tall = A' * A, collect(1.0:n), [A; float(sample(20, 10, n))]
fits(M, x, y) = norm(M * x - y) <= 1e-9 * norm(y)
@each begin
    fits(A, A \ b, b), fits(A', A' \ b, b), fits(A, A \ [b 2b], [b 2b]), fits(S, S \ b, b)
    fits(A + im * I, (A + im * I) \ b, b), sparse([2 0; 1 4]) \ [2, 9]
    fits(triu(A), UpperTriangular(A) \ b, b), fits(tril(A), tril(A) \ b, b)
    (F = lu(A); (F.L * F.U ≈ (F.Rs .* A)[F.p, F.q], fits(A, F \ b, b), logabsdet(F)[1] ≈ logabsdet(Matrix(A))[1], issuccess(F)))
    (F = cholesky(S); (L = sparse(F.L); (L * L' ≈ S[F.p, F.p], fits(S, F \ b, b), logdet(F) ≈ logdet(Matrix(S)))))
    fits(S, ldlt(S) \ b, b), fits(S + 2I, cholesky(S; shift=2) \ b, b)
    (F = qr(tall); (Matrix(F.Q * [F.R; zeros(10, n)]) ≈ tall[F.prow, F.pcol], F \ [b; ones(10)] ≈ Matrix(tall) \ [b; ones(10)], rank(F)))
    lu(sparse([1.0 2; 2 4]))
    cholesky(sparse([1.0 2; 2 1]))
    issuccess(cholesky(sparse([1.0 2; 2 1]); check=false)), isposdef(S), round(det(sparse([2.0 1; 1 3])); digits=10)
    A \ ones(3)
end

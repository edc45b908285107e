include("samples.inc")
using Random
rng = Xoshiro(1)
@each begin
    (A = sprand(rng, 300, 200, 0.1); (typeof(A), size(A), 5000 < nnz(A) < 7000, all(x -> 0 <= x < 1, nonzeros(A))))
    (v = sprandn(rng, 5000, 0.5); (typeof(v), 2200 < nnz(v) < 2800, any(<(0), v)))
    typeof(sprand(rng, Bool, 3, 3, 0.5)), typeof(sprand(rng, Float32, 4, 0.5)), typeof(sprand(5, 5, 0.5, n -> rand(1:9, n)))
    nnz(sprand(rng, 4, 4, 0.0)), nnz(sprand(rng, 4, 4, 1.0)), sprand(Xoshiro(2), 9, 9, 0.3) == sprand(Xoshiro(2), 9, 9, 0.3)
    sprand(2, 2, 1.5)
    (A = sprand(rng, 10^6, 10^6, 1e-7); (nnz(A + A') <= 2nnz(A), size(A * A), sum(A) ≈ sum(nonzeros(A)), nnz(2 .* A) == nnz(A)))
end

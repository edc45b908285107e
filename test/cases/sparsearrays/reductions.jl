include("samples.inc")
A, v = sample(14, 4, 3), sample(15, 9)
@each begin
    sum(A), prod(A), maximum(A), minimum(A), extrema(v), sum(abs2, A), sum(x -> x + 1, v)
    Array(sum(A; dims=1)), Array(sum(A; dims=2)), Array(maximum(A; dims=1)), Array(minimum(A; dims=2))
    findmax(A), findmin(A), argmax(v), argmin(v)
    count(>(0), A), any(>(8), A), all(<(10), A), all(iszero, spzeros(3))
    maximum(spzeros(0, 0))
    sum(spzeros(0, 3)), maximum(sparse([-1 -2])), minimum(spzeros(2))
    round.((norm(A), norm(A, 1), norm(v, Inf), opnorm(A, 1), opnorm(A, Inf)); digits=10)
    tr(A' * A), issymmetric(A' * A), ishermitian(sparse([1 im; -im 1])), istriu(triu(A)), isdiag(A)
    Array(cumsum(v)), Array(diff(A; dims=1)), Array(sort(v))
end

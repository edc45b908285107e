include("samples.inc")
A, B, v = sample(7, 3, 4), sample(8, 3, 4), sample(9, 3)
@each begin
    A + B, A - B, -A, A - A
    2A, A / 2, A * 0.5, 2 \ v
    A + Matrix(B), Matrix(A) - B
    A + sample(1, 4, 3)
    A .* B, A .+ 1, A .* v, A .^ 2
    abs.(A), cos.(0A), A .== B, max.(A, 0)
    v .* v', v .+ [1, 2, 3], A .* [1 2 3 4]
    map(x -> 2x, A), map(+, A, B), map(iszero, v)
    (C = similar(A, Float64); C .= A .* 2 .- B; C)
    A * A' + I, 2I - A * A', real(A * im), conj(v * im)
    lmul!(2, copy(A)), rmul!(copy(v), 3), axpy!(2, v, [1, 1, 1])
end

# Defines polynomial arithmetic, and uses it for Chebyshev polynomials, their roots and an integral.
struct Polynomial{T}
    coefficients::Vector{T}
end

degree(p::Polynomial) = something(findlast(!iszero, p.coefficients), 1) - 1
Base.getindex(p::Polynomial{T}, power) where {T} = get(p.coefficients, power + 1, zero(T))
Base.:-(p::Polynomial, q::Polynomial) = Polynomial([p[k] - q[k] for k in 0:max(degree(p), degree(q))])
Base.:*(p::Polynomial, q::Polynomial) = Polynomial([sum(p[i] * q[k-i] for i in 0:k) for k in 0:degree(p)+degree(q)])
(p::Polynomial)(x) = evalpoly(x, p.coefficients)
derivative(p::Polynomial) = Polynomial(p.coefficients[2:end] .* (1:length(p.coefficients)-1))
integral(p::Polynomial) = Polynomial([0; p.coefficients .// eachindex(p.coefficients)])

function Base.show(io::IO, p::Polynomial)
    terms = [string(p[k], k == 0 ? "" : k == 1 ? "x" : "x^$k") for k in degree(p):-1:0 if !iszero(p[k])]
    print(io, replace(join(terms, " + "), "+ -" => "- "))
end

function newton(p, x; tolerance=1e-12)
    slope = derivative(p)
    while abs(p(x)) > tolerance
        x -= p(x) / slope(x)
    end
    return x
end

chebyshev = [Polynomial([1]), Polynomial([0, 1])]
for n in 2:6
    push!(chebyshev, Polynomial([0, 2]) * chebyshev[end] - chebyshev[end-1])
end
foreach(println, chebyshev)
fifth = chebyshev[6]
roots = unique(round(newton(fifth, x); digits=6) + 0.0 for x in range(-1, 1; length=5))
println("roots: ", sort(roots))
println("they are cosines: ", sort(roots) ≈ round.(cos.((9:-2:1) .* (π / 10)); digits=6))
area = integral(fifth * fifth)
println("integral of its square: ", area(1) - area(-1))
println("at 1 + 2im: ", fifth(1 + 2im))
println("complex roots of x^2 + 2: ", round(newton(Polynomial([2, 0, 1]), 1.0 + 1.0im); digits=5) |> imag)

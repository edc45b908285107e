# Broadcasting over every kind of argument and destination.
include("report.inc")

changed(f, A) = (f(A); A)
const Lazy = Broadcast.broadcasted

@each begin
    [1, 2] .+ [10 20; 30 40]
    [1 2] .* [1, 2] .+ ones(Int, 1, 1, 2)
    fill(1) .+ [1, 2]
    fill(1) .+ 1
    Ref(1) .+ 1
    [1] .+ Int[]
    ones(0, 2) .+ [1 2]
    view([1 2; 3 4], :, 1) .+ view([1 2; 3 4], 1:1, :)
    [1 2; 3 4]' .+ 1
    (1,) .+ [1, 2]
    (1, 2) .+ [1 2; 3 4]
    () .+ 1
    (1,) .+ (1, 2)
    (1, 2.0, 3//1, 0x04, 5f0, 6) .* 2
    (1, 2) .+ fill(1)
    string.((1, :a), "x")
    ntuple(identity, 40) .+ 1
    (1, 2) .+ (1:2)
    (1, 2) .> 1
    first.(((1, 2), (3, 4)))
    (x -> x > 2 ? 1.5 : x).([1 2; 3 4])
    (x -> x == 70 ? missing : isodd(x)).(1:72)[66:72]
    (x -> x == 3 ? nothing : x).(view([1 2; 3 4], 1:2, 1:2))
    ((x, y) -> y > 1 ? "s" : x).([1, 2], [1 2])
    (x -> x > 1 ? x : true).(1:2)
    identity.([Int, Float64])
    typeof.([1, 2.0])
    identity.(Union{Int,Missing}[1])
    sqrt.(Int[])
    isodd.(Int[])
    (x -> x > 0 ? 1 : 1.0).(Int[])
    (x -> x > 0 ? 1 : nothing).(Int[])
    Float32.(Int[])
    map(x -> (x, "a"), Int[])
    [x / 2 for x in 1:0]
    [x for x in 1:3 if x > 5]
    [(i, j) for i in 1:0 for j in 1:2]
    map(+, Int[], Float64[])
    map(Float64, Any[])
    map(string, zeros(0, 2))
    uppercase.(["a"])
    length.("abc")
    'a' .+ [1, 2]
    (x for x in 1:2) .+ 1
    Set([1]) .+ 1
    (1 => 2) .== [1 => 2]
    convert.(Float64, (1, 2))
    round.([1.5, 2.5], RoundUp)
    isnothing.([nothing, 1])
    occursin.(r"a", ["a", "b"])
    zip(1:2, 3:4) .|> sum
    keys(Dict(1 => 2)) .+ 1
    CartesianIndex(1, 1) .+ [CartesianIndex(1, 2)]
    [1, 2] .^ 2
    [1, 2] .^ -1
    2 .^ [1, 2]
    [2.0] .^ 0.5
    [false, true] .&& [error, identity] .|> isnothing
    [1, 0] .== 0 .|| 1 .÷ [1, 0] .== 1
    .![true, false]
    max.([1, 5], [4 2], 3, 0, -1)
    tuple.([1, 2], "a")
    (+).([[1], [2]]...)
    clamp.([1, 5], 2, 4)
    changed(v -> v .= 0, [1, 2])
    changed(v -> v .= (3, 4), [1, 2])
    changed(v -> v .= [3;;], [1, 2])
    changed(v -> v .= [3 4], [1, 2])
    changed(A -> A .= A', [1 2; 3 4])
    changed(A -> A .-= view(A, 1:1, :), [1 2; 3 4])
    changed(v -> view(v, 2:4) .+= view(v, 1:3), [1, 2, 3, 4])
    changed(v -> v[[1, 1]] .+= 1, [1, 2])
    changed(v -> v[1] .= 0, [[1], [2]])
    changed(v -> v .= "a", Any[1, 2])
    changed(v -> v .= Ref([1]), Any[1, 2])
    changed(z -> z .= 2, fill(1))
    changed(b -> b .= [1, 0], trues(2))
    changed(b -> b .= .!b .| [false true], trues(2, 2))
    changed(d -> d[1] .= 5, Dict(1 => [1]))
    (n = Ref(0); zeros(Int, 3) .= (() -> n[] += 1).())
    (1, 2) .= 1
    (x = [1.0, 4.0]; @. sqrt(x) + x^2 - $sum(x))
    (x = [1, 2]; @. x = x * 2 + 1)
    (x = [1, 2]; @. x += 1 < x <= 2)
    (x = [1, 2]; @. x > 1 && x < 3)
    (x = [1, 2, 3]; @. x[1:2] * 2)
    (x = [1.26]; @. round(x; digits=1))
    (x = [1, 2]; @. let y = x + 1; y * y end)
    (x = [1, 2]; @. x' * x)
    @. Int[1, 2] isa Int
    collect(Lazy(+, [1, 2], [1 2]))
    Lazy(+, [1, 2], [1 2])[2, 2]
    length(Lazy(+, 1:3, 1))
    sum(Lazy(*, [1, 2], [3, 4]))
    Broadcast.flatten(Lazy(+, Lazy(*, [1], 2), 3)).args
    copy(Broadcast.instantiate(Broadcast.flatten(Lazy(-, 1, Lazy(*, [1], 2)))))
    Broadcast.broadcast_shape((2, 1), (1, 3))
    Broadcast.combine_styles([1], (1,), 1)
    (.+)([1], [2])
    reduce(.+, [[1], [2]])
    [1, 2] + [0.5, 0.5]
    [1, 2] + [1; 2;;]
    fill(1) + fill(2)
    -[true]
    2 \ [2, 4]
    [1, 2] // 2
    [[1], [2]] * 2
    real([1 + 2im])
    imag([1, 2])
    conj([im])
    complex([1])
    float([1, missing])
    float(Any[1])
    iszero([0 0])
    isone([1 0; 0 1])
    [1.0, 2] ≈ [1, 2 + 1e-10]
    isapprox([1.0], [1.1]; atol=0.2)
    [Inf] ≈ [Inf]
    [[1.0]] ≈ [[1.0]]
    [1, missing] == [1, 2]
    [1, missing] == [2, 2]
    [1 2; 3 4] * [1, 1]
    [1 2; 3 4] * [0.5 0; 0 2]
    [1, 2]' * [3, 4]
    [1, 2] * [3, 4]'
    [1, 2]' * [1 2; 3 4]
    [1 2; 3 4]' * [1 2; 3 4]
    [1 1; 1 0]^10
    [1//1 2; 3 4] \ [1, 2]
    inv([1//1 2; 3 4])
    inv([2.0 0; 0 4])
    [true false] * [true, true]
    zeros(2, 0) * zeros(0, 2)
    sum(reshape(1:900, 3, 300) * reshape(1:1500, 300, 5))
    [im 2]'
    [1, 2]''
    copy([1 2; 3 4]')
    2 * [1, 2]'
    [1, 2]' .+ 1
    kron([1, 2], [1 10])
end

# Inference finds a concrete result type for the common operations on arrays.
const Arguments = (Vector{Float64}, Matrix{Float64}, Array{Int,3}, BitVector, Vector{Int}, Int)

macro concrete(block)
    checks = [:(check($(block.args[i].line), $(esc(:((v, M, A, b, p, n) -> $(block.args[i+1])))))) for i in 1:2:length(block.args)]
    return Expr(:block, checks..., :(println($(length(checks)), " checked")))
end

function check(line, f)
    T = Base.promote_op(f, Arguments...)
    isconcretetype(T) || println("line ", line, " infers as ", T)
end

@concrete begin
    v[2:n]
    v[p]
    v[b]
    M[:, n]
    M[n, :]
    M[p, 1:n]
    A[:, n, :]
    A[n, n, n]
    M[CartesianIndex(n, n)]
    M[M .> 0]
    setindex!(M, v, :, n)
    view(M, :, n)
    view(M, n, :)
    view(A, 1:n, n, :)
    view(view(M, 1:n, :), n, 1:2:n)
    view(M, 1:n)
    view(v, p)
    view(M, 1:n, 1:n)[n]
    @views M[2:end, 1]
    copy(view(M, 1:n, 1:n))
    selectdim(A, 2, n)
    reshape(v, n, :)
    vec(M)
    reshape(1:n, 2, n)
    dropdims(A; dims=n)
    permutedims(M)
    permutedims(A, (2, 1, 3))
    reinterpret(UInt8, v)[n]
    M' * v
    M * M
    v' * v
    M \ v
    M^n
    2v - v / n
    v .+ 1
    M .* v .+ v'
    sqrt.(abs.(v .- n))
    v .> 0
    b .& b
    v .^ 2
    round.(Int, v)
    Float32.(M)
    (1, 2.0) .* n
    ntuple(float, Val(6)) .+ 1 .* n
    (v .= v .* 2 .+ p)
    (M[:, n] .+= v)
    (1:n) .* 2 .+ 1
    string.(p)
    [2x for x in v]
    [x for x in v if x > 0]
    [i * j for i in 1:n, j in v]
    [(i, j) for i in 1:n for j in 1:i]
    map(+, v, p)
    map(abs, M)
    map(x -> [x], p)
    collect(zip(v, p))
    collect(1:n)
    filter(isodd, p)
    [n, 1.0]
    Float32[n, 1]
    zeros(n, n)
    fill(n, 2, 2)
    trues(n)
    similar(A, Float32)
    sum(v)
    sum(abs2, M)
    sum(x^2 for x in v)
    sum(x for x in v if x > 0)
    sum(i * j for i in 1:n for j in 1:i)
    sum(view(M, 1:n, 1:n))
    prod(p)
    maximum(v)
    maximum(v; init=0.0)
    extrema(M)
    count(b)
    count(isodd, p)
    any(isodd, p)
    n in p
    foldr(+, v)
    mapreduce(*, +, v, v)
    sum(b)
    sum(1:n)
    sum(M; dims=n)
    maximum(A; dims=(1, 3))
    count(isodd, A; dims=1)
    findmax(v)
    argmin(M)
    findmax(M; dims=1)
    argmax(abs, v)
    findall(b)
    findall(isodd, A)
    cumsum(v)
    cumsum(M; dims=2)
    accumulate(max, p)
    diff(v)
    [v; v]
    [v; n]
    [v v]
    [M v]
    [M; M]
    [n 1; 2 3.0]
    [M v; v' 1.0]
    [n; 1]
    cat(M, M; dims=3)
    reduce(vcat, [v, v])
    reduce(hcat, [v, v])
    stack([v, v])
    repeat(v, n)
    repeat(v; inner=2)
    reverse(v)
    reverse(M; dims=n)
    circshift(v, n)
    rotl90(M)
    eachcol(M)
    eachrow(M)[n]
    map(sum, eachslice(A; dims=3))
    v == p
    hash(M)
    v ≈ v
    1:2:n
    0:0.1:n
    range(0, 1, n)
    range(0.0; step=0.5, length=n)[2]
    reverse(1:n)
    (1:n)[2:2:n]
    first(CartesianIndices(A))
    LinearIndices(M)[n, n]
    splice!(v, 1:2)
    append!(v, p)
    first(v, n)
end

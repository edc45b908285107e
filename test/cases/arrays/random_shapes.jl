# Seeded arrays, wrappers and indices give the expected results through the general operations.
const state = Ref(UInt64(11))
draw(r) = (state[] = state[] * 0x5851f42d4c957f2d + 0x14057b7ef767814f; r[Int(state[] >> 33)%length(r)+1])
digest(A) = foldl((h, x) -> (31h + Int(x)) % 1000003, A; init=7)
describe(x) = x isa AbstractArray ? string(join(size(x), 'x'), eltype(x) === Bool ? "b" : "", ':', digest(x)) : repr(x)

function attempt(@nospecialize f)
    text = try
        describe(f())
    catch failure
        string(nameof(typeof(failure)))[1:5]
    end
    print(text, ' ')
end

function some_array(dims)
    A = reshape(Int[draw(0:9) for _ in 1:prod(dims; init=1)], dims)
    kind = draw(1:6)
    kind == 1 && return A .> 4
    kind == 2 && return view(A, map(n -> n:-1:1, dims)...)
    kind == 3 && return reshape(1:length(A), dims)
    kind == 4 && length(dims) == 2 && return PermutedDimsArray(permutedims(A), (2, 1))
    return A
end

function some_index(n)
    kind = draw(1:8)
    kind == 1 && return (:)
    kind == 2 && return draw(1:n+1):draw(0:n)
    kind == 3 && return n:-2:1
    kind == 4 && return Int[draw(1:max(n, 1)) for _ in 1:draw(0:3)]
    kind == 5 && return Bool[draw(0:1) for _ in 1:n]
    kind == 6 && return fill(1, 1, 2)
    return draw(1:n+(draw(1:9) == 1 || n == 0))
end

for _ in 1:120
    dims = ntuple(_ -> draw((0, 1, 1, 2, 2, 3, 3, 4, 5)), draw((1, 2, 2, 3)))
    A = some_array(dims)
    B = some_array(map(n -> draw(1:3) == 1 ? 1 : n, dims[1:draw(1:length(dims))]))
    I = draw(1:6) == 1 ? (some_index(length(A)),) : map(some_index, dims)
    d, shift = draw(1:length(dims)), draw(-3:3)
    attempt(() -> A[I...])
    attempt(() -> view(A, I...))
    J = checkbounds(Bool, A, I...) ? map(some_index, size(view(A, I...))) : ()
    attempt(() -> view(view(A, I...), J...))
    attempt(() -> (C = collect(Int, A); C[I...] .= 1 .+ C[I...]; C))
    attempt(() -> A .* 2 .+ B)
    attempt(() -> A .> B)
    attempt(() -> sum(A; dims=d))
    attempt(() -> maximum(A; dims=d, init=-1))
    attempt(() -> cumsum(A; dims=d))
    attempt(() -> reverse(A; dims=d))
    attempt(() -> circshift(A, shift))
    attempt(() -> cat(A, B; dims=d))
    attempt(() -> repeat(B; outer=(2, 1, 2)))
    attempt(() -> LinearIndices(A)[findall(==(1), A)])
    println()
end

for _ in 1:40
    n = draw((1, 63, 64, 65, 127, 128, 129, 200))
    bits, i, j = BitVector(draw(1:4) == 1 for _ in 1:n), draw(1:n), draw(1:n)
    for f in (() -> bits << i, () -> bits >> j, () -> bits[i:j], () -> findnext(bits, i), () -> findprev(!, bits, j),
              () -> [bits; bits[i:end]], () -> .!bits .⊻ reverse(bits), () -> findall(bits), () -> all(bits[i:j]),
              () -> copyto!(bits, i, bits, j, n - max(i, j) + 1), () -> (1:n) .% 3 .== bits)
        attempt(f)
    end
    println()
end

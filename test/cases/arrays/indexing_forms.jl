# Less common forms of indexing, views and reshaping.
include("report.inc")

cube() = collect(reshape(1:24, 2, 3, 4))
grid() = [10i + j for i in 1:3, j in 1:4]
changed(f, A) = (f(A); A)

@each begin
    cube()[:, :]
    cube()[2, :, 1, 1]
    cube()[2, :, 1, :]
    cube()[:, CartesianIndex(2, 2)]
    cube()[[CartesianIndex(1, 2), CartesianIndex(2, 3)], 2:3]
    cube()[cube() .> 20]
    cube()[CartesianIndex(), 3]
    grid()[:, [CartesianIndex()], 1:2]
    grid()[trues(12)]
    grid()[trues(4, 3)]
    grid()[Any[1, 2]]
    grid()[UInt8[1, 2], 0x01:0x02]
    grid()[[1.0]]
    grid()[CartesianIndices(grid())]
    grid()[LinearIndices(grid())]
    grid()[:, falses(4)]
    fill(3)[:]
    fill(3)[1, 1]
    fill(3)[[1, 1]]
    fill(3)[CartesianIndex()]
    [1, 2][:, :]
    [1, 2][1:2, 1:1, 1]
    [1, 2][CartesianIndex(2, 1)]
    grid()[2:end, begin]
    changed(A -> A[:, 1] = 1:3, grid())
    changed(A -> A[1, :] = [1 2 3 4], grid())
    changed(A -> A[A .> 30] = 1:4, grid())
    changed(A -> A[CartesianIndex(2, 2)] = 0, grid())
    changed(A -> A[1:2, 1:2] = A[2:3, 2:3], grid())
    changed(A -> A[1:2, 1:3] = ones(3, 2), grid())
    changed(A -> A[2:3, :] = view(A, 1:2, :), grid())
    changed(A -> A[A] = [1, 2, 3], [3, 1, 2])
    changed(A -> A[1:2] = (1, 2), grid())
    changed(A -> A[] = 4, fill(1))
    view(cube(), :, 2, :)
    view(view(cube(), :, 2:3, :), 2, :, 2:2:4)
    view(view(grid(), [3, 1], :), [2], 2:3)
    view(view(grid(), 1:2, 1:2), 2:3)
    view(grid(), [1 2; 3 4])
    view(view(grid(), [1 2; 3 4]), 1, :)
    view(grid(), [CartesianIndex(1, 2)])
    view(grid(), CartesianIndices((1:2, 2:3)))
    view(grid(), :, :, 1)
    view([1, 2], :, :)
    view(fill(1))
    view([1], 1)
    view(grid(), 2, :)[end:-1:1]
    view(cube(), :, :, 2:3)[7]
    view(grid(), grid() .> 30)
    view(view([1, 2, 3], 2:3), [true, false])
    map(IndexStyle, (view(cube(), :, :, 1), view(cube(), :, 1:2, 1), view(cube(), 1, :, :), view(cube(), 1, :, 1:2), view(cube(), :, 1, :), view(cube(), 1:2, :, 1), view(cube(), 1, 1:2:3, 1), view(cube(), [1], 1, 1)))
    strides(view(cube(), 2, 3:-1:1, 1:2:3))
    strides(view(grid(), [1], 1))
    stride(cube(), 4)
    parentindices(view(view(grid(), :, 2:4), 2, 2:3))
    (A = grid(); GC.@preserve A unsafe_load(pointer(view(A, 2:3, 2:3), 3)))
    (A = grid(); @view A[end, begin+1:end])
    (A = grid(); @views A[1, 2] + sum(A[:, end]))
    changed(A -> @views(A[:, 1] .+= A[:, 2]), grid())
    changed(A -> @views(A[1, 1] += A[2, 2]), grid())
    @views Int8[1, 2][2:end]
    @views (1, 2, 3)[2:end]
    @views "abc"[2:end]
    @views Dict(1 => 2)[1]
    changed(A -> @view(A[1:2]) .= 0, [1, 2, 3])
    reshape(grid(), :, 2)
    reshape(view(grid(), 1:2, :), 4, 2)
    reshape(reshape(1:6, 2, 3), 3, 2)
    vec(reshape(1:4, 2, 2))
    reshape(cube(), Val(2))
    reshape([1, 2], Val(3))
    reshape(Int[], 0, :)
    reshape(Int[], :, 3)
    reshape(grid(), axes(grid()'))
    reshape(trues(4), 2, 2)
    vec(fill(1))
    dropdims(ones(1, 1); dims=(1, 2))
    dropdims(ones(1, 1); dims=(1, 1))
    insertdims([1, 2]; dims=1)
    selectdim(cube(), 3, 2)
    permutedims(cube(), [2, 3, 1])
    PermutedDimsArray(cube(), (3, 1, 2))[2, :, :]
    permutedims(1:3)
    permutedims(fill(1), ())
    sum(permutedims(reshape(1:4000, 50, 80)) .* reshape(1:4000, 80, 50))
    collect(reinterpret(UInt16, view(UInt8[1, 2, 3, 4, 5, 6, 7, 8], 1:2:8)))
    changed(A -> reinterpret(UInt8, view(A, 1:2:3))[4] = 1, UInt16[0, 0, 0])
    collect(reinterpret(Float64, 1:1))
    size(reinterpret(Int32, grid()))
    reinterpret(Int, reinterpret(UInt8, [1]))
    collect(reinterpret(reshape, Float64, [1.0 + 2im]))
    isassigned(grid(), 1, 5)
    isassigned(view(Vector{Any}(undef, 2), 1:2), 1)
    isassigned(fill(1))
    isassigned(1:3, 3)
    get(grid(), CartesianIndex(9, 9), 0)
    checkbounds(Bool, cube(), 1, 1)
    checkbounds(Bool, grid(), [CartesianIndex(4, 1)])
    checkindex(Bool, 1:3, 2.5)
    CartesianIndices((2, 3))[2:3]
    CartesianIndices((2, 3))[:, 2]
    CartesianIndices((2, 3))[:, 2:3]
    LinearIndices((2, 3))[2:3]
    LinearIndices((2, 3))[:, 2]
    collect(LinearIndices((2:3,)))
    CartesianIndices((2,))[:]
    step(CartesianIndex(1, 1):CartesianIndex(2, 2):CartesianIndex(3, 3))
    CartesianIndex{2}()
    (1, 2)[CartesianIndex(2)]
    in(CartesianIndex(1), CartesianIndices((2, 2)))
    collect(pairs(IndexLinear(), [1 2]))
    collect(enumerate([1 2; 3 4]))
    collect(zip([1 2], [3 4]))
    values([1])
    ((a, b...) = view([1, 2, 3], :); b)
    ((a, b...) = 1:3; b)
    ((a, b..., c) = [1 2; 3 4]; b)
    only([1])
    first([1 2; 3 4], 3)
    last([1 2; 3 4], 3)
    collect(Iterators.reverse(view(grid(), 1:2, 1:2)))
    copyto!(zeros(Int, 2, 3), view(grid(), 1:2, 1:2))
    copyto!(view(zeros(3, 3), 1:2, 1:2), 1:4)
    copyto!(zeros(3), 2, (x for x in 1:5), 3, 2)
    copyto!(zeros(3), 2, (7, 8))
    changed(v -> copyto!(v, 2, v, 1, 3), [1, 2, 3, 4])
    changed(v -> copyto!(view(v, 2:4), view(v, 1:3)), [1, 2, 3, 4])
    copy(view(grid(), 1, 1))
    Vector{Any}(Vector{String}(undef, 1))
    Base.mightalias([1], [1])
    (v = [1, 2, 3]; Base.mightalias(view(v, 1:1), view(v, 2:3)))
    (v = [1, 2]; Base.mightalias(v, reshape(v, 1, 2)))
    Base.has_offset_axes(1:2, [1])
    sizeof(view([1, 2], 1:1))
    sizeof(Vector{Nothing}(undef, 3))
    sizeof(Any[1])
end

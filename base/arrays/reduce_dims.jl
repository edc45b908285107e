# Reductions along chosen dimensions. The result keeps those dimensions, with length one.

function checked_region(dims)
    for d in dims
        d isa Integer || throw_argument_error("reduced dimension(s) must be integers")
        d >= 1 || throw_argument_error(string("region dimension(s) must be ≥ 1, got ", d))
    end
    return dims
end

reduced_index(::OneTo) = OneTo(1)
reduced_index(axis::IdentityRange) = oftype(axis, typeof(axis)(reduced_index(axis.indices)))
reduced_index(axis::AbstractUnitRange) = oftype(axis, first(axis):first(axis))

reduced_indices(A::AbstractArray, dims) = reduced_indices(axes(A), dims)
function reduced_indices(shape::NTuple{N,Any}, dims) where {N}
    checked_region(dims)
    return ntuple(d -> d in dims ? reduced_index(shape[d]) : shape[d], Val(N))
end

function reduce_over(f::F, op::OP, init, A::AbstractArray,
                     dims::Union{Number,Tuple,AbstractArray,AbstractSet}) where {F,OP}
    shape = reduced_indices(A, dims)
    init isa NoInit || return mapreducedim!(f, op, fill!(similar(A, typeof(init), shape), init), A)
    if isempty(A)
        any(isempty, shape) && !any(d -> size(A, d) == 0 && !(op isa Union{Addition,Multiplication}), dims) &&
            return similar(A, inferred_eltype(Generator(x -> reduce_first(op, f(x)), A)), shape)
        nothing_yet = op isa Union{Addition,Multiplication} ?
            reduce_empty(op, inferred_eltype(Generator(f, A))) : empty_reduction(f, op, A)
        return fill!(similar(A, typeof(nothing_yet), shape), nothing_yet)
    end
    # Sweeping in memory order needs one type for all the partial results.
    if length(shape) > 1 && !(1 in dims) && eltype(A) <: Number && Core.typeflag(eltype(A), :concrete)
        seeds = collect_similar(A, Generator(I -> reduce_first(op, f(A[I])), CartesianIndices(shape)))
        if Core.typeflag(eltype(seeds), :isbits) && op isa Union{Addition,Multiplication,typeof(max),typeof(min)}
            return sweep_reduction!(f, op, seeds, A, true)
        end
    end
    return collect_similar(A, Generator(I -> reduce_slice(f, op, A, shape, I), CartesianIndices(shape)))
end

# The positions of `A` that are reduced into position `I` of a result with the axes `shape`.
@inline function reduced_box(A::AbstractArray, shape::Tuple, I::CartesianIndex)
    return map((axis, kept, i) -> length(kept) == 1 ? UnitRange{Int}(axis) : (i:i), axes(A), shape, I.I)
end

function reduce_slice(f::F, op::OP, A::AbstractArray, shape::Tuple, I::CartesianIndex) where {F,OP}
    box = CartesianIndices(reduced_box(A, shape, I))
    if IndexStyle(A) isa IndexLinear
        from, to = linear_index(axes(A), first(box).I), linear_index(axes(A), last(box).I)
        to - from + 1 == length(box) && return reduce_span(f, op, A, from, to)
    end
    return fold_left(J -> f(@inbounds A[J]), op, NoInit(), box)
end

# The axes of `R`, extended to the dimensions of `A`; each must match or have length one.
function result_axes(R::AbstractArray, A::AbstractArray{T,N}) where {T,N}
    for d in 1:max(ndims(R), N)
        size(R, d) == 1 || axes(R, d) == axes(A, d) || throw(DimensionMismatch(
            string("reduction on array with indices ", axes(A), " with output with indices ", axes(R))))
    end
    return ntuple(d -> axes(R, d), Val(N))
end

@inline result_index(axis, i::Int) = ifelse(length(axis) == 1, Int(first(axis)), i)

function mapreducedim!(f::F, op::OP, R::AbstractArray, A::AbstractArray) where {F,OP}
    return sweep_reduction!(f, op, R, A, false)
end

# Folds each element of `A` into its place in `R`. If `seeded`, the first slice is there already,
# and the first dimension is not reduced.
function sweep_reduction!(f::F, op::OP, R::AbstractArray, A::AbstractArray, seeded::Bool) where {F,OP}
    shape = result_axes(R, A)
    ndims(A) == 0 && return setindex!(R, op(R[], f(A[])))
    for column in CartesianIndices(tail(axes(A)))
        target = map(result_index, tail(shape), column.I)
        seeded && target === column.I && continue
        if length(shape[1]) == 1
            top = Int(first(shape[1]))
            result = R[top, target...]
            for i in axes1(A)
                result = op(result, f(@inbounds A[i, column.I...]))
            end
            R[top, target...] = result
        else
            for i in axes1(A)
                item = op(@inbounds(R[i, target...]), f(@inbounds A[i, column.I...]))
                @inbounds R[i, target...] = item
            end
        end
    end
    return R
end

function fill_with_first_slice!(f::F, R::AbstractArray, A::AbstractArray) where {F}
    shape = result_axes(R, A)
    isempty(A) && !isempty(R) && throw_empty_reduction()
    for I in CartesianIndices(shape)
        R[I] = f(A[map((i, kept, axis) -> length(kept) == 1 ? first(axis) : i, I.I, shape, axes(A))...])
    end
    return R
end

"Sums `A`, or `f` of its elements, over the dimensions in which `R` has length one, into `R`."
function sum!(f, R::AbstractArray{T}, A::AbstractArray; init::Bool=true) where {T}
    return mapreducedim!(f, add_sum, init ? fill!(R, zero(T)) : R, A)
end
"Multiplies `A`, or `f` of its elements, over the dimensions in which `R` has length one, into `R`."
function prod!(f, R::AbstractArray{T}, A::AbstractArray; init::Bool=true) where {T}
    return mapreducedim!(f, mul_prod, init ? fill!(R, one(T)) : R, A)
end
"Counts the true elements over the dimensions in which `R` has length one, into `R`."
count!(f, R::AbstractArray, A::AbstractArray; init::Bool=true) = sum!(AsBool(f), R, A; init)
"Tests for any true element over the dimensions in which `R` has length one, into `R`."
function any!(f, R::AbstractArray, A::AbstractArray; init::Bool=true)
    return mapreducedim!(f, |, init ? fill!(R, false) : R, A)
end
"Tests for all elements being true over the dimensions in which `R` has length one, into `R`."
all!(f, R::AbstractArray, A::AbstractArray; init::Bool=true) = mapreducedim!(f, &, init ? fill!(R, true) : R, A)
"Takes the largest element over the dimensions in which `R` has length one, into `R`."
function maximum!(f, R::AbstractArray, A::AbstractArray; init::Bool=true)
    return mapreducedim!(f, max, init ? fill_with_first_slice!(f, R, A) : R, A)
end
"Takes the smallest element over the dimensions in which `R` has length one, into `R`."
function minimum!(f, R::AbstractArray, A::AbstractArray; init::Bool=true)
    return mapreducedim!(f, min, init ? fill_with_first_slice!(f, R, A) : R, A)
end
"Takes the smallest and largest element over the dimensions in which `R` has length one, into `R`."
function extrema!(f, R::AbstractArray, A::AbstractArray; init::Bool=true)
    return mapreducedim!(Twice(f), widen_extrema, init ? fill_with_first_slice!(Twice(f), R, A) : R, A)
end

for name in (:sum!, :prod!, :count!, :any!, :all!, :maximum!, :minimum!, :extrema!)
    @eval $name(R::AbstractArray, A::AbstractArray; init::Bool=true) = $name(identity, R, A; init)
end

# Extremes with their positions

function extremes_over(beats::B, f::F, A::AbstractArray, shape::Tuple) where {B,F}
    isempty(A) && !any(isempty, shape) && throw_argument_error("collection slices must be non-empty")
    return map(CartesianIndices(shape)) do I
        box = CartesianIndices(reduced_box(A, shape, I))
        value, at = find_extreme(beats, J -> f(A[J]), box)
        (value, A isa AbstractVector ? box[at][1] : box[at])
    end
end

function find_extremes_along(beats::B, f::F, A::AbstractArray, dims) where {B,F}
    found = extremes_over(beats, f, A, reduced_indices(A, dims))
    return (map(first, found), map(last, found))
end

function store_extremes!(beats::B, values::AbstractArray, indices::AbstractArray, A::AbstractArray,
                         init::Bool) where {B}
    axes(values) == axes(indices) || throw(DimensionMismatch("Find-reduction: outputs must have the same indices"))
    for (i, (value, at)) in zip(eachindex(values), extremes_over(beats, identity, A, result_axes(values, A)))
        if init || beats(value, values[i])
            values[i], indices[i] = value, at
        end
    end
    return (values, indices)
end

"Like `findmax` over the dimensions in which `values` has length one, into `values` and `indices`."
function findmax!(values::AbstractArray, indices::AbstractArray, A::AbstractArray; init::Bool=true)
    return store_extremes!(beats_maximum, values, indices, A, init)
end
"Like `findmin` over the dimensions in which `values` has length one, into `values` and `indices`."
function findmin!(values::AbstractArray, indices::AbstractArray, A::AbstractArray; init::Bool=true)
    return store_extremes!(beats_minimum, values, indices, A, init)
end

# Nested iterators fold as nested loops, which spares them the state of both levels at each step.
# A filter folds as one loop with a test in it, which can vectorize.

fold_left(f::F, op::OP, init, g::Generator{<:Filter}) where {F,OP} = fold_kept(f, g.f, op, init, g.iter, g)
fold_left(f::F, op::OP, init, kept::Filter) where {F,OP} = fold_kept(f, identity, op, init, kept, kept)

function fold_kept(f::F, g::G, op::OP, init, kept::Filter, whole) where {F,G,OP}
    next = iterate(kept)
    next === nothing && return init isa NoInit ? empty_reduction(f, op, whole) : init
    item = f(g(getfield(next, 1)))
    result = init isa NoInit ? reduce_first(op, item) : op(init, item)
    while (next = iterate(kept.itr, getfield(next, 2))) !== nothing
        x = getfield(next, 1)
        kept.flt(x) && (result = op(result, f(g(x))))
    end
    return result
end

function fold_left(f::F, op::OP, init, nested::Flatten) where {F,OP}
    result = init
    for inner in nested.it, x in inner
        item = f(x)
        result = result isa NoInit ? reduce_first(op, item) : op(result, item)
    end
    return result isa NoInit ? empty_reduction(f, op, nested) : result
end

# Covariance and correlation. `dims` is the dimension along which the observations lie.

# One observation to a row, and one variable to a column.
function observations(X::AbstractMatrix, dims::Int)
    dims in (1, 2) || throw(ArgumentError("dims must be 1 or 2, got $dims"))
    return dims == 1 ? X : transpose(X)
end
observations(x::AbstractVector, dims::Int) = x

center_of(x::AbstractVector, dims::Int) = mean(x)
center_of(X::AbstractMatrix, dims::Int) = mean(X; dims)

# The sums of products of data that is centered already.
unscaled_covzm(x::AbstractVector) = sum(v -> v * v', x)
unscaled_covzm(x::AbstractVector{<:Number}) = sum(abs2, x)
unscaled_covzm(x::AbstractVector, y::AbstractVector) = sum(a * b' for (a, b) in paired(x, y))
unscaled_covzm(x::AbstractVector{<:Number}, y::AbstractVector{<:Number}) = dot(y, x)
unscaled_covzm(X::AbstractMatrix, dims::Int) = conj(dims == 1 ? X' * X : conj(X * X'))
function unscaled_covzm(X::AbstractVecOrMat, Y::AbstractVecOrMat, dims::Int)
    return transpose(observations(X, dims)) * conj(reshape(observations(Y, dims), Val(2)))
end

function paired(x::AbstractVector, y::AbstractVector)
    length(x) == length(y) || throw(DimensionMismatch("inconsistent lengths"))
    return zip(x, y)
end

centered(x::AbstractVector, center) = map(v -> v - center, x)
centered(X::AbstractMatrix, center) = convert(Matrix, X .- center)

covm(x::AbstractVector, center; corrected::Bool=true) = unscaled_covzm(centered(x, center)) / (length(x) - corrected)
function covm(X::AbstractMatrix, center, dims::Int=1; corrected::Bool=true)
    return unscaled_covzm(centered(X, center), dims) / (size(X, dims) - corrected)
end
function covm(x::AbstractVector, x_center, y::AbstractVector, y_center; corrected::Bool=true)
    return unscaled_covzm(centered(x, x_center), centered(y, y_center)) / (length(x) - corrected)
end
function covm(X::AbstractVecOrMat, x_center, Y::AbstractVecOrMat, y_center, dims::Int=1; corrected::Bool=true)
    products = unscaled_covzm(centered(X, x_center), centered(Y, y_center), dims)
    return products / (size(observations(X, dims), 1) - corrected)
end

"""
    cov(x[, y]; corrected=true[, dims=1])

The covariance of two vectors, or the matrix of covariances between variables whose observations
lie along `dims`. The divisor is that of `var`.
"""
cov(x::AbstractVector; corrected::Bool=true) = covm(x, mean(x); corrected)
cov(X::AbstractMatrix; dims::Int=1, corrected::Bool=true) = covm(X, center_of(X, dims), dims; corrected)
cov(x::AbstractVector, y::AbstractVector; corrected::Bool=true) = x === y ? cov(x; corrected) : covm(x, mean(x), y, mean(y); corrected)
function cov(X::AbstractVecOrMat, Y::AbstractVecOrMat; dims::Int=1, corrected::Bool=true)
    return covm(X, center_of(X, dims), Y, center_of(Y, dims), dims; corrected)
end

clampcor(x) = x isa Real ? clamp(x, -1, 1) : x

function cov2cor!(C::AbstractMatrix, deviations::AbstractArray)
    size(C) == (length(deviations), length(deviations)) || throw(DimensionMismatch("inconsistent dimensions"))
    cov2cor!(C, deviations, deviations)
    C[diagind(C)] .= oneunit(eltype(C))
    return C
end

function cov2cor!(C::AbstractMatrix, of_rows, of_columns)
    require_one_based_indexing(C, of_rows, of_columns)
    size(C) == (length(of_rows), length(of_columns)) || throw(DimensionMismatch("inconsistent dimensions"))
    for j in axes(C, 2), i in axes(C, 1)
        C[i, j] = clampcor(C[i, j] / (of_rows[i] * of_columns[j]))
    end
    return C
end

column_lengths(X::AbstractVecOrMat, dims::Int) = sqrt!(sum(abs2, observations(X, dims); dims=1))

corm(x::AbstractVector{T}, center) where {T} = T === Missing ? missing : one(float(nonmissingtype(T)))
function corm(X::AbstractMatrix, center, dims::Int=1)
    C = unscaled_covzm(centered(X, center), dims)
    return cov2cor!(C, sqrt.(real.(diag(C))))
end

function corm(x::AbstractVector, x_center, y::AbstractVector, y_center)
    pairs = paired(x, y)
    isempty(x) && throw(ArgumentError("correlation only defined for non-empty vectors"))
    xx, yy = zero(sqrt(abs2(one(first(x))))), zero(sqrt(abs2(one(first(y)))))
    xy = zero(first(x) * first(y)')
    for (a, b) in pairs
        u, v = a - x_center, b - y_center
        xx, yy, xy = xx + abs2(u), yy + abs2(v), xy + u * v'
    end
    # In this order nothing overflows, and a vector's correlation with itself is exactly one.
    return clampcor(xy / max(xx, yy) / sqrt(min(xx, yy) / max(xx, yy)))
end

function corm(X::AbstractVecOrMat, x_center, Y::AbstractVecOrMat, y_center, dims::Int=1)
    U, V = centered(X, x_center), centered(Y, y_center)
    return cov2cor!(unscaled_covzm(U, V, dims), column_lengths(U, dims), column_lengths(V, dims))
end

"""
    cor(x[, y][; dims=1])

Pearson's correlation of two vectors, or the matrix of correlations between variables whose
observations lie along `dims`.
"""
cor(x::AbstractVector) = corm(x, nothing)
cor(X::AbstractMatrix; dims::Int=1) = corm(X, center_of(X, dims), dims)
cor(x::AbstractVector, y::AbstractVector) = corm(x, mean(x), y, mean(y))
function cor(X::AbstractVecOrMat, Y::AbstractVecOrMat; dims::Int=1)
    return corm(X, center_of(X, dims), Y, center_of(Y, dims), dims)
end

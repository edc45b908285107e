# LAPACK's routines that make and apply Householder reflections, and those for least squares.

# The letter for the adjoint is 'T' for real numbers, and only that.
adjoint_letter(::Type{T}, how::Letter) where {T} = T <: Real && chktrans(how) == 'C' ? 'T' : chktrans(how)

# The order of the orthogonal matrix that stands on that `side` of `C`.
order_beside(side::Letter, C::AbstractVecOrMat) = size(C, chkside(side) == 'L' ? 1 : 2)

for (form, by_columns) in ((:qr, true), (:ql, true), (:lq, false), (:rq, false))
    factor, generate, apply = Symbol(:ge, form, :f), Symbol(:org, form), Symbol(:orm, form)
    factor! = Symbol(factor, :!)
    @eval begin
        @doc $("Overwrites `A` with its $(uppercase(string(form))) factors. Returns `A` and the scales `τ` of the reflections.")
        function $factor!(A::AbstractMatrix{T}, τ::AbstractVector{T}=fresh(T, minimum(size(A)))) where {T<:BlasFloat}
            isempty(A) || run($(Val(factor)), T, size(A, 1), size(A, 2), A, at_least(τ, minimum(size(A))), workspace(T))
            return (A, τ)
        end

        @doc $("Overwrites the factors from `$factor!` with the thin `Q` of the first `k` reflections.")
        function $(Symbol(generate, :!))(A::AbstractMatrix{T}, τ::AbstractVector{T}, k::Integer=length(τ)) where {T<:BlasFloat}
            m, n = $by_columns ? (size(A, 1), minimum(size(A))) : (minimum(size(A)), size(A, 2))
            k <= min(m, n) || throw(DimensionMismatch("invalid number of reflectors: k = $k should be <= $(min(m, n))"))
            isempty(A) || run($(Val(generate)), T, m, n, k, A, at_least(τ, k), workspace(T))
            return (m, n) == size(A) ? A : A[1:m, 1:n]
        end

        @doc $("Multiplies `C` on the given `side` by the `Q` from `$factor!`, read as `how` says.")
        function $(Symbol(apply, :!))(side::Letter, how::Letter, A::AbstractMatrix{T}, τ::AbstractVector{T},
                                      C::AbstractVecOrMat{T}) where {T<:BlasFloat}
            order, k = order_beside(side, C), length(τ)
            along, across = $by_columns ? size(A) : reverse(size(A))
            along == order && k <= min(order, across) ||
                throw(DimensionMismatch("$k reflections of length $along cannot multiply a matrix of size $(size(C))"))
            isempty(C) || run($(Val(apply)), T, side, adjoint_letter(T, how), size(C, 1), size(C, 2), k, A, τ, Columns(C), workspace(T))
            return C
        end
    end
end

"The QR factorization with column exchanges; columns marked in `jpvt` go first. Returns `(A, τ, jpvt)`."
function geqp3!(A::AbstractMatrix{T}, jpvt::Indices=zeros(Int, size(A, 2)),
                τ::AbstractVector{T}=fresh(T, minimum(size(A)))) where {T<:BlasFloat}
    m, n = size(A)
    isempty(A) && return (A, τ, copyto!(jpvt, 1:n))
    run(Val(:geqp3), T, m, n, A, at_least(jpvt, n), at_least(τ, min(m, n)), workspace(T), real_scratch(T, 2n))
    return (A, τ, jpvt)
end

"The QR factorization in blocks, as many columns wide as `W` has rows, or as a number in its place says. Returns `(A, W)`."
function geqrt!(A::AbstractMatrix{T}, W::AbstractMatrix{T}) where {T<:BlasFloat}
    (m, n), block = size(A), size(W, 1)
    block <= min(m, n) || throw(ArgumentError("block size $block > $(min(m, n)) too large"))
    isempty(A) || run(Val(:geqrt), T, m, n, block, A, sized(W, block, min(m, n)), fresh(T, block * n))
    return (A, W)
end
geqrt!(A::AbstractMatrix{T}, block::Integer) where {T<:BlasFloat} = geqrt!(A, zeros(T, block, minimum(size(A))))

"Like `geqrt!` with a single block, computed by recursion. `A` must not be wide."
function geqrt3!(A::AbstractMatrix{T}, W::AbstractMatrix{T}=zeros(T, size(A, 2), size(A, 2))) where {T<:BlasFloat}
    m, n = size(A)
    m >= n || throw(DimensionMismatch("input matrix A has dimensions ($m,$n), but should have more rows than columns"))
    isempty(A) || run(Val(:geqrt3), T, m, n, A, sized(W, n, n))
    return (A, W)
end

"Multiplies `C` on the given `side` by the `Q` from `geqrt!`, read as `how` says."
function gemqrt!(side::Letter, how::Letter, V::AbstractMatrix{T}, W::AbstractMatrix{T}, C::AbstractVecOrMat{T}) where {T<:BlasFloat}
    order, (block, k) = order_beside(side, C), size(W)
    size(V, 1) == order && k <= minimum(size(V)) ||
        throw(DimensionMismatch("$k reflections of length $(size(V, 1)) cannot multiply a matrix of size $(size(C))"))
    (k == 0 || isempty(C)) && return C
    run(Val(:gemqrt), T, side, adjoint_letter(T, how), size(C, 1), size(C, 2), k, block, V, W, Columns(C),
        fresh(T, block * size(C, side == 'L' ? 2 : 1)))
    return C
end

"Reduces a wide upper trapezoid to a triangle by reflections from the right. Returns `(A, τ)`."
function tzrzf!(A::AbstractMatrix{T}) where {T<:BlasFloat}
    m, n = size(A)
    m <= n || throw(DimensionMismatch("input matrix A has dimensions ($m,$n), but cannot have fewer columns than rows"))
    τ = zeros(T, m)
    isempty(A) || run(Val(:tzrzf), T, m, n, A, τ, workspace(T))
    return (A, τ)
end

"Multiplies `C` on the given `side` by the reflections from `tzrzf!`, read as `how` says."
function ormrz!(side::Letter, how::Letter, A::AbstractMatrix{T}, τ::AbstractVector{T}, C::AbstractVecOrMat{T}) where {T<:BlasFloat}
    order, k = order_beside(side, C), length(τ)
    isempty(C) || run(Val(:ormrz), T, side, adjoint_letter(T, how), size(C, 1), size(C, 2), k, order - k, sized(A, k, order), τ,
                      Columns(C), workspace(T))
    return C
end

# Reductions to nearly diagonal forms

"Reduces `A` to a bidiagonal matrix. Returns `(A, d, e, τq, τp)`."
function gebrd!(A::AbstractMatrix{T}) where {T<:BlasFloat}
    k = minimum(size(A))
    d, e, left, right = zeros(real(T), k), zeros(real(T), k), zeros(T, k), zeros(T, k)
    run(Val(:gebrd), T, size(A, 1), size(A, 2), A, d, e, left, right, workspace(T))
    return (A, d, e, left, right)
end

"Reduces `A` to Hessenberg form, given the range `low:high` from `gebal!`, by default all. Returns `(A, τ)`."
function gehrd!(low::Integer, high::Integer, A::AbstractMatrix{T}) where {T<:BlasFloat}
    τ = fresh(T, checksquare(A) - 1)
    isempty(A) || run(Val(:gehrd), T, size(A, 1), low, high, check_finite(A), τ, workspace(T))
    return (A, τ)
end
gehrd!(A::AbstractMatrix) = gehrd!(1, size(A, 1), A)

"Overwrites the result of `gehrd!` with its `Q`."
function orghr!(low::Integer, high::Integer, A::AbstractMatrix{T}, τ::AbstractVector{T}) where {T<:BlasFloat}
    isempty(A) || run(Val(:orghr), T, checksquare(A), low, high, A, at_least(τ, size(A, 1) - 1), workspace(T))
    return A
end

"Multiplies `C` on the given `side` by the `Q` from `gehrd!`, read as `how` says."
function ormhr!(side::Letter, how::Letter, low::Integer, high::Integer, A::AbstractMatrix{T}, τ::AbstractVector{T},
                C::AbstractVecOrMat{T}) where {T<:BlasFloat}
    n = order_beside(side, C)
    isempty(C) || run(Val(:ormhr), T, side, adjoint_letter(T, how), size(C, 1), size(C, 2), low, high, sized(A, n, n),
                      at_least(τ, n - 1), Columns(C), workspace(T))
    return C
end

"Reduces a Hermitian matrix to a real tridiagonal one. Returns `(A, τ, d, e)`."
function hetrd!(uplo::Letter, A::AbstractMatrix{T}) where {T<:BlasFloat}
    n = checksquare(A)
    τ, d, e = fresh(T, n - 1), fresh(real(T), n), fresh(real(T), n - 1)
    isempty(A) || run(Val((:sytrd, :hetrd)), T, chkuplo(uplo), n, A, d, e, τ, workspace(T))
    return (A, τ, d, e)
end

"Multiplies `C` on the given `side` by the `Q` from `hetrd!`, read as `how` says."
function ormtr!(side::Letter, uplo::Letter, how::Letter, A::AbstractMatrix{T}, τ::AbstractVector{T},
                C::AbstractVecOrMat{T}) where {T<:BlasFloat}
    n = order_beside(side, C)
    isempty(C) || run(Val(:ormtr), T, side, chkuplo(uplo), adjoint_letter(T, how), size(C, 1), size(C, 2), sized(A, n, n),
                      at_least(τ, n - 1), Columns(C), workspace(T))
    return C
end

# Least squares

leading_rows(B::AbstractVecOrMat, n::Integer) = B isa AbstractVector ? B[1:n] : B[1:n, :]

# A copy of right-hand sides of `m` rows, with room for solutions of `n`.
function with_room(B::AbstractVecOrMat{T}, m::Integer, n::Integer) where {T}
    return vcat(sized(B, m, size(B, 2)), zeros(T, max(n - m, 0), Base.tail(size(B))...))
end

"Solves a system of full rank by QR or LQ. Returns the triangular factor, the solution and each column's squared residual."
function gels!(how::Letter, A::AbstractMatrix{T}, B::AbstractVecOrMat{T}) where {T<:BlasFloat}
    m, n = size(A)
    equations, unknowns = chktrans(how) == 'N' ? (m, n) : (n, m)
    X = equations >= unknowns ? sized(B, equations, size(B, 2)) : with_room(B, equations, unknowns)
    run(Val(:gels), T, adjoint_letter(T, how), m, n, size(X, 2), A, Columns(X), workspace(T))
    residuals = T[sum(abs2, view(X, unknowns+1:size(X, 1), j)) for j in 1:size(X, 2)]
    return (m < n ? tril(A[:, 1:m]) : triu(A[1:n, :]), leading_rows(X, unknowns), residuals)
end

"The shortest least-squares solution, by the SVD, and the rank that the relative tolerance `rcond` gives."
function gelsd!(A::AbstractMatrix{T}, B::AbstractVecOrMat{T}, rcond::Real=-1) where {T<:BlasFloat}
    (m, n), rank = size(A), Ref{Cint}(0)
    X, values, work, reals, integers = with_room(B, m, n), fresh(real(T), min(m, n)), ones(T, 1), ones(real(T), 1), ones(Cint, 1)
    # One query answers for all three workspaces, of which only the first has a length argument.
    for querying in (true, false)
        querying || foreach(space -> resize!(space, ceil(Int, 1.001 * real(space[1]))), (work, reals, integers))
        run(Val(:gelsd), T, m, n, size(X, 2), A, Columns(X), values, real(T)(rcond), rank, work, querying ? -1 : length(work),
            if_complex(T, reals), integers)
    end
    return (leading_rows(X, n), Int(rank[]))
end

"Like `gelsd!`, by a QR factorization with column exchanges."
function gelsy!(A::AbstractMatrix{T}, B::AbstractVecOrMat{T}, rcond::Real=eps(real(T))) where {T<:BlasFloat}
    (m, n), rank = size(A), Ref{Cint}(0)
    X = with_room(B, m, n)
    run(Val(:gelsy), T, m, n, size(X, 2), A, Columns(X), zeros(Cint, n), real(T)(rcond), rank, workspace(T), real_scratch(T, 2n))
    return (leading_rows(X, n), Int(rank[]))
end

"The `x` that minimizes `norm(A * x - c)` while `B * x == d`, and the square of that norm."
function gglse!(A::AbstractMatrix{T}, c::AbstractVector{T}, B::AbstractMatrix{T}, d::AbstractVector{T}) where {T<:BlasFloat}
    (m, n), p = size(A), size(B, 1)
    x = zeros(T, n)
    run(Val(:gglse), T, m, n, p, A, sized(B, p, n), sized(c, m), sized(d, p), x, workspace(T))
    return (x, T(sum(abs2, view(c, n-p+1:m))))
end

# Eigenvalues and singular values in any floating-point type, for those that LAPACK lacks (Golub and Van
# Loan, Matrix Computations, chapters 7 and 8).

const MOST_SWEEPS = 200

throw_no_convergence() = error("the iteration did not converge in $MOST_SWEEPS sweeps")

# The rotation `G` for which `G * [a b; b' d] * G'` is diagonal.
function jacobi_rotation(p::Int, q::Int, a::Real, b::Number, d::Real)
    ratio = (a - d) / 2abs(b)
    tangent = copysign(inv(abs(ratio) + hypot(one(ratio), ratio)), ratio)
    c = inv(hypot(one(ratio), tangent))
    return Givens{typeof(b)}(p, q, c, c * tangent * sign(b))
end

# Calls `improve(p, q)` for each pair of indices, until it returns false for all of them.
function sweep_until_still(improve::F, n::Int) where {F}
    for _ in 1:MOST_SWEEPS
        sum(improve(p, q) for q in 2:n for p in 1:q-1; init=0) == 0 && return nothing
    end
    throw_no_convergence()
end

function jacobi_eigen!(A::Matrix{T}) where {T}
    V, negligible = Matrix{T}(I, size(A)), eps(real(T))^2 * norm(check_finite(A))
    sweep_until_still(size(A, 1)) do p, q
        abs(A[p, q]) > negligible || return false
        G = jacobi_rotation(p, q, real(A[p, p]), A[p, q], real(A[q, q]))
        rmul!(lmul!(G, A), G')
        rmul!(V, G')
        A[p, q] = A[q, p] = 0
        return true
    end
    return sorteig!(real(diag(A)), V)
end

# Rotates pairs of columns until all are orthogonal.
function jacobi_svd!(A::Matrix{T}, full::Bool) where {T}
    m, n = size(A)
    m < n && (F = jacobi_svd!(copy(A'), full); return SVD(copy(F.Vt'), F.S, copy(F.U')))
    V, negligible = Matrix{T}(I, n, n), (eps(real(T)) * norm(check_finite(A)))^2
    sweep_until_still(n) do p, q
        x, y = view(A, :, p), view(A, :, q)
        a, b, d = sum(abs2, x), dot(x, y), sum(abs2, y)
        abs(b) > max(m * eps(real(T)) * sqrt(a * d), negligible) || return false
        G = jacobi_rotation(p, q, a, b, d)
        rmul!(A, G')
        rmul!(V, G')
        return true
    end
    order = sortperm(map(norm, eachcol(A)); rev=true)
    # Unlike scaling each column, this completes the basis where singular values vanish.
    Q, R = qr(A[:, order])
    U = full ? collect(Q) : Matrix(Q)
    view(U, :, 1:n) .*= transpose(map(x -> iszero(x) ? one(x) : sign(x), diag(R)))
    return SVD(U, abs.(diag(R)), copy(V[:, order]'))
end

# QR iteration with Wilkinson's shift, on the Hessenberg form of a complex matrix.
function shifted_qr_schur!(H::AbstractMatrix{T}) where {T<:Complex}
    n = checksquare(check_finite(H))
    Z, negligible = Matrix{T}(I, n, n), eps(real(T)) * norm(H)
    similarity!(G) = (rmul!(lmul!(G, H), G'); rmul!(Z, G'))
    clear!(i, j) = (similarity!(givens(H, i - 1, i, j)[1]); H[i, j] = 0)
    for j in 1:n-2, i in n:-1:j+2
        clear!(i, j)
    end
    for bottom in n:-1:2, sweep in Iterators.countfrom(1)
        top = something(findlast(k -> abs(H[k, k-1]) <= negligible, 2:bottom), 0) + 1
        top > 1 && (H[top, top-1] = 0)
        top == bottom && break
        sweep > MOST_SWEEPS && throw_no_convergence()
        half, corner = (H[bottom-1, bottom-1] - H[bottom, bottom]) / 2, H[bottom, bottom-1] * H[bottom-1, bottom]
        root = sqrt(half^2 + corner)
        # Every tenth shift is off the mark, to break cycles.
        shift = H[bottom, bottom] + (sweep % 10 == 0 ? abs(H[bottom, bottom-1]) : argmin(abs, (half + root, half - root)))
        similarity!(givens(H[top, top] - shift, H[top+1, top], top, top + 1)[1])
        foreach(k -> clear!(k, k - 2), top+2:bottom)
    end
    return Schur(H, Z, diag(H))
end

function pairs_from_schur(A::AbstractMatrix)
    F = shifted_qr_schur!(dense_copy(A, complex(eltype(A))))
    vectors = F.Z * triangular_eigenvectors(UpperTriangular(F.T))
    foreach(normalize!, eachcol(vectors))
    return (F.values, vectors)
end

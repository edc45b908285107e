# LAPACK's routines for square linear systems.

# General matrices

"Factorizes `A` as LU with row exchanges. Returns `(A, ipiv, info)`."
function getrf!(A::AbstractMatrix{T}, ipiv::Indices=zeros(Int, minimum(size(A))); check::Bool=true) where {T<:BlasFloat}
    check && check_finite(A)
    return (A, ipiv, lapack(Val(:getrf), T, size(A, 1), size(A, 2), A, at_least(ipiv, minimum(size(A)))))
end

"Overwrites `B` with the solution for the factors from `getrf!`, read as `how` says."
function getrs!(how::Letter, A::AbstractMatrix{T}, ipiv::Indices, B::AbstractVecOrMat{T}) where {T<:BlasFloat}
    n = checksquare(A)
    run(Val(:getrs), T, chktrans(how), n, size(B, 2), A, exchanges(ipiv, n), sides(B, n))
    return B
end

"Overwrites the factors from `getrf!` with the inverse."
function getri!(A::AbstractMatrix{T}, ipiv::Indices) where {T<:BlasFloat}
    run(Val(:getri), T, checksquare(A), A, exchanges(ipiv, size(A, 1)), workspace(T))
    return A
end

"Overwrites `B` with `A \\ B` and `A` with its LU factors. Returns `(B, A, ipiv)`."
function gesv!(A::AbstractMatrix{T}, B::AbstractVecOrMat{T}) where {T<:BlasFloat}
    n = checksquare(A)
    ipiv = zeros(Int, n)
    run(Val(:gesv), T, n, size(B, 2), A, ipiv, sides(B, n))
    return (B, A, ipiv)
end

"""
Solves a system with optional equilibration, and estimates the errors. Returns
`(X, equed, R, C, B, rcond, ferr, berr, growth)`, or when given only `A` and `B`, `(X, rcond, ferr, berr, growth)`.
"""
function gesvx!(fact::Letter, how::Letter, A::AbstractMatrix{T}, AF::AbstractMatrix{T}, ipiv::Indices, equed::Letter,
                R::AbstractVector{S}, C::AbstractVector{S}, B::AbstractVecOrMat{T}) where {S<:BlasReal,T<:Union{S,Complex{S}}}
    n, count = checksquare(A), size(B, 2)
    X, rcond, ferr, berr = similar(B), Ref{S}(), fresh(S, count), fresh(S, count)
    work, more = fresh(T, max(4n, 1)), integer_scratch(T, max(2n, 1))
    scaling = Ref(UInt8(equed)) # Both read and written.
    info = lapack(Val(:gesvx), T, check_letter("fact", fact, "FNE"), chktrans(how), n, count, A, sized(AF, n, n),
                  fact == 'F' ? exchanges(ipiv, n) : sized(ipiv, n), scaling, sized(R, n), sized(C, n), sides(B, n),
                  Columns(X), rcond, ferr, berr, work, more)
    info == n + 1 ? @warn("Matrix is singular to working precision") : checknonsingular(info)
    return (X, Char(scaling[]), R, C, B, rcond[], ferr, berr, T <: Real ? work[1] : more[1])
end
function gesvx!(A::AbstractMatrix{T}, B::AbstractVecOrMat{T}) where {T<:BlasFloat}
    n = size(A, 1)
    results = gesvx!('N', 'N', A, similar(A), zeros(Int, n), 'N', fresh(real(T), n), fresh(real(T), n), B)
    return (results[1], results[6:9]...)
end

"The reciprocal condition number in the norm `'1'`, `'O'` or `'I'`, from the factors of `getrf!` and the matrix's norm."
function gecon!(norm::Letter, A::AbstractMatrix{T}, magnitude::Real) where {T<:BlasFloat}
    n, rcond = checksquare(A), Ref{real(T)}()
    run(Val(:gecon), T, check_letter("norm", norm, "1OI"), n, A, real(T)(magnitude), rcond, fresh(T, 4n), integer_scratch(T, 2n))
    return rcond[]
end

# Band and tridiagonal matrices

"Factorizes as LU a matrix of `m` rows whose diagonals, `below` and `above` the main one, are in `AB`. Returns `(AB, ipiv)`."
function gbtrf!(below::Integer, above::Integer, m::Integer, AB::AbstractMatrix{T}) where {T<:BlasFloat}
    ipiv = zeros(Int, min(m, size(AB, 2)))
    run(Val(:gbtrf), T, m, size(AB, 2), below, above, AB, ipiv)
    return (AB, ipiv)
end

"Overwrites `B` with the solution for the factors from `gbtrf!`, read as `how` says."
function gbtrs!(how::Letter, below::Integer, above::Integer, m::Integer, AB::AbstractMatrix{T}, ipiv::Indices,
                B::AbstractVecOrMat{T}) where {T<:BlasFloat}
    run(Val(:gbtrs), T, chktrans(how), m, below, above, size(B, 2), sized(AB, size(AB, 1), m), exchanges(ipiv, m), sides(B, m))
    return B
end

beside(e::AbstractVector, d::AbstractVector) = at_least(e, length(d) - 1)

"Overwrites `B` with the solution for the tridiagonal matrix with the diagonals `dl`, `d` and `du`."
function gtsv!(dl::AbstractVector{T}, d::AbstractVector{T}, du::AbstractVector{T}, B::AbstractVecOrMat{T}) where {T<:BlasFloat}
    run(Val(:gtsv), T, length(d), size(B, 2), beside(dl, d), d, beside(du, d), sides(B, length(d)))
    return B
end

"Factorizes a tridiagonal matrix as LU. Returns `(dl, d, du, du2, ipiv)`."
function gttrf!(dl::AbstractVector{T}, d::AbstractVector{T}, du::AbstractVector{T}) where {T<:BlasFloat}
    du2, ipiv = fresh(T, length(d) - 2), zeros(Int, length(d))
    run(Val(:gttrf), T, length(d), beside(dl, d), d, beside(du, d), du2, ipiv)
    return (dl, d, du, du2, ipiv)
end

"Overwrites `B` with the solution for the factors from `gttrf!`, read as `how` says."
function gttrs!(how::Letter, dl::AbstractVector{T}, d::AbstractVector{T}, du::AbstractVector{T}, du2::AbstractVector{T},
                ipiv::Indices, B::AbstractVecOrMat{T}) where {T<:BlasFloat}
    n = length(d)
    run(Val(:gttrs), T, chktrans(how), n, size(B, 2), beside(dl, d), d, beside(du, d), at_least(du2, n - 2),
        exchanges(ipiv, n), sides(B, n))
    return B
end

"Overwrites `B` with the solution for the positive definite tridiagonal matrix with the diagonals `d` and `e`."
function ptsv!(d::AbstractVector{S}, e::AbstractVector{T}, B::AbstractVecOrMat{T}) where {S<:BlasReal,T<:Union{S,Complex{S}}}
    run(Val(:ptsv), T, length(d), size(B, 2), d, beside(e, d), sides(B, length(d)))
    return B
end

"Factorizes a positive definite tridiagonal matrix as `L * D * L'`. Returns `(d, e)`."
function pttrf!(d::AbstractVector{S}, e::AbstractVector{T}) where {S<:BlasReal,T<:Union{S,Complex{S}}}
    run(Val(:pttrf), T, length(d), d, beside(e, d))
    return (d, e)
end

"Overwrites `B` with the solution for the factors from `pttrf!`. For complex numbers, `uplo` comes first."
function pttrs!(uplo::Letter, d::AbstractVector{S}, e::AbstractVector{T},
                B::AbstractVecOrMat{T}) where {S<:BlasReal,T<:Union{S,Complex{S}}}
    run(Val(:pttrs), T, if_complex(T, chkuplo(uplo)), length(d), size(B, 2), d, beside(e, d), sides(B, length(d)))
    return B
end
pttrs!(d::AbstractVector{T}, e::AbstractVector{T}, B::AbstractVecOrMat{T}) where {T<:BlasReal} = pttrs!('L', d, e, B)

# Positive definite matrices

"Overwrites the triangle `uplo` of `A` with its Cholesky factor. Returns `(A, info)`."
function potrf!(uplo::Letter, A::AbstractMatrix{T}) where {T<:BlasFloat}
    return (A, lapack(Val(:potrf), T, chkuplo(uplo), checksquare(A), A))
end

"Overwrites the factor from `potrf!` with that triangle of the inverse."
function potri!(uplo::Letter, A::AbstractMatrix{T}) where {T<:BlasFloat}
    checknonsingular(lapack(Val(:potri), T, chkuplo(uplo), checksquare(A), A))
    return A
end

"Overwrites `B` with the solution for the factor from `potrf!`."
function potrs!(uplo::Letter, A::AbstractMatrix{T}, B::AbstractVecOrMat{T}) where {T<:BlasFloat}
    run(Val(:potrs), T, chkuplo(uplo), checksquare(A), size(B, 2), A, sides(B, size(A, 1)))
    return B
end

"Overwrites `B` with `A \\ B` and `A` with its Cholesky factor. Returns `(A, B)`."
function posv!(uplo::Letter, A::AbstractMatrix{T}, B::AbstractVecOrMat{T}) where {T<:BlasFloat}
    checkpositivedefinite(lapack(Val(:posv), T, chkuplo(uplo), checksquare(A), size(B, 2), A, sides(B, size(A, 1))))
    return (A, B)
end

"The Cholesky factorization with pivoting, which stops at a pivot below `tol`. Returns `(A, piv, rank, info)`."
function pstrf!(uplo::Letter, A::AbstractMatrix{T}, tol::Real) where {T<:BlasFloat}
    n, rank = checksquare(A), Ref{Cint}(0)
    order = collect(1:n)
    info = lapack(Val(:pstrf), T, chkuplo(uplo), n, A, order, rank, real(T)(tol), fresh(real(T), 2n))
    return (A, order, Int(rank[]), info)
end

# Triangular matrices

"Overwrites the triangle `uplo` of `A` with its inverse."
function trtri!(uplo::Letter, unit::Letter, A::AbstractMatrix{T}) where {T<:BlasFloat}
    run(Val(:trtri), T, chkuplo(uplo), chkdiag(unit), checksquare(A), A)
    return A
end

"Overwrites `B` with the solution for the triangle `uplo` of `A`, read as `how` says."
function trtrs!(uplo::Letter, how::Letter, unit::Letter, A::AbstractMatrix{T}, B::AbstractVecOrMat{T}) where {T<:BlasFloat}
    n = checksquare(A)
    checknonsingular(lapack(Val(:trtrs), T, chkuplo(uplo), chktrans(how), chkdiag(unit), n, size(B, 2), A, sides(B, n)))
    return B
end

"The reciprocal condition number of a triangle in the norm `'1'`, `'O'` or `'I'`."
function trcon!(norm::Letter, uplo::Letter, unit::Letter, A::AbstractMatrix{T}) where {T<:BlasFloat}
    n, rcond = checksquare(A), Ref{real(T)}()
    run(Val(:trcon), T, check_letter("norm", norm, "1OI"), chkuplo(uplo), chkdiag(unit), n, A, rcond, fresh(T, 3n),
        integer_scratch(T, n))
    return rcond[]
end

"The forward and backward errors of each column of a solution `X` from `trtrs!`."
function trrfs!(uplo::Letter, how::Letter, unit::Letter, A::AbstractMatrix{T}, B::AbstractVecOrMat{T},
                X::AbstractVecOrMat{T}, ferr::AbstractVector{S}=fresh(real(T), size(B, 2)),
                berr::AbstractVector{S}=fresh(real(T), size(B, 2))) where {S<:BlasReal,T<:Union{S,Complex{S}}}
    n, count = checksquare(A), size(B, 2)
    run(Val(:trrfs), T, chkuplo(uplo), chktrans(how), chkdiag(unit), n, count, A, sides(B, n), Columns(sized(X, n, count)),
        at_least(ferr, count), at_least(berr, count), fresh(T, 3n), integer_scratch(T, n))
    return (ferr, berr)
end

"Copies the triangle `'U'` or `'L'` of `A`, or for any other letter all of it, to `B`."
function lacpy!(B::AbstractMatrix{T}, A::AbstractMatrix{T}, uplo::Letter) where {T<:BlasFloat}
    m, n = size(A)
    rows, columns = uplo == 'U' ? min(m, n) : m, uplo == 'L' ? min(m, n) : n
    size(B, 1) >= rows && size(B, 2) >= columns || throw(DimensionMismatch("B has size $(size(B)), but needs ($rows, $columns)"))
    fortran(Val(:lacpy), T, uplo, rows, columns, A, B)
    return B
end

# Indefinite matrices

for (prefix, kind, Bound) in ((:sy, "symmetric", BlasFloat), (:he, "Hermitian", BlasComplex)), suffix in ("", "_rook")
    trf, tri, trs, sv = Symbol.(prefix, (:trf, :tri, :trs, :sv), suffix)
    trf!, tri!, trs!, sv! = Symbol.((trf, tri, trs, sv), :!)
    @eval begin
        @doc $("The Bunch-Kaufman factorization of a $kind matrix. Returns `(A, ipiv, info)`.")
        function $trf!(uplo::Letter, A::AbstractMatrix{T}, ipiv::Indices=zeros(Int, size(A, 1))) where {T<:$Bound}
            n = checksquare(A)
            return (A, ipiv, n == 0 ? 0 : lapack($(Val(trf)), T, chkuplo(uplo), n, A, sized(ipiv, n), workspace(T)))
        end

        @doc $("Overwrites the factors from `$trf!` with that triangle of the inverse.")
        function $tri!(uplo::Letter, A::AbstractMatrix{T}, ipiv::Indices) where {T<:$Bound}
            n = checksquare(A)
            checknonsingular(lapack($(Val(tri)), T, chkuplo(uplo), n, A, exchanges(ipiv, n; signed=true), fresh(T, 2n)))
            return A
        end

        @doc $("Overwrites `B` with the solution for the factors from `$trf!`.")
        function $trs!(uplo::Letter, A::AbstractMatrix{T}, ipiv::Indices, B::AbstractVecOrMat{T}) where {T<:$Bound}
            n = checksquare(A)
            run($(Val(trs)), T, chkuplo(uplo), n, size(B, 2), A, exchanges(ipiv, n; signed=true), sides(B, n))
            return B
        end

        @doc $("Overwrites `B` with `A \\ B` and the $kind `A` with its factors. Returns `(B, A, ipiv)`.")
        function $sv!(uplo::Letter, A::AbstractMatrix{T}, B::AbstractVecOrMat{T}) where {T<:$Bound}
            _, ipiv, info = $trf!(uplo, A)
            checknonsingular(info)
            return ($trs!(uplo, A, ipiv, B), A, ipiv)
        end
    end
end

"Separates the factors from `sytrf!`. Returns `A` and the off-diagonal of the block diagonal factor."
function syconv!(uplo::Letter, A::AbstractMatrix{T}, ipiv::Indices) where {T<:BlasFloat}
    n = checksquare(A)
    off = zeros(T, n)
    run(Val(:syconv), T, chkuplo(uplo), 'C', n, A, exchanges(ipiv, n; signed=true), off)
    return (A, off)
end

# LAPACK's routines for eigenvalues, singular values and Schur forms.

# A square matrix for vectors if the letter `job` asks for them, and otherwise one with no columns.
vectors_for(::Type{T}, job::Letter, n::Integer) where {T} = fresh(T, n, check_letter("job", job, "NV") == 'V' ? n : 0)

# Real routines give the real and imaginary parts of eigenvalues apart. `nothing` stands for the second otherwise.
value_parts(::Type{T}, n::Integer) where {T} = (fresh(T, n), if_real(T, fresh(T, n)))
present(items...) = filter(!isnothing, items)
joined(values::Vector, imaginary) = imaginary === nothing ? values : complex.(values, imaginary)
narrowest(values::Vector, imaginary) = imaginary === nothing || iszero(imaginary) ? values : complex.(values, imaginary)

order_of_pair(A::AbstractMatrix, B::AbstractMatrix) = size(sized(B, checksquare(A), size(A, 1)), 1)

# General matrices

"Balances `A` by permuting (`'P'`), scaling (`'S'`), both (`'B'`) or neither (`'N'`). Returns `(low, high, scale)`."
function gebal!(job::Letter, A::AbstractMatrix{T}) where {T<:BlasFloat}
    low, high, scale = Ref{Cint}(), Ref{Cint}(), fresh(real(T), checksquare(A))
    run(Val(:gebal), T, check_letter("job", job, "NPSB"), size(A, 1), check_finite(A), low, high, scale)
    return (Int(low[]), Int(high[]), scale)
end

"Turns the left or right eigenvectors `V` of a matrix that `gebal!` has balanced into those of the original."
function gebak!(job::Letter, side::Letter, low::Integer, high::Integer, scale::AbstractVector{S},
                V::AbstractMatrix{T}) where {S<:BlasReal,T<:Union{S,Complex{S}}}
    n = size(V, 1)
    run(Val(:gebak), T, check_letter("job", job, "NPSB"), chkside(side), n, low, high, sized(scale, n), size(V, 2), V)
    return V
end

"The eigenvalues (for a real matrix, as real and imaginary parts), and the left and right eigenvectors where the letter is `'V'`."
function geev!(left::Letter, right::Letter, A::AbstractMatrix{T}) where {T<:BlasFloat}
    n = checksquare(A)
    values, VL, VR = value_parts(T, n), vectors_for(T, left, n), vectors_for(T, right, n)
    run(Val(:geev), T, left, right, n, check_finite(A), values..., VL, VR, workspace(T), real_scratch(T, 2n))
    return present(values..., VL, VR)
end

"""
Like `geev!`, with balancing as in `gebal!` and the condition numbers that `sense` asks for. Returns
`(A, values..., VL, VR, low, high, scale, norm, value_conditions, vector_conditions)`.
"""
function geevx!(balance::Letter, left::Letter, right::Letter, sense::Letter, A::AbstractMatrix{T}) where {T<:BlasFloat}
    n, R = checksquare(A), real(T)
    values, VL, VR = value_parts(T, n), vectors_for(T, left, n), vectors_for(T, right, n)
    low, high, scale, norm, of_values, of_vectors = Ref{Cint}(1), Ref{Cint}(n), fresh(R, n), Ref{R}(0), zeros(R, n), zeros(R, n)
    run(Val(:geevx), T, check_letter("balanc", balance, "NPSB"), left, right, check_letter("sense", sense, "NEVB"), n,
        check_finite(A), values..., VL, VR, low, high, scale, norm, of_values, of_vectors, workspace(T), integer_scratch(T, 2n))
    return present(A, values..., VL, VR, Int(low[]), Int(high[]), scale, norm[], of_values, of_vectors)
end

"Overwrites `A` with its Schur form. Returns it, the Schur vectors if `job` is `'V'`, and the eigenvalues."
function gees!(job::Letter, A::AbstractMatrix{T}) where {T<:BlasFloat}
    n = checksquare(A)
    values, Z = value_parts(T, n), vectors_for(T, job, n)
    run(Val(:gees), T, job, 'N', C_NULL, n, check_finite(A), Ref{Cint}(0), values..., Z, workspace(T), real_scratch(T, n), C_NULL)
    return (A, Z, narrowest(values...))
end

for suffix in ("", "3")
    ggev, gges = Symbol(:ggev, suffix), Symbol(:gges, suffix)
    @eval begin
        @doc "Like `geev!` for the pencil `A, B`. Each eigenvalue comes as a numerator and a denominator."
        function $(Symbol(ggev, :!))(left::Letter, right::Letter, A::AbstractMatrix{T}, B::AbstractMatrix{T}) where {T<:BlasFloat}
            n = order_of_pair(A, B)
            α, β, VL, VR = value_parts(T, n), fresh(T, n), vectors_for(T, left, n), vectors_for(T, right, n)
            n == 0 || run($(Val(ggev)), T, left, right, n, check_finite(A), check_finite(B), α..., β, VL, VR, workspace(T),
                          real_scratch(T, 8n))
            return present(α..., β, VL, VR)
        end

        @doc "Overwrites the pencil `A, B` with its Schur form. Returns `(A, B, α, β, Q, Z)`."
        function $(Symbol(gges, :!))(left::Letter, right::Letter, A::AbstractMatrix{T}, B::AbstractMatrix{T}) where {T<:BlasFloat}
            n = order_of_pair(A, B)
            α, β, Q, Z = value_parts(T, n), fresh(T, n), vectors_for(T, left, n), vectors_for(T, right, n)
            n == 0 || run($(Val(gges)), T, left, right, 'N', C_NULL, n, check_finite(A), check_finite(B), Ref{Cint}(0), α..., β,
                          Q, Z, workspace(T), real_scratch(T, 8n), C_NULL)
            return (A, B, joined(α...), β, Q, Z)
        end
    end
end

"The eigenvalues of a Hessenberg matrix, and if `job` is `'S'` its Schur form. Returns `(H, Z, values)`."
function hseqr!(job::Letter, vectors::Letter, low::Integer, high::Integer, H::AbstractMatrix{T},
                Z::AbstractMatrix{T}) where {T<:BlasFloat}
    n = order_of_pair(H, Z)
    values = value_parts(T, n)
    run(Val(:hseqr), T, check_letter("job", job, "ES"), check_letter("compz", vectors, "NIV"), n, low, high, H, values..., Z,
        workspace(T))
    return (H, Z, joined(values...))
end
hseqr!(H::AbstractMatrix{T}, Z::AbstractMatrix{T}) where {T<:BlasFloat} = hseqr!('S', 'V', 1, size(H, 1), H, Z)
hseqr!(H::AbstractMatrix{<:BlasFloat}) = hseqr!('S', 'I', 1, size(H, 1), H, similar(H))

# Schur forms

"Moves the block in row `from` of a Schur form to row `to`; `Q` follows unless a first argument is `'N'`. Returns `(S, Q)`."
function trexc!(job::Letter, from::Integer, to::Integer, S::AbstractMatrix{T}, Q::AbstractMatrix{T}) where {T<:BlasFloat}
    n = order_of_pair(S, Q)
    run(Val(:trexc), T, check_letter("compq", job, "NV"), n, S, Q, from, to, if_real(T, fresh(T, n)))
    return (S, Q)
end
trexc!(from::Integer, to::Integer, S::AbstractMatrix, Q::AbstractMatrix) = trexc!('V', from, to, S, Q)

"Moves the `chosen` eigenvalues of a Schur form to its top. Returns `(S, Q, values)` and the condition numbers that `job` asks for."
function trsen!(job::Letter, vectors::Letter, chosen::AbstractVector{<:Integer}, S::AbstractMatrix{T},
                Q::AbstractMatrix{T}) where {T<:BlasFloat}
    n = order_of_pair(S, Q)
    values, of_cluster, of_subspace = value_parts(T, n), Ref{real(T)}(0), Ref{real(T)}(0)
    run(Val(:trsen), T, check_letter("job", job, "NEVB"), check_letter("compq", vectors, "NV"), Vector{Cint}(sized(chosen, n)),
        n, S, Q, values..., Ref{Cint}(0), of_cluster, of_subspace, workspace(T), if_real(T, workspace(Cint)))
    return (S, Q, narrowest(values...), of_cluster[], of_subspace[])
end
trsen!(chosen::AbstractVector{<:Integer}, S::AbstractMatrix, Q::AbstractMatrix) = trsen!('N', 'V', chosen, S, Q)

"Like `trsen!` for the Schur form of a pencil. Returns `(S, U, α, β, Q, Z)`."
function tgsen!(chosen::AbstractVector{<:Integer}, S::AbstractMatrix{T}, U::AbstractMatrix{T}, Q::AbstractMatrix{T},
                Z::AbstractMatrix{T}) where {T<:BlasFloat}
    n, R = order_of_pair(S, U), real(T)
    α, β = value_parts(T, n), fresh(T, n)
    run(Val(:tgsen), T, 0, 1, 1, Vector{Cint}(sized(chosen, n)), n, S, U, α..., β, sized(Q, n, n), sized(Z, n, n),
        Ref{Cint}(0), Ref{R}(0), Ref{R}(0), zeros(R, 2), workspace(T), workspace(Cint))
    return (S, U, joined(α...), β, Q, Z)
end

"Overwrites `C` with the `X` in `A * X + sign * X * B == scale * C`, for Schur forms read as the letters say. Returns `(C, scale)`."
function trsyl!(how_a::Letter, how_b::Letter, A::AbstractMatrix{T}, B::AbstractMatrix{T}, C::AbstractMatrix{T},
                sign::Integer=1) where {T<:BlasFloat}
    m, n, scale = checksquare(A), checksquare(B), Ref{real(T)}(1)
    run(Val(:trsyl), T, chktrans(how_a), chktrans(how_b), sign, m, n, A, B, sized(C, m, n), scale)
    return (C, scale[])
end

"""
The left (`'L'`), right (`'R'`) or both (`'B'`) eigenvectors of a Schur form: all of them (`'A'`), all multiplied into `VL`
and `VR` (`'B'`), or the `chosen` ones (`'S'`), in which case `chosen` comes first in the result.
"""
function trevc!(side::Letter, which::Letter, chosen::AbstractVector{<:Integer}, S::AbstractMatrix{T},
                VL::AbstractMatrix{T}=similar(S), VR::AbstractMatrix{T}=similar(S)) where {T<:BlasFloat}
    n, found = checksquare(S), Ref{Cint}(0)
    room = size(check_letter("side", side, "LRB") == 'R' ? VR : VL, 2)
    flags = check_letter("howmny", which, "ABS") == 'S' ? Vector{Cint}(sized(chosen, n)) : Cint[]
    run(Val(:trevc), T, side, which, flags, n, S, side == 'R' ? VL : sized(VL, n, room), side == 'L' ? VR : sized(VR, n, room),
        room, found, fresh(T, 3n), real_scratch(T, n))
    vectors = map(V -> V[:, 1:found[]], side == 'B' ? (VL, VR) : side == 'L' ? (VL,) : (VR,))
    return which == 'S' ? (copyto!(chosen, flags), vectors...) : side == 'B' ? vectors : vectors[1]
end

# Hermitian matrices

function check_finite_triangle(A::AbstractMatrix, uplo::Letter)
    n = checksquare(A)
    foreach(j -> check_finite(view(A, chkuplo(uplo) == 'U' ? (1:j) : (j:n), j)), 1:n)
    return A
end

# Returns how many eigenvalues there may be.
function check_choice(range::Letter, n::Integer, low::Real, high::Real, from::Integer, to::Integer)
    check_letter("range", range, "AVI") == 'I' && !(1 <= from <= to <= n) &&
        throw(ArgumentError("illegal choice of eigenvalue indices (il = $from, iu = $to), which must be between 1 and n = $n"))
    range == 'V' && low >= high && throw(ArgumentError("lower boundary, $low, must be less than upper boundary, $high"))
    return range == 'I' ? to - from + 1 : n
end

"The eigenvalues of a Hermitian matrix by QR iteration; if `job` is `'V'`, also `A` overwritten with the eigenvectors."
function syev!(job::Letter, uplo::Letter, A::AbstractMatrix{T}) where {T<:BlasFloat}
    values = fresh(real(T), checksquare(A))
    run(Val((:syev, :heev)), T, check_letter("jobz", job, "NV"), uplo, size(A, 1), check_finite_triangle(A, uplo), values,
        workspace(T), real_scratch(T, 3size(A, 1)))
    return job == 'V' ? (values, A) : values
end

"Like `syev!`, by divide and conquer."
function syevd!(job::Letter, uplo::Letter, A::AbstractMatrix{T}) where {T<:BlasFloat}
    values = fresh(real(T), checksquare(A))
    run(Val((:syevd, :heevd)), T, check_letter("jobz", job, "NV"), uplo, size(A, 1), check_finite_triangle(A, uplo), values,
        workspace(T), if_complex(T, workspace(real(T))), workspace(Cint))
    return job == 'V' ? (values, A) : values
end

"""
The eigenvalues of a Hermitian matrix, and if `job` is `'V'` the eigenvectors: all of them (`range` is `'A'`), those
in `(low, high]` (`'V'`) or those at the positions `from:to` (`'I'`).
"""
function syevr!(job::Letter, range::Letter, uplo::Letter, A::AbstractMatrix{T}, low::Real, high::Real, from::Integer,
                to::Integer, tolerance::Real) where {T<:BlasFloat}
    n, R, found = checksquare(A), real(T), Ref{Cint}(0)
    most = check_choice(range, n, low, high, from, to)
    values, Z = fresh(R, n), fresh(T, n, check_letter("jobz", job, "NV") == 'V' ? most : 0)
    n == 0 || run(Val((:syevr, :heevr)), T, job, range, uplo, n, check_finite_triangle(A, uplo), R(low), R(high), from, to,
                  R(tolerance), found, values, Z, fresh(Cint, 2n), workspace(T), if_complex(T, workspace(R)), workspace(Cint))
    return (resize!(values, found[]), size(Z, 2) > found[] ? Z[:, 1:found[]] : Z)
end

"Solves `A * x == λ * B * x` (`kind` 1), `A * B * x == λ * x` (2) or `B * A * x == λ * x` (3) for a definite `B`. Returns `(values, A, B)`."
function sygvd!(kind::Integer, job::Letter, uplo::Letter, A::AbstractMatrix{T}, B::AbstractMatrix{T}) where {T<:BlasFloat}
    n = order_of_pair(A, B)
    values = fresh(real(T), n)
    checkpositivedefinite(lapack(Val((:sygvd, :hegvd)), T, kind, check_letter("jobz", job, "NV"), chkuplo(uplo), n, A, B, values,
                                 workspace(T), if_complex(T, workspace(real(T))), workspace(Cint)))
    return (values, A, B)
end

# Symmetric tridiagonal matrices

"Overwrites the diagonal `d` with the eigenvalues. Returns it and, if `job` is `'V'`, the eigenvectors."
function stev!(job::Letter, d::AbstractVector{T}, e::AbstractVector{T}) where {T<:BlasReal}
    Z = vectors_for(T, job, length(d))
    run(Val(:stev), T, job, length(d), d, beside(e, d), Z, fresh(T, 2length(d)))
    return (d, Z)
end

"The eigenvalues chosen as in `syevr!`, by bisection. Returns them, the block of each, and where the blocks end."
function stebz!(range::Letter, order::Letter, low::Real, high::Real, from::Integer, to::Integer, tolerance::Real,
                d::AbstractVector{T}, e::AbstractVector{T}) where {T<:BlasReal}
    n, found, count = length(d), Ref{Cint}(0), Ref{Cint}(0)
    check_choice(range, n, low, high, from, to)
    values, blocks, ends = fresh(T, n), zeros(Int, n), zeros(Int, n)
    run(Val(:stebz), T, range, check_letter("order", order, "BE"), n, T(low), T(high), from, to, T(tolerance), d, beside(e, d),
        found, count, values, blocks, ends, fresh(T, 4n), fresh(Cint, 3n))
    return (values[1:found[]], blocks[1:found[]], ends[1:count[]])
end

"Like `syevr!`, for the matrix with the diagonals `d` and `e`."
function stegr!(job::Letter, range::Letter, d::AbstractVector{T}, e::AbstractVector{T}, low::Real, high::Real, from::Integer,
                to::Integer) where {T<:BlasReal}
    n, found = length(d), Ref{Cint}(0)
    most = check_choice(range, n, low, high, from, to)
    values, Z = fresh(T, n), fresh(T, n, check_letter("jobz", job, "NV") == 'V' ? most : 0)
    # The routine uses one more element of `e` as workspace.
    n == 0 || run(Val(:stegr), T, job, range, n, check_finite(d), check_finite([beside(e, d)[1:n-1]; zero(T)]), T(low), T(high),
                  from, to, zero(T), found, values, Z, fresh(Cint, 2n), workspace(T), workspace(Cint))
    return (resize!(values, found[]), size(Z, 2) > found[] ? Z[:, 1:found[]] : Z)
end
stegr!(job::Letter, d::AbstractVector, e::AbstractVector) = stegr!(job, 'A', d, e, 0, 0, 0, 0)

"The eigenvectors for the given ascending eigenvalues, by inverse iteration. The blocks are as from `stebz!`, by default one."
function stein!(d::AbstractVector{T}, e::AbstractVector{T}, values::AbstractVector{T}, blocks::Indices=ones(Int, length(values)),
                ends::Indices=[length(d)]) where {T<:BlasReal}
    n, m = length(d), length(values)
    m <= n || throw(DimensionMismatch("w_in has length $m, but needs to be between 0 and $n"))
    all(in(eachindex(ends)), at_least(blocks, m)) && all(in(1:n), ends) && issorted(ends) ||
        throw(ArgumentError("the blocks do not fit a matrix of order $n"))
    Z = fresh(T, n, m)
    run(Val(:stein), T, n, d, beside(e, d), m, values, blocks, ends, Z, fresh(T, 5n), fresh(Cint, n), fresh(Cint, m))
    return Z
end

# Singular values

singular_count(job::Letter, full::Integer, thin::Integer) = job == 'A' ? full : job == 'S' ? thin : 0

"The SVD `(U, S, Vt)` by divide and conquer, with square (`'A'`), thin (`'S'`; `'O'` puts one in `A`) or no (`'N'`) factors."
function gesdd!(job::Letter, A::AbstractMatrix{T}) where {T<:BlasFloat}
    (m, n), k = size(A), minimum(size(A))
    left, right = check_letter("job", job, "ASON") != 'O' ? (job, job) : m >= n ? ('O', 'A') : ('A', 'O')
    U, values, Vt = fresh(T, m, singular_count(left, m, k)), fresh(real(T), k), fresh(T, singular_count(right, n, k), n)
    run(Val(:gesdd), T, job, m, n, check_finite(A), values, U, Vt, workspace(T),
        real_scratch(T, job == 'N' ? 7k : k * max(5k + 7, 2 * (m + n) + 1)), fresh(Cint, 8k))
    return (left == 'O' ? A : U, values, right == 'O' ? A : Vt)
end

"Like `gesdd!`, by QR iteration, with a letter for each factor."
function gesvd!(left::Letter, right::Letter, A::AbstractMatrix{T}) where {T<:BlasFloat}
    (m, n), k = size(A), minimum(size(A))
    U = fresh(T, m, singular_count(check_letter("jobu", left, "ASON"), m, k))
    values, Vt = fresh(real(T), k), fresh(T, singular_count(check_letter("jobvt", right, "ASON"), n, k), n)
    left == right == 'O' && throw(ArgumentError("jobu and jobvt cannot both be O"))
    run(Val(:gesvd), T, left, right, m, n, check_finite(A), values, U, Vt, workspace(T), real_scratch(T, 5k))
    return (left == 'O' ? A : U, values, right == 'O' ? A : Vt)
end

"The generalized SVD `(U, V, Q, α, β, k, l, R)`. The letters are `'U'`, `'V'` and `'Q'`, or `'N'` for a factor that is not wanted."
function ggsvd3!(job_u::Letter, job_v::Letter, job_q::Letter, A::AbstractMatrix{T}, B::AbstractMatrix{T}) where {T<:BlasFloat}
    (m, n), p = size(A), size(B, 1)
    factor(job, wanted, order) = check_letter("job", job, wanted * 'N') == wanted ? fresh(T, order, order) : fresh(T, 0, 0)
    U, V, Q = factor(job_u, 'U', m), factor(job_v, 'V', p), factor(job_q, 'Q', n)
    α, β, first_rank, second_rank = fresh(real(T), n), fresh(real(T), n), Ref{Cint}(0), Ref{Cint}(0)
    run(Val(:ggsvd3), T, job_u, job_v, job_q, m, n, p, first_rank, second_rank, check_finite(A), check_finite(sized(B, p, n)), α, β,
        U, V, Q, workspace(T), real_scratch(T, 2n), fresh(Cint, n))
    k, l = Int(first_rank[]), Int(second_rank[])
    columns = n-k-l+1:n
    return (U, V, Q, α, β, k, l, triu([A[1:min(m, k + l), columns]; B[m-k+1:l, columns]]))
end

"The same as `ggsvd3!`, which has replaced it in LAPACK."
ggsvd!(arguments...) = ggsvd3!(arguments...)

"The singular values of a bidiagonal matrix, with its factors multiplied into `Vt`, `U` and `C`. Returns `(d, Vt, U, C)`."
function bdsqr!(uplo::Letter, d::AbstractVector{S}, e::AbstractVector{S}, Vt::AbstractMatrix{T}, U::AbstractMatrix{T},
                C::AbstractMatrix{T}) where {S<:BlasReal,T<:Union{S,Complex{S}}}
    n = length(d)
    used(A, rows, columns) = isempty(A) && min(rows, columns) == 0 ? A : sized(A, rows, columns)
    run(Val(:bdsqr), T, chkuplo(uplo), n, size(Vt, 2), size(U, 1), size(C, 2), d, beside(e, d), used(Vt, n, size(Vt, 2)),
        used(U, size(U, 1), n), used(C, n, size(C, 2)), fresh(S, 4n))
    return (d, Vt, U, C)
end

"The singular values of a bidiagonal matrix, with no (`'N'`), plain (`'I'`) or compact (`'P'`) factors. Returns `(d, e, U, Vt, q, iq)`."
function bdsdc!(uplo::Letter, job::Letter, d::AbstractVector{T}, e::AbstractVector{T}) where {T<:BlasReal}
    n = length(d)
    order = check_letter("compq", job, "NIP") == 'I' ? n : 1
    # The compact form grows with the depth of the division, whose leaves have at most 25 rows.
    compact = job == 'P' ? n * (61 + 8 * Base.top_set_bit(n)) : 1
    U, Vt, q, iq = zeros(T, order, order), zeros(T, order, order), zeros(T, compact), zeros(Int, compact)
    run(Val(:bdsdc), T, chkuplo(uplo), job, n, d, beside(e, d), U, Vt, q, iq, fresh(T, job == 'I' ? 3n^2 + 4n : 80n + 1000), fresh(Cint, 8n))
    return (d, e, U, Vt, q, iq)
end

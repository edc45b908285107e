# The operations of BLAS and LAPACK under their traditional names, for code that calls them so.
# They go through the checked functions of this library, which call OpenBLAS where it pays.

"Basic linear algebra under its traditional names, and the settings of OpenBLAS."
module BLAS

using ..LinearAlgebra
using ..LinearAlgebra: BlasFloat, BlasInt, paired_sum
import ..LinearAlgebra: axpby!, axpy!, dot

export asum, blascopy!, dotc, dotu, gemm, gemm!, gemv, gemv!, ger!, geru!, hemm, hemm!, hemv, hemv!, her!,
    herk, herk!,
    iamax, nrm2, rot!, scal, scal!, symm, symm!, symv, symv!, syr!, syrk, syrk!, trmm, trmm!, trmv, trmv!,
        trsm, trsm!,
    trsv, trsv!

"Sets the number of threads that OpenBLAS uses."
set_num_threads(n::Integer) = ccall((:openblas_set_num_threads, "libopenblas.so.0"), Cvoid, (Cint,), n)
"The number of threads that OpenBLAS uses."
get_num_threads() = Int(ccall((:openblas_get_num_threads, "libopenblas.so.0"), Cint, ()))
"The version and build options of OpenBLAS."
get_config() = unsafe_string(ccall((:openblas_get_config, "libopenblas.so.0"), Cstring, ()))

function read_as(how::AbstractChar, A)
    how in ('N', 'T', 'C') || throw(ArgumentError("trans argument must be 'N', 'T' or 'C', got '$how'"))
    return how == 'N' ? A : how == 'T' ? transpose(A) : A'
end

function triangle(uplo::AbstractChar, how::AbstractChar, unit::AbstractChar, A)
    Kind = uplo == 'U' ? (unit == 'U' ? UnitUpperTriangular : UpperTriangular) :
        unit == 'U' ? UnitLowerTriangular : LowerTriangular
    return read_as(how, Kind(A))
end

every(n::Integer, x, step::Integer) = view(x, range(step > 0 ? 1 : 1 - (n - 1) * step; step, length=n))
magnitude(x) = abs(real(x)) + abs(imag(x))

"The sum of the magnitudes of the real and imaginary parts of the elements."
asum(x) = sum(magnitude, x; init=zero(real(eltype(x))))
asum(n::Integer, x, step::Integer) = asum(every(n, x, step))
"The Euclidean norm."
nrm2(x) = norm(x)
nrm2(n::Integer, x, step::Integer) = norm(every(n, x, step))
"The index of the element of largest magnitude."
iamax(x) = argmax(i -> magnitude(x[i]), eachindex(x))
"The inner product with the first vector conjugated."
dotc(x, y) = dot(x, y)
"The inner product with neither vector conjugated."
dotu(x, y) = paired_sum(*, x, y)
"Multiplies `x` by `α` in place."
scal!(α, x) = rmul!(x, α)
scal!(n::Integer, α, x, step::Integer) = (rmul!(every(n, x, step), α); x)
"`x` times `α`."
scal(α, x) = x * α
scal(n::Integer, α, x, step::Integer) = scal!(n, α, copy(x), step)
"Copies `n` elements of `x` to `y`, at the given steps."
function blascopy!(n::Integer, x, x_step::Integer, y, y_step::Integer)
    copyto!(every(n, y, y_step), every(n, x, x_step))
    return y
end
"Rotates `n` pairs of elements of `x` and `y`, at the given steps."
function rot!(n::Integer, x, x_step::Integer, y, y_step::Integer, c, s)
    rotate!(every(n, x, x_step), every(n, y, y_step), c, s)
    return (x, y)
end

"Replaces `y` by `α * A * x + β * y`, with `A` read as `how` says: `'N'`, `'T'` or `'C'`."
gemv!(how::AbstractChar, α, A, x, β, y) = mul!(y, read_as(how, A), x, α, β)
"`α * A * x`, with `A` read as `how` says."
gemv(how::AbstractChar, α, A, x) = read_as(how, A) * x * α
gemv(how::AbstractChar, A, x) = read_as(how, A) * x
"Replaces `C` by `α * A * B + β * C`, with `A` and `B` read as the letters say."
function gemm!(how_a::AbstractChar, how_b::AbstractChar, α, A, B, β, C)
    return mul!(C, read_as(how_a, A), read_as(how_b, B), α, β)
end
"`α * A * B`, with `A` and `B` read as the letters say."
gemm(how_a::AbstractChar, how_b::AbstractChar, α, A, B) = rmul!(gemm(how_a, how_b, A, B), α)
gemm(how_a::AbstractChar, how_b::AbstractChar, A, B) = read_as(how_a, A) * read_as(how_b, B)
"Adds `α * x * y'` to `A`."
ger!(α, x, y, A) = (A .+= α .* x .* y')
"Adds `α * x * transpose(y)` to `A`."
geru!(α, x, y, A) = (A .+= α .* x .* transpose(y))

for (prefix, Kind, flip) in ((:sy, Symmetric, transpose), (:he, Hermitian, adjoint))
    mv, mm, r, rk = Symbol.(prefix, (:mv, :mm, :r, :rk))
    kind = "the $(nameof(Kind)) matrix in the triangle `uplo` of"
    @eval begin
        @doc $("Replaces `y` by `α * S * x + β * y`, where `S` is $kind `A`.")
        $(Symbol(mv, :!))(uplo::AbstractChar, α, A, x, β, y) = mul!(y, $Kind(A, Symbol(uplo)), x, α, β)
        @doc $("`α * S * x`, where `S` is $kind `A`.")
        $mv(uplo::AbstractChar, α, A, x) = $Kind(A, Symbol(uplo)) * x * α
        $mv(uplo::AbstractChar, A, x) = $mv(uplo, true, A, x)
        @doc $("Replaces `C` by `α * S * B + β * C`, or on side `'R'` uses `B * S`, where `S` is $kind `A`.")
        function $(Symbol(mm, :!))(side::AbstractChar, uplo::AbstractChar, α, A, B, β, C)
            S = $Kind(A, Symbol(uplo))
            return side == 'L' ? mul!(C, S, B, α, β) : mul!(C, B, S, α, β)
        end
        @doc $("`α * S * B`, or on side `'R'` `α * B * S`, where `S` is $kind `A`.")
        $mm(side::AbstractChar, uplo::AbstractChar, α, A, B) = $(Symbol(mm, :!))(side, uplo, α, A, B, false,
            similar(B))
        $mm(side::AbstractChar, uplo::AbstractChar, A, B) = $mm(side, uplo, true, A, B)
        @doc $("Adds `α * x * $flip(x)` to $kind `A`.")
        $(Symbol(r, :!))(uplo::AbstractChar, α, x, A) = copytrito!(A, A + α * x * $flip(x), uplo)
        @doc $("Replaces $kind `C` by `α * A * $flip(A) + β * C`; unless `how` is `'N'`, the factors change places.")
        function $(Symbol(rk, :!))(uplo::AbstractChar, how::AbstractChar, α, A, β, C)
            factor = how == 'N' ? A : $flip(A)
            return copytrito!(C, mul!(copy(C), factor, $flip(factor), α, β), uplo)
        end
        @doc $("`α * A * $flip(A)`; unless `how` is `'N'`, the factors change places.")
        $rk(uplo::AbstractChar, how::AbstractChar, α, A) = α * (how == 'N' ? A * $flip(A) : $flip(A) * A)
        $rk(uplo::AbstractChar, how::AbstractChar, A) = $rk(uplo, how, true, A)
    end
end

"`T * x`, where `T` is the triangle `uplo` of `A`, read as `how` says, with ones on its diagonal if `unit` is `'U'`."
trmv(uplo, how, unit, A, x) = triangle(uplo, how, unit, A) * x
"`T \\ x`, with `T` as in `trmv`."
trsv(uplo, how, unit, A, x) = triangle(uplo, how, unit, A) \ x
"`α * T * B`, or on side `'R'` `α * B * T`, with `T` as in `trmv`."
trmm(side, uplo, how, unit, α, A, B) = (T = triangle(uplo, how, unit, A); α * (side == 'L' ? T * B : B * T))
"`α * (T \\ B)`, or on side `'R'` `α * (B / T)`, with `T` as in `trmv`."
trsm(side, uplo, how, unit, α, A, B) = (T = triangle(uplo, how, unit, A); α * (side == 'L' ? T \ B : B / T))

for name in (:trmv, :trsv, :trmm, :trsm)
    @eval @doc $("Like `$name`, but stores the result in its last argument.") $(Symbol(name, :!))(arguments...) =
        copyto!(last(arguments), $name(arguments...))
end

end

"The most used LAPACK routines under their traditional names."
module LAPACK

using ..LinearAlgebra

"Overwrites `A` with its LU factors, and returns it, the row exchanges and `info`."
getrf!(A) = (F = lu!(A; check=false); (A, F.ipiv, F.info))
"Overwrites `B` with the solution for the factors from `getrf!`, read as `how` says: `'N'` or `'C'`."
function getrs!(how::AbstractChar, A, ipiv, B)
    F = LU(A, ipiv, 0)
    return ldiv!(how == 'N' ? F : how == 'C' ? F' : transpose(F), B)
end
"Overwrites the factors from `getrf!` with the inverse."
getri!(A, ipiv) = copyto!(A, inv(LU(A, ipiv, 0)))
"Overwrites `B` with `A \\ B` and `A` with its factors, and returns `B`, `A` and the row exchanges."
gesv!(A, B) = (F = lu!(A); (ldiv!(F, B), A, F.ipiv))
"Overwrites the triangle `uplo` of `A` with its Cholesky factor, and returns `A` and `info`."
potrf!(uplo::AbstractChar, A) = (A, cholesky!(Hermitian(A, Symbol(uplo)); check=false).info)
"Overwrites `B` with the solution for the factor from `potrf!`."
potrs!(uplo::AbstractChar, A, B) = ldiv!(Cholesky(A, uplo, 0), B)
"Overwrites `A` with its QR factors, and returns it and the reflections' scales."
geqrf!(A) = (A, qr!(A).τ)

end

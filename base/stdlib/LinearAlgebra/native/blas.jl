# The routines of BLAS under their traditional names. Each checks the sizes of its arrays, so that a
# mistake is an exception and never a write out of bounds.

"""
The Basic Linear Algebra Subprograms of OpenBLAS, for arrays of `Float32`, `Float64` and their complex types.

Letters choose variants: `how` is `'N'`, `'T'` or `'C'` to read a matrix as it is, transposed or conjugated too;
`uplo` is `'U'` or `'L'` for the triangle that is used; `side` is `'L'` or `'R'` for where the special matrix
stands in a product; `unit` is `'U'` if a triangle's diagonal is taken to be ones, and else `'N'`.
"""
module BLAS

using ..LinearAlgebra: BlasComplex, BlasFloat, BlasInt, BlasReal, LIBRARY, Columns, Stepped, at_least, blas_int,
    check_letter, check_same_length, checksquare, chkdiag, chkside, chkstride1, chktrans, chkuplo, fortran, libblastrampoline,
    load_openblas, sized, stride1, type_letter

export asum, blascopy!, dotc, dotu, gbmv, gbmv!, gemm, gemm!, gemmt, gemmt!, gemv, gemv!, ger!, geru!, hemm, hemm!,
    hemv, hemv!, her!, her2k, her2k!, herk, herk!, hpmv!, iamax, nrm2, rot!, sbmv, sbmv!, scal, scal!, spmv!, spr!,
    symm, symm!, symv, symv!, syr!, syr2k, syr2k!, syrk, syrk!, trmm, trmm!, trmv, trmv!, trsm, trsm!, trsv, trsv!

# For packages that call the library themselves.
const libblas = libblastrampoline
const liblapack = libblastrampoline
const USE_BLAS64 = true
macro blasfunc(name)
    return QuoteNode(name)
end
vendor() = :openblas

"Sets the number of threads that OpenBLAS uses; with `nothing`, to half of the processor's."
set_num_threads(n::Integer) = (load_openblas(); ccall((:openblas_set_num_threads, LIBRARY), Cvoid, (Cint,), n))
set_num_threads(::Nothing) = set_num_threads(max(1, Sys.CPU_THREADS ÷ 2))
"The number of threads that OpenBLAS uses."
get_num_threads() = (load_openblas(); Int(ccall((:openblas_get_num_threads, LIBRARY), Cint, ())))
"The version and build options of OpenBLAS."
get_config() = (load_openblas(); unsafe_string(ccall((:openblas_get_config, LIBRARY), Cstring, ())))

# Vectors. Each routine takes whole arrays, or a count and then arrays or pointers, each with its step.

const Elements{T} = Union{Ptr{T},AbstractArray{T}}

counted(x::Ptr, n::Integer, step::Integer) = x
counted(x::AbstractArray, n::Integer, step::Integer) = x isa DenseArray ? at_least(x, 1 + (n - 1) * abs(step)) : x

# The routines with a result go through the C interface, which has one convention for returning it.
for T in (Float32, Float64, ComplexF32, ComplexF64)
    letter, R = type_letter(T), real(T)
    c_name(parts...) = :(($(QuoteNode(Symbol(:cblas_, parts...))), $LIBRARY))
    mixed = T <: Real ? string(letter) : type_letter(R) * letter
    for (f, routine, Result) in ((:nrm2, c_name(mixed, :nrm2), R), (:asum, c_name(mixed, :asum), R),
                                 (:largest, c_name(:i, letter, :amax), Csize_t))
        @eval function $f(n::Integer, x::Elements{$T}, step::Integer)
            load_openblas()
            return ccall($routine, $Result, (Cint, Ptr{$T}, Cint), blas_int(n), counted(x, n, step), blas_int(step))
        end
    end
    operands = :(blas_int(n), counted(x, n, x_step), blas_int(x_step), counted(y, n, y_step), blas_int(y_step)).args
    for f in (T <: Real ? (:dot,) : (:dotc, :dotu))
        body = T <: Real ?
            :(ccall($(c_name(letter, f)), $T, (Cint, Ptr{$T}, Cint, Ptr{$T}, Cint), $(operands...))) :
            :(result = Ref{$T}(); ccall($(c_name(letter, f, :_sub)), Cvoid,
                                        (Cint, Ptr{$T}, Cint, Ptr{$T}, Cint, Ref{$T}), $(operands...), result); result[])
        @eval $f(n::Integer, x::Elements{$T}, x_step::Integer, y::Elements{$T}, y_step::Integer) = (load_openblas(); $body)
    end
end

# Calls `f` with the count and with the lowest address and step of each array.
function on_whole(f::F, x::AbstractArray{T}) where {F,T}
    a = Stepped(x)
    return GC.@preserve x f(length(x), Base.unsafe_convert(Ptr{T}, a), abs(a.step))
end
function on_whole(f::F, x::AbstractArray{T}, y::AbstractArray{T}) where {F,T}
    n, a, b = check_same_length(x, y), Stepped(x), Stepped(y)
    return GC.@preserve x y f(n, Base.unsafe_convert(Ptr{T}, a), a.step, Base.unsafe_convert(Ptr{T}, b), b.step)
end

"The Euclidean norm of an array, or with `(n, x, step)` of `n` of its elements."
nrm2(x::AbstractArray) = on_whole(nrm2, x)
"The sum of the magnitudes of the real and imaginary parts of an array, or with `(n, x, step)` of `n` of its elements."
asum(x::AbstractArray) = on_whole(asum, x)
"The position of the element that adds most to `asum`."
iamax(n::Integer, x::Elements, step::Integer) = n > 0 ? Int(largest(n, x, step)) + 1 : 0
iamax(x::AbstractArray) = on_whole(iamax, stride1(x) < 0 ? collect(x) : x)
"The inner product of real arrays, or with `(n, x, x_step, y, y_step)` of `n` elements of each."
dot(x::AbstractArray, y::AbstractArray) = on_whole(dot, x, y)
"Like `BLAS.dot`, for complex arrays, the first of which is conjugated."
dotc(x::AbstractArray, y::AbstractArray) = on_whole(dotc, x, y)
"Like `BLAS.dot`, for complex arrays, neither of which is conjugated."
dotu(x::AbstractArray, y::AbstractArray) = on_whole(dotu, x, y)

function address(x::Elements{T}, n::Integer, step::Integer) where {T}
    return x isa Ptr ? x : pointer(counted(x, n, step))
end

"Multiplies `x`, or with `(n, α, x, step)` `n` of its elements, by `α` in place."
function scal!(n::Integer, α::Number, x::Elements{T}, step::Integer) where {T<:BlasFloat}
    GC.@preserve x fortran(Val(:scal), T, n, T(α), address(x, n, step), step)
    return x
end
scal!(α::Number, x::AbstractArray) = (on_whole((n, start, step) -> scal!(n, α, start, step), x); x)
"Like `scal!`, but works on a copy."
scal(n::Integer, α::Number, x::AbstractArray, step::Integer) = scal!(n, α, copy(x), step)
scal(α::Number, x::AbstractArray) = scal!(α, copy(x))

"Copies `n` elements of `x` to `y`, at the given steps, and returns `y`."
function blascopy!(n::Integer, x::Elements{T}, x_step::Integer, y::Elements{T}, y_step::Integer) where {T<:BlasFloat}
    GC.@preserve x y fortran(Val(:copy), T, n, address(x, n, x_step), x_step, address(y, n, y_step), y_step)
    return y
end

"Replaces `n` elements of `x` by `c*x + s*y` and of `y` by `c*y - conj(s)*x`, and returns both."
function rot!(n::Integer, x::Elements{T}, x_step::Integer, y::Elements{T}, y_step::Integer, c::Real,
              s::Number) where {T<:BlasFloat}
    GC.@preserve x y fortran(Val(:rot), T, n, address(x, n, x_step), x_step, address(y, n, y_step), y_step, real(T)(c), T(s))
    return (x, y)
end

"Adds `α * x` to `y`, and returns `y`."
function axpy!(n::Integer, α::Number, x::Elements{T}, x_step::Integer, y::Elements{T}, y_step::Integer) where {T<:BlasFloat}
    GC.@preserve x y fortran(Val(:axpy), T, n, T(α), address(x, n, x_step), x_step, address(y, n, y_step), y_step)
    return y
end
axpy!(α::Number, x::AbstractArray, y::AbstractArray) = (on_whole((n, rest...) -> axpy!(n, α, rest...), x, y); y)

"Replaces `y` by `α * x + β * y`, and returns it."
function axpby!(n::Integer, α::Number, x::Elements{T}, x_step::Integer, β::Number, y::Elements{T},
                y_step::Integer) where {T<:BlasFloat}
    GC.@preserve x y fortran(Val(:axpby), T, n, T(α), address(x, n, x_step), x_step, T(β), address(y, n, y_step), y_step)
    return y
end
function axpby!(α::Number, x::AbstractArray, β::Number, y::AbstractArray)
    on_whole((n, a, a_step, b, b_step) -> axpby!(n, α, a, a_step, β, b, b_step), x, y)
    return y
end

# Matrices and vectors

# The size of `A` when it is read as `how` says.
read_size(how::AbstractChar, A) = chktrans(how) == 'N' ? (size(A, 1), size(A, 2)) : (size(A, 2), size(A, 1))
vector(x::AbstractArray, n::Integer) = Stepped(length(x) == n ? x : sized(x, n))
packed(AP::AbstractArray, n::Integer) = vec(at_least(AP, n * (n + 1) ÷ 2))

function band(A::AbstractMatrix, diagonals::Integer)
    1 <= diagonals <= size(A, 1) || throw(DimensionMismatch("$(size(A, 1)) rows cannot hold $diagonals diagonals"))
    return A
end

"Replaces `y` by `α * A * x + β * y`, with `A` read as `how` says, and returns `y`."
function gemv!(how::AbstractChar, α::Number, A::AbstractVecOrMat{T}, x::AbstractVector{T}, β::Number,
               y::AbstractVector{T}) where {T<:BlasFloat}
    m, n = read_size(how, A)
    n == 0 && return isempty(x) && iszero(β) ? fill!(sized(y, m), 0) : (sized(x, 0); scal!(β, sized(y, m)))
    fortran(Val(:gemv), T, how, size(A, 1), size(A, 2), T(α), Columns(A), vector(x, n), T(β), vector(y, m))
    return y
end
"`α * A * x`, with `A` read as `how` says. `α` may be left out."
gemv(how::AbstractChar, α::Number, A, x) = gemv!(how, α, A, x, false, similar(x, read_size(how, A)[1]))
gemv(how::AbstractChar, A, x) = gemv(how, true, A, x)

"Like `gemv!`, for a matrix of `m` rows whose diagonals, `below` and `above` the main one, are the rows of `A`."
function gbmv!(how::AbstractChar, m::Integer, below::Integer, above::Integer, α::Number, A::AbstractMatrix{T},
               x::AbstractVector{T}, β::Number, y::AbstractVector{T}) where {T<:BlasFloat}
    n = size(A, 2)
    inputs, outputs = chktrans(how) == 'N' ? (n, m) : (m, n)
    fortran(Val(:gbmv), T, how, m, n, below, above, T(α), band(A, below + above + 1), vector(x, inputs), T(β),
            vector(y, outputs))
    return y
end
"`α * A * x`, for a band matrix as in `gbmv!`. `α` may be left out."
function gbmv(how::AbstractChar, m::Integer, below::Integer, above::Integer, α::Number, A, x)
    return gbmv!(how, m, below, above, α, A, x, false, similar(x, how == 'N' ? m : size(A, 2)))
end
gbmv(how::AbstractChar, m::Integer, below::Integer, above::Integer, A, x) = gbmv(how, m, below, above, true, A, x)

for (f, flip, Bound, routine) in ((:ger!, "y'", BlasFloat, (:ger, :gerc)), (:geru!, "transpose(y)", BlasFloat, (:ger, :geru)))
    @eval @doc $("Adds `α * x * $flip` to `A`, and returns `A`.") function $f(
            α::Number, x::AbstractVector{T}, y::AbstractVector{T}, A::AbstractMatrix{T}) where {T<:$Bound}
        fortran(Val($routine), T, size(A, 1), size(A, 2), T(α), vector(x, size(A, 1)), vector(y, size(A, 2)), A)
        return A
    end
end

for (first_letter, kind, flip, Bound, PackedBound) in (('s', "symmetric", "transpose", BlasFloat, BlasReal),
                                                       ('h', "Hermitian", "adjoint", BlasComplex, BlasComplex))
    full = first_letter == 's' ? "sy" : "he"
    mv, mm, r, rk, r2k = Symbol.(full, (:mv, :mm, :r, :rk, :r2k))
    bmv, pmv, pr = Symbol.(first_letter, (:bmv, :pmv, :pr))
    mv!, mm!, r!, rk!, r2k!, bmv!, pmv!, pr! = Symbol.((mv, mm, r, rk, r2k, bmv, pmv, pr), :!)
    routine(name) = Val(name)
    Scale = first_letter == 's' ? :T : :(real(T))
    letters = first_letter == 's' ? :(T <: Real ? "NTC" : "NT") : "NC"
    held = "the $kind matrix in the triangle `uplo` of"
    @eval begin
        @doc $("Replaces `y` by `α * S * x + β * y`, where `S` is $held `A`.")
        function $mv!(uplo::AbstractChar, α::Number, A::AbstractMatrix{T}, x::AbstractVector{T}, β::Number,
                      y::AbstractVector{T}) where {T<:$Bound}
            n = checksquare(A)
            fortran($(routine(mv)), T, chkuplo(uplo), n, T(α), A, vector(x, n), T(β), vector(y, n))
            return y
        end
        @doc $("`α * S * x`, where `S` is $held `A`. `α` may be left out.")
        $mv(uplo::AbstractChar, α::Number, A, x) = $mv!(uplo, α, A, x, false, similar(x))
        $mv(uplo::AbstractChar, A, x) = $mv(uplo, true, A, x)

        @doc $("Like `$mv!`, for a matrix whose main diagonal and `k` others are the rows of `A`.")
        function $bmv!(uplo::AbstractChar, k::Integer, α::Number, A::AbstractMatrix{T}, x::AbstractVector{T}, β::Number,
                       y::AbstractVector{T}) where {T<:$PackedBound}
            n = size(A, 2)
            fortran($(routine(bmv)), T, chkuplo(uplo), n, k, T(α), band(A, k + 1), vector(x, n), T(β), vector(y, n))
            return y
        end
        @doc $("`α * S * x`, for a band matrix as in `$bmv!`. `α` may be left out.")
        $bmv(uplo::AbstractChar, k::Integer, α::Number, A, x) = $bmv!(uplo, k, α, A, x, false, similar(x))
        $bmv(uplo::AbstractChar, k::Integer, A, x) = $bmv(uplo, k, true, A, x)

        @doc $("Like `$mv!`, for a triangle that is packed into `AP` column by column.")
        function $pmv!(uplo::AbstractChar, α::Number, AP::AbstractArray{T}, x::AbstractArray{T}, β::Number,
                       y::AbstractArray{T}) where {T<:$PackedBound}
            n = length(x)
            fortran($(routine(pmv)), T, chkuplo(uplo), n, T(α), packed(AP, n), Stepped(x), T(β), vector(y, n))
            return y
        end

        @doc $("Adds `α * x * $flip(x)` to $held `A`.")
        function $r!(uplo::AbstractChar, α::Number, x::AbstractVector{T}, A::AbstractMatrix{T}) where {T<:$Bound}
            fortran($(routine(r)), T, chkuplo(uplo), checksquare(A), $Scale(α), vector(x, size(A, 1)), A)
            return A
        end
        @doc $("Like `$r!`, for a triangle that is packed into `AP` column by column.")
        function $pr!(uplo::AbstractChar, α::Real, x::AbstractArray{T}, AP::AbstractArray{T}) where {T<:$PackedBound}
            fortran($(routine(pr)), T, chkuplo(uplo), length(x), real(T)(α), Stepped(x), packed(AP, length(x)))
            return AP
        end

        @doc $("Replaces `C` by `α * S * B + β * C`, or on side `'R'` uses `B * S`, where `S` is $held `A`.")
        function $mm!(side::AbstractChar, uplo::AbstractChar, α::Number, A::AbstractMatrix{T}, B::AbstractMatrix{T},
                      β::Number, C::AbstractMatrix{T}) where {T<:$Bound}
            m, n = size(C)
            fortran($(routine(mm)), T, side, chkuplo(uplo), m, n, T(α), beside(side, A, C), sized(B, m, n), T(β), C)
            return C
        end
        @doc $("`α * S * B`, or on side `'R'` `α * B * S`, where `S` is $held `A`. `α` may be left out.")
        $mm(side::AbstractChar, uplo::AbstractChar, α::Number, A, B) = $mm!(side, uplo, α, A, B, false, similar(B))
        $mm(side::AbstractChar, uplo::AbstractChar, A, B) = $mm(side, uplo, true, A, B)

        @doc $("Replaces $held `C` by `α * A * $flip(A) + β * C`; unless `how` is `'N'`, the factors change places.")
        function $rk!(uplo::AbstractChar, how::AbstractChar, α::Number, A::AbstractVecOrMat{T}, β::Number,
                      C::AbstractMatrix{T}) where {T<:$Bound}
            n, k = read_size(check_letter("trans", how, $letters), A)
            fortran($(routine(rk)), T, chkuplo(uplo), how, n, k, $Scale(α), Columns(A), $Scale(β), sized(C, n, n))
            return C
        end
        @doc $("A matrix with the triangle that `$rk!` would add. `α` may be left out.")
        $rk(uplo::AbstractChar, how::AbstractChar, α::Number, A) = $rk!(uplo, how, α, A, false, square_for(how, A))
        $rk(uplo::AbstractChar, how::AbstractChar, A) = $rk(uplo, how, true, A)

        @doc $("Like `$rk!`, with `X + $flip(X)` for its first term, where `X` is `α * A * $flip(B)`.")
        function $r2k!(uplo::AbstractChar, how::AbstractChar, α::Number, A::AbstractVecOrMat{T}, B::AbstractVecOrMat{T},
                       β::Number, C::AbstractMatrix{T}) where {T<:$Bound}
            n, k = read_size(check_letter("trans", how, $letters), A)
            fortran($(routine(r2k)), T, chkuplo(uplo), how, n, k, T(α), Columns(A),
                    Columns(sized(B, size(A, 1), size(A, 2))), $Scale(β), sized(C, n, n))
            return C
        end
        @doc $("A matrix with the triangle that `$r2k!` would add. `α` may be left out.")
        $r2k(uplo::AbstractChar, how::AbstractChar, α::Number, A, B) = $r2k!(uplo, how, α, A, B, false, square_for(how, A))
        $r2k(uplo::AbstractChar, how::AbstractChar, A, B) = $r2k(uplo, how, true, A, B)
    end
end

square_for(how::AbstractChar, A) = (n = read_size(how, A)[1]; zeros(eltype(A), n, n))

# `A`, checked to be a square matrix that can stand on that `side` of `B`.
beside(side::AbstractChar, A, B) = (n = size(B, chkside(side) == 'L' ? 1 : 2); sized(A, n, n))

for (v, m, left, right) in ((:trmv, :trmm, "T * B", "B * T"), (:trsv, :trsm, "T \\ B", "B / T"))
    v!, m! = Symbol(v, :!), Symbol(m, :!)
    @eval begin
        @doc $("Replaces the vector `B` by `$left`, where `T` is the triangle `uplo` of `A`, read as `how` says.")
        function $v!(uplo::AbstractChar, how::AbstractChar, unit::AbstractChar, A::AbstractMatrix{T},
                     B::AbstractVector{T}) where {T<:BlasFloat}
            fortran($(Val(v)), T, chkuplo(uplo), chktrans(how), chkdiag(unit), checksquare(A), A, vector(B, size(A, 1)))
            return B
        end
        @doc $("Like `$v!`, but works on a copy of `B`.")
        $v(uplo::AbstractChar, how::AbstractChar, unit::AbstractChar, A, B) = $v!(uplo, how, unit, A, copy(B))

        @doc $("Replaces `B` by `α` times `$left`, or on side `'R'` `$right`, with `T` as in `$v!`.")
        function $m!(side::AbstractChar, uplo::AbstractChar, how::AbstractChar, unit::AbstractChar, α::Number,
                     A::AbstractMatrix{T}, B::AbstractMatrix{T}) where {T<:BlasFloat}
            fortran($(Val(m)), T, side, chkuplo(uplo), chktrans(how), chkdiag(unit), size(B, 1), size(B, 2), T(α),
                    beside(side, A, B), B)
            return B
        end
        @doc $("Like `$m!`, but works on a copy of `B`.")
        function $m(side::AbstractChar, uplo::AbstractChar, how::AbstractChar, unit::AbstractChar, α::Number, A, B)
            return $m!(side, uplo, how, unit, α, A, copy(B))
        end
    end
end

# General products

"Replaces `C` by `α * A * B + β * C`, with `A` and `B` read as the letters say, and returns `C`."
function gemm!(how_a::AbstractChar, how_b::AbstractChar, α::Number, A::AbstractVecOrMat{T}, B::AbstractVecOrMat{T},
               β::Number, C::AbstractVecOrMat{T}) where {T<:BlasFloat}
    (m, inner), (rows, n) = read_size(how_a, A), read_size(how_b, B)
    inner == rows && (m, n) == (size(C, 1), size(C, 2)) ||
        throw(DimensionMismatch("A has size ($m,$inner), B has size ($rows,$n), C has size $(size(C))"))
    fortran(Val(:gemm), T, how_a, how_b, m, n, inner, T(α), Columns(A), Columns(B), T(β), Columns(C))
    return C
end

"`α * A * B`, with `A` and `B` read as the letters say. `α` may be left out."
function gemm(how_a::AbstractChar, how_b::AbstractChar, α::Number, A, B)
    return gemm!(how_a, how_b, α, A, B, false, similar(B, read_size(how_a, A)[1], read_size(how_b, B)[2]))
end
gemm(how_a::AbstractChar, how_b::AbstractChar, A, B) = gemm(how_a, how_b, true, A, B)

"Like `gemm!`, but changes only the triangle `uplo` of the square matrix `C`."
function gemmt!(uplo::AbstractChar, how_a::AbstractChar, how_b::AbstractChar, α::Number, A::AbstractVecOrMat{T},
                B::AbstractVecOrMat{T}, β::Number, C::AbstractMatrix{T}) where {T<:BlasFloat}
    # The system's OpenBLAS may be older than this routine.
    n, whole = checksquare(C), gemm!(how_a, how_b, α, A, B, β, copy(C))
    for j in 1:n, i in (chkuplo(uplo) == 'U' ? (1:j) : (j:n))
        C[i, j] = whole[i, j]
    end
    return C
end

"A matrix with the triangle `uplo` of what `gemm` would give."
function gemmt(uplo::AbstractChar, how_a::AbstractChar, how_b::AbstractChar, α::Number, A, B)
    return gemmt!(uplo, how_a, how_b, α, A, B, false, square_for(how_a, A))
end
gemmt(uplo::AbstractChar, how_a::AbstractChar, how_b::AbstractChar, A, B) = gemmt(uplo, how_a, how_b, true, A, B)

end

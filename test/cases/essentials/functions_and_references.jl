# Function combinators, symbols, references, pointers, primitive macros and missing.
macro check(ex)
    return :(println(try repr($(esc(ex))) catch e; typeof(e) end))
end

@check sin ∘ cos
@check Base.Fix1(+, 1)
@check !isodd
@check !(!isodd)
@check splat(+)
@check Returns(1)
@check ((in)([1]))(1)
@check ((∉)([1]))(1)
@check ((∋)(1))([1])
@check (Int ∘ round)(1.2)
@check (Base.Fix{3}(tuple, 0))(1, 2, 3)
@check Base.Fix{0}(+, 1)
@check (Base.Fix2(round, RoundUp))(1.25; digits = 1)
@check (isapprox(1; atol = 1))(1.5)
@check invokelatest(round, 1.25; digits = 1)
@check invoke(sort, Tuple{AbstractVector}, [1, 2]; rev = true)
@check Symbol(:a, 1, "b")
@check Symbol()
@check Symbol('a')
@check Symbol([0x61])
@check gensym(:a) isa Symbol
@check cmp(:a, :b)
@check max(:a, :b)
@check min("a", "b")
@check minmax('b', 'a')
@check Val(1)
@check Some(Int)
@check something(nothing)
@check Some(1) == 1
@check isless(nothing, nothing)
@check ifelse(1, 2, 3)
@check sizeof(Int)
@check sizeof("ab")
@check sizeof(:abc)
@check sizeof(Real)
@check oftype(1.0, 1)
@check widen("a")
@check xor(true, true, true)
@check nand(1, 2, 3)
@check 2 \ 1

@check Ref(1)
@check Ref{Any}()
@check (Ref([1, 2], 2))[]
@check Ref(1) == Ref(1)
@check collect(Ref(1))
@check Ref(1) .+ [1, 2]
@check Ref{Ptr{UInt8}}(["a"]) isa Ref
@check C_NULL
@check Ptr{Int}(8) + 8
@check Ptr{Int}(8) - Ptr{Int}(0)
@check Ptr{Int}(8) == 8
@check Ptr{Int}(8) % UInt8
@check Int32(Ptr{Int}(8))
@check isless(C_NULL, C_NULL)
@check hash(C_NULL) == hash(C_NULL)
@check Cstring(C_NULL)
@check Cstring(C_NULL) == C_NULL
@check Base.unsafe_convert(Cstring, "a\0")
@check reinterpret(Tuple{UInt8, UInt16}, (0x0001, 0x02))
@check reinterpret(Float64, (1.0f0, 2.0f0))
@check reinterpret(Char, 0x61000000)
@check reinterpret(Bool, 0x01)
@check reinterpret(Int, "a")
@check reinterpret(UInt, C_NULL)
@check reinterpret(ComplexF32, 1.0)

@check @fastmath (1.0 + 2 * 3) - 4 / 2
@check @fastmath 2 ^ -1
@check let a = [1.0, 2.0]
    @fastmath a[end] += 1
    @fastmath a[1 + 0] *= 3
    a
end
@check @fastmath max(1.0, 2.0) < 3
@check @fastmath sin.([0.0]) .+ 1
@check @evalpoly 2 1 2 3
@check @assert false "a$(1)"
@check @assert true
@check @inbounds ([1])[1]
@check @inline sin(0)
@check @noinline sin(0)
@check @something nothing
@check @coalesce missing missing
@check @NamedTuple begin
        a::Int
        b
    end
@check skipmissing([1, missing])
@check missing ^ missing
@check missing * "a"
@check round(Union{Int, Missing}, missing)
@check floor(missing; digits = 1)
@check missing in (1,)
@check 1 in (missing, 1)
@check max(missing, missing)
@check missing & 1
@check zero(Union{Int, Missing})
@check div(missing, 1, RoundUp)
@check isless((1, missing), (1, 2))
@check (1, missing) < (1, 2)
@check float(Union{Int, Missing})
@check missing => 1

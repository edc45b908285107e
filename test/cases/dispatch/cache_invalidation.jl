# A call that has been cached notices each definition that concerns it, wherever that is filed.
abstract type Callable end
struct Adder <: Callable end
call(f, x) = try f(x) catch e; nameof(typeof(e)) end
println(call(Adder(), 1))
(::Callable)(x) = :abstract
println(call(Adder(), 1))
(::Callable)(x::Int) = :abstract_int
println(call(Adder(), 1), " ", call(Adder(), 1.0))
(::Adder)(x::Int) = :own
println(call(Adder(), 1))
Base.delete_method(which(Adder(), (Int,)))
println(call(Adder(), 1))

struct Made{T} <: Callable end
(::Type{<:Callable})(x::Symbol) = :any_callable
println(call(Made{Int}, :x), " ", call(Made, :x))
(::Type{Made{T}})(x::Symbol) where {T} = T
println(call(Made{Int}, :x), " ", call(Made, :x))
(::Union{Type{Made},Type{Adder}})(x::Symbol) = :either
println(call(Made, :x), " ", call(Adder, :x))

# Unions and UnionAlls are told apart by what they are, not by where they lie.
describe(::Type{Union{Int,Char}}) = :int_or_char
describe(::Type) = :other
describe(x) = :value
for round in 1:2, T in (Char, Bool)
    println(describe(Union{Int,T}), " ", describe(Vector{<:T}), " ", describe(Vector.body))
    GC.gc()
end

version() = 1
const FIRST = Base.get_world_counter()
version() = 2
println(version(), " ", Base.invoke_in_world(FIRST, version), " ", version())

counted(xs::T...) where {T} = (T, length(xs))
counted(xs::Vararg{Any,N}) where {N} = N
println(counted(fill(1, 500)...), " ", counted(fill(1, 500)..., 'c'))

# Equal types can be of different kinds.
kind(::DataType) = :datatype
kind(::UnionAll) = :unionall
println(kind(NTuple{N,Int} where N), " ", kind(Tuple{Vararg{Int}}))

# The generic meaning of the operators: comparison, ordering, hashing, and chains such as `a + b + c`.

"Logical negation."
!(x::Bool) = not_int(x)

"Whether two values can be told apart: the negation of `===`."
!==(a, b) = not_int(a === b)
const ≡ = ===
const ≢ = !==

"Whether `A` is a supertype of `B`."
(>:)(A, B) = B <: A

"Choose `x` or `y` without branching; both are evaluated."
ifelse(condition::Bool, x, y) = Core.ifelse(condition, x, y)

"Whether two values are equal; by default, whether they are identical."
==(a, b) = a === b
==(A::Type, B::Type) = A <: B && B <: A

"The negation of `==`."
!=(a, b) = !(a == b)
const ≠ = !=

"Equality as hash tables see it: like `==`, but always a `Bool`, with `NaN` equal to itself and `-0.0` not to `0.0`."
isequal(a, b) = (a == b)::Bool
isequal(a::Symbol, b::Symbol) = a === b

"Whether `a` comes before `b` in the total order that sorting uses."
function isless end

"Whether `a` is less than `b`; by default, `isless`."
<(a, b) = isless(a, b)
"Whether `a` is greater than `b`: `b < a`."
>(a, b) = b < a
"Whether `a` is less than or equal to `b`."
<=(a, b) = (a < b) | (a == b)
"Whether `a` is greater than or equal to `b`: `b <= a`."
>=(a, b) = b <= a
const ≤ = <=
const ≥ = >=

"Whether `x` has no place in the order of `<`, as `NaN` and `missing` have none."
isunordered(x) = false

# The order in which `min` and `findmin` choose: descending, with unordered values still last.
isgreater(a, b) = isunordered(a) || isunordered(b) ? isless(a, b) : isless(b, a)

"-1, 0 or 1 as `a` comes before, with or after `b`."
cmp(a, b) = isless(a, b) ? -1 : isless(b, a) ? 1 : 0
cmp(less, a, b) = less(a, b) ? -1 : less(b, a) ? 1 : 0

"The largest of the arguments."
max(a, b) = ifelse(isless(b, a), a, b)
"The smallest of the arguments."
min(a, b) = ifelse(isless(b, a), b, a)
"`(min(a, b), max(a, b))`."
minmax(a, b) = isless(b, a) ? (b, a) : (a, b)

# Mixes 64 bits into a running hash. For a fixed `h` it is a bijection, and every input bit reaches
# every output bit.
function hash_mix(bits::UInt64, h::UInt)
    x = add_int(bits, mul_int(add_int(h, 0x0000000000000001), 0x9e3779b97f4a7c15))
    x = mul_int(xor_int(x, lshr_int(x, 0x20)), 0xd6e8feb86659fd93)
    x = mul_int(xor_int(x, lshr_int(x, 0x20)), 0xd6e8feb86659fd93)
    return xor_int(x, lshr_int(x, 0x20))
end

"A code that is the same for values that are `isequal`, mixed into the code `h` if one is given."
hash(x) = hash(x, 0x0000000000000000)
hash(x, h::UInt) = hash_mix(Core.objectid(x), h)

"Left division: `a \\ b` solves `a * x == b`."
\(a, b) = adjoint(adjoint(b) / adjoint(a))

# Folds `op` over its other arguments from the left, unrolled for as long as that is worthwhile.
afoldl(op, a) = a
afoldl(op, a, b) = op(a, b)
afoldl(op, a, b, c) = op(op(a, b), c)
afoldl(op, a, b, c, d) = op(op(op(a, b), c), d)

function afoldl(op, a, b, c, d, e, rest...)
    result = op(op(op(op(a, b), c), d), e)
    slt_int(nfields(rest), 32) && return afoldl(op, result, rest...)
    for x in rest
        result = op(result, x)
    end
    return result
end

for op in (:+, :*, :&, :|, :xor, :min, :max, :kron)
    @eval begin
        $op(a, b, c) = $op($op(a, b), c)
        $op(a, b, c, d) = $op($op($op(a, b), c), d)
        $op(a, b, c, d, e, rest...) = afoldl($op, $op($op($op($op(a, b), c), d), e), rest...)
    end
end
const ⊻ = xor

"Bitwise \"not and\"."
nand(xs...) = ~(&)(xs...)
"Bitwise \"not or\"."
nor(xs...) = ~(|)(xs...)
const ⊼ = nand
const ⊽ = nor

"A type that can hold the sums and products of the given one without overflow, or `x` converted to it."
widen(x) = convert(widen(typeof(x)), x)
widen(T::Type) = throw(MethodError(widen, (T,)))

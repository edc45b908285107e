# The help for operators that are other names of functions, and for names that many subjects extend.

"""
    x % y

The remainder of a division: another name for `rem`.

```jldoctest
julia> 7 % 3, -7 % 3, 300 % UInt8
(1, -1, 0x2c)
```
"""
(%)

"""
    x ÷ y

The quotient cut towards zero: another name for `div`.

```jldoctest
julia> 7 ÷ 2
3
```
"""
(÷)

"""
    A'

Another way to write `adjoint(A)`.
"""
var"'"

"""
    start:stop
    start:step:stop
    A[:, j]

Make a range. Alone as an index, select a whole dimension. Before a name or code in parentheses,
quote it.

```jldoctest
julia> print(collect(10:-3:1))
[10, 7, 4, 1]
```
"""
(:)

"Another name for `in`."
(∈)

"Another name for `sqrt`."
(√)

"Another name for `cbrt`."
(∛)

"Another name for `fourthroot`."
(∜)

"Another name for `intersect`."
(∩)

"Another name for `union`."
(∪)

"Another name for `isapprox`."
(≈)

"Another name for `!=`."
(≠)

"Another name for `===`."
(≡)

"Another name for `!==`."
(≢)

"Another name for `<=`."
(≤)

"Another name for `>=`."
(≥)

"Another name for `issubset`."
(⊆)

"Another name for `xor`."
(⊻)

"Another name for `nand`."
(⊼)

"Another name for `nor`."
(⊽)

"""
    adjoint(A)
    A'

The conjugate transpose of an array, which shares its elements; or the conjugate of a number.

```jldoctest
julia> print([1 2im]')
Complex{Int64}[1 + 0im; 0 - 2im;;]
```
"""
adjoint

"""
    transpose(A)

An array with rows and columns exchanged, and each element transposed too. It shares the elements of
`A`. For data other than numbers, use `permutedims`.
"""
transpose

"""
    get(collection, key, default)
    get(f, collection, key)

The value at a key or index; if there is none, `default` or `f()`.

```jldoctest
julia> get(Dict(:a => 1), :b, 0)
0
```
"""
get

"""
    keys(collection)

The keys of a dictionary or named tuple, or the indices of anything else that has some.

```jldoctest
julia> keys((a = 1, b = 2))
(:a, :b)
```
"""
keys

"""
    unsafe_copyto!(to::Ptr, from::Ptr, n)
    unsafe_copyto!(dest, i, source, j, n)

Copy `n` elements without checking any bounds.
"""
unsafe_copyto!

"The stream that `print` and `show` write to when they are given none."
stdout

"The stream for errors, warnings and log messages."
stderr

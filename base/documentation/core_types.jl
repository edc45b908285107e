# The help for the types and constants of `Core`.

"The types and functions that are built into the language."
Core.Core

"The module in which scripts and the REPL run."
Core.Main

"The library that every module starts with."
Base.Base

"The type of all values, and so the supertype of every type."
Core.Any

"""
    Type{T}

The type whose only value is the type `T`. It lets a method dispatch on a type passed as an
argument.

```jldoctest
julia> Int isa Type{Int}
true
```
"""
Core.Type

"The type of the types that have a name, with all their parameters given."
Core.DataType

"""
    Union{Types...}

The type of the values that have any of the given types. `Union{}` has no values.

```jldoctest
julia> nothing isa Union{Int,Nothing}
true
```
"""
Core.Union

"The type of the types written with `where`, such as `Vector`: a `body` over all values of a `var`."
Core.UnionAll

"""
    TypeVar(name, [lower], [upper])

The variable of a `where`, with its bounds.
"""
Core.TypeVar

"""
    Vararg{T}
    Vararg{T,N}

As the last parameter of a tuple type or type of an argument: any number of `T`s, or exactly `N`.

```jldoctest
julia> (1, 2, 3) isa Tuple{Vararg{Int}}
true
```
"""
Core.Vararg

"""
    Tuple{Types...}
    Tuple(collection)

An unchanging sequence, written `(a, b)`, whose type records its length and the type of each
element.

```jldoctest
julia> typeof((1, "a"))
Tuple{Int64, String}

julia> Tuple(1:3)
(1, 2, 3)
```
"""
Core.Tuple

"""
    NTuple{N,T}

The type of the tuples of `N` elements of type `T`.
"""
Core.NTuple

"""
    NamedTuple{names}(values)
    NamedTuple(pairs)

A tuple whose elements also have names, written `(a = 1, b = 2)` or `(; a, b)`.

```jldoctest
julia> p = (x = 1, y = 2.5);

julia> p.y, keys(p)
(2.5, (:x, :y))
```
"""
Core.NamedTuple

"""
    Pair(first, second)
    first => second

Two values, such as a key and what it maps to. A pair iterates like a tuple but broadcasts as one
element.

```jldoctest
julia> (:a => 1).second
1
```
"""
Core.Pair

"The supertype of the types of functions. Each function has a type of its own."
Core.Function

"The supertype of all numbers."
Core.Number

"The supertype of the numbers that have no imaginary part."
Core.Real

"The supertype of the floating-point numbers."
Core.AbstractFloat

"The supertype of the whole numbers, `Bool` among them."
Core.Integer

"The supertype of the integers that can be negative."
Core.Signed

"The supertype of the integers that cannot be negative. They are shown in hexadecimal."
Core.Unsigned

"The type of `true` and `false`, which as numbers are 1 and 0."
Core.Bool

"""
    Int(x)

The type of integer literals, lengths and indices: `Int64`. Arithmetic wraps on overflow; a
conversion that would change the value throws an `InexactError`.

```jldoctest
julia> Int(3.0), Int('a')
(3, 97)
```
"""
Core.Int

"The unsigned integer as wide as an address: `UInt64`."
Core.UInt

"A signed integer of 8 bits."
Core.Int8

"A signed integer of 16 bits."
Core.Int16

"A signed integer of 32 bits."
Core.Int32

"A signed integer of 64 bits, also called `Int`."
Core.Int64

"A signed integer of 128 bits."
Core.Int128

"An unsigned integer of 8 bits: a byte, written like `0x2a`."
Core.UInt8

"An unsigned integer of 16 bits, written like `0x002a`."
Core.UInt16

"An unsigned integer of 32 bits, written like `0x0000002a`."
Core.UInt32

"An unsigned integer of 64 bits, also called `UInt`."
Core.UInt64

"An unsigned integer of 128 bits."
Core.UInt128

"An IEEE 754 float of 16 bits, with about 3 decimal digits."
Core.Float16

"An IEEE 754 float of 32 bits, with about 7 decimal digits, written like `1.5f0`."
Core.Float32

"An IEEE 754 float of 64 bits, with about 16 decimal digits, written like `1.5` or `1e3`."
Core.Float64

"The supertype of characters. A new one defines `codepoint` and a constructor from `UInt32`."
Core.AbstractChar

"""
    Char(code)

A Unicode character, written like `'a'`. It can also hold bytes that are not valid UTF-8.

```jldoctest
julia> Char(0x3b1)
'α': Unicode U+03B1 (category Ll: Letter, lowercase)
```
"""
Core.Char

"The supertype of strings. A new one defines `ncodeunits`, `codeunit`, `isvalid` and `iterate`."
Core.AbstractString

"""
    String(text)
    String(bytes)

Unchanging UTF-8 text. Indices count bytes, so only those at which a character starts are valid. A
`Vector{UInt8}` that is made into a string is left empty.

```jldoctest
julia> String([0x68, 0x69])
"hi"

julia> "añb"[4]
'b': ASCII/Unicode U+0062 (category Ll: Letter, lowercase)
```
"""
Core.String

"""
    Symbol(parts...)

An interned name, written like `:x`, which compares in constant time.

```jldoctest
julia> Symbol("row", 2)
:row2
```
"""
Core.Symbol

"""
    AbstractArray{T,N}

The supertype of arrays with `N` dimensions and elements of type `T`. A new one defines `size` and
`getindex`, and to be mutable `setindex!`.
"""
Core.AbstractArray

"""
    DenseArray{T,N}

The supertype of the arrays whose elements lie next to each other in memory.
"""
Core.DenseArray

"""
    Array{T}(undef, dims...)
    Array{T}(other)

The ordinary mutable array, stored column by column, with indices from 1.

```jldoctest
julia> size(Array{Int}(undef, 2, 3))
(2, 3)

julia> Array{Float64}([1 2])
1×2 Matrix{Float64}:
 1.0  2.0
```
"""
Core.Array

"""
    Memory{T}(undef, n)

A vector whose length is fixed. It is the storage under an `Array`.
"""
Core.Memory

"A position in a `Memory`, made by `memoryref`. `ref[]` is the element there."
Core.MemoryRef

"The type of `undef`."
Core.UndefInitializer

"Asks the constructor of an array to leave its elements unset."
Core.undef

"The type of `nothing`."
Core.Nothing

"The value that stands for no value: the result of code that has none, or of a search that fails."
Core.nothing

"C's `void`: another name for `Nothing`."
Core.Cvoid

"""
    Ref(x)
    Ref{T}()
    Ref(array, i)

A cell, read and written as `r[]`. It passes to C as a pointer, and counts as one element in a
broadcast.

```jldoctest
julia> r = Ref(1); r[] += 1; r[]
2
```
"""
Core.Ref

"""
    Ptr{T}

The address of a `T`. It keeps nothing alive; see `GC.@preserve`.
"""
Core.Ptr

"""
    VecElement(x)

Wraps a number. A tuple of them stands for a SIMD vector.
"""
Core.VecElement

"The supertype of the streams that bytes are read from or written to."
Core.IO

"""
    Module(name=:anonymous, std_imports=true, default_names=true)

A namespace. `module` defines one within another; this constructor makes one that stands alone.
"""
Core.Module

"One definition of a function, with its signature `sig`, its `module`, `file` and `line`."
Core.Method

"""
    Expr(head, args...)

A piece of code as data: the kind of syntax in `head`, and its parts in `args`.

```jldoctest
julia> Expr(:call, :+, 1, :x)
:(1 + x)
```
"""
Core.Expr

"""
    QuoteNode(value)

Code that evaluates to `value` as it is, with no interpolation.
"""
Core.QuoteNode

"""
    LineNumberNode(line, [file])

Marks where the code after it came from.
"""
Core.LineNumberNode

"""
    GlobalRef(mod, name)

Code that refers to a global of a given module, wherever it is evaluated.
"""
Core.GlobalRef

"The supertype of the values that describe an error. `showerror` prints their message."
Core.Exception

"""
    ErrorException(msg)

An error of no particular kind, as `error` throws.
"""
Core.ErrorException

"""
    ArgumentError(msg)

A function was given arguments that it cannot accept.
"""
Core.ArgumentError

"""
    AssertionError([msg])

The condition of an `@assert` was false.
"""
Core.AssertionError

"""
    BoundsError([collection], [index])

An index lies outside a collection.

```jldoctest
julia> [1, 2][3]
ERROR: BoundsError: attempt to access 2-element Vector{Int64} at index [3]
```
"""
Core.BoundsError

"""
    ConcurrencyViolationError(msg)

Something was used without the lock or the memory ordering that it needs.
"""
Core.ConcurrencyViolationError

"An integer was divided by zero, or the smallest one by -1."
Core.DivideError

"""
    DomainError(val, [msg])

A function is not defined for the value `val`.
"""
Core.DomainError

"""
    FieldError(type, field)

A type has no field of that name.
"""
Core.FieldError

"""
    InexactError(func, T, value)

A value cannot be converted to `T` without changing it.

```jldoctest
julia> Int(2.5)
ERROR: InexactError: Int64(2.5)
```
"""
Core.InexactError

"""
    InitError(mod, error)

The `__init__` function of a module threw `error`.
"""
Core.InitError

"The user pressed Ctrl-C."
Core.InterruptException

"""
    LoadError(file, line, error)

Running a file threw `error` at that line.
"""
Core.LoadError

"""
    MethodError(f, args)

No method of `f` takes these arguments, or none is the most specific.
"""
Core.MethodError

"An allocation asked for more memory than is available."
Core.OutOfMemoryError

"""
    OverflowError(msg)

The result of a checked operation does not fit its type.
"""
Core.OverflowError

"Memory that can only be read was written to."
Core.ReadOnlyMemoryError

"An invalid address was used."
Core.SegmentationFault

"Calls nested more deeply than the stack allows, usually by endless recursion."
Core.StackOverflowError

"""
    TypeError(func, context, expected, got)

A value did not have the type that an assertion, a condition or a builtin needs.
"""
Core.TypeError

"""
    UndefKeywordError(var)

A call left out a keyword argument that has no default.
"""
Core.UndefKeywordError

"A field or an element was read before anything was stored in it."
Core.UndefRefError

"""
    UndefVarError(var, [scope])

A variable was read while it had no value.
"""
Core.UndefVarError

# The help for the functions and macros that the engine provides.

"""
    a === b

Whether no program could tell two values apart: mutable objects by their identity, and others by
their contents.

```jldoctest
julia> (1, "a") === (1, "a"), [1] === [1], 1 === 1.0
(true, false, false)
```
"""
Core.:(===)

"""
    A <: B

Whether every value of the type `A` is a `B`. In a definition, it declares a supertype or a bound.

```jldoctest
julia> Int <: Real, Vector{Int} <: Vector{Real}
(true, false)
```
"""
Core.:(<:)

"""
    x isa T

Whether `x` is a value of the type `T`.

```jldoctest
julia> 1 isa Number
true
```
"""
Core.isa

"""
    typeof(x)

The concrete type of `x`.

```jldoctest
julia> typeof(1 / 2)
Float64
```
"""
Core.typeof

"""
    typeassert(x, T)

Return `x` if it is a `T`, and otherwise throw a `TypeError`. `x::T` does the same.
"""
Core.typeassert

"""
    throw(exception)

Abandon the running code and go to the innermost `catch` with `exception`.
"""
Core.throw

"""
    tuple(xs...)

The tuple of the arguments.
"""
Core.tuple

"""
    getfield(x, name_or_index, [order])

A field of `x`, read without going through `getproperty`.

```jldoctest
julia> getfield(3 // 4, :den)
4
```
"""
Core.getfield

"""
    setfield!(x, name_or_index, value, [order])

Store `value` in a field of a mutable object. It is not converted.
"""
Core.setfield!

"""
    swapfield!(x, name, value, [order])

Store `value` in a field and return what it held.
"""
Core.swapfield!

"""
    modifyfield!(x, name, op, value, [order])

Replace a field by `op(old, value)` and return `old => new`.
"""
Core.modifyfield!

"""
    replacefield!(x, name, expected, desired, [orders...])

Store `desired` in a field if it holds `expected`, and return `(; old, success)`.
"""
Core.replacefield!

"""
    setfieldonce!(x, name, value, [orders...])

Store `value` in a field unless it is already set, and return whether it was stored.
"""
Core.setfieldonce!

"""
    isdefined(x, name_or_index)
    isdefined(mod, name)

Whether a field or a global has a value. For local variables, see `@isdefined`.

```jldoctest
julia> isdefined(Base, :sum)
true
```
"""
Core.isdefined

"""
    nfields(x)

The number of fields of `x`.
"""
Core.nfields

"""
    fieldtype(T, name_or_index)

The declared type of a field of `T`.

```jldoctest
julia> fieldtype(Pair{Int,String}, :second)
String
```
"""
Core.fieldtype

"""
    getglobal(mod, name, [order])

The value of a global. `mod.name` does the same.
"""
Core.getglobal

"""
    setglobal!(mod, name, value, [order])

Assign to a global that has been declared. The value is not converted.
"""
Core.setglobal!

"""
    isdefinedglobal(mod, name, [allow_import])

Whether a global has a value.
"""
Core.isdefinedglobal

"""
    applicable(f, arguments...)

Whether `f` has a method for these arguments.

```jldoctest
julia> applicable(+, 1, 2), applicable(+, "a", "b")
(true, false)
```
"""
Core.applicable

"""
    invoke(f, types, arguments...)

Call the method of `f` for the tuple type `types`, even if a more specific one fits the arguments.
See also `@invoke`.
"""
Core.invoke

"""
    invokelatest(f, arguments...; keywords...)

Call `f` with the newest definitions, including those made since the running code began.
"""
Core.invokelatest

"""
    cglobal((:name, library), [T])

The address of a C global, as a `Ptr{T}`.
"""
cglobal

"""
    @doc text definition
    @doc name

Attach documentation to a definition, as a string just before it does; or look documentation up.
"""
var"@doc"

"""
    @nospecialize arguments...

Ask for one compiled version of a method to serve every type of these arguments.
"""
var"@nospecialize"

"Undo a `@nospecialize` that applies to a whole module or method."
var"@specialize"

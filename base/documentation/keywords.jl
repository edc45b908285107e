# The help for keywords and punctuation. Each is recorded in Base under its own spelling.

"""
    module Name ... end

A namespace with globals of its own. It starts with `using Base`, and has its own `eval` and
`include`.

```jldoctest
julia> module Shapes
           sides = 4
       end;

julia> Shapes.sides
4
```
"""
var"module"

"""
    baremodule Name ... end

A `module` that sees only `Core`, and has no `eval` or `include`.
"""
var"baremodule"

"""
    using Name
    using Name: a, b as c

Load a module and make its exported names, or just the listed ones, available. To add methods to a
function that came this way, qualify its name.
"""
var"using"

"""
    import Name
    import Name: a, b as c

Load a module and bring in only its name, or only the listed names. Functions that came this way can
be given methods without qualifying them.
"""
var"import"

"""
    export a, b

Mark names as the interface of a module, and have `using` bring them in.
"""
var"export"

"""
    public a, b

Mark names as the interface of a module without having `using` bring them in.
"""
var"public"

"""
    import Name as Alias
    using Name: a as b

Give another name to what `import` or `using` brings in.
"""
var"as"

"""
    function name(arguments; keywords) ... end
    name(arguments; keywords) = value

Add a method to a function. It returns the value of its last expression. `function name end` makes a
function with no methods.

```jldoctest
julia> function area(width, height=width)
           width * height
       end;

julia> area(3), area(3, 5)
(9, 15)
```
"""
var"function"

"""
    macro name(arguments) ... end

Define `@name`, which receives the code of its arguments and returns the code to run instead. See
also `esc`.

```jldoctest
julia> macro twice(ex)
           :((\$(esc(ex)), \$(esc(ex))))
       end;

julia> @twice 1 + 2
(3, 3)
```
"""
var"macro"

"""
    return value

Leave the enclosing function at once with `value`, or with `nothing` if there is none.
"""
var"return"

"""
    f(arguments) do x, y ... end

Pass the block, as an anonymous function of `x` and `y`, to `f` as its first argument.

```jldoctest
julia> sum(1:3) do n
           n^2
       end
14
```
"""
var"do"

"""
    if condition ... elseif condition ... else ... end

Run the first branch whose condition is `true`, and give its value. A condition must be a `Bool`.
The branches have no scope of their own.

```jldoctest
julia> if 2 > 3
           "more"
       else
           "less"
       end
"less"
```
"""
var"if"

"Starts a branch of an `if` that is tried when those before it were not taken."
var"elseif"

"Starts the last branch of an `if`, or the part of a `try` that runs when nothing was thrown."
var"else"

"""
    for x in collection ... end
    for x in xs, y in ys ... end

Run the body once for each element, with a new variable each time. In the second form the loops
nest, and `break` leaves both.

```jldoctest
julia> for word in ("one", "two")
           println(word)
       end
one
two
```
"""
var"for"

"""
    while condition ... end

Run the body again and again for as long as the condition is `true`.
"""
var"while"

"Leave the innermost loop."
var"break"

"Skip to the next round of the innermost loop."
var"continue"

"""
    for outer x in collection ... end

Use an existing local variable as the loop variable, so that it keeps its last value.
"""
var"outer"

"""
    try ... catch exception ... else ... finally ... end

Run code and handle what it throws. `catch` runs after an exception, `else` after none, and
`finally` however the block is left. Each part is a scope of its own.

```jldoctest
julia> try
           sqrt(-1)
       catch failure
           typeof(failure)
       end
DomainError
```
"""
var"try"

"""
    catch exception

Starts the part of a `try` that runs when something was thrown. `rethrow()` passes the exception on.
"""
var"catch"

"Starts the part of a `try` that runs last, whether the rest ended, returned or threw."
var"finally"

"""
    begin ... end

Group expressions into one, whose value is that of the last. Within indexing brackets, `begin` is
the first index.
"""
var"begin"

"Closes a block. Within indexing brackets, `end` is the last index."
var"end"

"""
    let a = x, b = y ... end

Open a scope with new variables. Each value is worked out before its variable exists, so `let x = x`
copies a binding.

```jldoctest
julia> let side = 3
           side^2
       end
9
```
"""
var"let"

"""
    quote ... end
    :(code)

Make an `Expr` of code instead of running it. `\$` inserts a value into it.

```jldoctest
julia> n = 2;

julia> :(x + \$n)
:(x + 2)
```
"""
var"quote"

"""
    local x

Declare a variable of the current scope, which hides any outer one of that name.
"""
var"local"

"""
    global x
    global x::T

Make `x` refer to the module's variable in the current scope. With a type, every assignment converts
to it.
"""
var"global"

"""
    const x = value

Declare a global whose value the compiler may rely on, or a field of a mutable struct that only a
constructor sets.
"""
var"const"

"""
    struct Name{T} <: Supertype ... end

Define a type with the listed fields, whose values cannot be changed. Unless the block defines
constructors, the type takes one argument per field.

```jldoctest
julia> struct Point
           x::Int
           y::Int
       end

julia> Point(1, 2).y
2
```
"""
var"struct"

"""
    mutable struct Name ... end

Define a type whose fields can be assigned to, and whose values each have an identity.

```jldoctest
julia> mutable struct Counter
           n::Int
       end

julia> c = Counter(0); c.n += 1; c
Counter(1)
```
"""
var"mutable struct"

"Comes before `struct` to define a type whose fields can be assigned to."
var"mutable"

"""
    abstract type Name <: Supertype end

Define a type that has no values of its own and serves to group other types.
"""
var"abstract type"

"""
    primitive type Name <: Supertype bits end

Define a type whose values are just that many bits, a multiple of 8.
"""
var"primitive type"

"""
    new(fields...)
    new{T}(fields...)

Within a `struct` block, make an instance from the values of its fields. Fields that are left out at
the end start undefined.
"""
var"new"

"""
    T where S
    f(x::T) where {T<:Bound}

Make the union of a type over all values of a variable, or give a method a type parameter.

```jldoctest
julia> Vector{Int} <: (Vector{T} where T<:Real)
true
```
"""
var"where"

"The `Bool` for a condition that holds. As a number it is 1."
var"true"

"The `Bool` for a condition that does not hold. As a number it is 0."
var"false"

"""
    ccall((:name, library), Result, (Types...,), arguments...)

Call a C function, converting each argument with `cconvert` and `unsafe_convert`. The library may be
left out, or a function pointer given in place of both. See also `@ccall`.

```jldoctest
julia> ccall(:abs, Cint, (Cint,), -7)
7
```
"""
var"ccall"

"""
    __init__()

If a module defines this function, it is called each time the module is loaded into a process.
"""
var"__init__"

"""
    x = value
    a, b = collection
    (; a, b) = object

Bind a variable to a value, without copying it. On the left, `a[i]` calls `setindex!` and `a.name`
calls `setproperty!`.
"""
var"="

"""
    A .= values

Store values into the existing array `A`, element by element, by broadcasting.

```jldoctest
julia> A = [1, 2]; A .= 2 .* A; print(A)
[2, 4]
```
"""
var".="

"""
    x.name
    f.(arguments...)
    a .+ b

Read a property with `getproperty`; or, after a function or before an operator, apply it element by
element. Dotted calls that nest run as one loop.
"""
var"."

"""
    value::T

Assert that a value is a `T`. On an argument, field or variable, declare its type.
"""
var"::"

"""
    arguments -> value

Make an anonymous function.

```jldoctest
julia> ((x, y) -> x + 2y)(1, 3)
7
```
"""
var"->"

"""
    condition ? a : b

Give `a` if the condition is `true` and `b` otherwise, evaluating only that one.
"""
var"?:"

"Part of `condition ? a : b`. At the start of a line in the REPL, it asks for help."
var"?"

"""
    a && b

Give `false` if `a` is, and otherwise evaluate and give `b`.
"""
var"&&"

"""
    a || b

Give `true` if `a` is, and otherwise evaluate and give `b`.
"""
var"||"

"""
    f(collection...)
    f(arguments...) = body

In a call, pass the elements of a collection as separate arguments. In a definition or on the left
of `=`, gather any number of values.
"""
var"..."

"""
    \$x
    \$(expression)

Insert a value into a string, a command or quoted code.

```jldoctest
julia> "1 + 1 is \$(1 + 1)"
"1 + 1 is 2"
```
"""
var"$"

"""
Separates statements on a line, positional from keyword arguments, and the rows of an array. At the
end of a line in the REPL, it hides the result.
"""
var";"

"""
    a[i]
    [a, b]
    [a b; c d]
    [f(x) for x in xs]

Index a collection, or build an array. A type before the brackets sets the element type.
"""
var"[]"

"""
    Type{Parameters}

Apply a parametric type to its parameters.
"""
var"{}"

"Starts a comment that runs to the end of the line. `#=` and `=#` enclose one that may span lines."
var"#"

"""
    @name arguments
    @name(arguments)

Call a macro, which rewrites the code of its arguments before that runs.
"""
var"@"

# Functions that make, combine and call other functions.

"Return the argument."
identity(x) = x

"Pass `x` to `f`: `x |> f` is `f(x)`."
|>(x, f) = f(x)

# Like `typeof`, but keeps a type argument exact so that calling or passing it later still infers.
stable_typeof(x) = typeof(x)
stable_typeof(::Type{T}) where {T} = @isdefined(T) ? Type{T} : DataType

"A function that ignores its arguments and returns `value`."
struct Returns{V} <: Function
    value::V
    Returns{V}(value) where {V} = new{V}(value)
    Returns(value) = new{stable_typeof(value)}(value)
end
(f::Returns)(@nospecialize(arguments...); @nospecialize(keywords...)) = f.value

"The function that `outer ∘ inner` makes."
struct ComposedFunction{O,I} <: Function
    outer::O
    inner::I
    ComposedFunction{O,I}(outer, inner) where {O,I} = new{O,I}(outer, inner)
    ComposedFunction(outer, inner) = new{stable_typeof(outer),stable_typeof(inner)}(outer, inner)
end
(f::ComposedFunction)(arguments...; keywords...) = f.outer(f.inner(arguments...; keywords...))

"Compose functions: `(f ∘ g)(x)` is `f(g(x))`."
∘(f) = f
∘(f, g) = ComposedFunction(f, g)
∘(f, g, h, rest...) = ∘(f ∘ g, h, rest...)

!(f::Function) = (!) ∘ f
!(f::ComposedFunction{typeof(!)}) = f.inner

"`Fix{N}(f, x)` is `f` with `x` inserted as its `N`th argument."
struct Fix{N,F,T} <: Function
    f::F
    x::T
    function Fix{N}(f, x) where {N}
        isa(N, Int) && slt_int(0, N) || throw_bad_position(N)
        return new{N,stable_typeof(f),stable_typeof(x)}(f, x)
    end
end

@noinline function throw_bad_position(@nospecialize N)
    isa(N, Int) && throw(ArgumentError("expected `N` in `Fix{N}` to be integer greater than 0, but got $N"))
    throw(ArgumentError("expected type parameter in `Fix` to be `Int`, but got `$N::$(typeof(N))`"))
end

"`Fix1(f, x)` is `f` with `x` as its first argument."
const Fix1{F,T} = Fix{1,F,T}
"`Fix2(f, x)` is `f` with `x` as its second argument."
const Fix2{F,T} = Fix{2,F,T}

function (f::Fix{N})(arguments...; keywords...) where {N}
    count = nfields(arguments)
    count < N - 1 && throw(ArgumentError("expected at least $(N - 1) arguments to `Fix{$N}`, but got $count"))
    before = ntuple(i -> getfield(arguments, i), Val{N - 1}())
    return f.f(before..., f.x, drop_first(arguments, N - 1)...; keywords...)
end
(f::Fix1)(y) = f.f(f.x, y)
(f::Fix2)(y) = f.f(y, f.x)

function in end
const ∈ = in

"Whether `item` is not in `collection`."
∉(item, collection) = !in(item, collection)
"Whether `collection` holds `item`."
∋(collection, item) = in(item, collection)
"Whether `collection` does not hold `item`."
∌(collection, item) = !in(item, collection)

for op in (:(==), :!=, :<, :<=, :>, :>=, :isequal, :in, :∉, :∋, :∌)
    @eval $op(x) = Fix2($op, x)
end

struct Splat{F} <: Function
    f::F
    Splat(f) = new{stable_typeof(f)}(f)
end
(s::Splat)(arguments) = s.f(arguments...)

"A function that takes one collection and passes its elements to `f` as separate arguments."
splat(f) = Splat(f)

function Core.kwcall(keywords::NamedTuple, ::typeof(invokelatest), @nospecialize(f), @nospecialize(arguments...))
    return invokelatest(Core.kwcall, keywords, f, arguments...)
end

function Core.kwcall(keywords::NamedTuple, ::typeof(invoke), f, ::Type{Arguments}, arguments...) where {Arguments}
    signature = call_signature(typeof(keywords), call_signature(Core.Typeof(f), Arguments))
    return invoke(Core.kwcall, signature, keywords, f, arguments...)
end

Core.kwcall(keywords::NamedTuple, ::typeof(applicable), @nospecialize(arguments...)) = applicable(Core.kwcall, keywords, arguments...)

# Questions about types. All are built on foldable builtins, so they cost nothing in compiled code.

"The body of a type, without its `where` clauses."
unwrap_unionall(@nospecialize T) = isa(T, UnionAll) ? unwrap_unionall(T.body) : T

"`body` inside the `where` clauses of `T`."
function rewrap_unionall(@nospecialize(body), @nospecialize(T))
    isa(T, UnionAll) || return body
    if isa(body, Core.TypeofVararg)
        isdefined(body, :T) || return body
        element = rewrap_unionall(body.T, T)
        return isdefined(body, :N) && isa(body.N, Int) ? Vararg{element,body.N} : Vararg{element}
    end
    return UnionAll(T.var, rewrap_unionall(body, T.body))
end

isvarargtype(@nospecialize T) = isa(T, Core.TypeofVararg)
unwrapva(@nospecialize T) = isvarargtype(T) ? (isdefined(T, :T) ? T.T : Any) : T
isType(@nospecialize T) = isa(T, DataType) && T.name === Type.body.name
has_free_typevars(@nospecialize T) = Core.typeflag(T, :hasfreevars)

function isvatuple(@nospecialize T)
    body = unwrap_unionall(T)
    isa(body, DataType) || return false
    count = Core._svec_len(body.parameters)
    return count > 0 && isvarargtype(Core._svec_ref(body.parameters, count))
end

function iskindtype(@nospecialize T)
    return T === DataType || T === UnionAll || T === Union || T === Core.TypeofBottom
end

"Whether values can have exactly the type `T`."
isconcretetype(@nospecialize T) = Core.typeflag(T, :concrete)

"Whether `T` was declared with `abstract type`."
isabstracttype(@nospecialize T) = Core.typeflag(unwrap_unionall(T), :abstract)

"Whether `T` was declared with `primitive type`."
isprimitivetype(@nospecialize T) = Core.typeflag(unwrap_unionall(T), :primitive)

"Whether `T` was declared with `mutable struct`."
ismutabletype(@nospecialize T) = Core.typeflag(unwrap_unionall(T), :mutable)

"Whether `T` was declared with `struct` or `mutable struct`."
function isstructtype(@nospecialize T)
    return isa(unwrap_unionall(T), DataType) && !isprimitivetype(T) && !isabstracttype(T)
end

"Whether the values of `T` are immutable and hold no references."
isbitstype(@nospecialize T) = Core.typeflag(T, :isbits)

"Whether `T` is a tuple type that could be the exact signature of a call."
isdispatchtuple(@nospecialize T) = Core.typeflag(T, :dispatchtuple)

"Whether `T` has exactly one value."
issingletontype(@nospecialize T) = Core.typeflag(T, :singleton)

isbitsunion(@nospecialize T) = Core.typeflag(T, :bitsunion)
allocatedinline(@nospecialize T) = Core.typeflag(T, :inline)

"Whether `x` is immutable and holds no references."
isbits(@nospecialize x) = Core.typeflag(typeof(x), :isbits)

"Whether the type of `x` is mutable."
ismutable(@nospecialize x) = Core.typeflag(typeof(x), :mutable)

"The negation of `ismutable`."
isimmutable(@nospecialize x) = !ismutable(x)

"A hash of `x` that agrees with `===`."
objectid(@nospecialize x) = Core.objectid(x)

"The type that `T` was declared a subtype of."
supertype(T::DataType) = T.super
supertype(T::UnionAll) = UnionAll(T.var, supertype(T.body))

"The narrowest type that Joule can name which holds all values of both types."
typeintersect(@nospecialize(A), @nospecialize(B)) = Core.typeintersect(A, B)

"The `Core.TypeName` that all the values of a type share."
typename(T::DataType) = T.name
typename(T::UnionAll) = typename(T.body)
typename(@nospecialize T) = error("typename does not apply to this type")

function typename(T::Union)
    name = typename(T.a)
    name === typename(T.b) && return name
    error("typename does not apply to unions whose components have different typenames")
end

"The name of a type, function or module, without its module or parameters."
nameof(T::DataType) = T.name.name
nameof(T::UnionAll) = nameof(unwrap_unionall(T))::Symbol

"The module in which a type, function, method or module was defined."
parentmodule(T::DataType) = T.name.module
parentmodule(T::UnionAll) = parentmodule(unwrap_unionall(T))
parentmodule(f::Function) = parentmodule(typeof(f))

uniontypes(@nospecialize T) = push_union_members!(Vector{Any}(), T)
unionlen(@nospecialize T) = isa(T, Union) ? unionlen(T.a) + unionlen(T.b) : 1

function push_union_members!(members::Vector{Any}, @nospecialize T)
    isa(T, Union) && return push_union_members!(push_union_members!(members, T.a), T.b)
    return T === Union{} ? members : push!(members, T)
end

tuple_type_head(T::Type) = fieldtype(T, 1)

function tuple_type_tail(T::Type)
    @assume_effects :foldable
    isa(T, UnionAll) && return UnionAll(T.var, tuple_type_tail(T.body))
    isa(T, Union) && return Union{tuple_type_tail(T.a),tuple_type_tail(T.b)}
    isvatuple(T) && Core._svec_len(T.parameters) == 1 && return T
    return Tuple{tail((T.parameters...,))...}
end

"Whether the values of `T` can be iterated."
isiterable(@nospecialize T) = hasmethod(iterate, Tuple{T})

"All the values of a type that has a fixed set of them, such as an enumeration."
function instances end

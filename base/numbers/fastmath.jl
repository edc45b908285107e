# `@fastmath`: arithmetic that the compiler may reorder, and that assumes finite values.

module FastMath

using Base: IEEEFloat, afoldl, has_head, literal_pow
using Core.Intrinsics

export @fastmath

const FloatTypes = IEEEFloat
const ComplexTypes = Union{ComplexF32,ComplexF64}

const fast_op = Dict{Symbol,Symbol}()

function define_fallback(op::Symbol, name::Symbol)
    fast_op[op] = name
    @eval $name(arguments...) = $op(arguments...)
end

for (op, stem) in ((:+, :add), (:-, :sub), (:*, :mul), (:/, :div), (:(==), :eq), (:!=, :ne), (:<, :lt), (:<=, :le))
    name = Symbol(stem, :_fast)
    define_fallback(op, name)
    @eval $name(x::T, y::T) where {T<:FloatTypes} = $(Symbol(stem, :_float_fast))(x, y)
    if stem in (:add, :sub, :mul, :div)
        @eval $name(x::T, y::Base.BitInteger) where {T<:FloatTypes} = $name(x, T(y))
        @eval $name(x::Base.BitInteger, y::T) where {T<:FloatTypes} = $name(T(x), y)
    end
end

for (op, name) in ((:>, :gt_fast), (:>=, :ge_fast), (:^, :pow_fast))
    define_fallback(op, name)
end

for f in (:abs, :abs2, :acos, :acosh, :angle, :asin, :asinh, :atan, :atanh, :cbrt, :cis, :cmp, :conj, :cos, :cosh, :exp,
    :exp10, :exp2, :expm1, :hypot, :inv, :log, :log10, :log1p, :log2, :max, :min, :minmax, :rem, :sign, :sin, :sincos,
    :sinh, :sqrt, :tan, :tanh)
    define_fallback(f, Symbol(f, :_fast))
end

for (f, answer) in ((:isfinite, true), (:isinf, false), (:isnan, false), (:issubnormal, false))
    fast_op[f] = name = Symbol(f, :_fast)
    @eval $name(x) = $answer
end

sub_fast(x::FloatTypes) = neg_float_fast(x)
sqrt_fast(x::FloatTypes) = sqrt_llvm_fast(x)
gt_fast(x::T, y::T) where {T<:FloatTypes} = lt_float_fast(y, x)
ge_fast(x::T, y::T) where {T<:FloatTypes} = le_float_fast(y, x)
max_fast(x::T, y::T) where {T<:FloatTypes} = ifelse(lt_float_fast(x, y), y, x)
min_fast(x::T, y::T) where {T<:FloatTypes} = ifelse(lt_float_fast(x, y), x, y)
add_fast(x::Number, y::Number, z::Number, rest::Number...) = afoldl(add_fast, x, y, z, rest...)
mul_fast(x::Number, y::Number, z::Number, rest::Number...) = afoldl(mul_fast, x, y, z, rest...)
pow_fast(x, n::Val) = literal_pow(^, x, n)

const UPDATES = Dict(:+= => :+, :-= => :-, :*= => :*, :/= => :/, :^= => :^)

fast_function(name::Symbol) = haskey(fast_op, name) ? GlobalRef(FastMath, fast_op[name]) : name

make_fastmath(ex) = ex

function make_fastmath(ex::Expr)
    ex.head === :quote && return ex
    arguments = Any[make_fastmath(argument) for argument in ex.args]
    if haskey(UPDATES, ex.head)
        return fast_update(fast_function(UPDATES[ex.head]), arguments[1], arguments[2])
    elseif ex.head === :call && isa(arguments[1], Symbol)
        arguments[1] === :^ && length(arguments) == 3 && isa(arguments[3], Int) && (arguments[3] = Val(arguments[3]))
        arguments[1] = fast_function(arguments[1])
    end
    return Expr(ex.head, arguments...)
end

# `target = f(target, value)`, evaluating the parts of an indexed or dotted target only once.
function fast_update(f, target, value)
    bindings = Any[]
    if has_head(target, :ref) || has_head(target, :.)
        parts = map(target.args) do part
            isa(part, Expr) && !mentions_bounds(part) || return part
            name = gensym()
            push!(bindings, :($name = $part))
            return name
        end
        target = Expr(target.head, parts...)
    end
    update = :($target = $f($target, $value))
    return isempty(bindings) ? update : Expr(:let, Expr(:block, bindings...), update)
end

mentions_bounds(ex) = ex === :end || ex === :begin || isa(ex, Expr) && (ex.head === :... || any(mentions_bounds, ex.args))

"Evaluate `ex` with floating-point arithmetic that may be reordered and that assumes finite values."
macro fastmath(ex)
    return esc(Base.SETTINGS.fast_math == 2 ? ex : make_fastmath(ex))
end

end

using .FastMath: @fastmath

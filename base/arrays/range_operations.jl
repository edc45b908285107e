# What can be worked out for a range without visiting its elements: arithmetic, reductions,
# membership and intersection.

# Arithmetic

shifted_range(r::AbstractRange, x::Number, op=+) = range_from_step(op(first(r), x), step(r), length(r))
function shifted_range(r::OrdinalRange, x::Number, op=+)
    start = op(first(r), x)
    r isa AbstractUnitRange && start isa Rational && return range(start; length=length(r))
    start isa Union{Integer,AbstractChar} || return range_from_step(start, step(r), length(r))
    return r isa AbstractUnitRange ? UnitRange(start, op(last(r), x)) : StepRange(start, step(r), op(last(r), x))
end
shifted_range(r::LinRange, x::Number, op=+) = LinRange(op(r.start, x), op(r.stop, x), r.len)
function shifted_range(r::StepRangeLen{T}, x::Number, op=+) where {T}
    E = typeof(op(first(r), x))
    r.ref isa TwicePrecision && !(E <: IEEEFloat) && return StepRangeLen(op(first(r), x), step(r), r.len)
    return StepRangeLen{E}(op(r.ref, x), r.step, r.len, r.offset)
end

negated_range(r::OrdinalRange) = StepRange(-first(r), negated(step(r)), -last(r))
negated_range(r::AbstractRange) = range_from_step(-first(r), negated(step(r)), length(r))
negated_range(r::LinRange) = LinRange(-r.start, -r.stop, r.len)
negated_range(r::StepRangeLen{T}) where {T} = StepRangeLen{typeof(-first(r))}(-r.ref, -r.step, r.len, r.offset)

function subtracted_range(x::Number, r::AbstractRange)
    r isa OrdinalRange || return shifted_range(negated_range(r), x)
    start = x - first(r)
    start isa Integer || return range_from_step(start, negated(step(r)), length(r))
    return StepRange(start, negated(step(r)), x - last(r))
end

scaled_range(r::AbstractRange, x::Number, op) = range_from_step(op(first(r), x), op(step(r), x), length(r))
scaled_range(r::LinRange, x::Number, op) = LinRange(op(r.start, x), op(r.stop, x), r.len)
function scaled_range(r::StepRangeLen, x::Number, op)
    E = typeof(op(first(r), x))
    if r.ref isa TwicePrecision ? !(E <: IEEEFloat) : !(eltype(r) <: AbstractFloat) && op === (/)
        return range_from_step(op(first(r), x), op(step(r), x), r.len)
    end
    return StepRangeLen{E}(op(r.ref, x), exact_multiples(op(r.step, x), r.len, r.offset), r.len, r.offset)
end

function combined_range(op, a::AbstractRange, b::AbstractRange)
    length(a) == length(b) || throw(DimensionMismatch(
        string("argument dimensions must match: length of r1 is ", length(a), ", length of r2 is ", length(b))))
    (a isa LinRange || b isa LinRange) && return LinRange(op(first(a), first(b)), op(last(a), last(b)), length(a))
    if a isa StepRangeLen{Float64,DoubleDouble} && b isa StepRangeLen{Float64,DoubleDouble}
        stride = exact_multiples(op(a.step, b.step), a.len, a.offset)
        return StepRangeLen(op(a.ref, b.ref + (a.offset - b.offset) * b.step), stride, a.len, a.offset)
    end
    return range_from_step(op(first(a), first(b)), op(step(a), step(b)), length(a))
end

(+)(a::AbstractRange, b::AbstractRange) = combined_range(+, a, b)
(-)(a::AbstractRange, b::AbstractRange) = combined_range(-, a, b)

function converted_range(::Type{T}, r::AbstractRange) where {T}
    r isa LinRange && return LinRange{T}(r)
    (T <: AbstractFloat || r isa StepRangeLen) && return StepRangeLen{T}(r)
    return r isa AbstractUnitRange ? UnitRange{T}(r) : StepRange(T(first(r)), T(step(r)), T(last(r)))
end

map(::Type{T}, r::AbstractRange{<:Real}) where {T<:Real} = converted_range(T, r)
float(r::AbstractRange{T}) where {T<:Real} = T <: AbstractFloat ? r : converted_range(float(T), r)

function promote_rule(::Type{UnitRange{S}}, ::Type{<:Union{UnitRange{T},OneTo{T}}}) where {S,T}
    return UnitRange{promote_type(S, T)}
end
promote_rule(::Type{OneTo{S}}, ::Type{OneTo{T}}) where {S,T} = OneTo{promote_type(S, T)}
function promote_rule(::Type{StepRange{T,S}}, ::Type{<:OrdinalRange{U,V}}) where {T,S,U,V}
    return StepRange{promote_type(T, U),promote_type(S, V)}
end
function promote_rule(::Type{StepRangeLen{T,R,S,L}},
                      ::Type{<:OrdinalRange{<:BitInteger}}) where {T<:AbstractFloat,R,S,L}
    return StepRangeLen{T,R,S,L}
end

# Reductions

nonempty(r::AbstractRange) = isempty(r) ? throw_argument_error("range must be non-empty") : r
descends(r::AbstractRange) = last(r) < first(r)

minimum(r::AbstractRange) = min(first(nonempty(r)), last(r))
maximum(r::AbstractRange) = max(first(nonempty(r)), last(r))
extrema(r::AbstractRange) = (minimum(r), maximum(r))
argmin(r::AbstractRange) = descends(nonempty(r)) ? lastindex(r) : firstindex(r)
argmax(r::AbstractRange) = first(nonempty(r)) < last(r) ? lastindex(r) : firstindex(r)
allunique(r::AbstractRange) = length(r) <= 1 || !iszero(step(r))

function sum(r::AbstractRange{<:Real})
    n = length(r)
    if r isa StepRangeLen{<:IEEEFloat}
        steps = (Int128(n) * (n + 1)) >> 1 - Int128(n) * r.offset
        return convert(eltype(r), Float64(DoubleDouble(r.ref) * n + DoubleDouble(r.step) * steps))
    end
    return n * first(r) + (iseven(n) ? step(r) * (n - 1) * (n >> 1) : step(r) * n * ((n - 1) >> 1))
end

# Membership

# The offset from the first index at which `r` holds `x`, or `nothing`.
function offset_in(r::AbstractRange, x::Real)
    (isempty(r) || !(minimum(r) <= x <= maximum(r))) && return nothing
    iszero(step(r)) && return 0
    k = x isa Integer && eltype(r) <: Integer ? Int(div(widen(x) - first(r), step(r))) :
        round(Int, (x - first(r)) / step(r))
    return 0 <= k < length(r) && r[firstindex(r)+k] == x ? k : nothing
end

in(x::Real, r::AbstractRange{<:Real}) = offset_in(r, x) !== nothing
function in(x::AbstractChar, r::AbstractRange{<:AbstractChar})
    isempty(r) && return false
    step(r) == 1 && return (first(r) <= x) & (x <= last(r))
    return minimum(r) <= x <= maximum(r) && (step(r) == 1 || rem(x - first(r), step(r)) == 0)
end

function findfirst(test::Fix2{<:Union{typeof(==),typeof(isequal)},<:Integer}, r::OrdinalRange{<:Integer})
    k = offset_in(r, test.x)
    return k === nothing ? nothing : Int(firstindex(r)) + k
end

function issubset(a::AbstractUnitRange{<:Integer}, b::AbstractUnitRange{<:Integer})
    return isempty(a) || (first(b) <= first(a) && last(a) <= last(b))
end

intersect(a::OneTo, b::OneTo) = OneTo(min(a.stop, b.stop))
union(a::OneTo, b::OneTo) = OneTo(max(a.stop, b.stop))
function intersect(a::AbstractUnitRange{<:Integer}, b::AbstractUnitRange{<:Integer})
    return max(first(a), first(b)):min(last(a), last(b))
end

# The common elements solve a pair of congruences. They come in the order of `a`.
function intersect(a::OrdinalRange{<:Integer}, b::OrdinalRange{<:Integer})
    T = promote_type(eltype(a), eltype(b))
    s, t = abs(step(a)), abs(step(b))
    stride = lcm(s, t)
    (isempty(a) || isempty(b)) && return StepRange(T(first(a)), stride, T(first(a) - 1))
    divisor, inverse, _ = gcdx(signed(s), signed(t))
    gap = widen(minimum(b)) - minimum(a)
    low, high = T(max(minimum(a), minimum(b))), T(min(maximum(a), maximum(b)))
    gap % divisor == 0 || return StepRange(low, stride, T(low - 1))
    anchor = minimum(a) + mod(gap ÷ divisor * inverse, t ÷ divisor) * s
    common = StepRange(T(low + mod(anchor - low, stride)), stride, high)
    return step(a) < 0 ? reverse(common) : common
end

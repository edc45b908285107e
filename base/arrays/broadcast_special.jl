# Broadcasts that are not done element by element: arithmetic on ranges gives ranges, and logic on
# packed arrays works on whole chunks.

const VectorStyle = DefaultArrayStyle{1}

broadcasted(::VectorStyle, ::typeof(+), r::AbstractRange) = r
broadcasted(::VectorStyle, ::typeof(-), r::AbstractRange) = negated_range(r)
broadcasted(::VectorStyle, ::typeof(+), r::AbstractRange, x::Number) = shifted_range(r, x)
broadcasted(::VectorStyle, ::typeof(+), x::Number, r::AbstractRange) = shifted_range(r, x)
broadcasted(::VectorStyle, ::typeof(-), r::AbstractRange, x::Number) = shifted_range(r, x, -)
broadcasted(::VectorStyle, ::typeof(-), x::Number, r::AbstractRange) = subtracted_range(x, r)
broadcasted(::VectorStyle, ::typeof(*), r::AbstractRange, x::Number) = scaled_range(r, x, *)
broadcasted(::VectorStyle, ::typeof(*), x::Number, r::AbstractRange) = scaled_range(r, x, *)
broadcasted(::VectorStyle, ::typeof(/), r::AbstractRange, x::Number) = scaled_range(r, x, /)
broadcasted(::VectorStyle, ::typeof(\), x::Number, r::AbstractRange) = scaled_range(r, x, /)
broadcasted(::VectorStyle, ::typeof(big), r::AbstractRange) = converted_range(big(eltype(r)), r)
broadcasted(::VectorStyle, op::Union{typeof(+),typeof(-)}, a::AbstractRange, b::AbstractRange) = op(a, b)

function broadcasted(::DefaultArrayStyle{N}, op::Union{typeof(+),typeof(-)}, box::CartesianIndices{N},
                     by::Broadcast.Scalar{CartesianIndex{N}}) where {N}
    return CartesianIndices(map((r, i) -> shifted_range(r, i, op), box.indices, by[].I))
end
function broadcasted(style::DefaultArrayStyle{N}, ::typeof(+), by::Broadcast.Scalar{CartesianIndex{N}},
                     box::CartesianIndices{N}) where {N}
    return broadcasted(style, +, box, by)
end

for rank in (1, 2)
    Style, Bits = DefaultArrayStyle{rank}, BitArray{rank}
    @eval copy(bc::Broadcasted{$Style,<:Any,<:Union{typeof(!),typeof(~)},Tuple{$Bits}}) = map(!, bc.args[1])
    @eval function copy(bc::Broadcasted{$Style,<:Any,<:BitOperator,Tuple{$Bits,$Bits}})
        a, b = bc.args
        return size(a) == size(b) ? map(bc.f, a, b) : copyto!(similar(bc, Bool), bc)
    end
end

# IEEE floats as text.

const COMPACT_DIGITS = 6

function without_trailing_zeros(digits::UInt64, exponent::Int)
    while rem(digits, UInt64(10000)) == 0
        digits, exponent = div(digits, UInt64(10000)), exponent + 4
    end
    while rem(digits, UInt64(10)) == 0
        digits, exponent = div(digits, UInt64(10)), exponent + 1
    end
    return (digits, exponent)
end

# The digits to print for a finite `x` that is not zero, and the power of ten of the last one.
function printed_digits(x::IEEEFloat, compact::Bool)
    digits, exponent = without_trailing_zeros(shortest_decimal(x)...)
    excess = count_decimal_digits(digits) - COMPACT_DIGITS
    compact && excess > 0 || return (digits, exponent)
    unit = POWERS_OF_TEN[excess+1]
    kept, dropped = divrem(digits, unit)
    # At an apparent tie, the exact binary value decides.
    up = 2dropped == unit ? exceeds_tie(Float64(abs(x)), isodd(kept)) : 2dropped > unit
    return without_trailing_zeros(kept + up, exponent + excess)
end

# Whether `x` is above its shortest decimal, whose seventh and last digit is 5; `if_equal` if it is that.
function exceeds_tie(x::Float64, if_equal::Bool)
    exact = c_format("%.40e", x)
    codeunit(exact, 8) == UInt8('5') || return false
    return if_equal || any(i -> codeunit(exact, i) != UInt8('0'), 9:42)
end

# `x` as C prints it with `format`, which has one conversion and at most a precision.
function c_format(format::String, x::Float64)
    count = ccall(:strfromd, Cint, (Ptr{UInt8}, Csize_t, Cstring, Float64), C_NULL, 0, format, x)
    text = Core.stringnew(Int(count))
    ccall(:strfromd, Cint, (Ptr{UInt8}, Csize_t, Cstring, Float64), text, count + 1, format, x)
    return text
end

# `x` with `marker` before its exponent. With `suffixed`, an exponent is written even if it is zero.
function float_string(x::T, compact::Bool=false, marker::Char='e', suffixed::Bool=false) where {T<:IEEEFloat}
    isnan(x) && return "NaN"
    isinf(x) && return x < 0 ? "-Inf" : "Inf"
    digits, exponent = iszero(x) ? (UInt64(0), 0) : printed_digits(x, compact)
    count = max(count_decimal_digits(digits), 1)
    point = count + exponent
    positional = -4 < point <= (T === Float16 ? 3 : 6)
    # Rounded digits that stop before the point would pass for an exact whole number.
    if positional && exponent >= 0
        positional = abs(abs(Float64(x)) - Float64(digits * POWERS_OF_TEN[exponent+1])) <= 0.05
    end
    positional && return lay_out_decimal(signbit(x), digits, count, point, suffixed ? marker : '\0', 0)
    return lay_out_decimal(signbit(x), digits, count, 1, marker, point - 1)
end

# Writes the `count` digits with the point after `point` of them, padding with zeros so that both sides
# have a digit, and then `marker` and `exponent` unless the marker is NUL.
function lay_out_decimal(negative::Bool, digits::UInt64, count::Int, point::Int, marker::Char, exponent::Int)
    whole_count, fraction_count = max(point, 1), max(count - point, 1)
    if point >= count
        whole, fraction = digits * POWERS_OF_TEN[point-count+1], UInt64(0)
    elseif point <= 0
        whole, fraction = UInt64(0), digits
    else
        whole, fraction = divrem(digits, POWERS_OF_TEN[count-point+1])
    end
    exponent_count = max(count_decimal_digits(abs(exponent) % UInt64), 1)
    suffix_count = marker == '\0' ? 0 : 1 + (exponent < 0) + exponent_count
    text = Core.stringnew(negative + whole_count + 1 + fraction_count + suffix_count)
    GC.@preserve text begin
        p = Core.stringdata(text)
        negative && (p = put_ascii!(p, '-'))
        write_decimal!(p, whole, whole_count)
        p = put_ascii!(p + whole_count, '.')
        write_decimal!(p, fraction, fraction_count)
        if suffix_count > 0
            p = put_ascii!(p + fraction_count, marker)
            exponent < 0 && (p = put_ascii!(p, '-'))
            write_decimal!(p, abs(exponent) % UInt64, exponent_count)
        end
    end
    return text
end

put_ascii!(p::Ptr{UInt8}, c::Char) = (unsafe_store!(p, (bitcast(UInt32, c) >> 24) % UInt8); p + 1)

string(x::IEEEFloat) = float_string(x)
print(io::IO, x::IEEEFloat) = (write(io, float_string(x, get(io, :compact, false)::Bool)); nothing)
show(io::IO, x::Float64) = print(io, x)

function show(io::IO, x::T) where {T<:Union{Float16,Float32}}
    compact = get(io, :compact, false)::Bool
    typed = !compact && known_type(io) !== T
    text = T === Float32 ? float_string(x, compact, 'f', typed) : float_string(x, compact)
    if typed && !isfinite(x)
        write(io, text, T === Float32 ? "32" : "16")
    elseif typed && T === Float16
        write(io, "Float16(", text, ")")
    else
        write(io, text)
    end
    return nothing
end

# Writing one argument as its entry in the format says.

mutable struct Writer
    const out::IOBuffer
    const format::Format
    used::Int
    width::Int
    precision::Int
end
Writer(out::IOBuffer, f::Format) = Writer(out, f, 0, 0, UNSPECIFIED)

is_plain_decimal(spec::Spec) = spec.kind in ('d', 'i') && spec.width == 0 && spec.precision == UNSPECIFIED && !spec.plus && !spec.space

function put_decimal(out::IOBuffer, n::Base.BitInteger64)
    magnitude = Base.uabs(n) % UInt64
    count = max(Base.count_decimal_digits(magnitude), 1)
    n < 0 && write(out, '-')
    Base.has_room(out, count) || return write(out, string(magnitude))
    data = out.data
    GC.@preserve data Base.write_decimal!(pointer(data, out.ptr), magnitude, count)
    return Base.advance!(out, count)
end

function put_argument!(writer::Writer, x)
    spec = writer.format.specs[writer.used+=1]
    if x isa Base.BitInteger64 && is_plain_decimal(spec)
        isempty(spec.before) || write(writer.out, spec.before)
        put_decimal(writer.out, x)
    elseif spec.kind == '*'
        writer.width = Int(x)
    elseif spec.kind == '.'
        writer.precision = max(Int(x), UNSPECIFIED)
    else
        write(writer.out, spec.before)
        put_conversion(writer.out, with_given_counts(spec, writer), x)
    end
    return nothing
end

function with_given_counts(spec::Spec, writer::Writer)
    width = spec.width == FROM_ARGUMENT ? writer.width : spec.width
    precision = spec.precision == FROM_ARGUMENT ? writer.precision : spec.precision
    return Spec(spec.before, spec.kind, spec.left_aligned || width < 0, spec.plus, spec.space, spec.zero_padded,
        spec.alternate, abs(width), precision)
end

function put_conversion(out::IOBuffer, spec::Spec, x)
    kind = spec.kind
    if kind == 's' || kind == 'S'
        put_text(out, spec, spec.alternate && isa(x, Union{AbstractString,Symbol}) ? repr(x) : string(x))
    elseif kind == 'c' || kind == 'C'
        put_text(out, spec, string(Char(first(x))))
    elseif kind == 'p'
        put_text(out, spec, "0x" * string(UInt(x); base=16, pad=16))
    elseif kind == 'n'
        x[] = position(out)
    elseif kind in ('d', 'i', 'u', 'o', 'x', 'X')
        put_integer(out, spec, x)
    else
        put_float(out, spec, tofloat(x))
    end
    return nothing
end

function pad(out::IOBuffer, byte::Char, count::Int)
    for _ in 1:count
        write(out, byte)
    end
end

function put_text(out::IOBuffer, spec::Spec, text::AbstractString)
    if spec.precision != UNSPECIFIED
        columns = 0
        for (i, c) in pairs(text)
            (columns += textwidth(c)) > spec.precision && return put_padded(out, spec, SubString(text, 1, prevind(text, i)))
        end
    end
    return put_padded(out, spec, text)
end

function put_padded(out::IOBuffer, spec::Spec, text::AbstractString)
    gap = spec.width == 0 ? 0 : spec.width - textwidth(text)
    spec.left_aligned || pad(out, ' ', gap)
    print(out, text)
    spec.left_aligned && pad(out, ' ', gap)
    return nothing
end

function put_number(out::IOBuffer, spec::Spec, negative::Bool, prefix::String, digits::String, may_pad_with_zeros::Bool)
    sign = negative ? "-" : spec.plus ? "+" : spec.space ? " " : ""
    gap = spec.width - ncodeunits(sign) - ncodeunits(prefix) - ncodeunits(digits)
    with_zeros = may_pad_with_zeros && spec.zero_padded && !spec.left_aligned
    spec.left_aligned || with_zeros || pad(out, ' ', gap)
    write(out, sign, prefix)
    with_zeros && pad(out, '0', gap)
    write(out, digits)
    spec.left_aligned && pad(out, ' ', gap)
    return nothing
end

function put_integer(out::IOBuffer, spec::Spec, x)
    isa(x, AbstractFloat) && return put_finite_or_not(out, spec, x, 'f', 0)
    n = isa(x, Bool) ? Int(x) : Integer(x)
    base = spec.kind == 'o' ? 8 : spec.kind in ('x', 'X') ? 16 : 10
    digits = base == 10 && spec.precision <= 1 ? string(Base.uabs(n)) : string(Base.uabs(n); base, pad=max(spec.precision, 1))
    prefix = !spec.alternate || base == 10 ? "" : base == 8 ? "0" : spec.kind == 'x' ? "0x" : "0X"
    return put_number(out, spec, n < 0, prefix, spec.kind == 'X' ? uppercase(digits) : digits, spec.precision == UNSPECIFIED)
end

# The float that stands for `x` in a floating-point conversion.
tofloat(x) = Float64(x)
tofloat(x::BigFloat) = x
tofloat(x::Union{BigInt,Rational{BigInt}}) = BigFloat(x)

function put_float(out::IOBuffer, spec::Spec, x::AbstractFloat)
    kind = lowercase(spec.kind)
    return put_finite_or_not(out, spec, x, kind, spec.precision == UNSPECIFIED && kind != 'a' ? 6 : spec.precision)
end

function put_finite_or_not(out::IOBuffer, spec::Spec, x::AbstractFloat, kind::Char, precision::Int)
    isfinite(x) || return put_number(out, spec, x < 0, "", isnan(x) ? "NaN" : "Inf", false)
    magnitude = tofloat(abs(x))
    digits = kind == 'g' ? general_digits(magnitude, max(precision, 1), spec.alternate) : float_digits(magnitude, kind, precision)
    if spec.alternate && !('.' in digits)
        stop = something(findfirst(==(kind == 'a' ? 'p' : 'e'), digits), ncodeunits(digits) + 1)
        digits = string(digits[1:stop-1], '.', digits[stop:end])
    end
    isuppercase(spec.kind) && (digits = uppercase(digits))
    kind == 'a' && return put_number(out, spec, signbit(x), digits[1:2], digits[3:end], true)
    return put_number(out, spec, signbit(x), "", digits, true)
end

c_precision(precision::Int) = precision == UNSPECIFIED ? "%" : string("%.", precision)

function float_digits(x::Float64, kind::Char, precision::Int)
    kind == 'f' && precision <= 18 && x < 0x1p52 && return short_fixed_digits(x, precision)
    rounded = kind == 'e' ? significant_digits(x, precision + 1) : nothing
    rounded === nothing && return Base.c_format(c_precision(precision) * kind, x)
    return scientific_digits(rounded..., precision + 1)
end

# `x` rounded to `count` digits, as an integer and the exponent of its first digit; or `nothing`. The
# shortest decimal that reads back as `x` rounds as `x` does, unless it is itself a tie.
function significant_digits(x::Float64, count::Int)
    count <= 15 && x >= floatmin(x) || return nothing
    digits, exponent = Base.shortest_decimal(x)
    given = Base.count_decimal_digits(digits)
    exponent += given - 1
    given <= count && return (digits * Base.POWERS_OF_TEN[count-given+1], exponent)
    unit = Base.POWERS_OF_TEN[given-count+1]
    kept, dropped = divrem(digits, unit)
    2dropped == unit && return nothing
    kept += 2dropped > unit
    return kept == Base.POWERS_OF_TEN[count+1] ? (kept ÷ 10, exponent + 1) : (kept, exponent)
end
significant_digits(::BigFloat, ::Int) = nothing

function scientific_digits(digits::UInt64, exponent::Int, count::Int)
    mantissa = count == 1 ? string(digits) : Base.lay_out_decimal(false, digits, count, 1, '\0', 0)
    return string(mantissa, exponent < 0 ? "e-" : "e+", string(abs(exponent); pad=2))
end

function float_digits(x::BigFloat, kind::Char, precision::Int)
    pattern = string(c_precision(precision), 'R', kind)
    print_to(text, size) = ccall((:mpfr_snprintf, "libmpfr.so.6"), Cint, (Ptr{UInt8}, Csize_t, Cstring, Ref{BigFloat}...), text, size, pattern, x)
    text = Core.stringnew(Int(print_to(C_NULL, 0)))
    print_to(text, ncodeunits(text) + 1)
    return text
end

# The significand times the power of ten fits in 128 bits, so the rounding is exact.
function short_fixed_digits(x::Float64, precision::Int)
    significand, exponent = Base.integer_parts(x)
    shift = min(-exponent, 127)
    unit = Base.POWERS_OF_TEN[precision+1]
    whole = significand >> shift
    scaled = widemul(significand - whole << shift, unit)
    fraction = (scaled >> shift) % UInt64
    dropped, half = scaled - UInt128(fraction) << shift, UInt128(1) << (shift - 1)
    fraction += dropped > half || dropped == half && isodd(precision == 0 ? whole : fraction)
    fraction == unit && ((whole, fraction) = (whole + 1, UInt64(0)))
    return precision == 0 ? string(whole) : string(string(whole), ".", string(fraction; pad=precision))
end

function general_digits(x::AbstractFloat, precision::Int, keep_zeros::Bool)
    rounded = keep_zeros ? nothing : significant_digits(x, precision)
    if rounded !== nothing
        leading, place = rounded
        short, scale = Base.without_trailing_zeros(leading, place + 1 - precision)
        count = place + 1 - scale
        -4 <= place < precision || return scientific_digits(short, place, count)
        return scale >= 0 ? string(short * Base.POWERS_OF_TEN[scale+1]) : Base.lay_out_decimal(false, short, count, place + 1, '\0', 0)
    end
    mantissa, suffix = split(float_digits(x, 'e', precision - 1), 'e')
    exponent = parse(Int, suffix)
    positional = -4 <= exponent < precision
    digits = positional ? float_digits(x, 'f', precision - 1 - exponent) : String(mantissa)
    trimmed = keep_zeros || !('.' in digits) ? digits : String(chopsuffix(rstrip(digits, '0'), "."))
    return positional ? trimmed : string(trimmed, 'e', suffix)
end

# Reading numbers from text. Each reader takes `raise`: on bad text it throws if that is set, and
# otherwise gives `nothing`.

"Read a number of type `T` from text, or throw an error that says why not. Integers take a `base`."
parse(::Type{T}, text::AbstractString; base::Union{Nothing,Integer}=nothing) where {T<:Integer} = read_integer(T, text, checked_base(base), true)::T
parse(::Type{T}, text::AbstractString) where {T<:Number} = @something(tryparse(T, text), throw_unparsed(T, text))

"Like `parse`, but gives `nothing` for text that is not a number of that type."
tryparse(::Type{T}, text::AbstractString; base::Union{Nothing,Integer}=nothing) where {T<:Integer} = read_integer(T, text, checked_base(base), false)

@noinline throw_unparsed(@nospecialize(T), text) = throw(ArgumentError("cannot parse $(repr(text)) as $T"))

# Gives up on the text: the message is built only if it is to be thrown.
macro reject(message)
    return esc(:(return raise ? throw(ArgumentError($message)) : nothing))
end

# 0 stands for a base that the text's prefix chooses.
checked_base(::Nothing) = 0
checked_base(base::Integer) = 2 <= base <= 62 ? Int(base) : throw(ArgumentError("invalid base: base must be 2 ≤ base ≤ 62, got $base"))

# Letters stand for the same digits in either case up to base 36. Other characters give a value beyond any base.
# There is no branch, since digits and letters mix at random.
@inline function digit_value(c::Char, base::Int)
    code = Int(bitcast(UInt32, c) >> 24)
    numeral, upper, lower = code - Int('0'), code - Int('A'), code - Int('a')
    value = ifelse(lower % UInt < 26, lower + ifelse(base <= 36, 10, 36), typemax(Int))
    return ifelse(numeral % UInt < 10, numeral, ifelse(upper % UInt < 26, upper + 10, value))
end

function parse(::Type{T}, c::AbstractChar; base::Integer=10) where {T<:Integer}
    digit = digit_value(Char(c), checked_base(base))
    digit == typemax(Int) && throw(ArgumentError("invalid digit: $(repr(c))"))
    digit < base || throw(ArgumentError("invalid base $base digit $(repr(c))"))
    return convert(T, digit)
end

function tryparse(::Type{T}, c::AbstractChar; base::Integer=10) where {T<:Integer}
    digit = digit_value(Char(c), checked_base(base))
    return digit < base ? convert(T, digit) : nothing
end

function skip_spaces(text::AbstractString, i::Int)
    while i <= ncodeunits(text) && isspace(text[i])
        i = nextind(text, i)
    end
    return i
end

# Reads the sign and the prefix of an integer: `(negative, base, index of the first digit)`.
function read_preamble(text::AbstractString, signed::Bool, base::Int, raise::Bool)
    stop = ncodeunits(text)
    i = skip_spaces(text, 1)
    negative = false
    if signed && i <= stop && (text[i] == '-' || text[i] == '+')
        negative = text[i] == '-'
        i = skip_spaces(text, nextind(text, i))
    end
    i <= stop || @reject "input string is empty or only contains whitespace"
    base == 0 || return (negative, base, i)
    second = nextind(text, i)
    marker = text[i] == '0' && second <= stop ? text[second] : '0'
    base = marker == 'x' ? 16 : marker == 'o' ? 8 : marker == 'b' ? 2 : 10
    base == 10 || (i = nextind(text, second))
    i <= stop || @reject "premature end of integer: $(repr(text))"
    return (negative, base, i)
end

# A plain decimal numeral too short to overflow an `Int`, or else `nothing`.
function read_short_decimal(text::Union{String,SubString{String}})
    count = ncodeunits(text)
    0 < count <= 18 || return nothing
    negative = count > 1 && codeunit(text, 1) == UInt8('-')
    value = 0
    for i in 1+negative:count
        digit = @inbounds(codeunit(text, i)) - UInt8('0')
        digit <= 0x09 || return nothing
        value = 10value + digit
    end
    return negative ? -value : value
end
read_short_decimal(::AbstractString) = nothing

function read_integer(::Type{T}, text::AbstractString, base::Int, raise::Bool) where {T<:Integer}
    if T === Int && (base == 0 || base == 10)
        short = read_short_decimal(text)
        short === nothing || return short
    end
    preamble = read_preamble(text, T <: Signed, base, raise)
    preamble === nothing && return nothing
    negative, base, i = preamble
    value = zero(T)
    while i <= ncodeunits(text)
        c = Char(text[i])
        digit = digit_value(c, base)
        if digit >= base
            isspace(c) && i > preamble[3] || @reject "invalid base $base digit $(repr(c)) in $(repr(text))"
            skip_spaces(text, i) > ncodeunits(text) || @reject "extra characters after whitespace in $(repr(text))"
            break
        end
        value, overflowed = multiply_add_with_overflow(value, convert(T, base), convert(T, negative ? -digit : digit))
        overflowed && return raise ? throw(OverflowError("overflow parsing $(repr(text))")) : nothing
        i = nextind(text, i)
    end
    return value
end

function read_integer(::Type{BigInt}, text::AbstractString, base::Int, raise::Bool)
    preamble = read_preamble(text, true, base, raise)
    preamble === nothing && return nothing
    negative, base, i = preamble
    digits = String(SubString(text, i))
    value = '\0' in digits || '-' in digits ? nothing : parse_bigint(digits, base)
    value === nothing && @reject "invalid BigInt: $(repr(text))"
    return negative ? -value : value
end

function read_integer(::Type{Bool}, text::AbstractString, base::Int, raise::Bool)
    isempty(text) && @reject "input string is empty"
    word = strip(text)
    isempty(word) && @reject "input string only contains whitespace"
    (word == "true" || word == "false") && return word == "true"
    number = read_integer(UInt8, word, base, false)
    number === nothing || number > 1 || return number == 1
    @reject "invalid Bool representation: $(repr(text))"
end

# Floats

const EXACT_POWERS_OF_TEN = ntuple(i -> 10.0^(i - 1), 23)

# Clinger's fast path: digits and a power of ten that are both exact as floats need only one rounding.
function read_short_float(text::Union{String,SubString{String}})
    count = ncodeunits(text)
    0 < count <= 19 || return nothing
    negative = codeunit(text, 1) == UInt8('-')
    digits, point = UInt64(0), 0
    for i in 1+negative:count
        byte = @inbounds codeunit(text, i)
        if byte == UInt8('.') && point == 0
            point = i
        else
            byte - UInt8('0') <= 0x09 || return nothing
            digits = 10digits + (byte - UInt8('0'))
        end
    end
    digits <= 1 << 53 && count > negative + (point > 0) || return nothing
    value = Float64(digits) / EXACT_POWERS_OF_TEN[point == 0 ? 1 : count-point+1]
    return negative ? -value : value
end
read_short_float(::AbstractString) = nothing

c_read_float(::Type{Float64}, start::Ptr{UInt8}, stop) = ccall(:strtod, Float64, (Ptr{UInt8}, Ref{Ptr{UInt8}}), start, stop)
c_read_float(::Type{Float32}, start::Ptr{UInt8}, stop) = ccall(:strtof, Float32, (Ptr{UInt8}, Ref{Ptr{UInt8}}), start, stop)

function tryparse(::Type{T}, text::AbstractString) where {T<:Union{Float32,Float64}}
    if T === Float64
        short = read_short_float(text)
        short === nothing || return short
    end
    numeral = String(text)
    stop = RefValue{Ptr{UInt8}}()
    errno = ccall(:__errno_location, Ptr{Cint}, ())
    GC.@preserve numeral begin
        start = pointer(numeral)
        unsafe_store!(errno, 0)
        value = c_read_float(T, start, stop)
        out_of_range = unsafe_load(errno) != 0 && (iszero(value) || isinf(value))
        used = Int(stop[] - start)
    end
    return used > 0 && !out_of_range && skip_spaces(numeral, used + 1) > ncodeunits(numeral) ? value : nothing
end

function tryparse(::Type{Float16}, text::AbstractString)
    value = tryparse(Float64, text)
    return value === nothing ? nothing : Float16(value)
end

function tryparse(::Type{BigFloat}, text::AbstractString; base::Integer=0, precision::Integer=default_precision(), rounding::RoundingMode=rounding(BigFloat))
    result = allocate_bigfloat(Int(precision))
    return assign_text!(result, text, Int(base), mpfr_code(rounding)) ? result : nothing
end
parse(::Type{BigFloat}, text::AbstractString; options...) = @something(tryparse(BigFloat, text; options...), throw_unparsed(BigFloat, text))

# Ratios and complex numbers

function read_rational(read, ::Type{T}, text::AbstractString) where {T}
    parts = split(text, occursin("//", text) ? "//" : "/"; limit=2)
    num, den = read(T, parts[1]), length(parts) == 1 ? one(T) : read(T, parts[2])
    return num === nothing || den === nothing ? nothing : num // den
end
parse(::Type{Rational{T}}, text::AbstractString) where {T<:Integer} = read_rational(parse, T, text)
tryparse(::Type{Rational{T}}, text::AbstractString) where {T<:Integer} = read_rational(tryparse, T, text)

function read_complex(::Type{T}, text::AbstractString, raise::Bool) where {T}
    read = raise ? parse : tryparse
    numeral = String(strip(text))
    isempty(numeral) && @reject "input string is empty or only contains whitespace"
    # The sign between the parts is neither the first character nor that of an exponent.
    split = findfirst(i -> codeunit(numeral, i) in (0x2b, 0x2d) && i > 1 && !(codeunit(numeral, i - 1) in (0x45, 0x65)), 1:ncodeunits(numeral))
    unit = endswith(numeral, "im") ? 2 : endswith(numeral, 'i') || endswith(numeral, 'j') ? 1 : 0
    unit == 0 && split !== nothing && @reject "missing imaginary unit"
    body = chop(numeral; tail=unit)
    if split === nothing
        value = read(T, body)
        return value === nothing ? nothing : unit == 0 ? Complex{T}(value) : Complex{T}(zero(T), value)
    end
    re, im = read(T, body[1:prevind(body, split)]), read(T, body[split+1:end])
    return re === nothing || im === nothing ? nothing : Complex{T}(re, numeral[split] == '-' ? -im : im)
end
parse(::Type{Complex{T}}, text::AbstractString) where {T<:Real} = read_complex(T, text, true)
tryparse(::Type{Complex{T}}, text::AbstractString) where {T<:Real} = read_complex(T, text, false)

# Literals too wide for the parser to hold

"An `Int128` literal."
macro int128_str(text)
    return parse(Int128, text)
end

"A `UInt128` literal."
macro uint128_str(text)
    return parse(UInt128, text)
end

"A `BigInt` or `BigFloat` literal, which is read without passing through a machine number."
macro big_str(text)
    numeral = startswith(text, '_') || endswith(text, '_') ? text : replace(text, "_" => "")
    value = @something tryparse(BigInt, numeral) tryparse(BigFloat, numeral) Some(nothing)
    value === nothing || return value
    return :(throw(ArgumentError($("invalid number format $text for BigInt or BigFloat"))))
end

# Integers, floats, dates and times.

# The value of a hexadecimal digit, or 16.
function digit_value(byte::UInt8)
    is_digit(byte) && return Int(byte - UInt8('0'))
    return UInt8('a') <= byte | 0x20 <= UInt8('f') ? Int((byte | 0x20) - UInt8('a')) + 10 : 16
end

function skip_digits!(scanner::Scanner, base::Int, if_none::ErrorType)
    digit_value(peek(scanner)) < base || fail(scanner, sees(scanner, '_') ? ErrUnderscoreNotSurroundedByDigits : if_none)
    while digit_value(peek(scanner)) < base
        advance!(scanner)
        accept!(scanner, '_') && digit_value(peek(scanner)) >= base || continue
        fail(scanner, sees(scanner, '_') ? ErrUnderscoreNotSurroundedByDigits : ErrTrailingUnderscoreNumber,
             scanner.position - 1)
    end
end

digits_since(scanner::Scanner, start::Int) = filter(!=('_'), text_since(scanner, start))

function narrowest(digits::String, base::Int, ::Type{Word}, ::Type{Wide}) where {Word,Wide}
    return @something(tryparse(Word, digits; base), tryparse(Wide, digits; base), parse(BigInt, digits; base))
end

function prefixed_base(scanner::Scanner)
    sees(scanner, '0') || return 10
    return sees(scanner, 'x', 1) ? 16 : sees(scanner, 'o', 1) ? 8 : sees(scanner, 'b', 1) ? 2 : 10
end

function read_number!(scanner::Scanner)
    start = scanner.position
    negative = sees(scanner, '-')
    signed = accept!(scanner, '-') || accept!(scanner, '+')
    accept!(scanner, "inf") && return negative ? -Inf : Inf
    accept!(scanner, "nan") && return NaN
    base = prefixed_base(scanner)
    base == 10 && return read_decimal!(scanner, start)
    signed && fail(scanner, ErrSignInNonBase10Number, scanner.position + 1)
    advance!(scanner, 2)
    skip_digits!(scanner, base, ErrGenericValueError)
    return narrowest(digits_since(scanner, start + 2), base, UInt64, UInt128)
end

function read_decimal!(scanner::Scanner, start::Int)
    if sees(scanner, '0') && (is_digit(peek(scanner, 1)) || sees(scanner, '_', 1))
        fail(scanner, ErrLeadingZeroNotAllowedInteger)
    end
    skip_digits!(scanner, 10, sees(scanner, '.') ? ErrLeadingDot : ErrUnexpectedStartOfValue)
    whole_end = scanner.position
    accept!(scanner, '.') && skip_digits!(scanner, 10, ErrNoTrailingDigitAfterDot)
    if accept!(scanner, 'e') || accept!(scanner, 'E')
        accept!(scanner, '-') || accept!(scanner, '+')
        skip_digits!(scanner, 10, ErrGenericValueError)
    end
    digits = digits_since(scanner, start)
    scanner.position == whole_end && return narrowest(digits, 10, Int64, Int128)
    value = tryparse(Float64, digits)
    return value === nothing || isinf(value) ? fail(scanner, ErrOverflowError, start) : value
end

sees_digits(scanner::Scanner, count::Int, next::Char) =
    all(ahead -> is_digit(peek(scanner, ahead)), 0:count-1) && sees(scanner, next, count)
sees_date(scanner::Scanner) = sees_digits(scanner, 4, '-')
sees_time(scanner::Scanner) = sees_digits(scanner, 2, ':')

function read_field!(scanner::Scanner, separator::String, digits::Int, allowed::UnitRange{Int})
    accept!(scanner, separator) || fail(scanner, ErrParsingDateTime)
    value = 0
    for _ in 1:digits
        is_digit(peek(scanner)) || fail(scanner, ErrParsingDateTime)
        value = 10value + digit_value(peek(scanner))
        advance!(scanner)
    end
    return value in allowed ? value : fail(scanner, ErrParsingDateTime, scanner.position - 1)
end

function month_length(year::Int, month::Int)
    month == 2 && return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28
    return month in (4, 6, 9, 11) ? 30 : 31
end

# Digits past the milliseconds are dropped, as the format asks.
function read_clock!(scanner::Scanner)
    hour = read_field!(scanner, "", 2, 0:23)
    minute = read_field!(scanner, ":", 2, 0:59)
    second = read_field!(scanner, ":", 2, 0:59)
    millisecond = 0
    if accept!(scanner, '.')
        is_digit(peek(scanner)) || fail(scanner, ErrParsingDateTime)
        weight = 100
        while is_digit(peek(scanner))
            millisecond += weight * digit_value(peek(scanner))
            weight ÷= 10
            advance!(scanner)
        end
    end
    return (hour, minute, second, millisecond)
end

read_time!(scanner::Scanner) = scanner.dates.Time(read_clock!(scanner)...)

function read_date!(scanner::Scanner)
    year = read_field!(scanner, "", 4, 0:9999)
    month = read_field!(scanner, "-", 2, 1:12)
    day = read_field!(scanner, "-", 2, 1:month_length(year, month))
    has_time = sees(scanner, 'T') || sees(scanner, 't') || sees(scanner, ' ') && is_digit(peek(scanner, 1))
    has_time || return scanner.dates.Date(year, month, day)
    advance!(scanner)
    clock = read_clock!(scanner)
    (sees(scanner, '+') || sees(scanner, '-')) && fail(scanner, ErrOffsetDateNotSupported)
    accept!(scanner, 'Z') || accept!(scanner, 'z')
    return scanner.dates.DateTime(year, month, day, clock...)
end

# Internals of buffers, regular expressions and the printing of floats.

const GenericIOBuffer = IOBuffer

@eval PCRE begin
    create_match_data(code::Ptr{Cvoid}) =
        ccall((:pcre2_match_data_create_from_pattern_8, PCRE_LIB), Ptr{Cvoid}, (Ptr{Cvoid}, Ptr{Cvoid}), code, C_NULL)
    free_match_data(data::Ptr{Cvoid}) = ccall((:pcre2_match_data_free_8, PCRE_LIB), Cvoid, (Ptr{Cvoid},), data)
    get_local_match_context() = C_NULL # PCRE2's defaults.
    err_message(code::Integer) = Base.pcre_message(code)

    function substring_length_bynumber(data::Ptr{Cvoid}, group::Integer)
        size = Ref{Csize_t}(0)
        status = ccall((:pcre2_substring_length_bynumber_8, PCRE_LIB), Cint, (Ptr{Cvoid}, UInt32, Ref{Csize_t}), data, group, size)
        return status < 0 ? error("PCRE error: ", err_message(status)) : Int(size[])
    end
end

# The forms that write into a buffer at `position`, and return the position after the text.
@eval Ryu begin
    neededdigits(::Type{Float16}) = 23
    neededdigits(::Type{Float32}) = 50
    neededdigits(::Type{Float64}) = 326

    function put!(buffer::AbstractVector{UInt8}, position::Integer, x::IEEEFloat, text::AbstractString, plus::Bool, space::Bool)
        if (plus || space) && !signbit(x)
            buffer[position] = plus ? UInt8('+') : UInt8(' ')
            position += 1
        end
        copyto!(buffer, position, codeunits(text), 1, ncodeunits(text))
        return position + ncodeunits(text)
    end

    function writeshortest(buffer::AbstractVector{UInt8}, position::Integer, x::IEEEFloat, plus::Bool=false, space::Bool=false, hash::Bool=true)
        text = Base.float_string(x)
        return put!(buffer, position, x, hash ? text : replace(text, r"\.0(?=e|$)" => ""), plus, space)
    end

    function put_rounded!(kind::Char, buffer::AbstractVector{UInt8}, position::Integer, x::IEEEFloat, precision::Integer,
                          plus::Bool=false, space::Bool=false, hash::Bool=false, mark::UInt8=UInt8('e'), point::UInt8=UInt8('.'), trims::Bool=false)
        text = formatted(x, precision, kind)
        trims && '.' in text && (text = replace(text, r"\.?0*(?=e|$)" => ""; count=1))
        hash && !('.' in text) && isfinite(x) && (text = replace(text, r"(?=e|$)" => "."; count=1))
        return put!(buffer, position, x, replace(text, 'e' => Char(mark), '.' => Char(point)), plus, space)
    end
    function writefixed(buffer::AbstractVector{UInt8}, position::Integer, x::IEEEFloat, precision::Integer, plus::Bool=false, space::Bool=false,
                        hash::Bool=false, point_and_trims...)
        return put_rounded!('f', buffer, position, x, precision, plus, space, hash, UInt8('e'), point_and_trims...)
    end
    writeexp(buffer::AbstractVector{UInt8}, arguments...) = put_rounded!('e', buffer, arguments...)
end

between(x::T, low::T, high::T) where {T<:Integer} = low <= x <= high

using .Docs: doc

# PCRE2's own calls, for packages that keep their own match data.
mutable struct RegexAndMatchData
    re::Regex
    match_data::Ptr{Cvoid}
    RegexAndMatchData(re::Regex) = new(compile(re), PCRE.create_match_data(re.regex))
end

@eval PCRE begin
    const UNSET = ~Csize_t(0)

    create_match_data(code::Ptr{Cvoid}) = ccall((:pcre2_match_data_create_from_pattern_8, PCRE_LIB), Ptr{Cvoid}, (Ptr{Cvoid}, Ptr{Cvoid}), code, C_NULL)
    free_match_data(data::Ptr{Cvoid}) = ccall((:pcre2_match_data_free_8, PCRE_LIB), Cvoid, (Ptr{Cvoid},), data)
    ovec_ptr(data::Ptr{Cvoid}) = ccall((:pcre2_get_ovector_pointer_8, PCRE_LIB), Ptr{Csize_t}, (Ptr{Cvoid},), data)

    function exec(code::Ptr{Cvoid}, subject::AbstractString, offset::Integer, options::Integer, data::Ptr{Cvoid})
        text = Base.dense(subject)
        status = ccall((:pcre2_match_8, PCRE_LIB), Cint, (Ptr{Cvoid}, Ptr{UInt8}, Csize_t, Csize_t, UInt32, Ptr{Cvoid}, Ptr{Cvoid}),
                       code, text, ncodeunits(text), offset, options, data, C_NULL)
        return status < ERROR_NOMATCH ? error("PCRE.exec error: code ", status) : status >= 0
    end
end

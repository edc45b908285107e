# IP addresses as values.

"An `IPv4` or `IPv6` address."
abstract type IPAddr end

"""
    IPv4(host::Integer)
    IPv4(a, b, c, d)
    IPv4(text)

A 32-bit Internet address.
"""
struct IPv4 <: IPAddr
    host::UInt32
    function IPv4(host::Integer)
        host < 0 && throw(ArgumentError("IPv4 address must be positive"))
        host > typemax(UInt32) && throw(ArgumentError("IPv4 address must fit within 32 bits"))
        return new(host)
    end
end

"""
    IPv6(host::Integer)
    IPv6(a, b, c, d, e, f, g, h)
    IPv6(text)

A 128-bit Internet address.
"""
struct IPv6 <: IPAddr
    host::UInt128
    function IPv6(host::Integer)
        host < 0 && throw(ArgumentError("IPv6 address must be positive"))
        host > typemax(UInt128) && throw(ArgumentError("IPv6 address must fit within 128 bits"))
        return new(host)
    end
end

join_fields(fields, bits::Int) = foldl((host, field) -> host << bits | UInt128(field), fields; init=UInt128(0))

function IPv4(fields::Vararg{Integer,4})
    all(in(0:255), fields) || throw(ArgumentError("IPv4 field out of range (must be 0-255)"))
    return IPv4(join_fields(fields, 8))
end

function IPv6(fields::Vararg{Integer,8})
    all(in(0:65535), fields) || throw(ArgumentError("IPv6 field out of range (must be 0-65535)"))
    return IPv6(join_fields(fields, 16))
end

IPv4(text::AbstractString) = parse(IPv4, text)
IPv6(text::AbstractString) = parse(IPv6, text)
(::Type{T})(address::IPAddr) where {T<:Integer} = T(address.host)::T
Base.isless(a::T, b::T) where {T<:IPAddr} = isless(a.host, b.host)
Base.broadcastable(address::IPAddr) = Ref(address)

# The last field fills whatever bytes the others leave.
function Base.parse(::Type{IPv4}, text::AbstractString)
    fields = split(text, '.')
    length(fields) <= 4 || throw(ArgumentError("IPv4 field too large"))
    host = 0
    for (i, field) in enumerate(fields)
        isempty(field) && throw(ArgumentError("empty field in IPv4 address"))
        length(field) > 1 && field[1] == '0' &&
            throw(ArgumentError("Leading zeros in IPv4 addresses are disallowed due to ambiguity."))
        bits = i == length(fields) ? 8 * (5 - i) : 8
        value = parse(Int, field; base=10)
        0 <= value < 1 << bits || throw(ArgumentError("IPv4 field too large"))
        host = host << bits | value
    end
    return IPv4(host)
end

function Base.parse(::Type{IPv6}, text::AbstractString)
    bytes = RefValue(UInt128(0))
    ccall(:inet_pton, Cint, (Cint, Cstring, Ref{UInt128}), AF_INET6, String(text), bytes) == 1 ||
        throw(ArgumentError("invalid IPv6 address $(repr(text))"))
    return IPv6(ntoh(bytes[]))
end

Base.parse(::Type{IPAddr}, text::AbstractString) = parse(':' in text ? IPv6 : IPv4, text)

"The `IPv4` or `IPv6` address that a literal spells."
macro ip_str(text)
    return parse(IPAddr, text)
end

Base.print(io::IO, address::IPv4) = join(io, (Int(address.host >> shift & 0xff) for shift in 24:-8:0), '.')

# The first longest run of two or more zero fields is left out (RFC 5952).
function Base.print(io::IO, address::IPv6)
    fields = [string(address.host >> shift & 0xffff; base=16) for shift in 112:-16:0]
    gap = 1:0
    for start in 1:8, stop in start+1:8
        length(start:stop) > length(gap) && all(==("0"), fields[start:stop]) && (gap = start:stop)
    end
    isempty(gap) && return join(io, fields, ':')
    print(io, join(fields[1:first(gap)-1], ':'), "::", join(fields[last(gap)+1:end], ':'))
end

Base.show(io::IO, address::IPAddr) = print(io, "ip\"", address, '"')

"Whether an address is valid only on its own network link."
islinklocaladdr(address::IPv4) = address.host >> 16 == 0xa9fe
islinklocaladdr(address::IPv6) = address.host >> 118 == 0xfe80 >> 6

is_loopback(address::IPv4) = address.host >> 24 == 127
is_loopback(address::IPv6) = address.host == 1

"A `host` and a `port`."
struct InetAddr{T<:IPAddr}
    host::T
    port::UInt16
end
InetAddr(host::IPAddr, port::Integer) = InetAddr{typeof(host)}(host, port)
InetAddr(host::AbstractString, port::Integer) = InetAddr(parse(IPAddr, host), port)

const localhost = IPv4(0x7f000001)

# Host names and the addresses of this machine.

"A `host` name that could not be resolved."
struct DNSError <: Exception
    host::String
    code::Int32
end

Base.showerror(io::IO, error::DNSError) =
    print(io, "DNSError: ", error.host, ", ", unsafe_string(ccall(:gai_strerror, Ptr{UInt8}, (Cint,), error.code)))

const EAI_NONAME = -2

# `struct addrinfo`
struct AddressRecord
    flags::Cint
    family::Cint
    kind::Cint
    protocol::Cint
    size::Cuint
    address::Ptr{Cvoid}
    name::Ptr{UInt8}
    next::Ptr{AddressRecord}
end

# The start of `struct ifaddrs`.
struct InterfaceRecord
    next::Ptr{InterfaceRecord}
    name::Ptr{UInt8}
    flags::Cuint
    address::Ptr{Cvoid}
end

"Every address of a host. The thread's other tasks wait while the name is looked up."
function getalladdrinfo(host::AbstractString)
    isascii(host) || error("non-ASCII hostname: $host")
    hints = RefValue(AddressRecord(0, 0, SOCK_STREAM, 0, 0, C_NULL, C_NULL, C_NULL))
    list = RefValue{Ptr{AddressRecord}}(C_NULL)
    status = @ccall gc_safe=true getaddrinfo(String(host)::Cstring, C_NULL::Ptr{UInt8}, hints::Ref{AddressRecord},
                                             list::Ref{Ptr{AddressRecord}})::Cint
    status == 0 || throw(DNSError(host, status))
    found = IPAddr[]
    next = list[]
    while next != C_NULL
        record = unsafe_load(next)
        address = decode(record.address)
        address === nothing || push!(found, address.host)
        next = record.next
    end
    ccall(:freeaddrinfo, Cvoid, (Ptr{AddressRecord},), list[])
    return unique(found)
end

"""
    getaddrinfo(host, [T])

The first address of `host` that has type `T`; with no type, an `IPv4` one if there is any.
"""
function getaddrinfo(host::AbstractString, ::Type{T}) where {T<:IPAddr}
    found = filter(address -> address isa T, getalladdrinfo(host))
    return isempty(found) ? throw(DNSError(host, EAI_NONAME)) : first(found)::T
end
getaddrinfo(host::AbstractString) = preferring_ipv4(getalladdrinfo(host))

preferring_ipv4(addresses) = addresses[something(findfirst(address -> address isa IPv4, addresses), 1)]

"The host name of an address."
function getnameinfo(address::IPAddr)
    raw, name = encode(InetAddr(address, 0)), zeros(UInt8, 1025)
    status = @ccall gc_safe=true getnameinfo(raw::Ptr{UInt8}, length(raw)::Cuint, name::Ptr{UInt8}, length(name)::Cuint,
                                             C_NULL::Ptr{UInt8}, 0::Cuint, 0::Cint)::Cint
    status == 0 || throw(DNSError(repr(address), status))
    return GC.@preserve name unsafe_string(pointer(name))
end

# Pairs of an interface's name and one of its addresses.
function interface_addresses()
    list = RefValue{Ptr{InterfaceRecord}}(C_NULL)
    checked("getifaddrs", outcome(ccall(:getifaddrs, Cint, (Ref{Ptr{InterfaceRecord}},), list)))
    found = Pair{String,IPAddr}[]
    next = list[]
    while next != C_NULL
        record = unsafe_load(next)
        address = record.address == C_NULL ? nothing : decode(record.address)
        address === nothing || push!(found, unsafe_string(record.name) => address.host)
        next = record.next
    end
    ccall(:freeifaddrs, Cvoid, (Ptr{InterfaceRecord},), list[])
    return found
end

function interface_index(address::IPAddr)
    for (name, own) in interface_addresses()
        own == address && return ccall(:if_nametoindex, Cuint, (Cstring,), name)
    end
    throw(ArgumentError("no interface has the address $address"))
end

"The addresses of this machine that have type `T`, without loopback ones unless asked."
getipaddrs(::Type{T}=IPAddr; loopback::Bool=false) where {T<:IPAddr} =
    T[address for (_, address) in interface_addresses() if address isa T && (loopback || !is_loopback(address))]

"One address of this machine, of type `T`; with no type, an `IPv4` one if there is any."
function getipaddr(::Type{T}=IPAddr) where {T<:IPAddr}
    found = getipaddrs(T)
    return isempty(found) ? error("No networking interface available") : preferring_ipv4(found)
end

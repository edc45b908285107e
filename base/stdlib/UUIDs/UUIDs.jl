"Making universally unique identifiers, as RFC 9562 describes them."
module UUIDs

using Base: UUID
using Random: AbstractRNG, RandomDevice
using SHA: sha1

export UUID, uuid1, uuid4, uuid5, uuid7, uuid_version

const namespace_dns = UUID(0x6ba7b8109dad11d180b400c04fd430c8)
const namespace_url = UUID(0x6ba7b8119dad11d180b400c04fd430c8)
const namespace_oid = UUID(0x6ba7b8129dad11d180b400c04fd430c8)
const namespace_x500 = UUID(0x6ba7b8149dad11d180b400c04fd430c8)

"The version of an identifier, which tells how it was made."
uuid_version(id::UUID) = Int(id.value >> 76 & 0xf)

# Writes the version and the variant over their bits.
function stamped(bits::UInt128, version::Int)
    return UUID(bits & ~(UInt128(0xf) << 76 | UInt128(0x3) << 62) | UInt128(version) << 76 | UInt128(0x2) << 62)
end

# Ticks of 100 nanoseconds from the start of the Gregorian calendar to 1970.
const GREGORIAN_TO_UNIX = 0x01b21dd213814000

"An identifier from the time, with a random clock sequence and node."
function uuid1(rng::AbstractRNG=RandomDevice())
    ticks = UInt128(round(UInt64, time() * 1e7) + GREGORIAN_TO_UNIX)
    clock = (ticks & 0xffffffff) << 96 | (ticks >> 32 & 0xffff) << 80 | (ticks >> 48) << 64
    multicast = UInt128(1) << 40 # It marks a node that is no network address.
    return stamped(clock | multicast | rand(rng, UInt64), 1)
end

"A random identifier. By default it comes from the system, so that `Random.seed!` does not repeat it."
uuid4(rng::AbstractRNG=RandomDevice()) = stamped(rand(rng, UInt128), 4)

"The identifier of `name` within `namespace`: always the same for the same two."
function uuid5(namespace::UUID, name::AbstractString)
    digest = sha1(vcat(reinterpret(UInt8, [hton(namespace.value)]), codeunits(String(name))))
    return stamped(foldl((bits, byte) -> bits << 8 | byte, digest[1:16]; init=UInt128(0)), 5)
end

"An identifier that starts with the time in milliseconds, so that later ones sort later."
function uuid7(rng::AbstractRNG=RandomDevice())
    return stamped(round(UInt128, time() * 1e3) << 80 | rand(rng, UInt128) >> 48, 7)
end

end

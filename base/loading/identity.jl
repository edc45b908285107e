# What identifies a package, a version of its source, and where that is installed.

"A package's UUID and name. The UUID is `nothing` for a package without a project file."
struct PkgId
    uuid::Union{UUID,Nothing}
    name::String
end
PkgId(name::AbstractString) = PkgId(nothing, name)

==(a::PkgId, b::PkgId) = a.uuid === b.uuid && a.name == b.name
hash(id::PkgId, seed::UInt) = hash(id.name, seed)
describe(id::PkgId) = string(id.name, " [", something(id.uuid, "top-level"), "]")
show(io::IO, ::MIME"text/plain", id::PkgId) = print(io, describe(id))

"A SHA-1 digest, as git names trees by, from 20 bytes or 40 hexadecimal digits."
struct SHA1
    bytes::NTuple{20,UInt8}
end

function SHA1(bytes::AbstractVector{UInt8})
    length(bytes) == 20 || throw(ArgumentError("wrong number of bytes for SHA1 hash: $(length(bytes))"))
    return SHA1(ntuple(i -> bytes[begin+i-1], Val(20)))
end
SHA1(text::AbstractString) = SHA1(hex2bytes(text))
parse(::Type{SHA1}, text::AbstractString) = SHA1(text)
tryparse(::Type{SHA1}, text::AbstractString) = ncodeunits(text) == 40 && all(isxdigit, text) ? SHA1(text) : nothing

isless(a::SHA1, b::SHA1) = isless(a.bytes, b.bytes)
print(io::IO, digest::SHA1) = print(io, bytes2hex(collect(digest.bytes)))
show(io::IO, digest::SHA1) = print(io, "SHA1(\"", digest, "\")")

# An identity for something that has none of its own. It is the same in every process.
derived_uuid(text::String) = UUID((hash(text, UInt(1)), hash(text, UInt(2))))

# The name of the folder under `packages/NAME/` that holds one version: the CRC-32C of the UUID and
# the tree hash, in base 62 from the lowest digit. Julia's depots use the same names.
function version_slug(uuid::UUID, tree::SHA1, width::Int=5)
    bytes = append!(UInt8[(uuid.value >> shift) % UInt8 for shift in 0:8:120], tree.bytes)
    checksum = ccall(:crc32c_update, UInt32, (UInt32, Ptr{UInt8}, Csize_t), 0, bytes, length(bytes))
    alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
    return String(UInt8[codeunit(alphabet, checksum ÷ 62^place % 62 + 1) for place in 0:width-1])
end

# What an environment knows about one package.
struct PackageRecord
    id::PkgId
    entry::Union{String,Nothing} # The file that defines its module; `nothing` if it is not installed.
    folder::Union{String,Nothing}
    dependencies::Dict{String,UUID}
    extensions::Dict{String,Vector{PkgId}} # Each with the packages that trigger it.
end

function PackageRecord(id::PkgId, entry::Union{String,Nothing}, folder::Union{String,Nothing})
    return PackageRecord(id, entry, folder, Dict{String,UUID}(), Dict{String,Vector{PkgId}}())
end

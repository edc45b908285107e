# The blocks that describe an entry: POSIX ustar, with pax and GNU records for what does not fit.

const BLOCK = 512

"""
One entry of an archive: its `path`, its `type` (such as `:file`, `:directory`, `:symlink` or
`:hardlink`), its `mode`, the `size` of its data, and the target of a `link`.
"""
struct Header
    path::String
    type::Symbol
    mode::UInt16
    size::Int64
    link::String
end

function Base.show(io::IO, header::Header)
    print(io, Header, '(', repr(header.path), ", ", repr(header.type), ", 0o", string(header.mode; base=8, pad=3), ", ",
          header.size, ", ", repr(header.link), ')')
end

# By their flags, from '0'.
const TYPES = (:file, :hardlink, :symlink, :chardev, :blockdev, :directory, :fifo)

const FIELDS = (name=1:100, mode=101:108, uid=109:116, gid=117:124, size=125:136, mtime=137:148, chksum=149:156,
                typeflag=157:157, linkname=158:257, magic=258:263, version=264:265, uname=266:297, gname=298:329,
                devmajor=330:337, devminor=338:345, prefix=346:500, rest=501:512)

padding(size::Integer) = mod(-size, BLOCK)
before_zero(bytes::Vector{UInt8}) = String(bytes[1:something(findfirst(iszero, bytes), end + 1)-1])
text_field(block::Vector{UInt8}, field::Symbol) = before_zero(block[FIELDS[field]])
checksum(block::Vector{UInt8}) = sum(i -> i in FIELDS.chksum ? Int(' ') : Int(block[i]), 1:BLOCK)

# Octal digits, or big-endian bytes after a set top bit.
function number_field(block::Vector{UInt8}, field::Symbol)
    bytes = block[FIELDS[field]]
    number = bytes[1] == 0x80 ? foldl((high, byte) -> high << 8 | byte, bytes[2:end]; init=Int128(0)) :
             tryparse(Int64, "0" * strip(before_zero(bytes)); base=8)
    return number !== nothing && number <= typemax(Int64) ? Int64(number) : error("invalid tar file: the `$field` of a header is not a number")
end

function read_exactly(io::IO, count::Integer)
    bytes = read(io, count)
    return length(bytes) == count ? bytes : error("invalid tar file: it ends too early")
end

const LONGEST_RECORD = 1 << 20

function read_pax_records!(records::Dict{String,String}, data::Vector{UInt8})
    start = 1
    while start <= length(data)
        space, equals = findnext(==(UInt8(' ')), data, start), findnext(==(UInt8('=')), data, start)
        size = space === nothing || equals === nothing ? nothing : tryparse(Int, String(data[start:space-1]))
        size !== nothing && space < equals < start + size - 1 <= length(data) || error("invalid tar file: malformed extended header")
        records[String(data[space+1:equals-1])] = String(data[equals+1:start+size-2])
        start += size
    end
end

# The next entry's header, or `nothing` at the end. The bytes read are left in `raw`.
function read_header(io::IO, shared::Dict{String,String}, raw::Vector{UInt8})
    records = copy(shared)
    empty!(raw)
    while !eof(io)
        block = read_exactly(io, BLOCK)
        all(iszero, block) && return nothing
        number_field(block, :chksum) == checksum(block) || error("invalid tar file: a header has the wrong checksum (is it compressed?)")
        append!(raw, block)
        flag, size = Char(block[first(FIELDS.typeflag)]), number_field(block, :size)
        flag in "xgLK" || return header_from(block, flag, size, records)
        size <= LONGEST_RECORD || error("invalid tar file: an extended header has $size bytes")
        data = read_exactly(io, size)
        append!(raw, data, read_exactly(io, padding(size)))
        flag in "LK" ? records[flag == 'L' ? "path" : "linkpath"] = before_zero(data) : read_pax_records!(records, data)
        flag == 'g' && read_pax_records!(shared, data)
    end
    return nothing
end

function header_from(block::Vector{UInt8}, flag::Char, size::Int64, records::Dict{String,String})
    prefix = text_field(block, :magic) == "ustar" ? text_field(block, :prefix) : ""
    path = get(records, "path", isempty(prefix) ? text_field(block, :name) : string(prefix, '/', text_field(block, :name)))
    type = flag in "\x007" ? :file : '0' <= flag <= '6' ? TYPES[flag-'0'+1] : Symbol(flag)
    haskey(records, "size") && (size = something(tryparse(Int64, records["size"]), -1))
    size >= 0 || error("invalid tar file: the size of $(repr(path)) is not a number")
    return Header(path, type, number_field(block, :mode) & 0o7777, size, get(records, "linkpath", text_field(block, :linkname)))
end

function write_block(io::IO, flag::Char, mode::Integer, size::Integer, name::AbstractString, prefix::AbstractString, link::AbstractString)
    block = zeros(UInt8, BLOCK)
    put(field::Symbol, text::AbstractString) = copyto!(view(block, FIELDS[field]), codeunits(text))
    octal(number::Integer, digits::Int) = string(number; base=8, pad=digits)
    foreach(field -> put(field, "000000 "), (:uid, :gid, :devmajor, :devminor))
    put(:name, name), put(:prefix, prefix), put(:linkname, link), put(:typeflag, string(flag)), put(:magic, "ustar"), put(:version, "00")
    put(:mode, octal(mode, 6) * " "), put(:size, octal(size < 8^11 ? size : 0, 11) * " "), put(:mtime, octal(0, 11) * " ")
    put(:chksum, octal(checksum(block), 6) * "\0 ")
    return write(io, block)
end

# A record starts with its own length.
function pax_record(key::String, value::String)
    body = " $key=$value\n"
    return string(ncodeunits(body) + ndigits(ncodeunits(body) + ndigits(ncodeunits(body))), body)
end

function write_header(io::IO, header::Header)
    (; path, type, mode, size, link) = header
    name, prefix, records = path, "", ""
    if ncodeunits(path) > length(FIELDS.name)
        slash = findnext('/', path, thisind(path, ncodeunits(path) - length(FIELDS.name)))
        fits = slash !== nothing && slash - 1 <= length(FIELDS.prefix)
        name, prefix = fits ? (path[slash+1:end], path[1:prevind(path, slash)]) : ("", "")
        fits || (records *= pax_record("path", path))
    end
    ncodeunits(link) > length(FIELDS.linkname) && ((records, link) = (records * pax_record("linkpath", link), ""))
    size >= 8^11 && (records *= pax_record("size", string(size)))
    isempty(records) || (write_block(io, 'x', 0, ncodeunits(records), "", "", ""); write(io, records, zeros(UInt8, padding(ncodeunits(records)))))
    return write_block(io, '0' + findfirst(==(type), TYPES) - 1, mode, size, name, prefix, link)
end

# Standard output and error. The runtime buffers and delivers their bytes (base_stdio.c), in order with
# what C code prints.

mutable struct StandardStream <: IO
    const fd::Cint
    lock::Any # A ReentrantLock once tasks exist; it keeps the parts of one `print` together.
end

const STANDARD_OUTPUT = StandardStream(trunc_int(Cint, 1), nothing)
const STANDARD_ERROR = StandardStream(trunc_int(Cint, 2), nothing)

global stdout::IO = STANDARD_OUTPUT
global stderr::IO = STANDARD_ERROR

lock(io::StandardStream) = (io.lock === nothing || lock(io.lock::ReentrantLock); nothing)
unlock(io::StandardStream) = (io.lock === nothing || unlock(io.lock::ReentrantLock); nothing)

function write_standard(io::StandardStream, p::Ptr{UInt8}, count::Int, newline::Bool)
    io === STANDARD_OUTPUT && io.lock !== nothing &&
        ccall(:stdio_try_write, Bool, (Ptr{UInt8}, Ptr{UInt8}, Int, Bool), state_address(io.lock::ReentrantLock), p, count, newline) &&
        return count
    lock(io)
    status = ccall(:stdio_write, Cint, (Cint, Ptr{UInt8}, Int, Bool), io.fd, p, count, newline)
    unlock(io)
    slt_int(status, trunc_int(Cint, 0)) && uv_error("write", status)
    return count
end

unsafe_write(io::StandardStream, p::Ptr{UInt8}, count::UInt) = write_standard(io, p, bitcast(Int, count), false)
write(io::StandardStream, byte::UInt8) = write(io, RefValue(byte))
flush(::StandardStream) = flush_stdio()

function println(line::String)
    io = stdout
    io isa StandardStream || return println(io, line)
    GC.@preserve line write_standard(io, Core.stringdata(line), Core.sizeof(line), true)
    return nothing
end

function displaysize(io::StandardStream)
    packed = ccall(:stdio_terminal_size, UInt32, (Cint,), io.fd)
    return packed == 0 ? displaysize() : (Int(packed >> 16), Int(packed & 0xffff))
end

"Points `stdout` and `stderr` at the process's own streams. Start-up calls it."
function init_stdio()
    global stdout = STANDARD_OUTPUT
    global stderr = STANDARD_ERROR
    return nothing
end

"Delivers all buffered standard output. Called at exit, and before another process may write there."
flush_stdio() = (ccall(:stdio_flush, Cint, ()); nothing)

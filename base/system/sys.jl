"Facts about the machine and this process."
module Sys

export ARCH, BINDIR, CPU_THREADS, KERNEL, MACHINE, WORD_SIZE, free_memory, isapple, isbsd, isdragonfly,
    isexecutable, isfreebsd, isjsvm, islinux, isnetbsd, isopenbsd, isunix, iswindows, loadavg, total_memory,
    uptime, which

"The processor's architecture."
const ARCH = :x86_64

"The name of the operating system."
const KERNEL = :Linux

"The target triple."
const MACHINE = "x86_64-linux-gnu"

"The number of bits in an `Int`."
const WORD_SIZE = 64

"The number of processors that this process may use."
global CPU_THREADS::Int = 1

"The folder of the `joule` executable."
global BINDIR::String = ""

function init()
    global CPU_THREADS = Int(ccall(:uv_available_parallelism, Cuint, ()))
    global BINDIR = ccall(:system_bin_folder, Any, ())::String
    return nothing
end

const BSD_KERNELS = (:FreeBSD, :OpenBSD, :NetBSD, :DragonFly, :Darwin, :Apple)

for (name, kernels, text) in (
    (:islinux, (:Linux,), "Linux"), (:iswindows, (:Windows, :NT), "Windows"), (:isapple, (:Darwin, :Apple), "macOS"),
    (:isfreebsd, (:FreeBSD,), "FreeBSD"), (:isopenbsd, (:OpenBSD,), "OpenBSD"), (:isnetbsd, (:NetBSD,), "NetBSD"),
    (:isdragonfly, (:DragonFly,), "DragonFly"), (:isjsvm, (:Emscripten,), "a JavaScript machine"),
    (:isbsd, BSD_KERNELS, "a BSD or macOS"), (:isunix, (:Linux, :Emscripten, BSD_KERNELS...), "like Unix"))
    @eval Core.@doc $("Whether the system, by default this one, is $text.") $name(os::Symbol=KERNEL) = os in $kernels
end

"The bytes of memory that are not in use."
free_memory() = ccall(:uv_get_free_memory, UInt64, ())

"The bytes of memory in the machine."
total_memory() = ccall(:uv_get_total_memory, UInt64, ())

"The most memory, in bytes, that this process has held."
function maxrss()
    usage = zeros(Int, 18)
    ccall(:getrusage, Cint, (Cint, Ptr{Int}), 0, usage)
    return UInt64(usage[5]) * 1024
end

"The seconds since the machine started."
function uptime()
    seconds = Ref(0.0)
    ccall(:uv_uptime, Cint, (Ref{Float64},), seconds)
    return seconds[]
end

"The load averages over 1, 5 and 15 minutes."
function loadavg()
    averages = zeros(3)
    ccall(:uv_loadavg, Cvoid, (Ptr{Float64},), averages)
    return averages
end

"The full path of the program of that name in `PATH`, or `nothing`."
function which(program::AbstractString)
    folders = '/' in program ? [pwd()] : split(get(ENV, "PATH", ""), ':')
    for folder in folders
        path = abspath(joinpath(folder, program))
        isfile(path) && isexecutable(path) && return path
    end
    return nothing
end

end

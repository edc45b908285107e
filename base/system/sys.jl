"Facts about the machine and this process."
module Sys

export ARCH, BINDIR, CPU_THREADS, KERNEL, MACHINE, WORD_SIZE, free_memory, isapple, isbsd, isdragonfly,
    isexecutable, isfreebsd, isjsvm, islinux, isnetbsd, isopenbsd, isunix, iswindows, loadavg, total_memory,
    uptime, which, CPU_NAME, JIT, PAGESIZE, STDLIB, cpu_info, cpu_summary, detectwsl, free_physical_memory,
    total_physical_memory, username
public CPUinfo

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

"The folder of the standard libraries' sources."
global STDLIB::String = ""

"The family of processors that the system image runs on."
const CPU_NAME = "x86-64"

"The engine that loads machine code at run time."
const JIT = "ORCJIT"

"The bytes in a page of memory."
const PAGESIZE = 4096

function init()
    global CPU_THREADS = Int(ccall(:scheduler_processor_count, Cint, ()))
    global BINDIR = ccall(:system_bin_folder, Any, ())::String
    global STDLIB = BINDIR * "/../share/joule/base/stdlib"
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

"Whether this is Linux inside Windows."
detectwsl() = isfile("/proc/sys/fs/binfmt_misc/WSLInterop")

"The bytes of memory that this process could still use, within any limit on its container."
free_memory() = ccall(:uv_get_available_memory, UInt64, ())

"The bytes of memory in the machine, or the limit on this process's container if that is less."
function total_memory()
    limit = ccall(:uv_get_constrained_memory, UInt64, ())
    return limit == 0 ? total_physical_memory() : min(limit, total_physical_memory())
end

"The bytes of the machine's memory that are not in use."
free_physical_memory() = ccall(:uv_get_free_memory, UInt64, ())

"The bytes of memory in the machine."
total_physical_memory() = ccall(:uv_get_total_memory, UInt64, ())

"The login name of the user that runs this process."
function username()
    entry = ccall(:getpwuid, Ptr{Cstring}, (Cuint,), Libc.getuid())
    return entry == C_NULL ? error("user $(Libc.getuid()) has no name") : unsafe_string(unsafe_load(entry))
end

"A processor's model, its speed in MHz, and the milliseconds that it has spent in each state."
mutable struct CPUinfo
    model::String
    speed::Int32
    cpu_times!user::UInt64
    cpu_times!nice::UInt64
    cpu_times!sys::UInt64
    cpu_times!idle::UInt64
    cpu_times!irq::UInt64
end

"A `CPUinfo` for each processor."
function cpu_info()
    list, count = Ref{Ptr{Tuple{Cstring,Cint,NTuple{5,UInt64}}}}(), Ref{Cint}()
    status = ccall(:uv_cpu_info, Cint, (Ptr{Cvoid}, Ptr{Cint}), list, count)
    status < 0 && Base.uv_error("uv_cpu_info", status)
    records = [unsafe_load(list[], i) for i in 1:count[]]
    processors = CPUinfo[CPUinfo(unsafe_string(model), speed, times...) for (model, speed, times) in records]
    ccall(:uv_free_cpu_info, Cvoid, (Ptr{Cvoid}, Cint), list[], count[])
    return processors
end

"Print a table of the processors' speeds and times."
function cpu_summary(io::IO=stdout, processors::AbstractVector{CPUinfo}=cpu_info())
    for (i, cpu) in enumerate(processors)
        if i == 1 || cpu.model != processors[i-1].model
            println(io, cpu.model, ": \n", lpad("speed", 12), (lpad(state, 13) for state in ("user", "nice", "sys", "idle", "irq"))...)
        end
        println(io, rpad("#$i", 3), lpad(cpu.speed, 5), " MHz", (lpad(getfield(cpu, field) ÷ 1000, 11) * " s" for field in 3:7)...)
    end
end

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

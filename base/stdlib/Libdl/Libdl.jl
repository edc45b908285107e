"Opening shared libraries and finding their symbols."
module Libdl

export RTLD_DEEPBIND, RTLD_FIRST, RTLD_GLOBAL, RTLD_LAZY, RTLD_LOCAL, RTLD_NODELETE, RTLD_NOLOAD, RTLD_NOW,
    dlclose, dlext, dllist, dlopen, dlopen_e, dlpath, dlsym, dlsym_e, find_library, DL_LOAD_PATH,
    BundledLazyLibraryPath, LazyLibrary, LazyLibraryPath

using Base: DL_LOAD_PATH

# The flags take a bit each, in this order. Beside each is its value in C.
const FLAGS = (:RTLD_LOCAL => 0, :RTLD_GLOBAL => 0x100, :RTLD_LAZY => 1, :RTLD_NOW => 2, :RTLD_NODELETE => 0x1000,
    :RTLD_NOLOAD => 4, :RTLD_DEEPBIND => 8, :RTLD_FIRST => 0)

for (i, (name, _)) in enumerate(FLAGS)
    @eval Core.@doc "A flag for `dlopen`, with the meaning that it has in C." const $name = $(UInt32(1) << (i - 1))
end

function system_flags(flags::Integer)
    flags = flags & RTLD_NOW == 0 ? flags | RTLD_LAZY : flags & ~RTLD_LAZY
    return sum(Int(FLAGS[i].second) * (flags >> (i - 1) & 1) for i in eachindex(FLAGS))
end

"The suffix of a shared library's file name."
const dlext = "so"

"Load a shared library and return its handle. With a function first, call it on the handle and close that."
function dlopen(name::Union{AbstractString,Symbol}, flags::Integer=RTLD_LAZY; throw_error::Bool=true)
    name = string(name)
    places = [[joinpath(folder, name) for folder in DL_LOAD_PATH]; name]
    problem = Ref{Ptr{UInt8}}()
    for place in places, file in (place, "$place.$dlext")
        handle = ccall(:library_open, Ptr{Cvoid}, (Cstring, Cint, Ref{Ptr{UInt8}}), file, system_flags(flags), problem)
        handle == C_NULL || return handle
    end
    return throw_error ? error("could not load library \"$name\"\n", unsafe_string(problem[])) : nothing
end

function dlopen(f::Function, arguments...; keywords...)
    handle = dlopen(arguments...; keywords...)
    try
        return f(handle)
    finally
        dlclose(handle)
    end
end

"Like `dlopen`, but gives `C_NULL` on failure."
dlopen_e(arguments...) = something(dlopen(arguments...; throw_error=false), C_NULL)

"Release a library's handle, and say whether that worked."
dlclose(handle::Ptr) = handle != C_NULL && ccall(:dlclose, Cint, (Ptr{Cvoid},), handle) == 0
dlclose(::Nothing) = false

"The address of a symbol in a loaded library."
function dlsym(handle::Ptr, name::Union{AbstractString,Symbol}; throw_error::Bool=true)
    handle == C_NULL && throw(ArgumentError("NULL library handle"))
    problem = Ref{Ptr{UInt8}}()
    address = ccall(:library_symbol, Ptr{Cvoid}, (Ptr{Cvoid}, Cstring, Ref{Ptr{UInt8}}), handle, string(name), problem)
    address == C_NULL || return address
    return throw_error ? error("could not load symbol \"$name\":\n", unsafe_string(problem[])) : nothing
end

"Like `dlsym`, but gives `C_NULL` on failure."
dlsym_e(handle::Ptr, name) = something(dlsym(handle, name; throw_error=false), C_NULL)

"The file that a library, given by handle or name, was loaded from."
function dlpath(handle::Ptr)
    link_map = Ref(Ptr{Ptr{UInt8}}(0))
    RTLD_DI_LINKMAP = 2
    ccall(:dlinfo, Cint, (Ptr{Cvoid}, Cint, Ptr{Cvoid}), handle, RTLD_DI_LINKMAP, link_map) == 0 || error("not the handle of a library: ", handle)
    return unsafe_string(unsafe_load(link_map[], 2))
end
dlpath(name::Union{AbstractString,Symbol}) = dlopen(dlpath, name)

"The file of every shared library that is loaded."
function dllist()
    paths = String[]
    function visit(info::Ptr{Ptr{UInt8}}, size::Csize_t, paths::Vector{String})
        path = unsafe_string(unsafe_load(info, 2))
        isempty(path) || push!(paths, path)
        return Cint(0)
    end
    visitor = @cfunction($visit, Cint, (Ptr{Ptr{UInt8}}, Csize_t, Ref{Vector{String}}))
    ccall(:dl_iterate_phdr, Cint, (Ptr{Cvoid}, Ref{Vector{String}}), visitor, paths)
    return paths
end

"The first of `names` that can be loaded, from `folders` or the usual places; `\"\"` if none can."
function find_library(names, folders=String[])
    for name in names, path in [[joinpath(folder, string(name)) for folder in folders]; string(name)]
        dlclose(dlopen(path; throw_error=false)) && return path
    end
    return ""
end
find_library(name::Union{AbstractString,Symbol}, folders=String[]) = find_library([name], folders)

"A library's path as pieces, which are turned into text and joined only when it is loaded."
struct LazyLibraryPath
    pieces::Vector{Any}
    LazyLibraryPath(pieces...) = new(Any[pieces...])
end
Base.print(io::IO, path::LazyLibraryPath) = print(io, joinpath(map(string, path.pieces)))

"The path of a library that comes with the language. Joule's are the system's, which the name finds."
BundledLazyLibraryPath(name) = LazyLibraryPath(name)

"""
    LazyLibrary(path; flags, dependencies, on_load_callback)

A library that is loaded, after its `dependencies`, when `dlopen`, `dlsym`, `dlpath`, `ccall` or
`cglobal` first needs it. `on_load_callback` is a function of no arguments, called once then.
"""
mutable struct LazyLibrary
    const path::Any
    const flags::UInt32
    const dependencies::Vector{LazyLibrary}
    const on_load_callback::Any
    const lock::ReentrantLock
    handle::Ptr{Cvoid}
    file::Symbol
end

LazyLibrary(path; flags::Integer=RTLD_LAZY, dependencies=LazyLibrary[], on_load_callback=nothing) =
    LazyLibrary(path, flags, dependencies, on_load_callback, ReentrantLock(), C_NULL, Symbol(""))

add_dependency!(library::LazyLibrary, other::LazyLibrary) = @lock library.lock push!(library.dependencies, other)

function dlopen(library::LazyLibrary, flags::Integer=library.flags; throw_error::Bool=true)
    @lock library.lock begin
        library.handle == C_NULL || return library.handle
        foreach(other -> dlopen(other; throw_error), library.dependencies)
        handle = @something dlopen(string(library.path), flags; throw_error) return nothing
        library.handle, library.file = handle, Symbol(dlpath(handle))
        library.on_load_callback === nothing || invokelatest(library.on_load_callback)
        return handle
    end
end

dlsym(library::LazyLibrary, name::Union{AbstractString,Symbol}; throw_error::Bool=true) = dlsym(dlopen(library), name; throw_error)
dlpath(library::LazyLibrary) = dlpath(dlopen(library))
Base.library_file(library::LazyLibrary) = (dlopen(library); library.file)

Core.eval(Base.Libc, :(const Libdl = $Libdl))

end

"Opening shared libraries and finding their symbols."
module Libdl

export RTLD_DEEPBIND, RTLD_GLOBAL, RTLD_LAZY, RTLD_LOCAL, RTLD_NODELETE, RTLD_NOLOAD, RTLD_NOW,
    dlclose, dlext, dllist, dlopen, dlopen_e, dlpath, dlsym, dlsym_e, find_library, DL_LOAD_PATH

using Base: DL_LOAD_PATH

for (name, value) in (:RTLD_LOCAL => 0, :RTLD_LAZY => 1, :RTLD_NOW => 2, :RTLD_NOLOAD => 4,
    :RTLD_DEEPBIND => 8, :RTLD_GLOBAL => 0x100, :RTLD_NODELETE => 0x1000)
    @eval Core.@doc "A flag for `dlopen`, with the meaning that it has in C." const $name = $(UInt32(value))
end

"The suffix of a shared library's file name."
const dlext = "so"

"Load a shared library and return its handle. With a function first, call it on the handle and close that."
function dlopen(name::Union{AbstractString,Symbol}, flags::Integer=RTLD_LAZY; throw_error::Bool=true)
    name = string(name)
    flags & (RTLD_LAZY | RTLD_NOW) == 0 && (flags |= RTLD_LAZY)
    places = [[joinpath(folder, name) for folder in DL_LOAD_PATH]; name]
    problem = Ref{Ptr{UInt8}}()
    for place in places, file in (place, "$place.$dlext")
        handle = ccall(:library_open, Ptr{Cvoid}, (Cstring, Cint, Ref{Ptr{UInt8}}), file, flags, problem)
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

end

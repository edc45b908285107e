# Temporary files and folders. With `cleanup`, whatever is left of one is removed at exit.

const TEMPORARY_PATHS = String[]

function remove_at_exit(path::String)
    isempty(TEMPORARY_PATHS) && atexit(remove_temporary_paths)
    push!(TEMPORARY_PATHS, abspath(path))
    return path
end

function remove_temporary_paths()
    while !isempty(TEMPORARY_PATHS)
        rm(pop!(TEMPORARY_PATHS); force=true, recursive=true)
    end
end

"A path in `parent` at which nothing exists yet."
function tempname(parent::AbstractString=tempdir(); cleanup::Bool=true, suffix::AbstractString="")
    isdir(parent) || throw(ArgumentError("$(repr(parent)) is not a directory"))
    noise = Ref(UInt64(0))
    check(ccall(:getrandom, Int, (Ref{UInt64}, Int, Cuint), noise, 8, 0), "tempname", parent)
    path = joinpath(parent, string("jl_", string(noise[]; base=62, pad=11)[2:end], suffix))
    return cleanup ? remove_at_exit(path) : path
end

name_template(parent::AbstractString, prefix::AbstractString) = Vector{UInt8}(joinpath(parent, prefix * "XXXXXX\0"))
filled_name(template::Vector{UInt8}) = String(template[1:end-1])

"Make and open a temporary file, and return `(path, io)`; given a function, call it on them and remove the file."
function mktemp(parent::AbstractString=tempdir(); cleanup::Bool=true)
    template = name_template(parent, "jl_")
    fd = ccall(:mkostemp, Cint, (Ptr{UInt8}, Cint), template, Base.O_CLOEXEC)
    systemerror("mktemp", fd < 0)
    path = filled_name(template)
    return (cleanup ? remove_at_exit(path) : path, file_stream(fd, "<fd $fd>", true, true))
end

function mktemp(f::Function, parent::AbstractString=tempdir())
    path, io = mktemp(parent; cleanup=false)
    try
        return f(path, io)
    finally
        close(io)
        rm(path; force=true)
    end
end

"Make a temporary folder and return its path; given a function, call it on the path and remove the folder."
function mktempdir(parent::AbstractString=tempdir(); prefix::AbstractString="jl_", cleanup::Bool=true)
    template = name_template(parent, prefix)
    check(ccall(:mkdtemp, Ptr{UInt8}, (Ptr{UInt8},), template) == C_NULL ? -1 : 0, "mktempdir", parent)
    return cleanup ? remove_at_exit(filled_name(template)) : filled_name(template)
end

function mktempdir(f::Function, parent::AbstractString=tempdir(); prefix::AbstractString="jl_")
    path = mktempdir(parent; prefix, cleanup=false)
    try
        return f(path)
    finally
        rm(path; force=true, recursive=true)
    end
end

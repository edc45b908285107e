# The process's environment variables, as a dictionary. The C library holds the only copy.

struct EnvDict <: AbstractDict{String,String} end

"The environment variables of this process, as a dictionary of strings."
const ENV = EnvDict()

getenv(name::AbstractString) = ccall(:getenv, Ptr{UInt8}, (Cstring,), name)

function get(default::Callable, ::EnvDict, name::AbstractString)
    value = getenv(name)
    return value == C_NULL ? default() : unsafe_string(value)
end

function get(::EnvDict, name::AbstractString, default)
    value = getenv(name)
    return value == C_NULL ? default : unsafe_string(value)
end

getindex(env::EnvDict, name::AbstractString) = get(() -> throw(KeyError(name)), env, name)
haskey(::EnvDict, name::AbstractString) = getenv(name) != C_NULL

function setindex!(env::EnvDict, value, name::AbstractString)
    ccall(:setenv, Cint, (Cstring, Cstring, Cint), name, string(value), 1) == 0 || throw(SystemError("setenv"))
    return env
end

function delete!(env::EnvDict, name::AbstractString)
    ccall(:unsetenv, Cint, (Cstring,), name) == 0 || throw(SystemError("unsetenv"))
    return env
end

pop!(env::EnvDict, name::AbstractString) = (value = env[name]; delete!(env, name); value)
pop!(env::EnvDict, name::AbstractString, default) = haskey(env, name) ? pop!(env, name) : default
copy(env::EnvDict) = Dict(env)
length(env::EnvDict) = count(Returns(true), env)

function iterate(::EnvDict, i::Int=1)
    entries = unsafe_load(cglobal(:environ, Ptr{Ptr{UInt8}}))
    while entries != C_NULL && (entry = unsafe_load(entries, i)) != C_NULL
        i += 1
        parts = split(unsafe_string(entry), '='; limit=2)
        length(parts) == 2 && return (String(parts[1]) => String(parts[2]), i)
    end
    return nothing
end

function show(io::IO, env::EnvDict)
    for (name, value) in env
        println(io, name, "=", value)
    end
end

set_or_unset(name::AbstractString, value) = value === nothing ? delete!(ENV, name) : setindex!(ENV, value, name)

"Call `f` with these variables set, or unset where the value is `nothing`, then put them back."
function withenv(f, settings::Pair{<:AbstractString}...)
    previous = [(name, get(ENV, name, nothing)) for (name, _) in settings]
    try
        foreach(setting -> set_or_unset(setting...), settings)
        return f()
    finally
        foreach(setting -> set_or_unset(setting...), previous)
    end
end

function get_bool_env(name::AbstractString, default::Bool)
    text = lowercase(get(ENV, name, ""))
    isempty(text) && return default
    return text in ("t", "true", "y", "yes", "1") ? true : text in ("f", "false", "n", "no", "0") ? false : nothing
end

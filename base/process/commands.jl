# Commands and their combinations. These only describe what to run; no shell is ever involved.

abstract type AbstractCmd end

const DETACH_FLAG = 0x00000008

"""
    Cmd(command; ignorestatus, detach, env, dir)

A program and its arguments, usually written between backticks. `env` replaces the environment.
"""
struct Cmd <: AbstractCmd
    exec::Vector{String}
    ignorestatus::Bool
    flags::UInt32
    env::Union{Vector{String},Nothing}
    dir::String
    cpus::Union{Vector{UInt16},Nothing}
end
Cmd(exec::Vector{String}) = Cmd(exec, false, 0, nothing, "", nothing)

function Cmd(command::Cmd; ignorestatus::Bool=command.ignorestatus, detach::Bool=command.flags & DETACH_FLAG != 0,
    env=command.env, dir::AbstractString=command.dir, cpus=command.cpus, windows_verbatim::Bool=false, windows_hide::Bool=false)
    return Cmd(command.exec, ignorestatus, detach ? DETACH_FLAG : 0, environment_list(env), without_nul(dir), cpus)
end

function without_nul(text::AbstractString)
    '\0' in text && throw(ArgumentError("strings containing NUL cannot be passed to spawned processes"))
    return String(text)
end

environment_list(::Nothing) = nothing
environment_list(entries) = String[without_nul(entry isa Pair ? string(entry.first, '=', entry.second) : entry) for entry in entries]

has_settings(command::Cmd) = command.ignorestatus || command.flags != 0 || command.env !== nothing || command.dir != "" ||
                             command.cpus !== nothing
settings(command::Cmd) = (command.exec, command.ignorestatus, command.flags, command.env, command.dir, command.cpus)
==(a::Cmd, b::Cmd) = settings(a) == settings(b)
hash(command::Cmd, h::UInt) = hash(settings(command), h)

iterate(command::Cmd, state...) = iterate(command.exec, state...)
getindex(command::Cmd, i) = command.exec[i]
eltype(::Type{Cmd}) = String
for f in (:length, :firstindex, :lastindex, :keys, :first, :last, :eachindex)
    @eval $f(command::Cmd) = $f(command.exec)
end

for name in (:OrCmds, :ErrOrCmds, :AndCmds)
    @eval struct $name <: AbstractCmd
        a::AbstractCmd
        b::AbstractCmd
    end
end
(&)(a::AbstractCmd, b::AbstractCmd) = AndCmds(a, b)
==(x::AndCmds, y::AndCmds) = x.a == y.a && x.b == y.b
hash(both::AndCmds, h::UInt) = hash(both.a, hash(both.b, h))

struct FileRedirect
    filename::String
    append::Bool
end

struct CmdRedirect <: AbstractCmd
    cmd::AbstractCmd
    handle::Any # A stream, a descriptor or a FileRedirect.
    stream_no::Int
end

# Literals.

command_words(text::AbstractString) = (without_nul(text),)
command_words(::Nothing) = throw(ArgumentError("`nothing` can not be interpolated into commands (`Cmd`)"))
command_words(value) = applicable(iterate, value) ? String[without_nul(string(item)) for item in value] : (string(value),)

function command_words(command::Cmd)
    has_settings(command) && throw(ArgumentError("Non-default environment behavior is only permitted for the first interpolant."))
    return command.exec
end

# A part that holds several values makes one word for each, the last part varying fastest.
function expand_word(parts::Tuple)
    words = [""]
    for part in parts
        endings = command_words(part)
        words = String[word * ending for word in words for ending in endings]
    end
    return words
end

function cmd_gen(words::Tuple)
    inherits = !isempty(words) && words[1] isa Tuple{Cmd}
    start = inherits ? words[1][1] : Cmd(String[])
    exec = copy(start.exec)
    for i in 1+inherits:length(words)
        append!(exec, expand_word(words[i]))
    end
    return Cmd(exec, start.ignorestatus, start.flags, start.env, start.dir, start.cpus)
end

"The command that is written between backticks."
macro cmd(text)
    part_code(part) = part isa Some ? esc(something(part)) : part
    words = [Expr(:tuple, map(part_code, parts)...) for parts in shell_words(text, true, SHELL_SPECIAL)]
    return :(cmd_gen(($(words...),)))
end
Core.eval(Core, :(const var"@cmd" = $(var"@cmd")))

# Settings.

"The same command, for which a nonzero exit status is not a failure."
ignorestatus(command::Cmd) = Cmd(command; ignorestatus=true)
ignorestatus(command::Union{OrCmds,ErrOrCmds,AndCmds}) = typeof(command)(ignorestatus(command.a), ignorestatus(command.b))

"The same command, run in a session of its own so that it can outlive this process."
detach(command::Cmd) = Cmd(command; detach=true)

"The same command with exactly this environment: a dictionary, pairs, or `\"name=value\"` strings."
setenv(command::Cmd, env; dir::AbstractString=command.dir) = Cmd(command; env, dir)
setenv(command::Cmd, env::Pair{<:AbstractString}...; dir::AbstractString=command.dir) = Cmd(command; env, dir)
setenv(command::Cmd; dir::AbstractString=command.dir) = Cmd(command; dir)

"The same command, confined to the processors with these numbers from 1, or to any if `nothing`."
setcpuaffinity(command::Cmd, cpus) = Cmd(command; cpus=cpus === nothing ? nothing : collect(UInt16, cpus))

environment_pair(entry::AbstractString) = Pair(split(entry, '='; limit=2)...)

"The same command with these variables added to its environment, or removed where the value is `nothing`."
function addenv(command::Cmd, changes::Union{AbstractDict,AbstractVector}; inherit::Bool=true)
    env = Dict{String,String}(command.env !== nothing ? map(environment_pair, command.env) : inherit ? ENV : ())
    for change in changes
        name, value = change isa Pair ? change : environment_pair(change)
        value === nothing ? delete!(env, name) : (env[name] = string(value))
    end
    return setenv(command, env)
end
addenv(command::Cmd, changes::Pair{<:AbstractString}...; inherit::Bool=true) = addenv(command, collect(Pair, changes); inherit)

redirected(command::AbstractCmd, ::Nothing, ::Int, ::Bool) = command
redirected(command::AbstractCmd, path::AbstractString, stream::Int, append::Bool) = CmdRedirect(command, FileRedirect(path, append), stream)
redirected(command::AbstractCmd, target, stream::Int, ::Bool) = CmdRedirect(command, target, stream)

function redirected(command::AbstractCmd, other::AbstractCmd, stream::Int, ::Bool)
    return stream == 0 ? OrCmds(other, command) : stream == 1 ? OrCmds(command, other) : ErrOrCmds(command, other)
end

"""
    pipeline(from, to, more...)
    pipeline(command; stdin, stdout, stderr, append=false)

Connect commands to each other, to streams, or to files given by name.
"""
function pipeline(command::AbstractCmd; stdin=nothing, stdout=nothing, stderr=nothing, append::Bool=false)
    append && stdout === nothing && stderr === nothing && throw(ArgumentError("append set to true, but no output redirections specified"))
    return redirected(redirected(redirected(command, stdin, 0, false), stdout, 1, append), stderr, 2, append)
end
pipeline(command::AbstractCmd, to) = pipeline(command; stdout=to)
pipeline(from::Union{IO,AbstractString}, command::AbstractCmd) = pipeline(command; stdin=from)
pipeline(a, b, c, more...) = pipeline(pipeline(a, b), c, more...)

# Printing.

shell_escape(command::Cmd; special::AbstractString="") = shell_escape(command.exec...; special)
shell_escape_posixly(command::Cmd) = shell_escape_posixly(command.exec...)

function show(io::IO, command::Cmd)
    is_set = command.env !== nothing || command.dir != ""
    command.cpus === nothing || print(io, "setcpuaffinity(")
    print(io, is_set ? "setenv(`" : "`", replace(shell_escape(command; special=SHELL_SPECIAL), '`' => "\\`"), '`')
    command.env === nothing || print(io, ',', repr(command.env))
    command.dir == "" || print(io, "; dir=", repr(command.dir))
    is_set && print(io, ')')
    command.cpus === nothing || print(io, ", ", Int.(command.cpus), ')')
    return nothing
end

show(io::IO, command::OrCmds) = print(io, "pipeline(", command.a, ", stdout=", command.b, ")")
show(io::IO, command::ErrOrCmds) = print(io, "pipeline(", command.a, ", stderr=", command.b, ")")
show(io::IO, command::AndCmds) = print(io, command.a, " & ", command.b)

function show(io::IO, command::CmdRedirect)
    print(io, "pipeline(", command.cmd, ", ", ("stdin<", "stdout>", "stderr>")[command.stream_no+1], repr(command.handle), ")")
end

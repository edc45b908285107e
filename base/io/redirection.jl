# Redirecting the standard streams. Both the global and the descriptor move, so that C code and
# child processes follow.

# Copies of the first descriptors 0, 1 and 2, by number, made when each is first redirected.
const ORIGINAL_DESCRIPTORS = RefValue{Union{Nothing,Dict{Int,RawFD}}}(nothing)

forget_descriptors() = (ORIGINAL_DESCRIPTORS[] = nothing)

struct RedirectStdStream <: Function
    number::Int
    name::Symbol
end

function move_descriptor(number::Int, io::IO)
    originals = ORIGINAL_DESCRIPTORS[] = @something(ORIGINAL_DESCRIPTORS[], Dict{Int,RawFD}())
    original = get!(() -> dup(RawFD(number)), originals, number)
    if io isa DevNull
        open(null -> dup(fd(null), RawFD(number)), "/dev/null", "r+")
    elseif io isa Union{DescriptorStream,StandardStream}
        dup(io.fd == number ? original : fd(io), RawFD(number))
    else
        throw(ArgumentError("cannot redirect a standard stream to a $(typeof(io)), which has no descriptor"))
    end
end

function (redirect::RedirectStdStream)(io::IO)
    stream = !(io isa Pipe) ? io : redirect.number == 0 ? link_pipe!(io).out : link_pipe!(io).in
    current = getglobal(Base, redirect.name)::IO
    redirect.number > 0 && isopen(current) && flush(current)
    flush_stdio()
    move_descriptor(redirect.number, bare_stream(stream))
    setglobal!(Base, redirect.name, stream)
    return io
end
(redirect::RedirectStdStream)() = redirect(Pipe())

function (redirect::RedirectStdStream)(f::Function, io::IO)
    previous = getglobal(Base, redirect.name)::IO
    redirect(io)
    try
        return f()
    finally
        redirect(previous)
    end
end

"Take standard input from a stream, or from a new `Pipe`; given a function first, only while that runs."
const redirect_stdin = RedirectStdStream(0, :stdin)

"Send standard output to a stream, or to a new `Pipe`; given a function first, only while that runs."
const redirect_stdout = RedirectStdStream(1, :stdout)

"Send standard error to a stream, or to a new `Pipe`; given a function first, only while that runs."
const redirect_stderr = RedirectStdStream(2, :stderr)

redirecting(f::Function, ::RedirectStdStream, ::Nothing) = f()
redirecting(f::Function, redirect::RedirectStdStream, io::IO) = redirect(f, io)
redirecting(f::Function, redirect::RedirectStdStream, path::AbstractString) =
    open(io -> redirect(f, io), path, redirect.number == 0 ? "r" : "w")

"Redirect any of the standard streams; given a function, only while it runs, and also to files by name."
function redirect_stdio(f::Function; stdin=nothing, stdout=nothing, stderr=nothing)
    is_input(path) = path isa AbstractString && stdin isa AbstractString && abspath(path) == abspath(stdin)
    (is_input(stdout) || is_input(stderr)) && throw(ArgumentError("stdin and stdout cannot be the same path"))
    stdout isa AbstractString && stderr isa AbstractString && abspath(stdout) == abspath(stderr) &&
        return open(io -> redirect_stdio(f; stdin, stdout=io, stderr=io), stdout, "w")
    return redirecting(() -> redirecting(() -> redirecting(f, redirect_stderr, stderr), redirect_stdout, stdout), redirect_stdin, stdin)
end

function redirect_stdio(; stdin=nothing, stdout=nothing, stderr=nothing)
    for (redirect, io) in ((redirect_stdin, stdin), (redirect_stdout, stdout), (redirect_stderr, stderr))
        io === nothing || redirect(io)
    end
end

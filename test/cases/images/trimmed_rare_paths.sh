# A trimmed program keeps what it runs on the way to `exit` or a throw, and what it asks for by name.
# Each program is small, since one that is too large to follow keeps much more.
set -e

check() {
    echo "$1" > program.jl
    "$JULIA" --trim --output-exe program program.jl 2> /dev/null
    ./program > native.txt 2> /dev/null
    JOULE_OPTIONS=--sysimage-native-code=no ./program 2> /dev/null | diff native.txt -
    cat native.txt
}

check 'size_of(::Int) = 1.5
size_of(::String) = 2
function (@main)(args)
    atexit(status -> println("last hook ", status))
    atexit(() -> error("a hook fails"))
    println(size_of(Any[1, "a"][1 + length(args)]), " ", applicable(sin, 1))
    exit(0)
end'

check 'function (@main)(args)
    channel = Channel{Int}(1)
    close(channel)
    try
        take!(channel)
    catch failure
        println(failure isa InvalidStateException, " ", isopen(channel))
    end
end'

check 'function (@main)(args)
    try
        error("got ", 1.5, " of ", length(args))
    catch failure
        println((failure::ErrorException).msg::String)
    end
end'

check '"The answer."
answer() = 42
function (@main)(args)
    println(getfield(Main, Symbol("answe", Char(114 + length(args))))())
    println(Base.CoreLogging.Warn, " ", Docs.hasdoc(Main, :answer))
end'

# Calling a function again after it fails.

"An iterator over `n` delays in seconds that grow by `factor`, give or take `jitter`, up to `max_delay`."
struct ExponentialBackOff
    n::Int
    first_delay::Float64
    max_delay::Float64
    factor::Float64
    jitter::Float64
    function ExponentialBackOff(n, first_delay, max_delay, factor, jitter)
        all(>=(0), (n, first_delay, max_delay, factor, jitter)) || error("all inputs must be non-negative")
        return new(n, first_delay, max_delay, factor, jitter)
    end
end

function ExponentialBackOff(; n=1, first_delay=0.05, max_delay=10.0, factor=5.0, jitter=0.1)
    return ExponentialBackOff(n, first_delay, max_delay, factor, jitter)
end

length(delays::ExponentialBackOff) = delays.n
eltype(::Type{ExponentialBackOff}) = Float64

function iterate(delays::ExponentialBackOff, (remaining, delay)=(delays.n, min(delays.first_delay, delays.max_delay)))
    remaining > 0 || return nothing
    noise = 1 + delays.jitter * (2rand() - 1)
    return (delay, (remaining - 1, min(delay * delays.factor * noise, delays.max_delay)))
end

"""
A function that calls `f` and, each time that throws, waits for the next of the `delays` and calls it
again. `check(state, exception)`, if given, says whether to go on.
"""
function retry(f; delays=ExponentialBackOff(), check=nothing)
    return function (arguments...; keywords...)
        next = iterate(delays)
        while next !== nothing
            delay, state = next
            try
                return f(arguments...; keywords...)
            catch exception
                verdict = check === nothing ? true : check(state, exception)
                state, again = isa(verdict, Tuple) ? verdict : (state, verdict)
                again || rethrow()
            end
            sleep(delay)
            next = iterate(delays, state)
        end
        return f(arguments...; keywords...)
    end
end

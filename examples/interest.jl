# A C library. `joule --output-lib libinterest.so interest.jl` also writes libinterest.h.

Base.@ccallable function balance_after(principal::Float64, rates::Ptr{Float64}, years::Cint)::Float64
    return foldl((balance, rate) -> balance * (1 + rate), unsafe_wrap(Array, rates, years); init=principal)
end

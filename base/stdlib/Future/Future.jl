"Functions whose behaviour was meant to replace that of their namesakes."
module Future

using Random: Random, MersenneTwister

"The same as `Base.copy!`."
copy!(destination, source) = Base.copy!(destination, source)

"""
    randjump(rng::MersenneTwister, steps::Integer)

A new generator in the state that `rng` would reach by drawing `2 * steps` values of type `Float64`.
The time grows with the logarithm of `steps`, and is spent once for each distance.
"""
randjump(rng::MersenneTwister, steps::Integer) = Random.jumped(rng, 2 * big(steps))

end

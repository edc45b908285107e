# A step is two floats.
using Random; import Future
for steps in (1, 10, 1000)
    walked = MersenneTwister(5)
    foreach(_ -> rand(walked), 1:2steps)
    println(rand(Future.randjump(MersenneTwister(5), steps)) == rand(walked))
end

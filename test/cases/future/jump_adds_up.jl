using Random; import Future
twice = Future.randjump(Future.randjump(MersenneTwister(2), big(10)^20), big(10)^20)
println(rand(twice, 3) == rand(Future.randjump(MersenneTwister(2), 2big(10)^20), 3))

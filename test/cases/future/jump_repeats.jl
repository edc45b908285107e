using Random; import Future
draws() = rand(Future.randjump(MersenneTwister(7), big(10)^20), 5)
println(draws() == draws())

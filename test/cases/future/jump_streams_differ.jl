using Random; import Future
streams = accumulate(Future.randjump, fill(big(10)^20, 4); init=MersenneTwister(3))
println(allunique(reduce(vcat, [rand(stream, 200) for stream in streams])))

using Random; import Future
source = MersenneTwister(1)
jumped = Future.randjump(source, big(10)^20)
println(source == MersenneTwister(1), " ", typeof(jumped), " ", jumped != source)

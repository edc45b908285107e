import Future
println(Future.copy!(Dict(:old => 1.0), Dict(:new => 2)))

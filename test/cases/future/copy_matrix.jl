import Future
println(Future.copy!(zeros(2, 2), [1 2; 3 4]), " ", try Future.copy!(zeros(2, 2), ones(3, 1)) catch e; typeof(e) end)

import Future
target = [1.0]
println(Future.copy!(target, [1, 2, 3]) === target, " ", target, " ", Future.copy!(target, Int[]))

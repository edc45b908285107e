import Future
items, set = [1, 2], Set([3])
println(Future.copy!(items, items), " ", Future.copy!(set, set))

import Future
println(sort!(collect(Future.copy!(Set([9]), Set([1, 2])))), " ", Future.copy!(BitSet(5), BitSet(1:3)))

# A stateful iterator does not advance in the step at which another one ends.
s = Iterators.Stateful("abcdefgh")
println(collect(zip(s, 1:2)), peek(s))
println(collect(zip(1:1, s, 5:9)), peek(s))
println(collect(zip(s, s)))

# A repeated call may be made once only if nothing can tell: effects anywhere in a cycle still happen.
const calls = Ref(0)

paths(n) = n < 2 ? 1 : paths(n - 1) + paths(n - 2)
counted(n) = n < 2 ? (calls[] += 1; 1) : counted(n - 1) + counted(n - 2)
outer(n) = n < 2 ? 1 : inner(n - 1) + inner(n - 1)
inner(n) = (n == 3 && (calls[] += 1); outer(n - 1) + outer(n - 1))
reading(n) = n < 1 ? calls[] : reading(n - 1)
around(n) = (before = reading(n); calls[] += 1; reading(n) - before)
fresh(n) = n < 1 ? Ref(n) : fresh(n - 1)
failing(n) = n < 1 ? div(1, n) : failing(n - 1) + failing(n - 1)
unused(n) = (failing(n); 0)

for round in 1:3
    calls[] = 0
    println(paths(24), " ", counted(24), " ", outer(18), " ", calls[])
    println(sum(around, 1:400), " ", count(n -> fresh(n) === fresh(n), 1:400))
    println(count(n -> (try unused(n) catch; 1 end) == 1, 1:400))
end

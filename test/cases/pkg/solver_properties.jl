# On small random problems, the solver finds an answer exactly when trying everything does, and its
# answer is the best in the order of the variables. The reasons that it gives for failing suffice.
using Random
import Pkg.Solver: Solver, Term

holds(term, values) = term.values[values[term.variable]]
is_kept(rules, values) = !any(rule -> all(term -> holds(term, values), rule), rules)

function random_problem(random)
    counts = rand(random, 1:3, 5)
    some(number, left_out) = Term(number, BitVector([left_out; rand(random, Bool, counts[number])]))
    required = [[Term(number, BitVector([true; falses(counts[number])]))] for number in 1:2]
    needs = [[some(rand(random, 1:5), false), some(rand(random, 1:5), rand(random) < 0.8)] for _ in 1:rand(random, 2:9)]
    return counts, required, needs
end

function check(random)
    counts, required, needs = random_problem(random)
    problem = Solver.Problem()
    foreach(count -> Solver.add_variable!(problem, count), counts)
    foreach(rule -> Solver.add_rule!(problem, rule, rule), required)
    outcome = Solver.solve!(problem) do number, version
        foreach(rule -> rule[1].variable == number && rule[1].values[version+1] && Solver.add_rule!(problem, rule, rule), needs)
    end
    everything = Iterators.product((1:count+1 for count in counts)...)
    outcome isa Solver.Failure && return any(values -> is_kept(outcome.reasons, values), everything) ? :wrong : :impossible
    best = maximum(values[1:2] for values in everything if is_kept([required; needs], values))
    return is_kept([required; needs], outcome .+ 1) && Tuple(outcome[1:2] .+ 1) == best ? :solved : :wrong
end

random = Xoshiro(9)
println(sort(unique(check(random) for _ in 1:400)))

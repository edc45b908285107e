# Choosing a value for each variable so that no rule is broken: PubGrub (Weizenbaum, 2018), which is
# conflict-driven clause learning, here over finite domains.
#
# A variable is a package. Its value 1 is "left out", and the later ones are its versions from the
# least to the most wanted. A rule lists terms that may not all hold. Rules about a version are asked
# for only when that version is about to be tried, so most of a registry is never read.
module Solver

const LEFT_OUT = 1

struct Term
    variable::Int
    values::BitVector
end

mutable struct Rule
    const terms::Vector{Term} # On different variables, and none that always holds.
    const reason::Any # The caller's, or the two rules that this one follows from.
end

function merged_rule(terms::Vector{Term}, reason)
    merged = Term[]
    for term in terms
        i = findfirst(other -> other.variable == term.variable, merged)
        i === nothing ? push!(merged, term) : (merged[i] = Term(term.variable, map(&, merged[i].values, term.values)))
    end
    return Rule(filter!(term -> !all(term.values), merged), reason)
end

overlaps(a::BitVector, b::BitVector) = any(i -> a.chunks[i] & b.chunks[i] != 0, eachindex(a.chunks))
is_within(a::BitVector, b::BitVector) = all(i -> a.chunks[i] & ~b.chunks[i] == 0, eachindex(a.chunks))

# One narrowing of a variable: by a rule, or by choice.
struct Step
    variable::Int
    left::BitVector
    level::Int # The number of choices up to and including this step.
    cause::Union{Rule,Nothing}
end

mutable struct Variable
    const everything::BitVector
    const rules::Vector{Rule}
    const steps::Vector{Int} # Its places in the trail.
    is_chosen::Bool
end

struct Problem
    variables::Vector{Variable}
    trail::Vector{Step}
    unchecked::Vector{Rule} # Those to look at again, since a variable of theirs has narrowed.
end
Problem() = Problem(Variable[], Step[], Rule[])

"Add a variable with so many versions, and return its number."
add_variable!(problem::Problem, count::Int) = length(push!(problem.variables, Variable(trues(count + 1), Rule[], Int[], false)))

function register!(problem::Problem, rule::Rule)
    foreach(term -> push!(problem.variables[term.variable].rules, rule), rule.terms)
    return push!(problem.unchecked, rule)
end

"Forbid that all the terms hold together."
function add_rule!(problem::Problem, terms::Vector{Term}, reason)
    rule = merged_rule(terms, reason)
    all(term -> any(term.values), rule.terms) && register!(problem, rule)
    return nothing
end

function values_left(problem::Problem, number::Int)
    variable = problem.variables[number]
    return isempty(variable.steps) ? variable.everything : problem.trail[last(variable.steps)].left
end

current_level(problem::Problem) = isempty(problem.trail) ? 0 : last(problem.trail).level

function narrow!(problem::Problem, number::Int, left::BitVector, cause::Union{Rule,Nothing})
    variable = problem.variables[number]
    push!(problem.trail, Step(number, left, current_level(problem) + (cause === nothing), cause))
    push!(variable.steps, length(problem.trail))
    variable.is_chosen |= cause === nothing
    return append!(problem.unchecked, variable.rules)
end

function undo_to!(problem::Problem, level::Int)
    while current_level(problem) > level
        step = pop!(problem.trail)
        variable = problem.variables[step.variable]
        pop!(variable.steps)
        variable.is_chosen &= step.cause !== nothing
    end
end

# Returns whether the rule is broken. If all its terms hold but one, makes that one false.
function apply!(problem::Problem, rule::Rule)
    open = nothing
    for term in rule.terms
        left = values_left(problem, term.variable)
        is_within(left, term.values) && continue
        open === nothing && overlaps(left, term.values) || return false
        open = term
    end
    open === nothing && return true
    narrow!(problem, open.variable, map(>, values_left(problem, open.variable), open.values), rule)
    return false
end

# The place in the trail from which a term holds.
function holds_from(problem::Problem, term::Term)
    steps = problem.variables[term.variable].steps
    return steps[findfirst(place -> is_within(problem.trail[place].left, term.values), steps)::Int]
end

# Traces a broken rule back to one that shows which choice was wrong, learns that one and goes back to
# before the choice. Returns a rule without terms if no choice is to blame.
function learn!(problem::Problem, broken::Rule)
    rule = broken
    while !isempty(rule.terms)
        places = Int[holds_from(problem, term) for term in rule.terms]
        latest = argmax(places)
        step, term = problem.trail[places[latest]], rule.terms[latest]
        others = deleteat!(copy(rule.terms), latest)
        earlier_level = maximum(place -> problem.trail[place].level, deleteat!(places, latest); init=0)
        if earlier_level < step.level
            undo_to!(problem, earlier_level)
            rule === broken ? push!(problem.unchecked, rule) : register!(problem, rule)
            return nothing
        end
        cause = step.cause::Rule
        for other in cause.terms
            push!(others, other.variable == term.variable ? Term(term.variable, map(|, term.values, other.values)) : other)
        end
        rule = merged_rule(others, (rule, cause))
    end
    return rule
end

# The reasons of the given rules that a derived one rests on.
function premises(conclusion::Rule)
    seen, waiting, reasons = Base.IdSet{Rule}(), Rule[conclusion], Any[]
    while !isempty(waiting)
        rule = pop!(waiting)
        rule in seen && continue
        push!(seen, rule)
        rule.reason isa Tuple{Rule,Rule} ? push!(waiting, rule.reason...) : push!(reasons, rule.reason)
    end
    return reasons
end

struct Failure
    reasons::Vector{Any} # Rules that cannot all be kept.
end

"""
Return the version of each variable, counting from 1 with 0 for left out, or a `Failure`. Earlier
variables get their wish first. `expand(variable, version)` adds the rules about one version; it is
called once for each, and may add variables.
"""
function solve!(expand::Function, problem::Problem)
    expanded = Set{Tuple{Int,Int}}()
    is_open(number::Int) = !problem.variables[number].is_chosen && !values_left(problem, number)[LEFT_OUT]
    while true
        while !isempty(problem.unchecked)
            rule = pop!(problem.unchecked)
            impossible = apply!(problem, rule) ? learn!(problem, rule) : nothing
            impossible === nothing || return Failure(premises(impossible))
        end
        number = findfirst(is_open, eachindex(problem.variables))
        number === nothing && break
        left = values_left(problem, number)
        value = findlast(left)::Int
        if (number, value) in expanded
            narrow!(problem, number, setindex!(falses(length(left)), true, value), nothing)
        else
            push!(expanded, (number, value))
            expand(number, value - 1)
        end
    end
    return Int[variable.is_chosen ? findlast(values_left(problem, number)) - 1 : 0 for (number, variable) in enumerate(problem.variables)]
end

end

# Stresses untyped stacks and instructions: a small stack machine that sums a series.

mutable struct Machine
    stack
    variables
    counter
end

function execute(machine, program)
    steps = 0
    while machine.counter <= length(program)
        operation, operand = program[machine.counter]
        machine.counter += 1
        steps += 1
        if operation == :push
            push!(machine.stack, operand)
        elseif operation == :load
            push!(machine.stack, machine.variables[operand])
        elseif operation == :store
            machine.variables[operand] = pop!(machine.stack)
        elseif operation == :apply
            right = pop!(machine.stack)
            machine.stack[end] = operand(machine.stack[end], right)
        elseif pop!(machine.stack)
            machine.counter = operand
        end
    end
    return steps
end

program = Any[
    (:load, 1), (:push, 1), (:apply, +), (:store, 1),
    (:load, 2), (:push, 1.0), (:load, 1), (:load, 1), (:apply, *), (:apply, /), (:apply, +), (:store, 2),
    (:load, 1), (:push, 500_000), (:apply, <), (:branch, 1),
]
machine = Machine([], Any[0, 0], 1)
println("steps: ", execute(machine, program))
println("sum: ", round(machine.variables[2]; digits=8))

# What has been replaced is freed, with its machine code, and a forgotten world is refused.
cat > replace.jl <<'END'
# Enough definitions that the next full collection reclaims.
function reclaim()
    for i in 1:3000
        @eval filler() = $i
    end
    GC.gc()
    GC.gc()
end

const WATCHED = WeakRef[]
watched(value) = (push!(WATCHED, WeakRef(value)); value)

# Each of these leaves an array that only its definitions and their code refer to.
function in_a_method()
    @eval payload() = $(watched([1]))
    @eval hot() = sum(payload()[1] for _ in 1:100_000)
    invokelatest(() -> hot())
    @eval payload() = [0]
end
function in_a_closure()
    f = @eval (x; by=1) -> $(watched([2]))[1] * x * by
    invokelatest(sum, x -> f(x; by=2), 1:100_000)
end
function in_a_loop()
    @eval let total = 0
        for i in 1:100_000
            total += $(watched([3]))[1]
        end
    end
end
function in_a_constant()
    for value in ([0], watched([4]), [0])
        @eval const CONSTANT = $value
    end
end
function in_a_module()
    for value in ([0], watched([5]), [0])
        @eval module Replaced
            struct Item end
            Base.length(::Item) = $value[1]
            @generated twice(x) = :(2length(x))
            sum(twice, fill(Item(), 100_000))
        end
    end
end

function show_freed()
    for make in (in_a_method, in_a_closure, in_a_loop, in_a_constant, in_a_module)
        wait(@async (make(); nothing))
    end
    reclaim()
    println("freed: ", [reference.value === nothing for reference in WATCHED])
end
show_freed()

f() = 1
world = only(methods(f)).primary_world
f() = 2
reclaim()
try
    Base.invoke_in_world(world, f)
catch failure
    println("refused: ", occursin("world age $world is no longer kept", failure.msg))
end
END
"$JULIA" --compile=min replace.jl
"$JULIA" --compile=all -O0 replace.jl

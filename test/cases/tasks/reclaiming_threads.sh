# Threads define, compile and run code while what they have replaced is reclaimed.
cat > churn.jl <<'END'
function churn(id, rounds)
    name, right = Symbol(:Scratch, id), 0
    for n in 1:rounds
        scratch = @eval module $name
            struct Wrapped{T}
                x::T
            end
            Base.abs(w::Wrapped) = w.x + $n
            total(items) = sum(item -> abs(item), items)
        end
        items = Any[invokelatest(invokelatest(getglobal, scratch, :Wrapped), i) for i in 1:500]
        total = invokelatest(getglobal, scratch, :total)
        for turn in 1:40
            turn == 30 && (items[1] = 1.0 + n) # Leaves by a side exit.
            right += invokelatest(total, items) == 125250 + 500n
        end
        n % 8 == 0 && GC.gc()
    end
    return right == 40rounds
end
rounds = parse(Int, ARGS[1])
println(fetch.([Threads.@spawn churn(id, rounds) for id in 1:3]))
END
"$JULIA" -t3 churn.jl 60
"$JULIA" -t3 --stress=tiers --stress=gc churn.jl 9

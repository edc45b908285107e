# The hash table agrees with a plain array through growth, deletion and colliding hashes.
struct Colliding; id::Int; end
Base.hash(key::Colliding, seed::UInt) = UInt(key.id % 3)

function churn(table, make_key, key_count, steps)
    model = zeros(Int, key_count)
    state = 1
    for step in 1:steps
        state = (state * 1103515245 + 12345) % 2147483648
        id = (state >> 8) % key_count + 1
        key = make_key(id)
        get(table, key, 0) == model[id] || return false
        if (state >> 4) % 3 == 0
            delete!(table, key)
            model[id] = 0
        else
            table[key] = model[id] = step
        end
    end
    return length(table) == count(!iszero, model) && sum(values(table)) == sum(model)
end
println(churn(Dict{Int,Int}(), identity, 2000, 20_000))
println(churn(Dict{Any,Int}(), string, 300, 3000))
println(churn(Dict{Colliding,Int}(), Colliding, 100, 2000))
println(churn(IdDict{Any,Int}(), Symbol, 300, 3000))

# The default of `get!` may itself change the table.
const memo = Dict{Int,Int}()
fibonacci(n) = get!(() -> n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2), memo, n)
println(fibonacci(80), " ", length(memo))

drained = Set(1:1000)
println(sum(pop!(drained) for _ in 1:1000), " ", isempty(drained), " ", 5 in push!(drained, 5))
small = sizehint!(filter!(pair -> pair.first < 3, Dict(i => i for i in 1:1000)), 0)
println(sort!(collect(small)), " ", isempty(empty!(Dict())), " ", copy(Dict{Int,Int}()))
for attempt in (() -> Dict{Float32,Int}(0.1 => 1), () -> IdDict{Int,Int}(1.0 => 1), () -> Dict(1:3))
    try attempt() catch e; println(sprint(showerror, e)) end
end

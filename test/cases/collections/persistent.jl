# Every version of a persistent dictionary keeps its contents as later ones are made from it.
using Random
rng = Xoshiro(3)
versions = [(Base.PersistentDict{Int,Int}(), Dict{Int,Int}())]
for step in 1:600
    persistent, model = rand(rng) < 0.95 ? versions[end] : rand(rng, versions)
    key = rand(rng, 1:120)
    push!(versions, rand(rng) < 0.7 ? (Base.PersistentDict(persistent, key => step), push!(copy(model), key => step)) :
                    (Base.delete(persistent, key), delete!(copy(model), key)))
end
println(all(((persistent, model),) -> persistent == model && model == persistent, versions))

# Times resolving against a generated registry as large as General: 12,000 packages and 150,000 versions.
#
#   joule resolve.jl FOLDER    makes the registry in FOLDER if it is not there, and resolves
import Pkg
using Random

const PACKAGES = 12_000
name(i) = "Package$i"
uuid(i) = Base.UUID(UInt128(i) * 0x9e3779b97f4a7c15f39cc0605cedc835)

# As in General, a few early packages are needed by many, and have the most releases.
function write_package(random, folder, i, majors)
    mkpath(folder)
    write(joinpath(folder, "Package.toml"), "name = \"$(name(i))\"\nuuid = \"$(uuid(i))\"\nrepo = \"none\"\n")
    needs = i == 1 ? Int[] : unique(ceil(Int, (i - 1) * rand(random)^4) for _ in 1:rand(random, 2:12))
    versions, deps, compat = IOBuffer(), IOBuffer(), IOBuffer()
    println(deps, "[\"1-$(majors[i])\"]")
    foreach(j -> println(deps, "$(name(j)) = \"$(uuid(j))\""), needs)
    for major in 1:majors[i]
        foreach(minor -> println(versions, "[\"$major.$minor.0\"]\ngit-tree-sha1 = \"", bytes2hex(rand(random, UInt8, 20)), "\"\n"), 0:4)
        println(compat, "[\"$major\"]\njulia = \"1.6-1\"")
        for j in needs # Older releases need older ones, and one in twenty lags further.
            newest = max(1, majors[j] - (majors[i] - major) - (rand(random) < 0.05))
            println(compat, "$(name(j)) = \"$(max(1, newest - 5))-$newest\"")
        end
    end
    foreach((file, text) -> write(joinpath(folder, file), take!(text)), ("Versions.toml", "Deps.toml", "Compat.toml"), (versions, deps, compat))
end

function write_registry(folder)
    random = Xoshiro(1)
    majors = [i <= 300 ? rand(random, 4:20) : rand(random, (1, 1, 2, 3, 5)) for i in 1:PACKAGES]
    foreach(i -> write_package(random, joinpath(folder, string(i % 26), name(i)), i, majors), 1:PACKAGES)
    open(joinpath(folder, "Registry.toml"), "w") do io
        println(io, "name = \"Large\"\nuuid = \"$(uuid(0))\"\n[packages]")
        foreach(i -> println(io, "$(uuid(i)) = { name = \"$(name(i))\", path = \"$(i % 26)/$(name(i))\" }"), 1:PACKAGES)
    end
    println("wrote $PACKAGES packages with $(5sum(majors)) versions")
end

copy!(DEPOT_PATH, [abspath(only(ARGS))])
registry = joinpath(DEPOT_PATH[1], "registries", "Large")
isfile(registry, "Registry.toml") || write_registry(registry)

env = Pkg.Environment(joinpath(mktempdir(), "Project.toml"))
env.project.table["deps"] = Dict{String,Any}(name(i) => string(uuid(i)) for i in PACKAGES-9:PACKAGES)
seconds = @elapsed Pkg.resolve!(env, Pkg.Catalog(stderr))
println("resolved 10 dependencies to $(length(env.manifest)) packages in ", round(seconds; digits=3), " s")

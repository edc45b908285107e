# The commands of the `]` prompt: their arguments, their mistakes, and what they leave in the depot.
source "$CASE_DIR/fixtures/packages.sh"
release Metric 1.0.0 'scale() = 10'
release Metric 1.1.0 'scale() = 11'
release Metric 2.0.0 'scale() = 20'
release Chart 1.0.0 'width() = Metric.scale()' Metric 1
new_depot depot
cat > commands.jl <<'EOF2'
for line in ("add Metric@1.0, Chart; st", "up --patch; st -m", "up Metric; st --outdated", "why Metric", "undo; st Metric", "redo; pin Metric@1.0.0; st",
             "free Metric; rm Chart; add Metric#v2.0.0; st", "generate 'a b/Mine'; dev \"a b/Mine\"; compat Mine 0.1, 0.2; st --compat", "rm --all; gc --all; st",
             "nope", "add", "add --nope Chart", "rm Chart", "add 'Chart", "add Chrt", "add Chart@x", "gc now", "add Chart; nope", "st")
    println("pkg> ", line)
    try
        Pkg.REPLMode.pkgstr(line)
    catch error
        println("ERROR: ", (error::Pkg.Types.PkgError).msg)
    end
end
println(readdir("depot/packages"), readdir("depot/clones"))
foreach(text -> println(Pkg.REPLMode.completions(text)), ("re", "add Me", "registry u", "st --o", "dev ./ap"))
for word in ("A=$(Base.UUID(1))@1", "git@host:me/A.jl#v1", "https://host:8/A.jl:lib/B#x/y", "./A:lib", "A.jl")
    println(replace(string(Pkg.REPLMode.package_spec(word)), r"\s+" => " "))
end
EOF2
pkg 'include("commands.jl")' | sed -E "s|$root|.|g; s/\[[0-9a-f]{8}\] //"

# [sources], a package in a folder of its repository, a workspace, weak bounds, and test environments.
source "$CASE_DIR/fixtures/packages.sh"
release Metric 1.0.0 'scale() = 10'
release Metric 2.0.0 'scale() = 20'
release Checker 1.0.0 'ok() = true'
new_depot depot
project() { mkdir -p "$1/src"; printf 'name = "%s"\nuuid = "%s"\nversion = "0.1.0"\n%s\n' "$2" "$(uuid "$2")" "$3" > "$1/Project.toml"; echo "module $2; $4; end" > "$1/src/$2.jl"; }
dep() { echo "$1 = \"$(uuid "$1")\""; }

echo "== a folder of a repository, through a dependency's sources"
git init -qb main mono
project mono/lib/Inner Inner "" 'value() = 1'
save mono start
project Outer Outer "[deps]
$(dep Inner)
[sources]
Inner = {url = \"$root/mono\", subdir = \"lib/Inner\"}
[weakdeps]
$(dep Metric)
[extensions]
OuterMetric = \"Metric\"
[compat]
Metric = \"1\"
[extras]
$(dep Checker)
[targets]
test = [\"Checker\"]" 'using Inner; value(x...) = Inner.value()'
mkdir Outer/ext Outer/test Outer/deps
echo 'module OuterMetric; import Outer, Metric; Outer.value() = Metric.scale(); end' > Outer/ext/OuterMetric.jl
pkg 'Pkg.develop(path = "Outer")'; versions
grep -E '^(path|repo-subdir|repo-rev)' app/Manifest.toml

echo "== a weak dependency is bounded, and brings its extension"
pkg 'Pkg.add("Metric")'; versions
pkg 'using Outer; print(Outer.value(), " "); using Metric; println(Outer.value())'

echo "== tests get their extras and arguments, and builds run"
echo 'using Outer, Checker; println(Checker.ok(), " ", ARGS, " ", basename(pwd()))' > Outer/test/runtests.jl
echo 'write("built.txt", "built\n")' > Outer/deps/build.jl
pkg 'Pkg.test("Outer"; test_args = ["a b", "\$c"]); Pkg.build("Outer")'; versions
cat Outer/deps/built.txt

echo "== a workspace shares one manifest"
mkdir -p space/docs
printf '[workspace]\nprojects = ["docs"]\n[deps]\n%s\n' "$(dep Metric)" > space/Project.toml
printf '[deps]\n%s\n[compat]\nMetric = "1"\n' "$(dep Metric)" > space/docs/Project.toml
pkg 'Pkg.activate("space/docs"); Pkg.add("Checker"); Pkg.activate("space"); using Metric; println(Metric.scale())'
find space -name '*.toml' | sort

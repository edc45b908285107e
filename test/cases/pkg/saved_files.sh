# Project and manifest files read the same with CRLF and a byte order mark, keep what Pkg does not
# know, and name the line of a mistake. A manifest in the first format is still read.
source "$CASE_DIR/fixtures/packages.sh"
release Metric 1.0.0 'scale() = 10'
release Chart 1.0.0 'width() = Metric.scale()' Metric 1
release Statistics 1.11.1 'error("Joule has its own")'
sed -i "s/$(uuid Statistics)/10745b16-79ce-11e8-11f9-7d13ad32a3b2/" Registry/Registry.toml
save Registry rename
new_depot depot
printf '\xef\xbb\xbfowner = "me"\r\n[deps]\r\nMetric = "%s"' "$(uuid Metric)" > app/Project.toml
printf '[[Metric]]\r\nuuid = "%s"\r\nversion = "1.0.0"\r\nnote = "kept"\r\ngit-tree-sha1 = "%s"\r\n' "$(uuid Metric)" \
    "$(git -C Metric.jl rev-parse 'HEAD^{tree}')" > app/Manifest.toml
pkg 'Pkg.instantiate(); using Metric; println(Metric.scale()); Pkg.add(["Chart", "Printf", "Statistics"]); using Statistics'
cat app/Project.toml app/Manifest.toml

echo "== a package in Julia's depot is used where it is"
mv depot julia
JOULE_DEPOT_PATH=$root/fresh JULIA_DEPOT_PATH=$root/julia
find julia -type f | sort | xargs md5sum > before.txt
pkg 'Pkg.offline(); Pkg.instantiate(); using Chart; println(Chart.width(), " ", relpath(pkgdir(Chart)))'
find julia -type f | sort | xargs md5sum | cmp - before.txt && echo "not written to"

echo 'oops' >> app/Manifest.toml
"$JULIA" --project=app -e 'using Chart' 2>&1 | grep -o 'Manifest.toml:[0-9]*'

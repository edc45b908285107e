# The disk fills, or the process is killed, at each write of a cache, an image or a manifest. What is
# left is whole or absent, and the next run works.
source "$CASE_DIR/../pkg/fixtures/packages.sh"
source "$CASE_DIR/inject.sh"
export JOULE_OPTIONS=''

# try_each STRIDE PREPARE CHECK COMMAND...
try_each() {
    local stride=$1 prepare=$2 check=$3 kind n
    shift 3
    for kind in space kill; do
        for ((n = 1; ; n += n < 4 ? 1 : stride)); do
            $prepare
            with_fault $kind $n "$@" || break
            [[ $kind == kill || $status == 0 || $status == 1 && -s err ]] || echo "$check, $kind at $n: status $status"
            $check || echo "$check, $kind at $n: the next run fails"
        done
        ((n > 1)) && echo "$check: $kind"
    done
}
no_depot() { rm -rf "$JOULE_DEPOT_PATH"; }

echo 'f(n) = sum(abs2, 1:n); println(f(3))' > hot.jl
objects() { [[ $kind == kill || $(< out) == 14 ]] && [[ $("$JULIA" --compile=all hot.jl) == 14 ]]; }
try_each 20 no_depot objects "$JULIA" --compile=all hot.jl

mkdir packages
echo 'module Table; const SQUARES = (1:9) .^ 2; end' > packages/Table.jl
use_table=(env JULIA_LOAD_PATH="$PWD/packages" "$JULIA" -e 'using Table; print(sum(Table.SQUARES))')
package_image() { [[ $(< out) == 285 && $("${use_table[@]}") == 285 ]]; }
try_each 1 no_depot package_image "${use_table[@]}"

"$JULIA" --output-sysimage app.img -e 'const ANSWER = 1'
system_image() { [[ $("$JULIA" -J app.img -e 'print(ANSWER)') == $((status == 0 ? 2 : 1)) ]]; }
cp app.img old.img
old_image() { cp old.img app.img; }
try_each 500 old_image system_image "$JULIA" --output-sysimage app.img -e 'const ANSWER = 2'

release Metric 1.0.0 'scale() = 10'
release Chart 1.0.0 'width() = Metric.scale()' Metric 1
new_depot depot
pkg 'Pkg.add("Metric")'
cp -r app old_app
cp -r depot old_depot
old_project() { rm -rf app depot && cp -r old_app app && cp -r old_depot depot; }
manifest() {
    [[ $kind == kill || $status == 0 ]] || cmp -s app/Manifest.toml old_app/Manifest.toml || return 1
    [[ $(pkg 'using Metric; Pkg.add("Chart"); using Chart; print(Metric.scale() + Chart.width())') == 20 ]]
}
try_each 2 old_project manifest "$JULIA" --project=app -e 'import Pkg; Pkg.add("Chart")'

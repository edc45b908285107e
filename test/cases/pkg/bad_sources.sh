# Damaged or hostile registries and repositories are refused, and the project stays as it was.
source "$CASE_DIR/fixtures/packages.sh"
release Fine 1.0.0 ''
release Broken 1.0.0 ''
new_depot depot
pkg 'Pkg.add("Fine")'
before=$(cat app/*.toml)
refused() {
    pkg "try $1; println(\"accepted\") catch e; println(first(split((e::Pkg.Types.PkgError).msg, '\\n'))) end" | sed -E "s|$root|.|g; s/[0-9a-f]{40}/HASH/g"
    [[ $before == "$(cat app/*.toml)" ]] || echo "the project changed"
}

# tree_with MODE NAME OBJECT... commits Broken's tree with more entries, whatever their names.
tree_with() {
    local tree
    tree=$("$JULIA" -e '
        extra = [split(entry) for entry in ARGS]
        listed = [[parts[1], parts[4], parts[3]] for parts in split.(readlines(`git -C Broken.jl ls-tree v1.0.0`))]
        foreach(((mode, name, id),) -> write(stdout, lstrip(mode, Char(48)), " $name\0", hex2bytes(id)), [listed; extra])' "$@" |
        git -C Broken.jl hash-object -w --literally -t tree --stdin)
    git -C Broken.jl update-ref refs/heads/main "$(git -C Broken.jl commit-tree -m bad "$tree")"
}
blob() { printf %s "$1" | git -C Broken.jl hash-object -w --stdin; }
source_tree=$(git -C Broken.jl rev-parse HEAD:src)
mkdir outside

echo "== trees"
add='Pkg.add(url = abspath("Broken.jl"))'
tree_with "40000 .. $source_tree"; refused "$add"
tree_with "100644 ../escaped $(blob x)"; refused "$add"
tree_with "120000 z $(blob "$root/outside")" "40000 z $source_tree"; refused "$add"
tree_with "100644 Artifacts.toml $(blob $'[data]\n[[data.download]]\nurl = "none"')"; refused "$add"

echo "== an object that does not match its hash"
clone=$(pkg 'print(Pkg.clone_name(abspath("Broken.jl")))')
rm -rf "depot/clones/$clone"
cp -r Broken.jl/.git "depot/clones/$clone"
object() { echo "depot/clones/$clone/objects/${1:0:2}/${1:2}"; }
cp -f "$(object "$(blob x)")" "$(object "$(git -C Broken.jl rev-parse v1.0.0:src/Broken.jl)")"
refused 'Pkg.add("Broken")'

echo "== registries"
installed=depot/registries/Local/Registry.toml
cp $installed registry.toml
sed 's|B/Broken|../../outside|' registry.toml > $installed; refused 'Pkg.add("Broken")'
sed 's|"Broken"|"../../outside"|' registry.toml > $installed; refused "Pkg.add(uuid = \"$(uuid Broken)\")"
cp registry.toml $installed
mkdir Other
printf 'name = "../../outside/Other"\nuuid = "%s"\n' "$(uuid Other)" > Other/Registry.toml
refused 'Pkg.Registry.add(path = "Other")'
refused 'Pkg.add(url = abspath("Fine.jl"), subdir = "../x")'
refused 'Pkg.add(url = abspath("absent"))'
refused 'Pkg.develop(path = "outside")'

echo "== a file that cannot be written"
release Large 1.0.0 ''
printf '\n[extras]\n' >> app/Project.toml
for i in $(seq 200); do echo "Extra$i = \"$(uuid Fine)\""; done >> app/Project.toml
before=$(cat app/*.toml)
(trap '' XFSZ; ulimit -f 4; "$JULIA" --project=app -e 'import Pkg; try Pkg.add("Large"; io = devnull) catch e; println(occursin("too large", sprint(showerror, e))) end')
[[ $before == "$(cat app/*.toml)" ]] && ls -A app outside depot/packages

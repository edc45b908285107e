# Images are made once however many processes ask, and again after damage or a changed preference.
set -e
mkdir -p packages/Tuned/src env
export JULIA_LOAD_PATH="@:$PWD/packages:@stdlib" JULIA_PROJECT=$PWD/env
UUID=3b1d2c20-0000-4000-8000-000000000001
printf 'name = "Tuned"\nuuid = "%s"\n' $UUID > packages/Tuned/Project.toml
printf '[extras]\nTuned = "%s"\n' $UUID > env/Project.toml
cat > packages/Tuned/src/Tuned.jl <<EOF2
module Tuned
open(io -> print(io, "+"), "builds.txt", "a")
sleep(0.2)
Base.record_compiletime_preference(Base.UUID("$UUID"), "level")
const level = get(Base.get_preferences(Base.UUID("$UUID")), "level", 0)
end
EOF2
load() { "$JULIA" "$@" -e 'using Tuned; println(Tuned.level)'; }
step() { : > builds.txt; echo "$1: $(load "${@:2}") [$(cat builds.txt)]"; }

for _ in 1 2 3; do load & done
wait
cat builds.txt; echo
touch packages/Tuned/src/Tuned.jl; step "touched"
printf '[Tuned]\nother = 1\n' > env/LocalPreferences.toml; step "a preference that it does not read"
echo 'level = 2' >> env/LocalPreferences.toml; step "one that it reads"
image=$(echo "$JOULE_DEPOT_PATH"/compiled/Tuned/*/*.img)
truncate -s 3000 "$image"; step "cut short"
printf 'damage' | dd of="$image" bs=1 seek=$(($(stat -c %s "$image") / 2)) conv=notrunc status=none; step "damaged"
step "other settings" --check-bounds=yes
step "the first settings again"
rm -r "$JOULE_DEPOT_PATH/compiled"
step "only existing images" --compiled-modules=existing
load --compiled-modules=strict 2>&1 | grep -o 'not available'

echo "== packages that need each other, and one that needs a package without an image"
echo 'module Hen; using Egg; end' > packages/Hen.jl
echo 'module Egg; using Hen; end' > packages/Egg.jl
"$JULIA" -e 'using Hen' 2>&1 | grep -m 1 -o 'deadlock detected in loading Hen'
echo 'module Live; __precompile__(false); const mode = ENV["MODE"]; end' > packages/Live.jl
echo 'module Above; using Live; const mode = Live.mode; end' > packages/Above.jl
for mode in one two; do MODE=$mode "$JULIA" -e 'using Above; println(Above.mode)'; done

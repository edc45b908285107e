# A process killed while it precompiles a package leaves nothing that stops the next load.
mkdir -p packages/Slow/src
cat > packages/Slow/src/Slow.jl <<'JL'
module Slow
const TABLE = [i^2 for i in 1:10]
if isfile("stall")
    write("pid.tmp", string(getpid()))
    mv("pid.tmp", "pid")
    sleep(100)
end
answer() = sum(TABLE)
end
JL
export JULIA_LOAD_PATH="$PWD/packages:@stdlib"

touch stall
"$JULIA" -e 'using Slow' > /dev/null 2>&1 &
parent=$!
for ((i = 0; i < 600; i++)); do [ -e pid ] && break; sleep 0.1; done
[ -e pid ] && echo "stalled while loading"
kill -KILL $parent "$(cat pid)" 2>/dev/null
wait $parent 2>/dev/null
rm stall

for attempt in 1 2; do
    "$JULIA" -e 'using Slow; println(Slow.answer())' 2>/dev/null
    echo "exit $?"
done

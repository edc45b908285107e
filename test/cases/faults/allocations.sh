# Each allocation in turn fails. The run then gives the right answer or an error, and never a crash.
# $FAULT_STRIDE tries every so many of the allocations of the compiler, which makes thousands.
source "$CASE_DIR/inject.sh"
cat > work.jl <<'END'
struct Point; x::Int; end
total(points) = sum(point.x for point in points)
text = join(Dict(string(i) => zeros(2000) for i in 1:3) |> keys |> collect |> sort!)
write("file", text)
println(total(map(Point, 1:100)), read("file", String), fetch(Threads.@spawn big(2)^70), match(r"\d+", "a12").match)
sleep(0.001)
END
echo 'f(n) = n + 1; println(f(1))' > compiled.jl

try_each() {
    local stride=$1 expected n=1 count=0
    shift
    expected=$("$JULIA" "$@")
    for (( ; ; n += stride, count++)); do
        rm -rf "$JOULE_DEPOT_PATH"
        with_fault memory $n "$JULIA" "$@" || break
        [[ $status == 0 && $(< out) == "$expected" || $status == 1 && -s err ]] ||
            echo "allocation $n: status $status: $(head -c 200 err)"
    done
    ((count > 20)) && echo "$expected"
}
try_each 1 --compile=min work.jl
try_each "${FAULT_STRIDE:-997}" --compile=all compiled.jl

# A second run builds the same speculative code from its hints, and so finds it in the cache.
# Hints that no longer fit the program change no result.
cat > hot.jl <<'END'
struct Metres
    value
end
size_of(x::Metres) = x.value
size_of(x) = x
function total(items)
    sum = 0
    for item in items
        sum += size_of(item)
    end
    return sum
end
items = ARGS[1] == "whole" ? Any[Metres(2), 3, Metres(4)] : Any[Metres(0.5), 0x03, 1 // 4]
count = 0
while count < 2_000_000 && total(items) == total(items)
    global count += 1
end
println(total(items))
END
export JOULE_OPTIONS=''
"$JULIA" hot.jl whole
"$JULIA" --trace-compile=stderr hot.jl whole 2> trace.txt
echo "first unit: $(grep -Eo -m1 '^(loaded|compiled)' trace.txt)"
"$JULIA" hot.jl mixed
sed -i 's/struct Metres/mutable struct Metres/' hot.jl
"$JULIA" hot.jl whole

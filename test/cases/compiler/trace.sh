# --trace-compile names what was compiled, exited, dropped and invalidated, with the place and cause.
cat > script.jl <<'END'
rate() = 2
function total(items)
    sum = 0
    for item in items
        sum += item * rate()
    end
    return sum
end
foreach(_ -> total(Any[1, 2, 3]), 1:20)
foreach(_ -> total(Any[1, 2, 3.5]), 1:40)
rate() = 3
END
JOULE_OPTIONS='' "$JULIA" --stress=tiers --trace-compile=stderr script.jl 2>&1 |
    grep -E '^[a-z]+ total\(' | sed -E "s|$PWD/||g; s/; [0-9]+ values.*//; s/: [0-9]+ bytes.*//" | sort -u

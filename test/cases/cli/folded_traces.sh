# An uncaught error shows the program's frames, and folds a library's and those that repeat.
cat > cycle.jl <<'END'
@noinline ping(n) = n == 0 ? parse(Int, "x") : pong(n - 1) + 1
@noinline pong(n) = ping(n) + 1
ping(50)
END
shape() { sed -nE 's/^ *(⋮) .* (in [a-z]+).*/\1 \2/p; s/^ *\[[0-9]+\] (p[io]ng|top-level scope).*/\1/p; /^---/p'; }
"$JULIA" cycle.jl 2>&1 | shape
JOULE_FULL_TRACES=1 "$JULIA" cycle.jl 2>&1 | grep -cE '⋮|^ *\[1\] '

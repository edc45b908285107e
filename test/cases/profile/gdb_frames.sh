# gdb shows compiled and inlined frames with their files and lines.
cat > trap.jl << 'END'
inner(x) = ccall(:raise, Cint, (Cint,), 5) + x
@noinline function outer(x)
    y = inner(x)
    return y + 1
end
top(x) = outer(x) + 1
top(1)
END
gdb -nx -q -batch -iex 'set debuginfod enabled off' -ex run -ex bt --args "$JULIA" --compile=all trap.jl 2>&1 |
    grep -oE '\b(inner|outer|top) \(\) at .*' | sed "s|$PWD/||"

# `--profile` writes a flame graph and a summary however the program ends, and checks its path first.
cat > spin.jl << 'END'
function spin()
    start = ccall(:clock, Clong, ())
    while ccall(:clock, Clong, ()) < start + 200_000 end
end
spin()
cd("/")
println("ran")
exit(3)
END
"$JULIA" --profile=out.svg spin.jl 2> summary; echo "status $?"
grep -c '<title>spin at .*spin.jl:1' out.svg
tail -n 1 summary | sed 's/[0-9]\+/N/'
"$JULIA" --profile=missing/out.svg spin.jl 2> complaint; echo "status $?"
grep -o 'No such file or directory' complaint

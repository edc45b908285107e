# An ordinary, dynamic program becomes one file that runs without Joule, LLVM or its source.
source "$CASE_DIR/fixtures/build.sh"
cat > tool.jl <<'END'
const squares = Dict(string(i) => big(i)^20 for i in 1:3)
const shapes = Any[1, 2.5, "three", :four, (5, 6)]
describe(x::Number) = "number $x"
describe(x) = "other $(repr(x))"
println("building")

function (@main)(args)
    println(args, " ", squares["3"], " ", get(ENV, "WHO", "nobody"))
    foreach(x -> println(describe(x)), shapes)
    println(sum(parse(Int, line) for line in eachline(stdin)))
    println(Base.invokelatest(eval(Meta.parse("x -> 2x + 1")), 20))
    println(fetch(Threads.@spawn sum(i % 7 for i in 1:200_000_000)))
    "fail" in args && error("asked to fail")
    return length(args)
end
END
build --output-exe tool tool.jl
mkdir elsewhere && mv tool elsewhere && rm tool.jl && cd elsewhere || exit

echo "needs Joule or LLVM: $(ldd tool | grep -ciE 'joule|llvm' || true)"
printf '1\n2\n' | env -i WHO=me ./tool --help -e || echo "status $?"
echo 5 | env -i ./tool fail > /dev/null 2> err.txt || echo "status $?"
echo "message: $(grep -c 'asked to fail' err.txt), place: $(grep -cm1 'tool.jl:13' err.txt)"

echo "== a program that does not build leaves the earlier file alone"
echo 'function (@main)(args' > broken.jl
"$JULIA" --output-exe tool broken.jl 2> /dev/null || echo "status $?"
echo 7 | ./tool | head -1

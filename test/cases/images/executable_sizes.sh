# The smallest program stays small as Base grows.
source "$CASE_DIR/fixtures/build.sh"
echo '(@main)(args) = (println("hello"); 0)' > hello.jl
build --output-exe whole hello.jl
build --output-exe trimmed --trim hello.jl
./whole
./trimmed
echo "at most 15 MB: $(($(stat -c %s whole) <= 15000000))"
echo "at most 2 MB: $(($(stat -c %s trimmed) <= 2000000))"

# The programs in examples/ run as the docs say.
set -e
examples=$CASE_DIR/../../../examples
prefix=$(dirname "$JULIA")/..

printf 'one two, two;\r\nthree Three THREE' | "$JULIA" "$examples/word_count.jl"

cc "$examples/embed.c" -I"$prefix/include/joule" -L"$prefix/lib" -Wl,-rpath,"$prefix/lib" -ljoule -o embed
./embed

# The programs in examples/ run as the docs say.
set -e
examples=$CASE_DIR/../../../examples
prefix=$(dirname "$JULIA")/..

printf 'one two, two;\r\nthree Three THREE' | "$JULIA" "$examples/word_count.jl"

cc "$examples/embed.c" -I"$prefix/include/joule" -L"$prefix/lib" -Wl,-rpath,"$prefix/lib" -ljoule -o embed
./embed

"$JULIA" --output-exe word_count "$examples/word_count.jl" 2> /dev/null
echo 'b a b' | env -i ./word_count

"$JULIA" --output-lib libinterest.so "$examples/interest.jl"
cat > savings.c <<'END'
#include "libinterest.h"
#include <stdio.h>
int main(void) { printf("%.2f\n", balance_after(100, (double[]){0.1, 0.2}, 2)); }
END
cc savings.c -L. -Wl,-rpath,"$PWD" -linterest -o savings
./savings

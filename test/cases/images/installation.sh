# An installation and an unpacked archive work on their own, for scripts and for C and C++ hosts.
set -e
root=$CASE_DIR/../../..
build=$(dirname "$(dirname "$JULIA")")
run_make() { MAKEFLAGS='' make -s -C "$root" --old-file=all BUILD="$build" "$@" > /dev/null; }
echo 'println(sum(i -> i % 7, 1:3_000_000), " ", Sys.BINDIR == realpath(ARGS[1]))' > work.jl

run_make install PREFIX="$PWD/it's here"
"it's here/bin/joule" work.jl "it's here/bin"
grep -c '^.B \\-\\-output\\-exe' "it's here/share/man/man1/joule.1"
run_make uninstall PREFIX="$PWD/it's here"
echo "left: $(find "it's here" -type f | wc -l)"

GZIP=-1 run_make dist DIST_FOLDER="$PWD" 2> /dev/null
mkdir moved
tar -xf joule-*.tar.gz -C moved --strip-components=1
moved/bin/joule work.jl moved/bin

cat > host.cpp <<'END'
#include <julia.h>
int main()
{
    jl_init();
    jl_value_t *sum = jl_eval_string("1 + 1");
    JL_GC_PUSH1(&sum);
    JL_TRY { jl_errorf("%d", int(jl_unbox_int64(sum))); }
    JL_CATCH { puts(jl_typeof_str(jl_current_exception(jl_current_task))); }
    JL_GC_POP();
    jl_atexit_hook(0);
}
END
read -ra flags < <(PKG_CONFIG_PATH=$PWD/moved/lib/pkgconfig pkg-config --cflags --libs joule)
c++ -Wall -Wextra -Werror host.cpp -o host "${flags[@]}"
./host

# gdb's interface for compiled code adds two names.
exported=$(nm -D --defined-only --format=just-symbols moved/lib/libjoule.so | grep -v '^__jit_debug_')
declared=$(cpp -P moved/include/joule/julia/julia.h 2> /dev/null | grep -oE '\w+')
echo "exported but not declared: $(grep -cvxFf <(echo "$declared") <<< "$exported" || true)"

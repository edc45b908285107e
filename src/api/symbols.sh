#!/bin/sh
# Derives from the sources what the runtime shows to whom.
#
#   symbols.sh exports OBJECT...   a version script: the library exports what joule.h declares
#   symbols.sh tables OBJECT...    C source for the tables that support/symbols.h declares
set -eu
export LC_ALL=C
mode=$1
shift

# Prints the defined symbols of these kinds that are among the words on standard input.
defined_among() {
    kinds=$1
    shift
    { sed 's/^/word /' && nm --defined-only "$@" | cut -c 18-; } |
        awk -v kinds="$kinds" '$1 == "word" { wanted[$2] } index(kinds, $1) && $2 in wanted { print $2 }' | sort -u
}

quoted_names() {
    grep -ohE '"[^" ]+"' | grep -v '[\\%]' | sort -u | sed 's/.*/    &,/'
}

if [ "$mode" = exports ]; then
    echo '{ global:'
    echo '#include "api/include/joule.h"' | cpp -P -Isrc | grep -oE '\b(jl|joule)_\w+' | defined_among TBD "$@" | sed 's/$/;/'
    echo '__jit_debug_*;' # gdb looks for these, also in a stripped library.
    echo 'local: *; };'
    exit
fi

names=$({
    grep -rohE '(:|@ccall (gc_safe=true )?)[a-z]\w*_\w+' base | sed 's/.*[: ]//'
    grep -ohE 'SYMBOL\("\w+"' src/lower/*.c | cut -d '"' -f 2 | grep _
    nm --defined-only "$@" | grep -oE '\bjl_\w*$'
} | defined_among T "$@")
echo '#include "support/symbols.h"'
for name in $names; do echo "extern const char own_${name}[] __asm__(\"$name\");"; done
echo 'const runtime_symbol_t runtime_symbols[] = {'
for name in $names; do echo "    {\"$name\", own_$name},"; done
echo '};'
echo 'const size_t runtime_symbol_count = COUNT_OF(runtime_symbols);'
echo 'const char *const runtime_base_names[] = {'
grep -rh 'module_get(jl_base_module' src/runtime src/gc src/dispatch src/compiler src/jit | quoted_names
echo '    NULL};'
echo 'const char *const lowering_base_names[] = {'
cat src/lower/*.c | quoted_names
echo '    NULL};'

# Builds inject.c. `with_fault KIND N COMMAND...` runs a command, leaves its output in `out` and
# `err` and its status in $status, and says whether the fault struck.
cc -shared -fPIC -O1 "$CASE_DIR/inject.c" -o inject.so
here=$PWD

with_fault() {
    rm -f "$here/struck"
    status=0
    # shellcheck disable=SC2034 # The cases read the status.
    { timeout 60 env LD_PRELOAD="$here/inject.so" FAULT="$1" FAULT_AT="$2" FAULT_MARK="$here/struck" "${@:3}" \
        > "$here/out" 2> "$here/err" || status=$?; } 2> /dev/null
    [[ -e $here/struck ]]
}

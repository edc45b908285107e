#!/bin/sh
# Probes for the system packages listed in deps/packages.
#
#   deps.sh check         names what is missing, and fails if anything is
#   deps.sh install       installs what is missing, printing the command first
#   deps.sh install-test  does the same for deps/test-packages
#   deps.sh llvm-config   prints the llvm-config of the newest supported LLVM
#   deps.sh lld           prints the newest ld.lld
set -eu

list="$(dirname "$0")/packages"
cc="${CC:-cc}"

first_command() {
    for name in "$@"; do
        command -v "$name" 2>/dev/null && return 0
    done
    return 1
}

find_lld() {
    first_command ld.lld-22 ld.lld-21 ld.lld-20 ld.lld-19 ld.lld
}

# llvm-config also comes without the development files, so look for a header too.
find_llvm_config() {
    for name in ${LLVM_CONFIG:-llvm-config-22 llvm-config-21 llvm-config-20 llvm-config-19 llvm-config}; do
        path=$(first_command "$name") || continue
        version=$("$path" --version)
        if [ "${version%%.*}" -ge 19 ] && [ -f "$("$path" --includedir)/llvm-c/Core.h" ]; then
            echo "$path"
            return 0
        fi
    done
    return 1
}

is_present() {
    case "$1" in
    llvm) find_llvm_config ;;
    'command:ld.lld*') find_lld ;;
    command:*) first_command "${1#*:}" ;;
    header:*) echo "#include <${1#*:}>" | $cc -M -x c - ;;
    library:*) [ -f "$($cc -print-file-name="${1#*:}")" ] ;;
    esac >/dev/null 2>&1
}

missing_rows() {
    grep -v '^#' "$list" | while read -r packages probe purpose; do
        is_present "$probe" || echo "$packages $purpose"
    done
}

first_on_offer() {
    for package in $(echo "$1" | tr , ' '); do
        if apt-cache show "$package" 2>/dev/null | grep -q '^Filename:'; then
            echo "$package"
            return
        fi
    done
    echo "${1%%,*}"
}

run_as_root() {
    [ "$(id -u)" -eq 0 ] || set -- sudo "$@"
    echo "$*"
    "$@"
}

check() {
    rows=$(missing_rows)
    [ -n "$rows" ] || return 0
    {
        echo "These packages are missing:"
        echo "$rows" | while read -r packages purpose; do
            printf '  %-18s for %s\n' "${packages%%,*}" "$purpose"
        done
        echo "On Debian, 'make install-deps' installs them."
    } >&2
    return 1
}

install() {
    rows=$(missing_rows)
    [ -n "$rows" ] || return 0
    if ! first_command apt-get >/dev/null; then
        echo "There is no apt-get here: install your system's equivalents by hand." >&2
        check
        return
    fi
    run_as_root apt-get update -qq
    wanted=$(echo "$rows" | while read -r packages _; do first_on_offer "$packages"; done)
    # shellcheck disable=SC2086 # One word per package.
    run_as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $wanted
    check
}

case "${1:-}" in
check) check ;;
install) install ;;
install-test) list="$(dirname "$0")/test-packages" && install ;;
llvm-config) find_llvm_config ;;
lld) find_lld ;;
*)
    echo "usage: $0 check | install | install-test | llvm-config | lld" >&2
    exit 2
    ;;
esac

#!/bin/sh
# install.sh BUILD TARGET: copies a finished build to TARGET. Run it from the project's root.
set -eu
build=$1 target=$2
case $target in
    '~'/*) target=$HOME/${target#??} ;;
esac
umask 022

# `install` replaces a file rather than writing into it, which spares a Joule that is running.
copy_tree() {
    (cd "$1" && find . -type d) | while read -r folder; do
        mkdir -p "$2/$folder"
        find "$1/$folder" -maxdepth 1 -type f -exec install -m 644 -t "$2/$folder" {} +
    done
}

install -D -m 755 -t "$target/bin" "$build/bin/joule"
install -D -m 755 -t "$target/lib" "$build/lib/libjoule.so"
strip --strip-debug "$target/bin/joule" "$target/lib/libjoule.so"
install -D -m 644 -t "$target/lib/pkgconfig" "$build/lib/pkgconfig/joule.pc"
install -D -m 644 -t "$target/share/man/man1" "$build/share/man/man1/joule.1"
install -D -m 644 -t "$target/share/doc/joule" README.md LICENSE
copy_tree "$build/lib/joule" "$target/lib/joule"
copy_tree "$build/include/joule" "$target/include/joule"
copy_tree base "$target/share/joule/base"
copy_tree docs "$target/share/doc/joule/docs"
copy_tree examples "$target/share/doc/joule/examples"

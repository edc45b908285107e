# Pruning leaves all that the interpreter needs, on the paths that have no machine code too.
source "$CASE_DIR/fixtures/build.sh"
cat > lines.jl <<'END'
function (@main)(args)
    println("ready")
    flush(stdout)
    for line in eachline(stdin)
        println(lpad(strip(line), 5), " ", join(split(line)), " ", string(length(line); base=2))
    end
end
END
build --output-exe whole lines.jl 2> /dev/null
build --trim --output-exe trimmed lines.jl 2> /dev/null
mkfifo replies
for exe in whole trimmed; do
    for options in "" --sysimage-native-code=no; do
        # The input comes late, so that the program has to wait for it.
        # shellcheck disable=SC2094
        { exec 3< replies; read -r _ <&3; sleep 0.1; echo 'a b'; exec >&-; cat <&3 > reply; } |
            JOULE_OPTIONS=$options ./$exe > replies
        cat reply
    done
done

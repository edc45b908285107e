# Makes the manual page. Reads the output of `joule --help`, then the template.
NR == FNR {
    if (!/^  /)
        next
    gsub(/\\/, "\\e")
    sub(/^ +/, "")
    if (!/^-/) {
        options = options $0 "\n"
        next
    }
    split($0, parts, /  +/)
    gsub(/-/, "\\-", parts[1])
    options = options ".TP\n.B " parts[1] "\n" (parts[2] == "" ? "" : parts[2] "\n")
    next
}
$0 == "@OPTIONS@" { printf "%s", options; next }
{ sub(/@VERSION@/, version); print }

# Patterns that can match nothing, in replace, split and searching.
for s in ("", "a", "baac", "é,aa€")
    show(Any[replace(s, r"a*" => "-"), replace(s, "" => "."), replace(s, r"a*" => "-"; count=2), split(s, r"a*"), split(s, ""),
        rsplit(s, ""), findall(r"a?", s), findlast("", s), [m.match for m in eachmatch(r"a*", s)]])
    println()
end

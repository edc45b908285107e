# Spellings whose tree depends on spaces, context or normalization.
for source in [
    "[a -b +c]", "[a - b]", "[a ~b]", "[a\n if b c end]", "[a b ;;\n c d]", "[a; b;; c; d]", "v[2end - 1]", "v[:end]",
    "-2^x", "-2x", "- 2x", "√2x", "-(a, b)^2", "-(a)^2", "a'b", "a'ᵀ", "<:a where b", "a::b where c <: d",
    "(x; k = 1) -> y", "(x; a; b) -> y", "f(a;; b)", "(a...; b)", ":(:a)", ":(.=)", ":true", "a.:(b + c)",
    "µ + ɛ", "a − b", "e\u0301", "1e−2", "0o400", "0b000000000", "9223372036854775808", "-9223372036854775808",
    "import A.==, ..B", "using A: b as c, @m", "global a, b", "local const a = 1", "for outer i in a end",
    "@doc \"d\"\nf", "[@m x for x in y]", "r\"a\"1", "\"\"\"\n  a\\\n  b\n  \$c\n  \"\"\"", "`a\\`b`",
]
    print(repr(source), "  ")
    Meta.show_sexpr(Base.remove_linenums!(Meta.parse(source)))
    println()
end
for source in ["a:b..c", "import A: b: c", "a .b", "1.x", "'ab'", "\"\$(a; b)\"", "[a;\n;b]", "x = (1 +\n2 3)"]
    message = try Meta.parse(source) catch e; e isa Meta.ParseError end
    println(repr(source), "  ", message)
end

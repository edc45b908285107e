# Where the parser puts line nodes, in blocks that are empty or not.
tree(x) = repr(x)
tree(x::Symbol) = String(x)
tree(x::LineNumberNode) = "#$(x.line)"
tree(x::Expr) = "(" * join([String(x.head); map(tree, x.args)], " ") * ")"
for source in [
    "function f()\n\nx\ny\nend", "function f()\nend", "f(x) =\n y", "x ->\n begin\ny\nend", "begin\nend",
    "if a\nb\nelseif c\nd\nelse\ne\nend", "while a\nb\nend", "for a in b\nc\n\nend", "let\nend", "let a = 1\nb\nend",
    "try\na\ncatch e\nb\nfinally\nc\nend", "struct A\nx\n\"d\"\ny\nend", "module A\n\nx\n\"d\"\ny\nend",
    "f() do x\n\ny\nend", "(a;\nb)", "@m(\nx)", "a; b\n\n\"d\"\nf", "a\r\nb\r\n", "\ufeffa\n#=\n=#b", "\"\"\"\n\n\"\"\"\n\nb",
]
    println(repr(source), "  ", tree(Meta.parseall(source)))
end

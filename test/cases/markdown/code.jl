include("formats.inc")
report("Use `f(x)` or ```a`b```.\n\n```text\nif a < b\n    c\n```\n\n    indented & kept\n")

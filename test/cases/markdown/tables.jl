include("formats.inc")
report("| Left | Centre | Right |\n|:--|:-:|--:|\n| a | `b` | 1.5 |\n| longer é | | 10 |\n")

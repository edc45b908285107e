# History is searched by prefix and by text, is shared through its file, and survives damage to it.
include("fixtures/keys.inc")
const PATH = joinpath("logs", "history.jl")
last_typed(keys...) = repr(typed(keys..., '\r'; history=REPL.History(nothing, 0, copy(REPL.entries(REPL.History(PATH)))))[end])
listed(path) = join(("$(entry.mode) $(repr(entry.text))" for entry in REPL.entries(REPL.History(path))), ", ")

first_repl, second_repl = REPL.History(PATH), REPL.History(PATH)
typed("alpha = 1\r", "alpha = 1\r", "  \r"; history=first_repl)
typed("begin\r# mode: shell\rend\r", "?beta\r"; history=second_repl)
typed("alps\r", "gamma\r"; history=first_repl)
print(replace(read(PATH, String), r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d \S+" => "TIME"))
println("mode ", string(filemode(PATH) & 0o777; base=8))

println(last_typed(UP), last_typed(UP^3), last_typed(UP^5), last_typed(UP^9), last_typed("draft", "\ep", "\en"))
println(last_typed("al", UP), last_typed("al", UP^2), last_typed("al", UP^2, DOWN), last_typed("al", UP, DOWN))
println(last_typed(ctrl("R"), "lp", '\r'), last_typed(ctrl("R"), "lp", ctrl("R"), '\r'), last_typed(ctrl("R"), "lp", ctrl("RS"), '\r'))
println(last_typed(ctrl("R"), "eta", '\r'), last_typed(ctrl("R"), "ha", RIGHT, "X"), last_typed("mine", ctrl("R"), "al", ctrl("G")))
println(last_typed(ctrl("R"), "alphx", BACKSPACE^2, '\r'), last_typed("\e<"), last_typed("f(\e.)"), last_typed(UP^4, '\r', DOWN))

write("torn", "# time: x\n# mode: julia\n\twhole\n\0\0\0\n# time: x\n# mo")
typed("after\r"; history=REPL.History("torn"))
println(listed("torn"))
write("windows", "\ufeff# time: x\r\n# mode: shell\r\n\tls\r\n\t-l\r\n\r\n# time: x\r\n# mode: julia\r\n\t1\r\n")
println(listed("windows"))
redirect_stdio(stderr="complaints") do
    println(typed("a\r", "b\r", UP^2, '\r'; history=REPL.History("torn/below a file")))
end
println(first.(split.(readlines("complaints"), ':')))

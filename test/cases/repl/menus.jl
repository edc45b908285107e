# Menus follow the arrow keys, scroll, and give what was picked.
using REPL.TerminalMenus
import REPL
const UP, DOWN = "\e[A", "\e[B"
fruits = ["apple", "orange", "grape", "peach", "lime"]
ask(menu, keys...; screen=devnull) = request(REPL.Terminals.TTYTerminal("xterm", IOBuffer(join(keys)), screen, screen), menu)
println(ask(RadioMenu(fruits), DOWN^2, UP, '\r'), " ", ask(RadioMenu(fruits), UP, '\r'), " ", ask(RadioMenu(fruits), 'q'))
println(ask(RadioMenu(fruits; scroll_wrap=true), UP, '\r'), " ", ask(RadioMenu(fruits; keybindings=collect("aogpl")), 'p'))
println(sort!(collect(ask(MultiSelectMenu(fruits; selected=[5]), '\r', DOWN, '\r', '\r', DOWN, '\r', 'd'))), length(ask(MultiSelectMenu(fruits), "ad")))
println(try ask(RadioMenu(fruits), '\x03') catch failure; failure end, " ", ask(RadioMenu(fruits; ctrl_c_interrupt=false), '\x03'))
screen = IOBuffer()
ask(MultiSelectMenu(fruits; pagesize=3), DOWN^3, "\rd"; screen)
print(replace(split(String(take!(screen)), "\e[?7l")[end], "\r" => "", "\e[?7h" => ""))

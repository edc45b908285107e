"The read-eval-print loop: its line editor, history, completion and modes."
module REPL

import InteractiveUtils
import Markdown
using Base: isexpr
using Base.Docs: fielddoc

export AbstractREPL, BasicREPL, LineEditREPL, StreamREPL
public TerminalMenus

include("terminals.jl")
using .Terminals: TTYTerminal, read_key

include("scan.jl")
include("completions.jl")
using .REPLCompletions: Completion

include("history.jl")
include("editor.jl")
include("drawing.jl")
include("editing.jl")
include("recall.jl")
include("pasting.jl")
include("keymap.jl")
include("session.jl")
include("help.jl")
include("shell.jl")
include("modes.jl")
include("menus.jl")

end

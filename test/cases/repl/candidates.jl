# What Tab offers, without running any call in the text.
using REPL
using REPL.REPLCompletions
struct Planet; radius; rings::Complex{Int}; end
const saturn = Planet(1, 2im)
planets = [saturn]
moons = Dict("phobos" => 1, "phoebe" => 2, :io => 3)
options = (verbose=true, version=1)
explode() = (println("it ran"); saturn)
orbit(p::Planet, days::Int; eccentric=false) = 1
orbit(name::String) = 2
module Inner; module Deep end; deep_value = 1; end
mkpath("data/deep"); touch("data/a \$b.csv"); touch("data/.hidden")

function offered(text, complete=completions)
    candidates, range, inserts = complete(text, lastindex(text))
    shown = [inserts ? completion_text(candidate) : first(split(candidate.label, " @")) for candidate in candidates]
    println(rpad(text, 26), rpad(repr(text[range]), 16), join(shown, " | "))
end
foreach(offered, ["satu", "2satu", "!satu", "α + whil", "saturn.r", "saturn.rings.", "planets[1].ra", "explode().rings.i", "options.ver",
    "undefined.x", "Base.Iterators.partit", "Inner.dee", "@inbou", "Base.@kwd", "moons[\"pho", "moons[:", "moons[satu",
    "\"data/", "\"data/.", "\"\$(satu", "`cat data/a", "# satu", "\\alph", "\\alpha", "x\\_12", "\"\\:smile:", "\\:octop", "using Markd",
    "import Test, Prin", "using Base: findf", "using .Inner.D", "orbit(", "orbit(saturn, ", "orbit(explode(), ", "orbit(\"a\")",
    "orbit(saturn, 1; ecc", "Main.?(saturn, "])
foreach(text -> offered(text, shell_completions), ["cat data/a\\ ", "ls da", "echo \$satu", "mkfif"])

# Each public name of Julia 1.12 is defined, documented and as visible as it is there, unless
# docs/compatibility.md says that it is left out.
#
# `names/LIBRARY.txt` has a line for each name: `export` or `public`, and the name, which for a
# submodule is qualified. Libraries named on the command line are the only ones to be checked.
include("doctests.inc")

const FOLDER = joinpath(@__DIR__, "names")

# The names in the first column of the table under "Names that are left out".
function excused_names()
    page = read(joinpath(@__DIR__, "..", "..", "..", "docs", "compatibility.md"), String)
    section = match(r"^#+ Names that are left out\n(.*?)(?=^#|\z)"ms, page)[1]
    return Set(m[1] for row in eachmatch(r"^\|([^|]*)\|"m, section) for m in eachmatch(r"`([^`]+)`", row[1]))
end

function documented_bindings(library::Module)
    modules = foldl(Doctests.submodules!, unique([library, Base]); init = Module[])
    return Set(binding for mod in modules for binding in keys(Docs.meta(mod)))
end

function complaint(library::Module, documented, visibility, spelling)
    qualified = match(r"^(\w+)\.(.+)$", spelling)
    owner = qualified === nothing ? library : getglobal(library, Symbol(qualified[1]))
    name = Symbol(qualified === nothing ? spelling : qualified[2])
    isdefined(owner, name) || return "is not defined"
    Base.ispublic(owner, name) || return "is not public"
    Base.isexported(owner, name) == (visibility == "export") || return "needs `$visibility`"
    return Docs.Binding(owner, name) in documented || Docs.hasdoc(owner, name) ? nothing : "has no docstring"
end

const EXCUSED = excused_names()

for title in (isempty(ARGS) ? chopsuffix.(readdir(FOLDER), ".txt") : ARGS)
    library = title == "Base" ? Base : Base.require(Main, Symbol(title))
    documented = invokelatest(documented_bindings, library)
    for line in eachline(joinpath(FOLDER, title * ".txt"))
        visibility, spelling = split(line)
        shown = library === Base ? spelling : "$title.$spelling"
        problem = invokelatest(complaint, library, documented, visibility, spelling)
        problem === nothing || shown in EXCUSED || println(shown, " ", problem)
    end
end
println("checked the names")

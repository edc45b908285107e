"Tools for looking at types, methods, variables and code. The REPL starts with them loaded."
module InteractiveUtils

import Markdown
using Base: isexpr, unwrap_unionall, rewrap_unionall
import Base.Docs: apropos

export @edit, @functionloc, @less, @which, apropos, clipboard, edit, less, methodswith, peakflops, subtypes,
    supertypes, varinfo, versioninfo

include("types.jl")
include("session.jl")
include("documentation.jl")
include("editors.jl")
include("macros.jl")

end

"Tools for looking at types, methods, variables and code. The REPL starts with them loaded."
module InteractiveUtils

import Markdown
using Base: isexpr, unwrap_unionall, rewrap_unionall
import Base.Docs: apropos

export @code_llvm, @code_lowered, @code_native, @code_typed, @code_warntype, @edit, @functionloc, @less, @time_imports,
    @trace_compile, @trace_dispatch, @which, apropos, clipboard, code_llvm, code_native, code_warntype, edit, less,
    methodswith, peakflops, subtypes, supertypes, varinfo, versioninfo

include("types.jl")
include("session.jl")
include("documentation.jl")
include("editors.jl")
include("warntype.jl")
include("listings.jl")
include("macros.jl")
include("tracing.jl")

end

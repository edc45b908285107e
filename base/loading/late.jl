# Code loading: from a name in `using` to a module. docs/internals/loading.md has the design.

include("/toml/TOML.jl")
include("identity.jl")
include("load_path.jl")
include("project_files.jl")
include("environments.jl")
include("preferences.jl")
include("include.jl")
include("require.jl")
include("standard_libraries.jl")
include("extensions.jl")
include("cache.jl")

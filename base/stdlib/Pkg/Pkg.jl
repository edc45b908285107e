"""
The package manager. It keeps a project's `Project.toml` and `Manifest.toml`, and installs what they
list from git repositories. At the prompt, `]` gives the same functions as commands.
"""
module Pkg

using Base: PkgId, SHA1, UUID, replace_files, with_file_lock
import Dates, SHA, TOML, UUIDs

export @pkg_str, PackageSpec, Registry, RegistrySpec, PackageMode, PKGMODE_MANIFEST, PKGMODE_PROJECT,
    UpgradeLevel, UPLEVEL_MAJOR, UPLEVEL_MINOR, UPLEVEL_PATCH, PreserveLevel, PRESERVE_ALL,
    PRESERVE_ALL_INSTALLED, PRESERVE_DIRECT, PRESERVE_NONE, PRESERVE_SEMVER, PRESERVE_TIERED,
    PRESERVE_TIERED_INSTALLED
public activate, add, build, compat, dependencies, develop, free, gc, generate, instantiate, offline,
    pin, precompile, project, redo, resolve, rm, status, test, undo, update, why

const Table = Dict{String,Any}

include("output.jl")
include("versions.jl")
include("Git.jl")
include("requests.jl")
include("manifests.jl")
include("environments.jl")
include("registries.jl")
include("installing.jl")
include("Registry.jl")
include("sources.jl")
include("Solver.jl")
include("resolving.jl")
include("status.jl")
include("operations.jl")
include("projects.jl")
include("scripts.jl")
include("collecting.jl")
include("REPLMode.jl")

"`pkg\"add Example\"` runs a command of the `]` prompt."
macro pkg_str(line::String)
    return :($REPLMode.pkgstr($line))
end

# Where programs written for Julia look for these.
module Types
using ..Pkg: PackageSpec, PkgError, VersionSpec, semver_spec
end

module Resolve
using ..Pkg: ResolverError
end

end

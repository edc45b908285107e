# How a package's module comes to be. Packages are evaluated from their source in every process.

define_package!(package::Package) = evaluate_package!(package)

generating_output() = false
is_being_cached(::Package) = false
may_load_extension(::WaitingExtension) = true
note_source(::String, ::String) = nothing
note_requirement(::PkgId) = nothing
note_identity(::PkgId, ::PkgId) = nothing
record_compiletime_preference(::UUID, ::String) = nothing

"Accepted for packages that ask for it; Joule does not precompile packages."
__precompile__(::Bool=true) = nothing

"Accepted for packages that ask for it; Joule does not precompile packages."
include_dependency(::AbstractString; track_content::Bool=true) = nothing

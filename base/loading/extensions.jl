# Extensions: modules of a package that load once it and all their triggers are loaded.

struct WaitingExtension
    record::PackageRecord
    needs::Vector{PkgId} # Its package and its triggers.
end

const WAITING_EXTENSIONS = WaitingExtension[]

# The extensions of the packages that have been loaded, or whose caches have been looked at.
const EXTENSIONS = Dict{PkgId,WaitingExtension}()

extension_id(parent::PkgId, name::String) = PkgId(derived_uuid(string(describe(parent), name)), name)
find_extension_record(id::PkgId) = @lock require_lock haskey(EXTENSIONS, id) ? EXTENSIONS[id].record : nothing

# An extension may import its package, that package's dependencies, and its own triggers.
function declare_extension(parent::PackageRecord, name::String)
    needs = PkgId[parent.id; parent.extensions[name]]
    dependencies = copy(parent.dependencies)
    for id in needs
        dependencies[id.name] = id.uuid
    end
    entry = parent.folder === nothing ? nothing : first_file_in(joinpath(parent.folder, "ext"), ("$name/$name.jl", "$name.jl"))
    record = PackageRecord(extension_id(parent.id, name), entry, parent.folder, dependencies, Dict{String,Vector{PkgId}}())
    return @lock require_lock EXTENSIONS[record.id] = WaitingExtension(record, needs)
end

is_loaded(id::PkgId) = haskey(PACKAGES, id) && PACKAGES[id].loader === nothing

# Of the extensions that are ready, one with the fewest triggers comes first, so that an extension
# may rely on another whose triggers are a subset of its own.
function take_ready_extension!()
    @lock require_lock begin
        best = 0
        for (i, extension) in enumerate(WAITING_EXTENSIONS)
            all(is_loaded, extension.needs) && may_load_extension(extension) || continue
            (best == 0 || length(extension.needs) < length(WAITING_EXTENSIONS[best].needs)) && (best = i)
        end
        return best == 0 ? nothing : popat!(WAITING_EXTENSIONS, best)
    end
end

const FAILED_EXTENSIONS = WaitingExtension[]

# An extension that fails is reported, and the program goes on without it.
function load_ready_extensions()
    while (extension = take_ready_extension!()) !== nothing
        try
            require(extension.record.id)
        catch error
            (error isa InterruptException || generating_output()) && rethrow()
            @lock require_lock push!(FAILED_EXTENSIONS, extension)
            @error "Error during loading of extension $(extension.record.id.name) of $(extension.needs[1].name), " *
                   "use `Base.retry_load_extensions()` to retry." exception = (error, catch_backtrace())
        end
    end
end

# Follows the loading of each package.
function load_extensions(loaded::PackageRecord)
    isempty(loaded.extensions) && isempty(WAITING_EXTENSIONS) && return nothing
    for name in sort!(collect(keys(loaded.extensions)))
        @lock require_lock push!(WAITING_EXTENSIONS, declare_extension(loaded, name))
    end
    return load_ready_extensions()
end

"Try again to load the extensions that failed."
function retry_load_extensions()
    @lock require_lock append!(WAITING_EXTENSIONS, splice!(FAILED_EXTENSIONS, eachindex(FAILED_EXTENSIONS)))
    return load_ready_extensions()
end

"The module of a package's extension, or `nothing` if it is not loaded."
get_extension(parent::Module, name::Symbol) = get_extension(PkgId(parent), name)
get_extension(parent::PkgId, name::Symbol) = maybe_root_module(extension_id(parent, string(name)))

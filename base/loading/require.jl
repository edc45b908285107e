# Loading a package once, and what is known about the packages that are loaded.

# A module defined in here is the root of a package: its own parent.
baremodule __toplevel__
using Base
end

"The root modules of the loaded packages."
const loaded_modules = Dict{PkgId,Module}(PkgId(string(nameof(mod))) => mod for mod in (Core, Base, Main))

# A package from the moment that a task starts to load it.
mutable struct Package
    const record::PackageRecord
    loader::Union{Task,Nothing} # `nothing` once it is loaded.
    root::Union{Module,Nothing}
    modules::Vector{Any} # In the order of their `__init__`.
    image::Union{UInt64,Nothing} # The id of the package image that it came from.
    version::Union{VersionNumber,Nothing}
end

const PACKAGES = Dict{PkgId,Package}()
const PACKAGE_ROOTS = IdDict{Module,Package}()

# Tasks load different packages side by side. One that wants a package being loaded waits here.
const LOAD_FINISHED = GenericCondition(require_lock)
const AWAITED_PACKAGES = IdDict{Task,Package}()

package_of(mod::Module) = @lock require_lock get(PACKAGE_ROOTS, moduleroot(mod), nothing)

function PkgId(mod::Module)
    package = package_of(mod)
    return package === nothing ? PkgId(string(nameof(moduleroot(mod)))) : package.record.id
end

function loaded_record(id::PkgId)
    package = @lock require_lock get(PACKAGES, id, nothing)
    return package === nothing ? nothing : package.record
end

root_module_exists(id::PkgId) = @lock require_lock haskey(loaded_modules, id)
root_module(id::PkgId) = @lock require_lock loaded_modules[id]
maybe_root_module(id::PkgId) = @lock require_lock get(loaded_modules, id, nothing)
loaded_modules_array() = @lock require_lock collect(values(loaded_modules))

function register_root!(package::Package, root::Module)
    package.root = root
    @lock require_lock begin
        PACKAGE_ROOTS[root] = package
        loaded_modules[package.record.id] = root
    end
    return nothing
end

# The interpreter calls these two around the body of each module in `__toplevel__`. The second says
# whether the `__init__` of `modules` is left to the loader.
function open_root_module(root::Module)
    package = get(task_local_storage(), :PACKAGE, nothing)
    package isa Package && string(nameof(root)) == package.record.id.name && register_root!(package, root)
    return nothing
end

function close_root_module(root::Module, modules::Vector{Any})
    package = package_of(root)
    package === nothing || (package.modules = modules)
    return package !== nothing
end

run_initializer(mod::Module) = ccall(:toplevel_run_initializer, Cvoid, (Any,), mod)

function evaluate_package!(package::Package, evaluate::Function=path -> include(__toplevel__, path))
    (; id, entry) = package.record
    task_local_storage(() -> evaluate(entry), :PACKAGE, package)
    package.root === nothing &&
        error("package `$(id.name)` did not define the expected module `$(id.name)`, check for typos in package module name")
    return nothing
end

function declared_version(record::PackageRecord)
    is_built_in(record.id) && return STANDARD_LIBRARIES[record.id.name].version
    file = record.folder === nothing ? nothing : project_file_in(record.folder)
    return file === nothing ? nothing : parsed_field(VersionNumber, parsed_toml(file), "version", file)
end

function throw_not_installed(id::PkgId)
    standard_library_id(id.name) == id && throw(ArgumentError("Joule does not have the standard library $(id.name)."))
    throw(ArgumentError("""
        Package $(describe(id)) is required but does not seem to be installed:
         - Run `Pkg.instantiate()` to install all recorded dependencies.
        """))
end

function installed_record(id::PkgId)
    record = find_record(id)
    return record === nothing || record.entry === nothing ? throw_not_installed(id) : record
end

# Waits, with the lock held, until another task is done with a package.
function await_package(package::Package)
    blocker = package
    while blocker !== nothing && blocker.loader !== nothing
        blocker.loader === current_task() &&
            throw(ConcurrencyViolationError("deadlock detected in loading $(package.record.id.name), which depends on itself"))
        blocker = get(AWAITED_PACKAGES, blocker.loader, nothing)
    end
    AWAITED_PACKAGES[current_task()] = package
    try
        wait(LOAD_FINISHED)
    finally
        delete!(AWAITED_PACKAGES, current_task())
    end
end

# Returns the package's module if it is loaded, and otherwise a `Package` for this task to load.
function claim_package(id::PkgId)
    @lock require_lock begin
        while haskey(PACKAGES, id) && PACKAGES[id].loader !== nothing
            await_package(PACKAGES[id])
        end
        haskey(loaded_modules, id) && return loaded_modules[id]
        record = installed_record(id)
        return PACKAGES[id] = Package(record, current_task(), nothing, Any[], nothing, declared_version(record))
    end
end

# A package that failed is forgotten, so that it can be repaired and tried again.
function release_package(package::Package, succeeded::Bool)
    @lock require_lock begin
        package.loader = nothing
        succeeded || (delete!(PACKAGES, package.record.id); delete!(loaded_modules, package.record.id))
        notify(LOAD_FINISHED)
    end
end

# Functions that are called with the `PkgId` of each package once it is loaded.
const package_callbacks = Any[]

function load_package(package::Package, image)
    succeeded = false
    try
        is_built_in(package.record.id) ? adopt_standard_library!(package) : define_package!(package, image)
        foreach(run_initializer, package.modules)
        succeeded = true
    finally
        release_package(package, succeeded)
    end
    note_requirement(package.record.id)
    load_extensions(package.record)
    foreach(callback -> invokelatest(callback, package.record.id), package_callbacks)
    return package.root::Module
end

"The root module of a package, which is loaded if it has not been."
require(id::PkgId) = require(id, nothing)

# `image` is the package's, if it has been found already.
function require(id::PkgId, image)
    BUILDING_IMAGE[] && return build_standard_library(id.name)
    claimed = claim_package(id)
    return claimed isa Module ? claimed : load_package(claimed, image)
end

# Functions that may install the missing package of a name, and say whether they did.
const MISSING_PACKAGE_HOOKS = Any[]

function throw_not_found(into::Module, name::Symbol)
    advice = "`import Pkg; Pkg.add(\"$name\")` to install the $name package."
    for (dots, mod) in ((".", into), ("..", parentmodule(into)))
        isdefinedglobal(mod, name) && getglobal(mod, name) isa Module || continue
        throw(ArgumentError("Package $name not found in current path, maybe you meant `import/using $dots$name`.\n" *
                            "- Otherwise, run $advice"))
    end
    throw(ArgumentError("Package $name not found in current path.\n- Run $advice"))
end

function throw_undeclared(context::PkgId, name::Symbol)
    throw(ArgumentError("""
        Package $(context.name) does not have $name in its dependencies:
        - If the environment is only partly installed, run `Pkg.instantiate()`.
        - If you are developing $(context.name), add $name to its project file and run `Pkg.resolve()`."""))
end

"The root module of the package that `import name` means in the module `into`."
function require(into::Module, name::Symbol)
    root = moduleroot(into)
    nameof(root) === name && return root
    BUILDING_IMAGE[] && return build_standard_library(string(name))
    context = PkgId(into)
    id = identify_package(context, string(name))
    if id === nothing
        context.uuid === nothing || throw_undeclared(context, name)
        any(hook -> invokelatest(hook, name) === true, MISSING_PACKAGE_HOOKS) || throw_not_found(into, name)
        id = @something(identify_package(string(name)), throw_not_found(into, name))
    end
    note_identity(context, id)
    return require(id)
end

"The source file of a package's root module, or `nothing` for any other module."
function pathof(mod::Module)
    package = package_of(mod)
    return package === nothing || package.root !== mod ? nothing : package.record.entry
end

"The folder of the package that holds a module, joined with `parts`; `nothing` outside a package."
function pkgdir(mod::Module, parts::AbstractString...)
    package = package_of(mod)
    package === nothing && return nothing
    return joinpath(something(package.record.folder, dirname(dirname(package.record.entry))), parts...)
end

"The version of the package that holds a module, or `nothing` if it declares none."
function pkgversion(mod::Module)
    package = package_of(mod)
    return package === nothing ? nothing : package.version
end

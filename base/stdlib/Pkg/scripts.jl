# Running packages' own code, each time in a new process: tests, build scripts and precompiling.

# The packages that are named, or else the active project.
function script_owners(env::Environment, specs::Vector{PackageSpec})
    own = is_package(env.project) ? entry_for(env.project, PackageSpec(); path=dirname(env.project.file)) : nothing
    is_own(spec::PackageSpec) = own !== nothing && (spec.uuid === nothing ? spec.name == own.name : spec.uuid == own.uuid)
    isempty(specs) && return Entry[@something(own, refuse("the active project is not a package; name one"))]
    return Entry[is_own(spec) ? own : only(find_entries(env, [spec])) for spec in specs]
end

function absolute_sources(project::Project)
    absolute(key::String, value) = key in ("path", "url") && value isa String && !is_url(value) ? normpath(dirname(project.file), value) : value
    return Table(name => source isa Table ? Table(key => absolute(key, value) for (key, value) in source) : source
                 for (name, source) in section(project, "sources"))
end

# What the scripts in `folder` may load: their own project file, or else the package's dependencies
# and the extras of its `target`.
function script_project(package::Project, folder::String, target::String)
    file = Base.project_file_in(folder)
    given = file === nothing ? package : read_project(file)
    deps = strong_deps(given)
    extras = merge(uuids(package, "weakdeps"), uuids(package, "extras"), deps)
    for name in (file === nothing ? reading(() -> Base.names_field(section(package, "targets"), target, package.file)) : String[])
        deps[name] = get(() -> refuse("`$name` is in the target `$target` of $(package.file), but not under [extras]"), extras, name)
    end
    deps[text_of(package, "name")] = uuid_of(package)
    named(table::Table) = filter(pair -> haskey(deps, pair.first), table)
    return Table("deps" => Table(name => string(uuid) for (name, uuid) in deps), "compat" => named(section(given, "compat")),
                 "sources" => delete!(named(absolute_sources(given)), text_of(package, "name")))
end

# The preferences that the scripts would see if their project came before the active one.
function script_preferences(package::Project, folder::String)
    layers = Base.preference_layers(something(Base.project_file_in(folder), package.file))
    return foldl(Base.merged_preferences, layers; init=Base.get_preferences())
end

# Calls `f` with the folder of a project for the scripts of a package. Its versions are those of
# `env` as far as they can be.
function with_script_project(f::Function, io::IO, env::Environment, entry::Entry, folder::String, target::String; preserve::PreserveLevel=PRESERVE_TIERED)
    any(project -> samefile(dirname(project.file), folder), env.workspace) && return f(folder)
    package = package_project(source_folder(env, entry))
    return mktempdir() do scratch
        sandbox, catalog = Environment(joinpath(scratch, "Project.toml")), Catalog(io)
        merge!(sandbox.project.table, script_project(package, folder, target))
        own_manifest = Base.project_file_in(folder) === nothing ? [] : [Environment(Base.project_file_in(folder))]
        for outer in (own_manifest..., env), (uuid, kept) in outer.manifest
            copied = sandbox.manifest[uuid] = copy(kept)
            kept.path === nothing || (copied.path = from_manifest(outer, kept.path))
            kept.url === nothing || (copied.url = absolute_url(outer, kept.url))
        end
        sandbox.manifest[entry.uuid] = Entry(; entry.name, entry.uuid, path=dirname(package.file), deps=strong_deps(package))
        resolve!(sandbox, catalog; preserve)
        install_all(sandbox, catalog)
        describe_installed!(sandbox)
        replace_files(sandbox.project.file => project_text(sandbox.project), sandbox.manifest_file => manifest_text(sandbox.manifest),
                      joinpath(scratch, "JuliaLocalPreferences.toml") => sprint(TOML.print, script_preferences(package, folder)))
        target == "test" && build_new(io, sandbox)
        return f(scratch)
    end
end

function script_command(project::String, script::String, options::Cmd, arguments::Cmd=``)
    command = `$(Base.julia_cmd()) --startup-file=no $options --project=$project $script $arguments`
    return Cmd(addenv(command, "JULIA_LOAD_PATH" => "@:$project", "JOULE_DEPOT_PATH" => join(DEPOT_PATH, ':'), "JULIA_PROJECT" => nothing);
               dir=dirname(script), ignorestatus=true)
end

# Runs a command with its output on `io`.
function run_showing(io::IO, command::Cmd)
    io === stderr && return run(command)
    output = Pipe()
    process = run(pipeline(command; stdout=output, stderr=output); wait=false)
    close(output.in)
    write(io, output)
    wait(process)
    return process
end

function script_of(env::Environment, entry::Entry, parts::String...)
    folder = source_folder(env, entry)
    return folder !== nothing && isfile(folder, parts...) ? joinpath(folder, parts...) : nothing
end

as_command(arguments::Union{Cmd,AbstractVector{<:AbstractString}}) = `$arguments`

"""
    Pkg.test([packages]; test_args=[], julia_args=[], allow_reresolve=true, io=stderr)

Run `test/runtests.jl` of packages, or of the active project, in a new process that checks all
bounds. The tests may load what `test/Project.toml` lists, or else the extras of the target `test`.
"""
test

function test_packages(specs::Vector{PackageSpec}; test_args=``, julia_args=``, allow_reresolve::Bool=true, coverage::Bool=false, io::IO=stderr)
    coverage && refuse("Joule does not measure coverage")
    env = Environment()
    instantiate!(env, io)
    entries = script_owners(env, specs)
    scripts = [@something(script_of(env, entry, "test", "runtests.jl"), refuse("Package $(entry.name) did not provide a `test/runtests.jl` file")) for entry in entries]
    options = `--check-bounds=yes --depwarn=yes --color=$(get(io, :color, false) ? "yes" : "no") $(as_command(julia_args))`
    failed = String[]
    for (entry, script) in zip(entries, scripts)
        announce(io, "Testing", entry.name)
        process = with_script_project(io, env, entry, dirname(script), "test"; preserve=allow_reresolve ? PRESERVE_TIERED : PRESERVE_ALL) do project
            activate(() -> status(; io, mode=PKGMODE_COMBINED), project)
            announce(io, "Testing", "Running tests...")
            return run_showing(io, script_command(project, script, options, as_command(test_args)))
        end
        success(process) ? announce(io, "Testing", entry.name, " tests passed ") :
            push!(failed, entry.name * (process.termsignal == 0 ? "" : " (received signal: $(process.termsignal))"))
    end
    isempty(failed) || refuse(length(failed) == 1 ? "Package " : "Packages ", join(failed, ", "), " errored during testing")
    return nothing
end

# The entries that `roots` need, each after its own dependencies.
function dependency_order(manifest::Manifest, roots)
    order, seen = Entry[], Set{UUID}()
    function visit(uuid::UUID)
        (uuid in seen || !haskey(manifest, uuid)) && return nothing
        push!(seen, uuid)
        foreach(visit ∘ last, sort!(collect(manifest[uuid].deps)))
        return push!(order, manifest[uuid])
    end
    foreach(visit, sort!(collect(UUID, roots)))
    return order
end

# The log is in its place only after a build that succeeded.
function run_build(io::IO, env::Environment, entry::Entry, verbose::Bool)
    script = script_of(env, entry, "deps", "build.jl")
    script === nothing && return nothing
    log, output = joinpath(dirname(script), "build.log"), IOBuffer()
    announce(io, "Building", entry.name, " → ", shown_path(log))
    process = with_script_project(project -> run_showing(verbose ? io : output, script_command(project, script, ``)), io, env, entry, dirname(script), "build")
    text = String(take!(output))
    return success(process) ? replace_files(log => text) : refuse("Error building `$(entry.name)`:\n", text)
end

# Builds the packages in Joule's own depot that have not been built.
function build_new(io::IO, env::Environment)
    for entry in dependency_order(env.manifest, keys(env.manifest))
        is_own = entry.path === nothing && startswith(something(source_folder(env, entry), ""), depot_path("packages"))
        is_own && script_of(env, entry, "deps", "build.log") === nothing && run_build(io, env, entry, false)
    end
end

"""
    Pkg.build([packages]; verbose=false, io=stderr)

Run `deps/build.jl` of packages, after those of their dependencies. Installing a package does so once.
"""
build

function build_packages(specs::Vector{PackageSpec}; verbose::Bool=false, io::IO=stderr)
    env = Environment()
    instantiate!(env, io)
    owners = isempty(specs) && !is_package(env.project) ? sorted_entries(env.manifest) : script_owners(env, specs)
    manifest = merge(Manifest(owner.uuid => owner for owner in owners), env.manifest)
    for entry in dependency_order(manifest, (owner.uuid for owner in owners))
        # Julia's depots are only read.
        entry.path === nothing && any(depot -> startswith(something(source_folder(env, entry), ""), depot * "/"), Base.julia_depots()) ||
            run_build(io, env, entry, verbose)
    end
end

# Returns the errors of the packages that failed, by name.
function precompile_entries(io::IO, env::Environment, roots)
    failures = Pair{String,Exception}[]
    for entry in dependency_order(env.manifest, roots)
        id = PkgId(entry.uuid, entry.name)
        (is_standard(entry) || any(failure -> haskey(entry.deps, failure.first), failures) || Base.isprecompiled(id)) && continue
        try
            seconds = @elapsed is_cached = Base.compilecache(id, io) !== nothing
            is_cached && announce(io, "Precompiled", entry.name, " in ", round(Int, 1000seconds), " ms")
        catch error
            error isa InterruptException && rethrow()
            push!(failures, entry.name => error)
        end
    end
    return failures
end

"""
    Pkg.precompile([packages]; io=stderr)

Make the images of packages, or of all in the active project, that the first `using` would make.
`add`, `update` and `instantiate` do so too, unless `JULIA_PKG_PRECOMPILE_AUTO=0`.
"""
precompile

function precompile_packages(specs::Vector{PackageSpec}; strict::Bool=false, timing::Bool=false, io::IO=stderr)
    env = Environment()
    instantiate!(env, io)
    if is_package(env.project)
        own = env.manifest[uuid_of(env.project)] = only(script_owners(env, PackageSpec[]))
        own.deps = strong_deps(env.project)
    end
    failures = precompile_entries(io, env, isempty(specs) ? keys(env.manifest) : [entry.uuid for entry in script_owners(env, specs)])
    isempty(failures) || refuse(join(("$name could not be precompiled: $(sprint(showerror, error))" for (name, error) in failures), '\n'))
    return nothing
end

function precompile_automatically(io::IO, env::Environment)
    Base.get_bool_env("JULIA_PKG_PRECOMPILE_AUTO", true) !== false && Base.JLOptions().use_compiled_modules == 1 || return nothing
    for (name, _) in precompile_entries(io, env, keys(env.manifest))
        announce(io, "Warning", "$name could not be precompiled"; color=:yellow)
    end
end

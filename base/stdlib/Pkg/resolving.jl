# From what an environment asks for to its manifest, by way of the solver.

"No choice of versions meets every requirement. The message lists those that clash."
struct ResolverError <: Exception
    msg::String
end
Base.showerror(io::IO, error::ResolverError) = print(io, error.msg)

# A package with only one source to choose: a folder, a repository or Joule itself.
struct Fixed
    entry::Entry
    requirements::Vector{Requirement}
    julia::VersionSpec
end

function project_requirements(project::Project)
    return Requirement[Requirement(name, uuid, compat_of(project, name), is_weak, Returns(true))
                       for (is_weak, deps) in ((false, strong_deps(project)), (true, uuids(project, "weakdeps")))
                       for (name, uuid) in sort!(collect(deps))]
end

function standard_package(name::String)
    library = Base.STANDARD_LIBRARIES[name]
    needs = [Requirement(other, Base.STANDARD_LIBRARIES[other].uuid, ANY_VERSION, false, Returns(true)) for other in library.dependencies]
    return Fixed(Entry(; name, library.uuid, library.version), needs, ANY_VERSION)
end

# Follows folders and repositories from the workspace outwards. For each package the first source
# found counts: the workspace itself, its `[sources]`, the manifest, and then what its packages give.
function fixed_packages(env::Environment, catalog::Catalog)
    fixed = Dict{UUID,Fixed}()
    sources = Dict{UUID,Entry}(uuid => entry for (uuid, entry) in env.manifest if tracks_source(entry))
    for project in reverse(env.workspace), (name, uuid) in strong_deps(project)
        entry = source_entry(catalog.io, env, project, name, uuid)
        entry === nothing || (sources[uuid] = entry)
    end
    for project in filter(is_package, env.workspace)
        sources[uuid_of(project)] = entry_for(project, PackageSpec(); path=for_manifest(env, dirname(project.file)))
    end
    waiting = sort!(collect(keys(sources)))
    while !isempty(waiting)
        entry = copy(sources[popfirst!(waiting)])
        i = findfirst(project -> uuid_of(project) == entry.uuid, env.workspace)
        i === nothing && install(env, catalog, entry)
        project = i === nothing ? package_project(source_folder(env, entry)) : env.workspace[i]
        entry.version = entry_for(project, PackageSpec(entry.name, entry.uuid)).version
        fixed[entry.uuid] = Fixed(entry, project_requirements(project), compat_of(project, "julia"))
        for (name, uuid) in sort!(collect(strong_deps(project)))
            found = haskey(sources, uuid) ? nothing : @something(source_entry(catalog.io, env, project, name, uuid),
                                                                 developed_entry(env, entry, project, uuid), Some(nothing))
            found === nothing || (sources[uuid] = found; push!(waiting, uuid))
        end
    end
    return fixed
end

# A package in a folder may have a manifest of its own, which says where it develops a dependency.
function developed_entry(env::Environment, owner::Entry, project::Project, uuid::UUID)
    file = owner.path === nothing ? nothing : Base.project_file_manifest_path(project.file)
    (file === nothing || file == env.manifest_file) && return nothing
    entry = get(read_manifest(file), uuid, nothing)
    return entry === nothing || entry.path === nothing ? nothing : path_entry(env, PackageSpec(; uuid, entry.path), dirname(file))
end

struct Candidate
    name::String
    uuid::UUID
    source::Union{Fixed,Vector{Release}}
end

versions(candidate::Candidate) = candidate.source isa Fixed ? [something(candidate.source.entry.version, v"0")] :
                                 VersionNumber[release.version for release in candidate.source]

# Why a rule holds: `subject` is the variable whose `versions` it is about, or 0.
struct Reason
    subject::Int
    versions::BitVector
    target::Int
    text::String
end

struct Resolution
    env::Environment
    catalog::Catalog
    fixed::Dict{UUID,Fixed}
    only_installed::Bool
    holds::Dict{UUID,Allowed}
    problem::Solver.Problem
    candidates::Vector{Candidate} # By the number of their variable.
    numbers::Dict{UUID,Int}
    stated::Set{Tuple{Int,UUID,BitVector}}
    needs::Dict{Tuple{Int,Int},Vector{Requirement}}
end

# A term on those versions that pass `test`, with or without being left out.
function term(test::Function, resolution::Resolution, number::Int; left_out::Bool=false)
    return Solver.Term(number, pushfirst!(BitVector(test(version) for version in versions(resolution.candidates[number])), left_out))
end

function forbid!(test::Function, resolution::Resolution, number::Int, text::String)
    forbidden = term(test, resolution, number)
    return Solver.add_rule!(resolution.problem, [forbidden], Reason(number, forbidden.values, number, text))
end

# Julia installs these two from the registry, so a manifest names a release of them where it can.
# Joule loads its own whichever that is.
const REGISTERED_LIBRARIES = ("DelimitedFiles", "Statistics")

function unfixed_source(resolution::Resolution, name::String, uuid::UUID)
    is_own = is_standard(name, uuid)
    package = !is_own || name in REGISTERED_LIBRARIES && !isempty(installed_registries()) ? find_registered(resolution.catalog, uuid) : nothing
    package === nothing || return package.releases
    is_own || return Release[]
    own, old = standard_package(name), get(resolution.env.manifest, uuid, nothing)
    return old === nothing || old.tree === nothing ? own : Fixed(old, own.requirements, own.julia)
end

function variable!(resolution::Resolution, name::String, uuid::UUID)
    haskey(resolution.numbers, uuid) && return resolution.numbers[uuid]
    source = get(() -> unfixed_source(resolution, name, uuid), resolution.fixed, uuid)
    push!(resolution.candidates, Candidate(checked_name(name), uuid, source))
    number = resolution.numbers[uuid] = Solver.add_variable!(resolution.problem, source isa Fixed ? 1 : length(source))
    source isa Fixed || restrict_releases!(resolution, number, source)
    return number
end

function restrict_releases!(resolution::Resolution, number::Int, releases::Vector{Release})
    (; name, uuid) = resolution.candidates[number]
    old = get(resolution.env.manifest, uuid, nothing)
    current = old === nothing ? nothing : old.version
    among(test::Function) = in(VersionNumber[release.version for release in releases if test(release)])
    forbid!(among(release -> release.yanked && release.version != current), resolution, number, "has been withdrawn")
    resolution.only_installed && !is_standard(name, uuid) &&
        forbid!(among(release -> installed_folder(name, uuid, release.tree) === nothing), resolution, number, "is not installed")
    if current !== nothing && old.pinned
        require!(resolution, name, uuid, current, "it is pinned to"; is_weak=true)
    elseif haskey(resolution.holds, uuid)
        require!(resolution, name, uuid, resolution.holds[uuid], "the manifest is kept at"; is_weak=true)
    end
end

# The term that breaks a requirement. Standard libraries without a version fit any bounds.
function breach(resolution::Resolution, number::Int, allowed::Allowed, is_weak::Bool)
    source = resolution.candidates[number].source
    fits_all = source isa Fixed && source.entry.version === nothing && is_standard(source.entry)
    return term(version -> !fits_all && !allows(allowed, version), resolution, number; left_out=!is_weak)
end

bounds_text(allowed::Allowed) = allowed == ANY_VERSION ? "" : " $allowed"

function require!(resolution::Resolution, name::String, uuid::UUID, allowed::Allowed, demand::String; is_weak::Bool=false)
    number = variable!(resolution, name, uuid)
    return Solver.add_rule!(resolution.problem, [breach(resolution, number, allowed, is_weak)],
                            Reason(0, falses(0), number, "$demand $name$(bounds_text(allowed))"))
end

function expand!(resolution::Resolution, number::Int, choice::Int)
    source = resolution.candidates[number].source
    siblings = source isa Fixed ? nothing : VersionNumber[release.version for release in source if release.listing === source[choice].listing]
    in_listing = siblings === nothing || length(siblings) == length(source) ? Returns(true) : in(siblings)
    julia, has_bounds = source isa Fixed ? (source.julia, Returns(true)) : bounds_on(source[choice], "julia", "Compat.toml")
    VERSION in julia || return forbid!(version -> in_listing(version) && has_bounds(version), resolution, number, "requires Julia $julia, and this is $VERSION")
    for need in (resolution.needs[number, choice] = source isa Fixed ? source.requirements : requirements(source[choice]))
        need.is_weak && need.allowed == ANY_VERSION && continue
        subject = term(version -> in_listing(version) && need.shared_by(version), resolution, number)
        (number, need.uuid, subject.values) in resolution.stated && continue
        push!(resolution.stated, (number, need.uuid, subject.values))
        target = variable!(resolution, need.name, need.uuid)
        text = "$(need.is_weak ? "works only with" : "requires") $(need.name)$(bounds_text(need.allowed))"
        Solver.add_rule!(resolution.problem, [subject, breach(resolution, target, need.allowed, need.is_weak)],
                         Reason(number, subject.values, target, text))
    end
end

# Versions as runs of neighbours: "1.0.0 - 1.4.2, 2.1.0".
function runs_text(versions::Vector{VersionNumber}, chosen::AbstractVector{Bool})
    starts = filter(i -> chosen[i] && (i == 1 || !chosen[i-1]), eachindex(chosen))
    stops = filter(i -> chosen[i] && (i == length(chosen) || !chosen[i+1]), eachindex(chosen))
    return join((i == j ? string(versions[i]) : "$(versions[i]) - $(versions[j])" for (i, j) in zip(starts, stops)), ", ")
end

function availability(candidate::Candidate)
    (; name, source) = candidate
    all = versions(candidate)
    source isa Fixed && return "$name is fixed at $(only(all))" * (is_standard(source.entry) ? ", which comes with Joule" : " by its source")
    return isempty(all) ? "$name is in no installed registry" : "$name has the versions $(runs_text(all, trues(length(all))))"
end

function conflict_text(resolution::Resolution, reasons::Vector{Reason})
    sort!(reasons; by=reason -> (reason.subject, reason.target, something(findfirst(reason.versions), 0)))
    # The package that most is asked of, and among those the one furthest from the project.
    contested = resolution.candidates[argmax(number -> (count(reason -> reason.target == number, reasons), number), [reason.target for reason in reasons])]
    lines = map(reasons) do reason
        reason.subject == 0 && return reason.text
        subject = resolution.candidates[reason.subject]
        alike = reduce(.|, (other.versions for other in reasons if (other.subject, other.text) == (reason.subject, reason.text)))
        return "$(subject.name) $(runs_text(versions(subject), alike[2:end])) $(reason.text)"
    end
    for candidate in resolution.candidates[unique(reason.target for reason in reasons)]
        (candidate === contested || candidate.source isa Fixed || isempty(candidate.source)) && push!(lines, availability(candidate))
    end
    return "Unsatisfiable requirements detected for package $(contested.name) $(short(contested.uuid)):\n  " * join(unique(lines), "\n  ")
end

function chosen_entry(resolution::Resolution, number::Int, choice::Int)
    (; name, uuid, source) = resolution.candidates[number]
    entry = source isa Fixed ? copy(source.entry) : Entry(; name, uuid, source[choice].version, source[choice].tree)
    old = get(resolution.env.manifest, uuid, nothing)
    old === nothing || ((entry.pinned, entry.other) = (old.pinned, old.other))
    needs = resolution.needs[number, choice]
    entry.deps = Dict{String,UUID}(need.name => need.uuid for need in needs if !need.is_weak)
    entry.weakdeps = Dict{String,UUID}(need.name => need.uuid for need in needs if need.is_weak)
    return entry
end

# The manifest for an environment, with `wishes` for versions and `holds` on those it has.
function solve(env::Environment, catalog::Catalog, fixed::Dict{UUID,Fixed}, wishes::Vector{PackageSpec}, holds::Dict{UUID,Allowed}, only_installed::Bool)
    resolution = Resolution(env, catalog, fixed, only_installed, holds, Solver.Problem(), [], Dict(), Set(), Dict())
    for spec in wishes
        require!(resolution, spec.name, spec.uuid, wanted_versions(spec), "you asked for")
    end
    for project in env.workspace
        owner = project === env.project ? "the project" : shown_path(project.file)
        for need in project_requirements(project)
            need.is_weak && need.allowed == ANY_VERSION ||
                require!(resolution, need.name, need.uuid, need.allowed, "$owner $(need.is_weak ? "works only with" : "requires")"; need.is_weak)
        end
        is_package(project) && require!(resolution, text_of(project, "name"), uuid_of(project), ANY_VERSION, "$owner is")
    end
    outcome = Solver.solve!((number, choice) -> expand!(resolution, number, choice), resolution.problem)
    outcome isa Solver.Failure && throw(ResolverError(conflict_text(resolution, Reason[outcome.reasons...])))
    return Manifest(resolution.candidates[number].uuid => chosen_entry(resolution, number, choice) for (number, choice) in enumerate(outcome) if choice > 0)
end

# The versions to keep at one tier, apart from those of the packages that are `released`.
function holds_at(env::Environment, tier::PreserveLevel, released)
    direct, holds = direct_deps(env), Dict{UUID,Allowed}()
    for (uuid, entry) in env.manifest
        (tier == PRESERVE_NONE || entry.version === nothing || uuid in released || is_standard(entry) && entry.tree === nothing) && continue
        if tier in (PRESERVE_ALL, PRESERVE_ALL_INSTALLED) || tier == PRESERVE_DIRECT && uuid in direct
            holds[uuid] = entry.version
        elseif uuid in direct
            holds[uuid] = semver_spec(join(triple(entry.version), '.'))
        end
    end
    return holds
end

function tiers(preserve::PreserveLevel)
    preserve == PRESERVE_TIERED_INSTALLED && return [PRESERVE_ALL_INSTALLED; tiers(PRESERVE_TIERED)]
    return preserve == PRESERVE_TIERED ? [PRESERVE_ALL, PRESERVE_DIRECT, PRESERVE_SEMVER, PRESERVE_NONE] : [preserve]
end

# Replaces the manifest in memory by one that fits the project. `limits` stand in for the holds on
# their packages.
function resolve!(env::Environment, catalog::Catalog; preserve::PreserveLevel=PRESERVE_TIERED,
                  wishes::Vector{PackageSpec}=PackageSpec[], limits::Dict{UUID,Allowed}=Dict{UUID,Allowed}())
    prune!(env)
    fixed = fixed_packages(env, catalog)
    released = union(keys(limits), UUID[spec.uuid for spec in wishes if spec.version !== nothing])
    attempts = unique([(merge!(holds_at(env, tier, released), limits), is_offline() || tier == PRESERVE_ALL_INSTALLED) for tier in tiers(preserve)])
    for (i, (holds, only_installed)) in enumerate(attempts)
        try
            return copy!(env.manifest, solve(env, catalog, fixed, wishes, holds, only_installed))
        catch error
            error isa ResolverError && i < length(attempts) || rethrow()
        end
    end
end

# Copies into the manifest what loading needs from the project files of installed packages.
function describe_installed!(env::Environment)
    for entry in values(env.manifest)
        folder = source_folder(env, entry)
        file = folder === nothing ? nothing : Base.project_file_in(folder)
        file === nothing && continue
        project = read_project(file)
        entry.weakdeps = uuids(project, "weakdeps")
        entry.deps = filter(!in(entry.weakdeps), entry.deps)
        entry.other = merge(filter(!in(LOADING_KEYS) ∘ first, entry.other), filter(in(LOADING_KEYS) ∘ first, project.table))
    end
end

const LOADING_KEYS = ("extensions", "entryfile")

# Showing an environment, and what an operation did to it.

function source_text(entry::Entry)
    words = String[]
    entry.version === nothing || push!(words, "v$(entry.version)")
    entry.path === nothing || push!(words, shown_path(entry.path))
    entry.url === nothing || push!(words, string('`', shown_url(entry.url), entry.subdir === nothing ? "" : ":$(entry.subdir)", '#', something(entry.rev, ""), '`'))
    entry.pinned && push!(words, "⚲")
    return join(words, ' ')
end

entry_text(entry::Entry) = rstrip(string(entry.name, ' ', source_text(entry)))

function bounds_from(env::Environment, catalog::Catalog, entry::Entry)
    if tracks_source(entry)
        folder = source_folder(env, entry)
        file = folder === nothing ? nothing : Base.project_file_in(folder)
        return file === nothing ? Requirement[] : project_requirements(read_project(file))
    end
    package = is_standard(entry) ? nothing : find_registered(catalog, entry.uuid)
    i = package === nothing ? nothing : findfirst(release -> release.version == entry.version, package.releases)
    return i === nothing ? Requirement[] : requirements(package.releases[i])
end

# The newest release, if it is newer than the entry's, and the names of what rules it out.
function newer_release(env::Environment, catalog::Catalog, entry::Entry)
    package = tracks_registry(entry) && entry.version !== nothing ? find_registered(catalog, entry.uuid) : nothing
    i = package === nothing ? nothing : findlast(release -> !release.yanked, package.releases)
    (i === nothing || package.releases[i].version <= entry.version) && return nothing
    newest = package.releases[i]
    excludes(needs::Vector{Requirement}) = any(need -> need.uuid == entry.uuid && !(newest.version in need.allowed), needs)
    holders = String[other.name for other in sorted_entries(env.manifest)
                     if entry.uuid in values(merge(other.deps, other.weakdeps)) && excludes(bounds_from(env, catalog, other))]
    excludes(project_requirements(env.project)) && pushfirst!(holders, "[compat]")
    VERSION in first(bounds_on(newest, "julia", "Compat.toml")) || push!(holders, "julia")
    return (; newest.version, holders)
end

upgrade_mark(newer::Union{NamedTuple,Nothing}) = newer === nothing ? ' ' : isempty(newer.holders) ? '⌃' : '⌅'

function print_row(io::IO, mark::Char, uuid::UUID, text::AbstractString; color::Symbol=:normal)
    printstyled(io, mark; color=mark == '⌃' ? :green : mark == ' ' ? :normal : :yellow)
    printstyled(io, ' ', short(uuid), ' '; color=:light_black)
    printstyled(io, text; color)
    println(io)
end

function explain_marks(io::IO, marks::Set{Char})
    for (mark, meaning) in ('→' => "are not installed; `instantiate` installs them.", '⌃' => "have a newer version, which `update` may reach.",
                            '⌅' => "have a newer version that compatibility bounds rule out; `status --outdated -m` says whose.")
        mark in marks && announce(io, "Info", "Packages marked with $mark $meaning"; color=:cyan)
    end
end

# The entries that a project lists, or all but the projects themselves.
function shown_entries(env::Environment, project::Project, manifest::Manifest, mode::PackageMode)
    mode == PKGMODE_MANIFEST && return filter(!in(own_packages(env)) ∘ first, manifest)
    return Manifest(uuid => get(() -> Entry(; name, uuid), manifest, uuid) for (name, uuid) in strong_deps(project))
end

shown_file(env::Environment, mode::PackageMode) = shown_path(mode == PKGMODE_MANIFEST ? env.manifest_file : env.project.file)

# The text and colour of a change, or `nothing` if there is none.
function change(old::Union{Entry,Nothing}, new::Union{Entry,Nothing})
    old === nothing && return "+ " * entry_text(new), :light_green
    new === nothing && return "- " * entry_text(old), :light_red
    source_text(old) == source_text(new) && (old.tree == new.tree || is_standard(new)) && return nothing
    has_moved = tracks_registry(old) && tracks_registry(new) && !isnothing(old.version) && !isnothing(new.version) && old.version != new.version
    sign = !has_moved ? '~' : new.version > old.version ? '↑' : '↓'
    return "$sign $(entry_text(old)) ⇒ $(source_text(new))", sign == '↓' ? :light_magenta : :light_yellow
end

function print_changes(io::IO, env::Environment, catalog::Catalog)
    marks = Set{Char}()
    for mode in (PKGMODE_PROJECT, PKGMODE_MANIFEST)
        old, new = shown_entries(env, env.old_project, env.old_manifest, mode), shown_entries(env, env.project, env.manifest, mode)
        changes = [entry => change(get(old, entry.uuid, nothing), get(new, entry.uuid, nothing)) for entry in sorted_entries(merge(old, new))]
        filter!(!isnothing ∘ last, changes)
        isempty(changes) ? announce(io, mode == PKGMODE_PROJECT ? "Project" : "Manifest", "No packages added to or removed from ", shown_file(env, mode)) :
            announce(io, "Updating", shown_file(env, mode))
        for (entry, (text, color)) in changes
            mark = haskey(new, entry.uuid) ? upgrade_mark(newer_release(env, catalog, entry)) : ' '
            push!(marks, mark)
            print_row(io, mark, entry.uuid, text; color)
        end
    end
    return explain_marks(io, marks)
end

function print_compat(io::IO, project::Project)
    announce(io, "Compat", shown_path(project.file))
    deps = sort!(collect(uuids(project, "deps")))
    width = maximum(textwidth ∘ first, deps; init=5)
    row(name::String) = string(rpad(name, width), ' ', get(section(project, "compat"), name, "none"))
    println(io, ' '^13, row("julia"))
    foreach(((name, uuid),) -> print_row(io, ' ', uuid, row(name)), deps)
end

function print_extensions(io::IO, entry::Entry)
    for (name, triggers) in sort!(collect(get(Table, entry.other, "extensions")); by=first)
        is_loaded = Base.get_extension(PkgId(entry.uuid, entry.name), Symbol(name)) !== nothing
        printstyled(io, ' '^14, "└─ ", name, " [", join(vcat(triggers), ", "), "]\n"; color=is_loaded ? :light_green : :light_black)
    end
end

function print_status(io::IO, env::Environment, entries::Manifest, mode::PackageMode, outdated::Bool, extensions::Bool)
    printstyled(io, "Status"; color=:green, bold=true)
    println(io, ' ', shown_file(env, mode), !isempty(entries) ? "" : mode == PKGMODE_PROJECT ? " (empty project)" : " (empty manifest)")
    catalog, marks = Catalog(io; may_install=false), Set{Char}()
    for entry in sorted_entries(entries)
        newer = newer_release(env, catalog, entry)
        (outdated && newer === nothing || extensions && !haskey(entry.other, "extensions")) && continue
        mark = is_standard(entry) || ispath(something(source_folder(env, entry), "")) ? upgrade_mark(newer) : '→'
        details = outdated ? string(" (<v", newer.version, ')', isempty(newer.holders) ? "" : ": ", join(newer.holders, ", ")) : ""
        outdated || push!(marks, mark)
        print_row(io, mark, entry.uuid, entry_text(entry) * details)
        extensions && print_extensions(io, entry)
    end
    return explain_marks(io, marks)
end

"""
    Pkg.status([packages]; mode=PKGMODE_PROJECT, outdated=false, compat=false, extensions=false, workspace=false, io=stdout)

List the packages of the active project, or with `mode=PKGMODE_MANIFEST` all that it needs.
`outdated` lists those with a newer release, and what holds each back; `compat` lists the bounds.
"""
status

function status_packages(specs::Vector{PackageSpec}; mode::PackageMode=PKGMODE_PROJECT, outdated::Bool=false, compat::Bool=false,
                         extensions::Bool=false, workspace::Bool=false, io::IO=stdout)
    env = Environment()
    compat && return print_compat(io, env.project)
    if is_package(env.project)
        printstyled(io, "Project"; color=:cyan, bold=true)
        println(io, ' ', entry_text(entry_for(env.project, PackageSpec())))
    end
    for shown in (mode == PKGMODE_COMBINED ? (PKGMODE_PROJECT, PKGMODE_MANIFEST) : (mode,))
        entries = merge((shown_entries(env, project, env.manifest, shown) for project in (workspace ? env.workspace : [env.project]))...)
        isempty(specs) || filter!(((uuid, entry),) -> any(spec -> spec.uuid == uuid || spec.name == entry.name, specs), entries)
        print_status(io, env, entries, shown, outdated, extensions)
    end
end

"""
    Pkg.why(package; io=stdout)

Show the chains of dependencies that lead from the project to a package: for each dependency of the
project and each package that needs it directly, the shortest.
"""
why

function why_packages(specs::Vector{PackageSpec}; io::IO=stdout)
    env = Environment()
    for target in find_entries(env, specs), (name, uuid) in sort!(collect(strong_deps(env.project)))
        uuid == target.uuid && (println(io, "  ", name); continue)
        seen, waiting = Set([uuid]), [uuid => name]
        for (reached, chain) in waiting, (next_name, next) in (haskey(env.manifest, reached) ? sort!(collect(env.manifest[reached].deps)) : ())
            next == target.uuid && (println(io, "  ", chain, " → ", next_name); continue)
            next in seen || (push!(seen, next); push!(waiting, next => "$chain → $next_name"))
        end
    end
end

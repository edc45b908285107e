# How a package's module comes to be: from a fresh image, which a child process makes if there is
# none. Where no image can be made, the source is evaluated here.

const IMAGES_KEPT = 10 # For each package.
const DECLINED, SAVE_FAILED = 125, 124 # The child's exit codes, besides 0 and the 1 of an error.

# The child

struct Recording
    record::PackageRecord
    askers::Vector{PkgId} # The packages whose processes are waiting for this one.
    rows::Vector{RecipeRow}
end

const RECORDING = RefValue{Union{Recording,Nothing}}(nothing)

"Whether this process is making an image."
generating_output(incremental::Union{Bool,Nothing}=nothing) =
    incremental === nothing ? ccall(:jl_generating_output, Cint, ()) != 0 : generating_output() && incremental == (RECORDING[] !== nothing)

function note_row(words::String...)
    row = String[words...]
    @lock require_lock row in RECORDING[].rows || push!(RECORDING[].rows, row)
    return nothing
end

note_source(path::String, text::String) = RECORDING[] === nothing || note_row("content", path, hash_word(text))
note_identity(context::PkgId, id::PkgId) = RECORDING[] === nothing || context != RECORDING[].record.id || note_row("name", id_words(id)...)

note_requirement(id::PkgId) = RECORDING[] === nothing || note_row("needs", id_words(id)..., image_word(PACKAGES[id]))

"Make the image that is being made depend on the value of a preference."
function record_compiletime_preference(uuid::UUID, key::String)
    return RECORDING[] === nothing ? nothing : note_row("preference", string(uuid), key, preference_word(uuid, key))
end

"""
    include_dependency(path; track_content=true)

Say that a package depends on a file or folder that it does not `include`, so that its image is made
again when that changes: in content, or else in its time of modification.
"""
function include_dependency(name::AbstractString; track_content::Bool=true)
    RECORDING[] === nothing && return nothing
    path = normpath(source_dir(), name)
    return track_content ? note_row("content", path, content_word(path)) : note_row("time", path, string(mtime(path)))
end

"`__precompile__(false)` at the top of a package has it evaluated in every process, with no image."
__precompile__(allowed::Bool=true) = allowed || RECORDING[] === nothing ? nothing : exit(DECLINED)

# While the image of an extension is made, only those with fewer triggers load, as they would before it.
function may_load_extension(extension::WaitingExtension)
    RECORDING[] === nothing && return true
    extension.record.id in RECORDING[].askers && return false
    target = get(EXTENSIONS, RECORDING[].record.id, nothing)
    return target === nothing || extension.needs ⊊ target.needs
end

# Reads its orders from standard input, as `run_image_process` writes them.
function make_image()
    (path,), load_path, depots, (project,), target, parent, askers... = decode_rows(read(stdin, String))
    copy!(LOAD_PATH, load_path)
    copy!(DEPOT_PATH, depots)
    set_active_project(isempty(project) ? nothing : project)
    id = id_at(target, 1)
    parent == [""] || declare_extension(installed_record(id_at(parent, 1)), id.name)
    package = claim_package(id)::Package
    recording = RECORDING[] = Recording(package.record, PkgId[id_at(row, 1) for row in askers], [heading_row(package.record)])
    begin_package_image()
    haskey(EXTENSIONS, id) && foreach(require, EXTENSIONS[id].needs)
    evaluate_package!(package)
    try
        save_package_image(path, package.modules, encode_rows(recording.rows); code=saves_code())
    catch error
        invokelatest(showerror, stderr, error)
        exit(SAVE_FAILED)
    end
    return nothing
end

# The parent

function run_image_process(record::PackageRecord, path::String)
    extension, recording = get(EXTENSIONS, record.id, nothing), RECORDING[]
    askers = recording === nothing ? PkgId[] : PkgId[recording.askers; recording.record.id]
    orders = RecipeRow[[path], load_path(), map(abspath, DEPOT_PATH), [something(active_project(), "")], [id_words(record.id)...],
                 extension === nothing ? [""] : [id_words(extension.needs[1])...], (RecipeRow([id_words(id)...]) for id in askers)...]
    command = `$(julia_cmd()) --startup-file=no --compiled-modules=yes -e "Base.make_image()"`
    output = IOBuffer()
    process = run(pipeline(ignorestatus(command); stdin=IOBuffer(encode_rows(orders)), stdout=output, stderr=output))
    return (process.termsignal == 0 ? Int(process.exitcode) : SAVE_FAILED), String(take!(output))
end

function drop_oldest_images(folder::String)
    paths = sort!(images_in(folder); by=mtime, rev=true)
    return foreach(path -> rm(path; force=true), Iterators.drop(paths, IMAGES_KEPT))
end

# Makes an image unless another process does so first. Returns the child's exit code and output.
function build_image(record::PackageRecord, path::String)
    # A package that comes to need itself is left to the first process, which can say so.
    RECORDING[] !== nothing && record.id in RECORDING[].askers && return DECLINED, ""
    on_wait() = isinteractive() && @info "Waiting for another process to precompile $(record.id.name)"
    return with_file_lock(path * ".lock"; on_wait) do
        find_image(ImageSearch(), record.id, record) === nothing || return 0, ""
        CoreLogging.@logmsg (isinteractive() ? CoreLogging.Info : CoreLogging.Debug) "Precompiling $(describe(record.id))" _group = :loading
        outcome = run_image_process(record, path)
        drop_oldest_images(dirname(path))
        return outcome
    end
end

function report_build(io::IO, id::PkgId, status::Int, output::String)
    print(io, output)
    status in (0, DECLINED) && return nothing
    return error("Failed to precompile $(describe(id)).")
end

"""
    Base.compilecache(id::PkgId, [io]) -> path or nothing

Make an image of a package unless there is a fresh one. Gives `nothing` if the package allows none,
and throws if its code does. What it prints goes to `io`.
"""
function compilecache(id::PkgId, io::IO=stderr)
    record = installed_record(id)
    status, output = build_image(record, image_path(record))
    report_build(io, id, status, output)
    image = find_image(ImageSearch(), id, record)
    return image === nothing ? nothing : image.path
end

function is_from_source(id::PkgId)
    package = @lock require_lock get(PACKAGES, id, nothing)
    return package !== nothing && package.loader === nothing && image_word(package) == "source"
end

function may_build(record::PackageRecord)
    (SETTINGS.use_compiled_modules != 1 || isempty(DEPOT_PATH)) && return false
    any(((name, uuid),) -> is_from_source(PkgId(uuid, name)), record.dependencies) && return false
    folder = DEPOT_PATH[1]
    while !ispath(folder)
        folder = dirname(abspath(folder))
    end
    return iswritable(folder) && isfile(Sys.BINDIR, julia_exename())
end

function new_image(record::PackageRecord)
    status, output = build_image(record, image_path(record))
    status in (DECLINED, SAVE_FAILED) || report_build(stderr, record.id, status, output)
    status == SAVE_FAILED && @warn "$(record.id.name) could not be precompiled, and is loaded from its source.\n$output"
    return status == 0 ? find_image(ImageSearch(), record.id, record) : nothing
end

# Says whether it worked. An image that turns out to be damaged is removed, to be made again.
function adopt_image!(package::Package, image::PackageImage)
    foreach(((id, need),) -> require(id, need), image.needs)
    all(((id, need),) -> need === nothing || PACKAGES[id].image == need.id, image.needs) || return false
    package.modules = try
        load_package_image(image.path)
    catch error
        error isa ErrorException || rethrow()
        iswritable(dirname(image.path)) && rm(image.path; force=true)
        return false
    end
    package.image = image.id
    register_root!(package, last(package.modules)::Module)
    return true
end

function define_package!(package::Package, found::Union{PackageImage,Nothing})
    record = package.record
    # A system image takes in the packages themselves.
    (SETTINGS.use_compiled_modules == 0 || generating_output(false)) && return evaluate_package!(package)
    image = found === nothing ? find_image(ImageSearch(), record.id, record) : found
    image !== nothing && adopt_image!(package, image) && return nothing
    image = may_build(record) ? new_image(record) : nothing
    image !== nothing && adopt_image!(package, image) && return nothing
    RECORDING[] === nothing || exit(DECLINED)
    SETTINGS.use_compiled_modules == 3 && error("Precompiled image $(describe(record.id)) not available with flags `--compiled-modules=strict`")
    return evaluate_package!(package)
end

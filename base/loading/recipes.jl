# What a package image was made from, and whether that still holds. The recipe is stored in the
# image as its notes: rows of words, the first of which names the row's kind.

const RecipeRow = Vector{String}

encode_rows(rows::Vector{RecipeRow}) = join((join(row, '\0') for row in rows), "\0\x01")
decode_rows(text::String) = RecipeRow[RecipeRow(split(row, '\0')) for row in split(text, "\0\x01")]

id_words(id::PkgId) = (id.name, id.uuid === nothing ? "" : string(id.uuid))
id_at(row::RecipeRow, i::Int) = PkgId(isempty(row[i+1]) ? nothing : UUID(row[i+1]), row[i])

# The settings that change what is in an image.
function image_settings()
    options = JLOptions()
    return string(options.check_bounds, options.opt_level, options.can_inline, options.fast_math, Int(saves_code()))
end
saves_code() = SETTINGS.use_pkgimages == 1 && JLOptions().compile_enabled != 0

heading_row(record::PackageRecord) = String["package", id_words(record.id)..., record.entry, image_settings()]

hash_word(value) = string(hash(value); base=16)

# Sources are compared by content, since a time stamp can miss an edit, and changes with a checkout.
function content_word(path::String)
    text = ccall(:toplevel_read_file, Any, (Cstring,), path)
    return text isa String ? hash_word(text) : isdir(path) ? hash_word(readdir(path)) : "absent"
end

preference_word(uuid::UUID, key::String) = hash_word(get(get_preferences(uuid), key, nothing))

# A fresh image, with those that it was made on, in the order in which they were loaded.
struct PackageImage
    path::String
    id::UInt64
    needs::Vector{Pair{PkgId,Union{PackageImage,Nothing}}} # `nothing` for one that needs no file.
end

const ImageSearch = Dict{PkgId,Union{PackageImage,Nothing}} # The answers so far.

image_folder(id::PkgId, depot::String) = string(depot, "/compiled/", id.name, "/", something(id.uuid, "top-level"))

# A package has an image for each project and each choice of settings, and may use any that is fresh.
function image_path(record::PackageRecord)
    return string(image_folder(record.id, DEPOT_PATH[1]), "/", hash_word(string(record.entry, active_project(), image_settings())), ".img")
end

function images_in(folder::String)
    return isdir(folder) ? String[string(folder, "/", name) for name in readdir(folder) if endswith(name, ".img")] : String[]
end

function still_holds(row::RecipeRow, record::PackageRecord)
    kind = row[1]
    kind == "content" && return content_word(row[2]) == row[3]
    kind == "time" && return string(mtime(row[2])) == row[3]
    kind == "preference" && return preference_word(UUID(row[2]), row[3]) == row[4]
    kind == "name" || return true
    meant = id_at(row, 2)
    return record.id.uuid === nothing ? identify_package(meant.name) == meant : get(record.dependencies, meant.name, nothing) === meant.uuid
end

function check_image(search::ImageSearch, record::PackageRecord, path::String)
    description = describe_package_image(path)
    description === nothing && return nothing
    rows = decode_rows(description[2])
    rows[1] == heading_row(record) && all(row -> still_holds(row, record), rows) || return nothing
    image = PackageImage(path, description[1], [])
    for row in rows
        row[1] == "needs" || continue
        id = id_at(row, 2)
        loaded = @lock require_lock get(PACKAGES, id, nothing)
        has_no_file = is_built_in(id) || loaded !== nothing && loaded.loader === nothing
        need = has_no_file ? nothing : find_image(search, id)
        image_word(has_no_file ? loaded : need) == row[4] && (has_no_file || need !== nothing) || return nothing
        push!(image.needs, id => need)
    end
    return image
end

image_word(image::PackageImage) = string(image.id; base=16)
image_word(package::Package) = is_built_in(package.record.id) ? "" : package.image === nothing ? "source" : string(package.image; base=16)
image_word(::Nothing) = ""

function find_image(search::ImageSearch, id::PkgId, record::Union{PackageRecord,Nothing}=nothing)
    haskey(search, id) && return search[id]
    search[id] = nothing
    record === nothing && (record = find_record(id))
    (record === nothing || record.entry === nothing) && return nothing
    for depot in DEPOT_PATH, path in images_in(image_folder(id, depot))
        image = check_image(search, record, path)
        image === nothing && continue
        # An image that needs this one may need its extensions too.
        foreach(name -> declare_extension(record, name), keys(record.extensions))
        return search[id] = image
    end
    return nothing
end

"Whether `using` would find a fresh image of a package, rather than evaluate its source."
isprecompiled(id::PkgId; ignore_loaded::Bool=false) = is_built_in(id) || find_image(ImageSearch(), id) !== nothing

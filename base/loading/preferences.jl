# The preferences that environments hold for packages. The package Preferences writes them.

const preferences_names = ("JuliaLocalPreferences.toml", "LocalPreferences.toml")

# Tables merge key by key. The keys that `above` lists under "__clear__" are not inherited.
function merged_preferences(below::TOML.Table, above::TOML.Table)
    merged = copy(below)
    cleared = get(above, "__clear__", nothing)
    cleared isa Vector && foreach(key -> delete!(merged, key), cleared)
    for (key, value) in above
        inherited = get(merged, key, nothing)
        merged[key] = inherited isa TOML.Table && value isa TOML.Table ? merged_preferences(inherited, value) : value
    end
    return merged
end

# The preferences of one project, by package name: those that it exports, and then its local ones.
function preference_layers(file::String)
    layers = TOML.Table[table_field(parsed_toml(file), "preferences", file)]
    local_file = first_file_in(dirname(file), preferences_names)
    return local_file === nothing ? layers : push!(layers, parsed_toml(local_file))
end

"The preferences for the package with that UUID, or for all by name, merged over the load path."
function get_preferences(uuid::Union{UUID,Nothing}=nothing)
    preferences = TOML.Table()
    for environment in reverse!(environment_stack())
        environment isa ProjectEnvironment || continue
        for file in reverse!(workspace_chain(environment.file))
            name = uuid === nothing ? nothing : get_uuid_name(file, uuid)
            uuid !== nothing && name === nothing && continue
            for layer in preference_layers(file)
                preferences = merged_preferences(preferences, name === nothing ? layer : table_field(layer, name, file))
            end
        end
    end
    return preferences
end

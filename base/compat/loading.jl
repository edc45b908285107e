# Parts of Julia's code loading that packages call.

# The project file of an entry of `load_path()`; otherwise whether it is a folder of packages.
function env_project_file(environment::String)
    isdir(environment) && return something(project_file_in(environment), true)
    return basename(environment) in project_names && isfile(environment) ? environment : false
end

# Packages import the name. `parsed_toml` keeps a cache of its own, and takes none.
struct TOMLCache end

@eval Filesystem const path_separator_re = r"/+"

@eval CoreLogging env_override_minlevel(group, mod) = is_debugged(mod, group)

# The settings that the command line gives, and how a program reads them back.

# Those that Base acts on. The numbers are the ones that Julia programs compare with.
mutable struct Settings
    isinteractive::Int8
    quiet::Int8
    banner::Int8
    color::Int8
    depwarn::Int8
    startupfile::Int8
    historyfile::Int8
    use_compiled_modules::Int8
    use_pkgimages::Int8
    fast_math::Int8
    debug_level::Int8
    project::Union{Nothing,String}
end

const DEFAULT_SETTINGS = Settings(0, 0, -1, 0, 0, 0, 1, 1, 1, 0, 1, nothing)
const SETTINGS = deepcopy(DEFAULT_SETTINGS)

# Each option's field, and the number for each of its values.
const SETTING_CHOICES = (
    ("interactive", :isinteractive, ("" => 1,)),
    ("quiet", :quiet, ("" => 1,)),
    ("banner", :banner, ("auto" => -1, "no" => 0, "yes" => 1, "short" => 2)),
    ("color", :color, ("auto" => 0, "yes" => 1, "" => 1, "no" => 2)),
    ("depwarn", :depwarn, ("no" => 0, "yes" => 1, "error" => 2)),
    ("startup-file", :startupfile, ("yes" => 1, "no" => 2)),
    ("history-file", :historyfile, ("no" => 0, "yes" => 1)),
    ("compiled-modules", :use_compiled_modules, ("no" => 0, "yes" => 1, "existing" => 2, "strict" => 3)),
    ("pkgimages", :use_pkgimages, ("no" => 0, "yes" => 1, "existing" => 2)),
    ("math-mode", :fast_math, ("user" => 0, "ieee" => 2)),
    ("debug-info", :debug_level, ("0" => 0, "1" => 1, "2" => 2, "" => 2)))

const SETTINGS_CHANGED = RefValue(false)

function reset_settings()
    SETTINGS.isinteractive = Int8(0)
    SETTINGS_CHANGED[] || return nothing
    for field in fieldnames(Settings)
        setfield!(SETTINGS, field, getfield(DEFAULT_SETTINGS, field))
    end
    return nothing
end

# Applies an option that only changes a setting, and says whether it was one.
function apply_setting(name::String, value::String)
    (name === "eval" || name === "print" || name === "load" || name === "module" || name === "profile") && return false
    SETTINGS_CHANGED[] = true
    name === "project" && (SETTINGS.project = value === "" ? "@." : value)
    for (option, field, choices) in SETTING_CHOICES
        option === name || continue
        for (choice, number) in choices
            choice === value && setfield!(SETTINGS, field, number % Int8)
        end
    end
    return true
end

# Those that the engine acts on, laid out as `engine_settings_t`.
struct EngineSettings
    compile_enabled::Int8
    check_bounds::Int8
    opt_level::Int8
    can_inline::Int8
    warn_overwrite::Int8
    warn_scope::Int8
    handle_signals::Int8
    use_sysimage_native_code::Int8
    image_file_specified::Int8
    heap_size_hint::UInt64
    image_file::Ptr{UInt8}
end

# Julia's settings for what Joule does not do.
const FIXED_SETTINGS = (code_coverage=Int8(0), malloc_log=Int8(0), opt_level_min=Int8(0), worker=Int8(0),
    nprocs=Int32(0), incremental=Int8(0), trim=Int8(0), task_metrics=Int8(0))
const UNSET_TEXT_SETTINGS = (:machine_file, :tracked_path, :output_code_coverage, :trace_compile, :outputo, :outputji)

"The settings of this process, as properties with Julia's names and numbers. Text is a C string."
struct JLOptions
    engine::EngineSettings
    JLOptions() = new(ccall(:system_engine_settings, EngineSettings, ()))
end

# A symbol's text never moves or dies.
lasting_text(text::Union{Nothing,String}) = text === nothing ? Ptr{UInt8}() : Core.stringdata(Symbol(text))

@inline function getproperty(options::JLOptions, name::Symbol)
    name === :project && return lasting_text(SETTINGS.project)
    name === :julia_bindir && return lasting_text(Sys.BINDIR)
    name === :julia_bin && return lasting_text(joinpath(Sys.BINDIR, julia_exename()))
    name === :cpu_target && return lasting_text("native")
    name === :nthreads && return Int16(Threads.maxthreadid())
    hasfield(Settings, name) && return getfield(SETTINGS, name)
    haskey(FIXED_SETTINGS, name) && return getfield(FIXED_SETTINGS, name)
    name in UNSET_TEXT_SETTINGS && return Ptr{UInt8}()
    return getfield(getfield(options, :engine), name)
end

propertynames(::JLOptions) = (fieldnames(Settings)..., fieldnames(EngineSettings)..., :julia_bindir, :julia_bin,
    :cpu_target, :nthreads, keys(FIXED_SETTINGS)..., UNSET_TEXT_SETTINGS...)

function show(io::IO, options::JLOptions)
    shown(value) = value isa Ptr ? repr(value == C_NULL ? "" : unsafe_string(value)) : repr(value)
    entries = (string(name, " = ", shown(getproperty(options, name))) for name in propertynames(options))
    print(io, "JLOptions(", join(entries, ", "), ")")
end

"Whether a REPL is running, or will be."
isinteractive() = SETTINGS.isinteractive != 0

"A command that starts Joule with the settings of this process that affect what code means."
function julia_cmd(executable::AbstractString=joinpath(Sys.BINDIR, julia_exename()); cpu_target=nothing)
    words, options = String[executable], JLOptions()
    options.image_file_specified == 1 && push!(words, "-J" * abspath(unsafe_string(options.image_file)))
    options.compile_enabled == 1 || push!(words, options.compile_enabled == 2 ? "--compile=all" : "--compile=min")
    options.check_bounds == 0 || push!(words, options.check_bounds == 1 ? "--check-bounds=yes" : "--check-bounds=no")
    options.opt_level == 2 || push!(words, "-O$(options.opt_level)")
    options.can_inline == 1 || push!(words, "--inline=no")
    for (option, field, choices) in SETTING_CHOICES
        field in (:isinteractive, :quiet, :banner, :historyfile) && continue
        number = getfield(SETTINGS, field)
        number == getfield(DEFAULT_SETTINGS, field) && continue
        push!(words, string("--", option, "=", first(choices[findfirst(choice -> choice.second == number, choices)])))
    end
    return Cmd(words)
end

# Whether what is printed to the descriptor should be in colour.
function takes_color(fd::Integer)
    SETTINGS.color == 0 || return SETTINGS.color == 1
    get(ENV, "FORCE_COLOR", "") === "" || return true
    return is_terminal(Int(fd)) && get(ENV, "NO_COLOR", "") === "" && get(ENV, "TERM", "") !== "dumb"
end

get_have_color() = takes_color(1)

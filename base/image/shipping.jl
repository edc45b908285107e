# Executables and libraries: what goes into one, and how it starts.

const SHIPPED_MAIN = RefValue{Any}(nothing)
const SHIPPED_EXPORTS = CCallable[]

function run_shipped_program(arguments::Vector{Any})
    status = try
        init_process()
        global PROGRAM_FILE = popfirst!(arguments)::String
        for argument in arguments
            push!(ARGS, argument::String)
        end
        result = invokelatest(SHIPPED_MAIN[], ARGS)
        result === nothing ? 0 : result isa Int ? result : Int(Cint(result))::Int
    catch
        invokelatest(display_error, current_exceptions())
        1
    end
    run_exit_hooks(status)
    return status
end

# Returns the address of each exported function, or `nothing` after an error.
function start_library()
    try
        init_process()
        return Ptr{Cvoid}[callback_address(entry.f, entry.result, entry.arguments) for entry in SHIPPED_EXPORTS]
    catch
        invokelatest(display_error, current_exceptions())
        return nothing
    end
end

serve_library() = while true
    wait()
end

# Laid out as `shipment_t`.
mutable struct Shipment
    const signatures::Vector{Any} # The calls that it starts with.
    const values::Vector{Any} # What the engine uses; a symbol stands for the globals of that name.
    const modules::Vector{Any} # The roots of those that `eval` can see.
    const exports::Vector{Any}
    const header::String
    const header_path::String
end

# The standard libraries that the program has not loaded stay only as far as Base needs them.
function forget_unloaded_libraries()
    loaded = Any[root for root in values(loaded_modules)]
    filter!(library -> library.second.root in loaded, BUILT_LIBRARIES)
    filter!(package -> package.first in loaded, PACKAGE_ROOTS)
    return loaded
end

function prepare_executable()
    main = SHIPPED_MAIN[] = entry_point()
    main === nothing && error("--output-exe needs an entry point: define `function (@main)(args) ... end`")
    hasmethod(main, Tuple{Vector{String}}) || error("`main` must accept a `Vector{String}` of arguments")
    signatures = Any[Tuple{typeof(main),Vector{String}}, Tuple{typeof(run_shipped_program),Vector{Any}}]
    return Shipment(signatures, Any[:run_shipped_program], forget_unloaded_libraries(), Any[], "", "")
end

function prepare_library(path::String)
    modules = forget_unloaded_libraries()
    entries = empty!(SHIPPED_EXPORTS)
    foreach(mod -> mod === Base || mod === Core || collect_ccallables!(entries, mod), modules)
    isempty(entries) && error("--output-lib needs a function to export: define one with `Base.@ccallable`")
    for (i, entry) in enumerate(entries)
        is_c_name(entry.name) || error("cannot export `$(entry.name)`: C does not allow that name")
        any(other -> other.name == entry.name, entries[1:i-1]) && error("cannot export `$(entry.name)` twice")
    end
    received(type) = type <: Ref && isabstracttype(type) ? type.parameters[1] : type
    signatures = Any[Tuple{Core.Typeof(entry.f),map(received, entry.arguments.parameters)...} for entry in entries]
    name = basename(path)
    header_path = joinpath(dirname(path), first(split(name, ".so"; limit=2)) * ".h")
    header_path == path && error("the library $path would be overwritten by its own header")
    return Shipment(signatures, Any[:start_library, :serve_library, :run_exit_hooks], modules,
        Any[entry.name for entry in entries], c_header(entries, name), header_path)
end

function prepare_shipment(path::String, is_library::Bool)
    shipment = is_library ? prepare_library(path) : prepare_executable()
    push!(shipment.values, :__init__)
    for mod in Core.image_initializers
        push!(shipment.signatures, Tuple{typeof(mod.__init__)})
    end
    return shipment
end

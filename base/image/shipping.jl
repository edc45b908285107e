# Executables and libraries: what goes into one, and how it starts.

const SHIPPED_EXPORTS = CCallable[]

show_failure(io::IO, @nospecialize(error)) = display_error(io, current_exceptions())

# What `show` prints of the error, or `nothing` if that fails.
function failure_text(show::Function, @nospecialize(error))
    buffer = IOBuffer()
    try
        invokelatest(show, IOContext(buffer, :color => takes_color(2)), error)
        return String(take!(buffer))
    catch
        return nothing
    end
end

put_error_text(text::String) = ccall(:stdio_write, Cint, (Cint, Ptr{UInt8}, Csize_t, Bool), 2, text, sizeof(text), false)

# A trimmed program may lack the methods for a full report. The engine then shows the backtrace,
# and the exception too if need be.
@noinline function report_failure(@nospecialize error)
    text = invokelatest(failure_text, show_failure, error)::Union{String,Nothing}
    text === nothing || return put_error_text(text)
    put_error_text("ERROR: ")
    text = invokelatest(failure_text, showerror, error)::Union{String,Nothing}
    text === nothing && return ccall(:exception_print_raw, Cvoid, (Any,), current_task())
    put_error_text(text)
    put_error_text("\n")
    ccall(:exception_print_frames, Cvoid, (Any,), current_task())
end

# A trimmed program keeps the methods that this calls.
function rehearse_reports()
    errors = Any[ErrorException("a"), ArgumentError("a"), DivideError(), DomainError(-1.5, "a"), SystemError("a", 2), IOError("a", 1),
        AssertionError("a"), EOFError(), OverflowError("a"), DimensionMismatch("a"), BoundsError([1], (2,)), InexactError(:a, Int, 0.5),
        InvalidStateException("a", :a), StringIndexError("é", 2), StackOverflowError(), OutOfMemoryError(), InterruptException()]
    for sample in (1, 'c', "text", SubString("text", 2), :name)
        push!(errors, KeyError(sample), ArgumentError("a $sample $(repr(sample))"))
    end
    foreach(error -> failure_text(showerror, error), errors)
    foreach(atexit, (() -> nothing, status -> nothing))
    run_exit_hooks(0)
end

function run_shipped_program(main::F, arguments::Vector{Any}) where {F}
    status = try
        init_process()
        global PROGRAM_FILE = popfirst!(arguments)::String
        for argument in arguments
            push!(ARGS, argument::String)
        end
        result = main(ARGS)
        result === nothing ? 0 : Int(Cint(result))::Int
    catch error
        report_failure(error)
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
    catch error
        report_failure(error)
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
    const reports::Vector{Any} # Functions that `rehearse_reports` covers.
    const registrars::Vector{Any} # Functions whose first argument is called later.
    const reflections::Vector{Any} # Functions that look at methods or globals which are not called.
    const writers::Vector{Any} # Functions that make the text of an exception.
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
    main = entry_point()
    main === nothing && error("--output-exe needs an entry point: define `function (@main)(args) ... end`")
    hasmethod(main, Tuple{Vector{String}}) || error("`main` must accept a `Vector{String}` of arguments")
    Core.eval(Base, :(const SHIPPED_MAIN = $main))
    signatures = Any[Tuple{typeof(run_shipped_program),typeof(main),Vector{Any}}]
    for method in methods(showerror)
        root = moduleroot(method.module)
        (root === Base || haskey(BUILT_LIBRARIES, string(nameof(root))) || method.nargs != 3) && continue
        push!(signatures, typeintersect(method.sig, Tuple{typeof(showerror),IOContext{IOBuffer},Any}))
    end
    return Shipment(signatures, Any[:run_shipped_program, :SHIPPED_MAIN], forget_unloaded_libraries(), Any[],
        Any[failure_text, run_exit_hooks], Any[atexit, finalizer, Task],
        Any[names, unsorted_names, methods, hasmethod, which, code_lowered, Docs.meta, current_exceptions],
        Any[error, string, repr, print, show, sprint, summary, join], "", "")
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
        Any[entry.name for entry in entries], Any[], Any[], Any[], Any[], c_header(entries, name), header_path)
end

function prepare_shipment(path::String, is_library::Bool)
    shipment = is_library ? prepare_library(path) : prepare_executable()
    push!(shipment.values, :__init__)
    for mod in Core.image_initializers
        push!(shipment.signatures, Tuple{typeof(mod.__init__)})
    end
    return shipment
end

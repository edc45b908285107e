# Reports on the running process and its machine, and the clipboard.

function variable_rows!(rows::Vector{Any}, mod::Module, prefix::String, pattern::Regex, all::Bool, imported::Bool,
                        recursive::Bool)
    for name in names(mod; all, imported)
        isdefined(mod, name) || continue
        value = getglobal(mod, name)
        recursive && value isa Module && value !== mod && parentmodule(value) === mod && nameof(value) === name &&
            value !== Base && variable_rows!(rows, value, "$prefix$name.", pattern, all, imported, true)
        occursin(pattern, String(name)) || continue
        is_sized = !(value === Base || value === Core || value === Main)
        size = is_sized ? Base.summarysize(value) : typemax(Int)
        push!(rows, (name="$prefix$name", size, shown=is_sized ? Base.format_bytes(size) : "", summary=summary(value)))
    end
    return rows
end

"""
    varinfo([mod], [pattern]; all=false, imported=false, recursive=false, sortby=:name, minsize=0)

A Markdown table of the public globals of a module, with the memory that each holds. `all` and
`imported` add names as they do for `names`, `recursive` goes into submodules, `minsize` drops small
values, and `sortby` is `:name`, `:size` or `:summary`.
"""
function varinfo(mod::Module=Base.active_module(), pattern::Regex=r""; all::Bool=false, imported::Bool=false,
                 recursive::Bool=false, sortby::Symbol=:name, minsize::Int=0)
    sortby in (:name, :size, :summary) ||
        throw(ArgumentError("`sortby` must be :name, :size or :summary, not $(repr(sortby))"))
    rows = filter!(row -> row.size >= minsize, variable_rows!(Any[], mod, "", pattern, all, imported, recursive))
    sort!(rows; by=row -> getfield(row, sortby), rev=sortby === :size)
    cells = Vector{Any}[Any[row.name, row.shown, row.summary] for row in rows]
    return Markdown.MD(Any[Markdown.Table(pushfirst!(cells, Any["name", "size", "summary"]), [:l, :r, :l])])
end
varinfo(pattern::Regex; options...) = varinfo(Base.active_module(), pattern; options...)

function processor_model()
    found = match(r"^model name\s*: (.*)$"m, read("/proc/cpuinfo", String))
    return found === nothing ? "unknown" : found[1]
end

"""
    versioninfo([io]; verbose=false)

Print the versions of Joule and of the language, the machine, and the environment variables that
affect them. `verbose` adds memory, load and the variables that hold paths.
"""
function versioninfo(io::IO=stdout; verbose::Bool=false)
    println(io, "Julia Version ", VERSION, "\nJoule Version ", Base.joule_version(), "\nPlatform Info:")
    println(io, "  OS: ", Sys.KERNEL, " (", Sys.MACHINE, ")\n  CPU: ", Sys.CPU_THREADS, " × ", processor_model())
    if verbose
        println(io, "  Memory: ", Base.format_bytes(Sys.total_memory()), " (", Base.format_bytes(Sys.free_memory()), " free)")
        println(io, "  Uptime: ", Sys.uptime(), " sec\n  Load Avg: ", join(Sys.loadavg(), "  "))
    end
    println(io, "  WORD_SIZE: ", Sys.WORD_SIZE)
    println(io, "Threads: ", Threads.nthreads(:default), " default, ", Threads.nthreads(:interactive),
            " interactive (on ", Sys.CPU_THREADS, " virtual cores)")
    relevant = verbose ? r"^(JULIA|JOULE|LD_)|PATH|FLAG|^TERM$|HOME" : r"^(JULIA|JOULE|LD_)"
    variables = sort!(filter(name -> occursin(relevant, name), collect(keys(ENV))))
    isempty(variables) || println(io, "Environment:")
    foreach(name -> println(io, "  ", name, " = ", ENV[name]), variables)
end

"The floating-point operations per second of a matrix product; see `LinearAlgebra.peakflops`."
peakflops(n::Integer=4096; options...) = invokelatest(Base.require(InteractiveUtils, :LinearAlgebra).peakflops, n; options...)

# The variable that shows a program's display server to be there, and how it copies and pastes.
const CLIPBOARD_PROGRAMS = (("WAYLAND_DISPLAY", ["wl-copy"], ["wl-paste", "--no-newline"]),
    ("DISPLAY", ["xclip", "-selection", "clipboard", "-in"], ["xclip", "-selection", "clipboard", "-out"]),
    ("DISPLAY", ["xsel", "--clipboard", "--input"], ["xsel", "--clipboard", "--output"]))

function clipboard_commands()
    for (variable, copy, paste) in CLIPBOARD_PROGRAMS
        haskey(ENV, variable) && Sys.which(copy[1]) !== nothing && return Cmd(copy), Cmd(paste)
    end
    error("no clipboard found: it needs a display, and one of wl-copy, xclip and xsel")
end

"""
    clipboard(x)
    clipboard() -> String

Put the printed form of `x` on the system's clipboard, or get the text that is there.
"""
clipboard(x) = (open(io -> print(io, x), clipboard_commands()[1], "w"); nothing)
clipboard() = read(clipboard_commands()[2], String)

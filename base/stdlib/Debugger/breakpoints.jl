# Breakpoints as the user states them, and the instructions that they come to.

mutable struct Breakpoint
    const subject::Any # A function, a method or the end of a file's path.
    const line::Int    # 0 for the start of a method.
    const condition::Any
    is_enabled::Bool
end

const BREAKPOINTS = Breakpoint[]
const BREAKS_ON_ERROR = Ref(false)

function Base.show(io::IO, point::Breakpoint)
    subject = point.subject
    subject isa Method ? Base.show_declaration(io, subject) : print(io, subject)
    point.line > 0 && print(io, ':', point.line)
    point.condition === nothing || print(io, " if ", point.condition)
    point.is_enabled || print(io, " (disabled)")
    return nothing
end

function add_breakpoint(@nospecialize(subject), line::Integer, @nospecialize(condition))
    filter!(point -> !(point.subject == subject && point.line == line), BREAKPOINTS)
    push!(BREAKPOINTS, Breakpoint(subject, line, condition, true))
    update_session()
    return BREAKPOINTS[end]
end

const Condition = Union{Expr,Symbol,Nothing}

checked_line(line::Integer) = line > 0 ? line : throw(ArgumentError("a breakpoint's line must be positive, not $line"))

"""
    breakpoint(f[, types][, line][, condition])
    breakpoint(method[, line][, condition])
    breakpoint(file, line[, condition])

Have `@run` and `@enter` stop on entering the methods of `f`, or before a line. `file` may be just the
end of a path, and need not be loaded yet. `condition` is a quoted expression in the frame's
variables. Gives a handle for `Debugger.remove`, `Debugger.enable` and `Debugger.disable`.

```jldoctest
julia> area(r) = π * r^2;

julia> point = breakpoint(area, :(r < 0))
area if r < 0

julia> Debugger.remove(point)
```
"""
breakpoint(subject::Union{Function,Type,Method}, condition::Condition=nothing) = add_breakpoint(subject, 0, condition)
breakpoint(subject::Union{Function,Type,Method}, line::Integer, condition::Condition=nothing) = add_breakpoint(subject, checked_line(line), condition)
breakpoint(f::Union{Function,Type}, types::Union{Tuple,Type{<:Tuple}}, rest...) = breakpoint(which(f, types), rest...)
breakpoint(file::AbstractString, line::Integer, condition::Condition=nothing) =
    add_breakpoint(String(startswith(file, "./") || startswith(file, "../") ? abspath(file) : normpath(file)), checked_line(line), condition)

"The breakpoints that are set."
breakpoints() = copy(BREAKPOINTS)

"Delete a breakpoint, or all of them."
remove(points::Breakpoint...) = (isempty(points) ? empty!(BREAKPOINTS) : filter!(!in(points), BREAKPOINTS); update_session())

function set_enabled(choose, points)
    foreach(point -> point.is_enabled = choose(point), isempty(points) ? BREAKPOINTS : points)
    update_session()
end

"Have a breakpoint, or all of them, stop the program again."
enable(points::Breakpoint...) = set_enabled(Returns(true), points)

"Keep a breakpoint, or all of them, from stopping the program."
disable(points::Breakpoint...) = set_enabled(Returns(false), points)

"Enable a breakpoint if it is disabled, and the other way round."
toggle(point::Breakpoint) = set_enabled(point -> !point.is_enabled, (point,))

function set_breaking(on::Bool, state::Symbol)
    state === :error || throw(ArgumentError("the debugger can break only on :error, not on :$state"))
    BREAKS_ON_ERROR[] = on
    update_session()
end

"""
    break_on(:error)

When an exception ends a call under `@run` or `@enter`, open the prompt on the frames as they were
when it was thrown.
"""
break_on(state::Symbol) = set_breaking(true, state)

"Undo `break_on`."
break_off(state::Symbol) = set_breaking(false, state)

# Finding instructions.

struct Stop
    code::Bytecode
    pc::Int
    point::Union{Breakpoint,Nothing} # `nothing` for `@bp`.
end

is_in_file(file::Symbol, ending::String) = (path = String(file); path == ending || endswith(path, "/" * ending))

# The body of a method with keywords or optional arguments is another method from the same line.
shares_definition(code::Bytecode, method::Method) = code.line == method.line && code.file === method.file && shown_name(code) === method.name

# Code that is not yet a method can be known only by its name and module.
function codes_of(point::Breakpoint, codes::Vector{Bytecode}, is_new::Bool)
    subject = point.subject
    subject isa String && return filter(code -> is_in_file(code.file, subject), codes)
    subject isa Method && return filter(code -> shares_definition(code, subject), codes)
    name = subject isa Type ? nameof(Base.unwrap_unionall(subject)) : nameof(subject)
    named = filter(code -> code.name === name || (startswith(String(code.name), '#') && shown_name(code) === name), codes)
    is_new && return filter!(code -> isdefined(code.module, name) && getglobal(code.module, name) === subject, named)
    own = subject isa UnionAll ? Base.intersecting_methods(Tuple{Type{<:subject},Vararg}) : methods(subject).ms
    return filter!(code -> any(method -> shares_definition(code, method), own), named)
end

first_on_line(code::Bytecode, line::Int) = findfirst(instruction -> instruction.line == line && instruction.file === code.file, instructions(code))

# A line with no code of its own stands for the next one in the innermost method around it.
function line_stops(point::Breakpoint, codes::Vector{Bytecode})
    exact = filter(code -> first_on_line(code, point.line) !== nothing, codes)
    any(!is_toplevel, exact) && filter!(!is_toplevel, exact)
    isempty(exact) || return Stop[Stop(code, instructions(code)[first_on_line(code, point.line)].pc, point) for code in exact]
    found = Stop[]
    for code in sort(filter(code -> code.line <= point.line, codes); by=code -> code.line, rev=true)
        later = filter(instruction -> instruction.line > point.line && instruction.file === code.file, instructions(code))
        isempty(later) || (!isempty(found) && code.line < found[1].code.line) ||
            push!(found, Stop(code, argmin(instruction -> instruction.line, later).pc, point))
    end
    return found
end

function entry_stop(point::Breakpoint, code::Bytecode)
    listed = instructions(code)
    return Stop(code, listed[findfirst(instruction -> !is_unpacking(code, instruction), listed)].pc, point)
end

function has_marker(code::Bytecode)
    for constant in code.constants
        constant === marker && return true
    end
    return false
end

function find_stops(codes::Vector{Bytecode}, is_new::Bool)
    found = Stop[]
    for code in codes
        has_marker(code) || continue
        append!(found, Stop(code, instruction.pc, nothing) for instruction in instructions(code) if callee_constant(instruction) === marker)
    end
    for point in BREAKPOINTS
        point.is_enabled || continue
        bodies = filter!(code -> forwarding_call(code) < 0, codes_of(point, codes, is_new))
        append!(found, point.line > 0 ? line_stops(point, bodies) : Stop[entry_stop(point, code) for code in bodies])
    end
    return found
end

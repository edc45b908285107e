# Showing where inference gave up, and what the interpreter saw there.

const MOST_SPLIT_TYPES = 4

is_exact(@nospecialize T) = T isa Core.Const || T === Union{} || (Base.isdispatchtuple(Tuple{T}) && T !== Core.Box)
is_small_union(@nospecialize T) = T isa Union && length(Base.uniontypes(T)) <= MOST_SPLIT_TYPES && all(is_exact, Base.uniontypes(T))

# Without colour, a type that may cost time is in capitals.
function print_judged(io::IO, @nospecialize(T), matters::Bool=true)
    text = repr(T; context=io)
    (is_exact(T) || !matters) && return printstyled(io, "::", text; color=matters ? :cyan : :light_black)
    printstyled(io, "::", get(io, :color, false)::Bool ? text : uppercase(text); bold=true, color=is_small_union(T) ? :yellow : :light_red)
end

function print_observed(io::IO, types::Vector{Any})
    isempty(types) || printstyled(io, "  # observed: ", join((T === Vararg ? "…" : repr(T; context=io) for T in types), ", "); color=:green)
end

function print_variables(io::IO, heading::String, info::Core.CodeInfo, slots)
    isempty(slots) || println(io, heading)
    for slot in slots
        print(io, "  ", Base.slot_name(IOContext(io, :slotnames => info.slotnames), slot))
        print_judged(io, info.slottypes[slot])
        println(io)
    end
end

function print_warntype(io::IO, info::Core.CodeInfo)
    instance = info.parent
    print(io, "MethodInstance for ")
    Base.show_callee_type(io, Base.unwrap_unionall(instance.specTypes).parameters[1])
    println(io, '(', join(("::$T" for T in Base.unwrap_unionall(instance.specTypes).parameters[2:end]), ", "), ")\n  from ", instance.def)
    isempty(instance.sparam_vals) || println(io, "Static Parameters")
    for (name, value) in zip(instance.def.code.static_names, instance.sparam_vals)
        value isa TypeVar ? println(io, "  ", value) : println(io, "  ", name, " = ", value)
    end
    print_variables(io, "Arguments", info, 1:info.nargs)
    print_variables(io, "Locals", info, filter(slot -> info.slottypes[slot] !== Union{}, info.nargs+1:length(info.slottypes)))
    print(io, "Body")
    print_judged(io, info.rettype)
    println(io)
    Base.show_statements(io, info) do inner, i, is_used
        T = info.ssavaluetypes[i]
        statement = info.code[i]
        !is_used && !isexpr(statement, :call) && return
        print_judged(inner, T, is_used)
        is_exact(T) || is_small_union(T) || !is_used || print_observed(inner, info.observed[i])
    end
    println(io)
end

"""
    code_warntype([io], f[, types]; debuginfo=:default, optimize=false)

Print the lowered code of each method of `f` for such arguments, with its inferred types. Small
unions are yellow, other types that are not concrete red, and both in capitals where there is no
colour. If the method has run more than once, or has looped, each red value is followed by the types
that it was observed to have: Joule compiles for those.
"""
function code_warntype(io::IO, @nospecialize(f), @nospecialize(types=Base.default_tt(f)); debuginfo::Symbol=:default,
                       optimize::Bool=false)
    for (info, _) in code_typed(f, types; debuginfo, optimize)
        info.observed === nothing && (info.observed = fill(Any[], length(info.code)))
        print_warntype(io, info)
    end
end
code_warntype(@nospecialize(f), @nospecialize(types=Base.default_tt(f)); options...) = code_warntype(stdout, f, types; options...)

# Showing types: aliases such as `Vector{T}`, and `where` clauses cut down to what a reader needs.

# An alias, as the variables it takes and the type they make.
struct TypeAlias
    owner::Module
    name::Symbol
    variables::Vector{TypeVar}
    body::Any
end

function split_where(@nospecialize(T))
    variables = TypeVar[]
    while T isa UnionAll
        push!(variables, T.var)
        T = T.body
    end
    return variables, T
end

# The constants among `candidates` that name some, but not all, instances of a parametric type.
function find_aliases(owner::Module, candidates)
    aliases = TypeAlias[]
    for name in candidates
        (isdefinedglobal(owner, name) && isconst(owner, name)) || continue
        value = getglobal(owner, name)
        value isa Type || continue
        variables, body = split_where(value)
        if body isa Union ? !isempty(variables) && body.a isa DataType && body.b isa DataType :
           body isa DataType && !isempty(body.parameters) && value !== body.name.wrapper && !(body.name === Tuple.name)
            push!(aliases, TypeAlias(owner, name, variables, body))
        end
    end
    return aliases
end

const BASE_ALIASES = find_aliases(Base, (:Vector, :Matrix, :VecOrMat, :AbstractVector, :AbstractMatrix,
    :AbstractVecOrMat, :DenseVector, :DenseMatrix, :DenseVecOrMat, :BitVector, :BitMatrix, :ComplexF16,
    :ComplexF32, :ComplexF64, :Fix1, :Fix2, :RowSlices, :ColumnSlices))

# The module that was last searched, the world then, and its aliases.
const RECENT_ALIASES = Ref{Tuple{Module,UInt,Vector{TypeAlias}}}((Base, 0, BASE_ALIASES))

function aliases_in(owner::Module)
    (owner === Core || owner === Base) && return BASE_ALIASES
    world = newest_world()
    recent = RECENT_ALIASES[]
    recent[1] === owner && recent[2] == world && return recent[3]
    aliases = invokelatest(find_aliases, owner, names(owner; all=owner === Main))::Vector{TypeAlias}
    RECENT_ALIASES[] = (owner, world, aliases)
    return aliases
end

has_free_variables(@nospecialize(T)) = T isa TypeVar || Core.typeflag(T, :hasfreevars)

function is_within_bounds(@nospecialize(T), variable::TypeVar)
    (has_free_variables(variable.lb) || has_free_variables(variable.ub)) && return true
    return T isa Type ? variable.lb <: T <: variable.ub : variable.ub === Any
end

# Whether `T` is `pattern` for some `values` of the alias's variables, which this fills in.
function match_alias!(values::Vector{Any}, alias::TypeAlias, @nospecialize(pattern), @nospecialize(T))
    if pattern isa TypeVar
        i = findfirst(variable -> variable === pattern, alias.variables)
        i === nothing && return false
        isassigned(values, i) && return values[i] === T
        values[i] = T
        return T isa TypeVar || !has_free_variables(T) && is_within_bounds(T, pattern)
    elseif pattern isa Union
        return T isa Union && match_alias!(values, alias, pattern.a, T.a) && match_alias!(values, alias, pattern.b, T.b)
    elseif pattern isa DataType && T isa DataType && pattern.name === T.name
        length(pattern.parameters) == length(T.parameters) || return false
        for i in 1:length(T.parameters)
            match_alias!(values, alias, pattern.parameters[i], T.parameters[i]) || return false
        end
        return true
    end
    return pattern === T
end

# The one alias that fits `T`, with its arguments, or `nothing`.
function find_alias(io::IO, @nospecialize(T))
    get(io, :aliases, true)::Bool || return nothing
    member = T isa Union ? T.a : T
    (member isa DataType && length(member.parameters) > 0) || return nothing
    found = nothing
    for alias in aliases_in(member.name.module)
        (alias.body isa Union ? T isa Union : T isa DataType && alias.body.name === T.name) || continue
        values = Vector{Any}(undef, length(alias.variables))
        match_alias!(values, alias, alias.body, T) && all(i -> isassigned(values, i), eachindex(values)) || continue
        all(value -> !(value isa TypeVar) || (:unionall_env => value) in io, values) || continue
        found === nothing || return nothing
        found = (alias, values)
    end
    return found
end

function has_alias(io::IO, @nospecialize(T))
    variables, body = split_where(T)
    return find_alias(with_variables(io, variables), body) !== nothing
end

function occurrences(variable::TypeVar, @nospecialize(T))
    T === variable && return 1
    T isa Union && return occurrences(variable, T.a) + occurrences(variable, T.b)
    if T isa UnionAll
        return occurrences(variable, T.var.lb) + occurrences(variable, T.var.ub) + occurrences(variable, T.body)
    elseif T isa Core.TypeofVararg
        return (isdefined(T, :T) ? occurrences(variable, T.T) : 0) + (isdefined(T, :N) ? occurrences(variable, T.N) : 0)
    end
    return T isa DataType && has_free_variables(T) ? occurrences_in(variable, T.parameters) : 0
end

function occurrences_in(variable::TypeVar, types)
    total = 0
    for T in types
        total += occurrences(variable, T)::Int
    end
    return total
end

function occurs_once(variable::TypeVar, parameters::Vector{Any}, bound::Vector{TypeVar})
    return occurrences_in(variable, parameters) == 1 &&
           all(other -> occurrences_in(variable, (other.lb, other.ub)) == 0, bound)
end

# Writes `{parameters}`, and removes from `bound` the variables that need no `where`: those at the
# end that range as they were `declared`, and unnamed ones that can be written `<:T`.
function show_parameters(io::IO, parameters::Vector{Any}, declared::Vector{TypeVar}, bound::Vector{TypeVar})
    while !isempty(parameters) && !isempty(bound) && parameters[end] === bound[end]
        variable, original = bound[end], declared[length(parameters)]
        same_range = variable.lb == original.lb && (variable.ub == original.ub || variable.name === original.name && has_free_variables(original.ub))
        (same_range && occurs_once(variable, parameters, bound)) || break
        pop!(parameters)
        pop!(bound)
    end
    for (i, parameter) in enumerate(parameters)
        print(io, i == 1 ? "{" : ", ")
        if parameter isa TypeVar && startswith(String(parameter.name), '#') && any(v -> v === parameter, bound) &&
           (parameter.lb === Union{} || parameter.ub === Any) && occurs_once(parameter, parameters, bound)
            print(io, parameter.lb === Union{} ? "<:" : ">:")
            show_parameter(io, parameter.lb === Union{} ? parameter.ub : parameter.lb)
            filter!(v -> v !== parameter, bound)
        else
            show_parameter(io, parameter)
        end
    end
    return print(io, isempty(parameters) ? "" : "}")
end

show_parameter(io::IO, @nospecialize(parameter)) = show(with_property(io, :typeinfo, Any), parameter)

function show_list_of_types(io::IO, types)
    for (i, T) in enumerate(types)
        i > 1 && print(io, ", ")
        show_parameter(io, T)
    end
end

# Four or more equal types at the end are written as one.
function show_tuple_type(io::IO, @nospecialize(T))
    types = Any[T.parameters...]
    run = 0
    while run < length(types) && types[end-run] === types[end]
        run += 1
    end
    if run > 3
        repeated = types[end]
        resize!(types, length(types) - run)
        push!(types, Vararg{repeated,run})
    end
    if length(types) == 1 && types[1] isa Core.TypeofVararg && isdefined(types[1], :N)
        print(io, "NTuple{")
        show_list_of_types(io, (types[1].N, types[1].T))
    else
        print(io, "Tuple{")
        show_list_of_types(io, types)
    end
    return print(io, '}')
end

function has_field_syntax(@nospecialize(T::DataType))
    names, types = T.parameters[1], T.parameters[2]
    return names isa Tuple && types isa DataType && length(types.parameters) == length(names) &&
           !any(type -> type isa Core.TypeofVararg, types.parameters)
end

function show_named_tuple_type(io::IO, @nospecialize(T::DataType))
    print(io, "@NamedTuple{")
    for (i, type) in enumerate(T.parameters[2].parameters)
        i > 1 && print(io, ", ")
        show_name(io, T.parameters[1][i])
        type === Any || (print(io, "::"); show_parameter(io, type))
    end
    return print(io, '}')
end

function union_members!(members::Vector{Any}, @nospecialize(T))
    return T isa Union ? union_members!(union_members!(members, T.a), T.b) : push!(members, T)
end

# The worlds in which its name meant a type that has since been defined anew; or `nothing`.
function former_worlds(name::Core.TypeName)
    invokelatest(isdefinedglobal, name.module, name.name) || return nothing
    partition, stop = convert(Core.Binding, GlobalRef(name.module, name.name)).partitions, nothing
    while !(isdefined(partition, :restriction) && partition.restriction === name.wrapper)
        isdefined(partition, :older) || return nothing
        partition, stop = partition.older, Int(partition.min_world) - 1
    end
    return stop === nothing ? nothing : Int(partition.min_world):stop
end

function show_type_name(io::IO, name::Core.TypeName)
    worlds = name.module === Core || name.module === Base ? nothing : former_worlds(name)
    worlds === nothing || print(io, "@world(")
    show_global(io, name.module, name.name, get(io, :module, Main))
    return worlds === nothing ? nothing : print(io, ", ", worlds, ')')
end

function show_type_body(io::IO, @nospecialize(T), bound::Vector{TypeVar})
    aliased = find_alias(io, T)
    if aliased !== nothing
        alias, values = aliased
        show_global(io, alias.owner, alias.name, get(io, :module, Main))
        show_parameters(io, values, alias.variables, bound)
    elseif T isa Union
        members = union_members!(Any[], T)
        comes_last = member -> !has_free_variables(member) && has_alias(io, member)
        print(io, "Union{")
        show_list_of_types(io, append!(filter(!comes_last, members), filter(comes_last, members)))
        print(io, '}')
    elseif !(T isa DataType)
        T === Union{} ? print(io, "Union{}") : show(io, T)
    elseif T.name === Tuple.name
        T === Tuple ? print(io, "Tuple") : show_tuple_type(io, T)
    elseif T.name === NamedTuple.body.body.name && has_field_syntax(T)
        show_named_tuple_type(io, T)
    elseif is_named_function_type(T)
        print(io, "typeof(")
        show_global(io, T.name.module, T.name.singletonname, get(io, :module, Main))
        print(io, ')')
    else
        show_type_name(io, T.name)
        length(T.parameters) > 0 && show_parameters(io, Any[T.parameters...], split_where(T.name.wrapper)[1], bound)
    end
    return nothing
end

# `io`, knowing that `variables` are bound, so that they are shown by name alone.
function with_variables(io::IO, variables::Vector{TypeVar})
    for variable in variables
        io = with_property(io, :unionall_env, variable)
    end
    return io
end

function show_where(io::IO, variables::Vector{TypeVar})
    isempty(variables) && return
    print(io, length(variables) == 1 ? " where " : " where {")
    for (i, variable) in enumerate(variables)
        i > 1 && print(io, ", ")
        show_bounded(io, variable)
    end
    return print(io, length(variables) == 1 ? "" : "}")
end

function show(io::IO, @nospecialize(T::Type))
    if T isa DataType && length(T.parameters) == 0 && T.name !== Tuple.name && !(T <: Function)
        return show_type_name(io, T.name)
    end
    bound, body = split_where(T)
    inner = with_variables(io, bound)
    show_type_body(inner, body, bound)
    return show_where(inner, bound)
end

function show(io::IO, ::MIME"text/plain", @nospecialize(T::Type))
    show(io, T)
    get(io, :compact, false)::Bool && return
    if has_alias(io, T)
        printstyled(io, " (alias for ", repr(T; context=with_property(io, :aliases, false)), ')'; color=:light_black)
    elseif T isa DataType && is_named_function_type(T)
        print(io, " (singleton type of function ", T.name.singletonname, ", subtype of Function)")
    end
    return nothing
end

function show_bound(io::IO, @nospecialize(bound))
    body = split_where(bound)[2]
    enclose = bound isa UnionAll && !(body isa DataType && bound === body.name.wrapper)
    return enclose ? print(io, '(', bound, ')') : show(io, bound)
end

function show_bounded(io::IO, variable::TypeVar)
    has_lower, has_upper = variable.lb !== Union{}, variable.ub !== Any
    has_lower && has_upper && (show_bound(io, variable.lb); print(io, "<:"))
    show_name(io, variable.name)
    if has_lower || has_upper
        print(io, has_upper ? "<:" : ">:")
        show_bound(io, has_upper ? variable.ub : variable.lb)
    end
    return nothing
end

show(io::IO, variable::TypeVar) = (:unionall_env => variable) in io ? show_name(io, variable.name) : show_bounded(io, variable)

function show(io::IO, vararg::Core.TypeofVararg)
    print(io, "Vararg")
    isdefined(vararg, :T) || return
    print(io, '{')
    show_list_of_types(io, isdefined(vararg, :N) ? (vararg.T, vararg.N) : (vararg.T,))
    return print(io, '}')
end

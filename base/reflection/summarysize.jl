# Measuring the memory that a value keeps alive.

"""
The bytes used by everything that `x` reaches, each object counted once. Objects of the types
`exclude` count for nothing.
"""
function summarysize(@nospecialize(x); exclude=Union{DataType,Core.TypeName,Core.MethodInstance},
                     chargeall=Union{})
    seen = IdSet{Any}()
    pending = Any[]
    total = own_size(x)
    push!(seen, x)
    push_references!(pending, x)
    while !isempty(pending)
        item = pop!(pending)
        (isa(item, exclude) && !isa(item, chargeall) || in!(item, seen)) && continue
        total += own_size(item)
        push_references!(pending, item)
    end
    return total
end

own_size(@nospecialize x) = Core.sizeof(typeof(x))
own_size(::Symbol) = 0
own_size(x::String) = 8 + Core.sizeof(x)
own_size(x::Core.SimpleVector) = 8 + 8 * length(x)
own_size(x::Memory{T}) where {T} = 16 + (issingletontype(T) ? 0 : length(x) * Core.elementsize(T))

# A part that is stored inline has been counted with its owner; only its references remain.
function push_part!(pending::Vector{Any}, @nospecialize(part), @nospecialize(declared))
    isbitsunion(declared) && return pending
    return allocatedinline(declared) ? push_references!(pending, part) : push!(pending, part)
end

function push_references!(pending::Vector{Any}, @nospecialize x)
    isbits(x) && return pending
    for i in 1:nfields(x)
        isdefined(x, i) && push_part!(pending, getfield(x, i), fieldtype(typeof(x), i))
    end
    return pending
end

push_references!(pending::Vector{Any}, ::WeakRef) = pending
push_references!(pending::Vector{Any}, x::Core.SimpleVector) = append!(pending, x)

function push_references!(pending::Vector{Any}, x::Memory{T}) where {T}
    isbitstype(T) && return pending
    for i in 1:length(x)
        Core.arrayisassigned(x, i) && push_part!(pending, x[i], T)
    end
    return pending
end

# A module stands for the values that it defines, other than modules outside it.
function push_references!(pending::Vector{Any}, m::Module)
    for name in unsorted_names(m; all=true)
        isdefined(m, name) || continue
        value = getglobal(m, name)
        isa(value, Module) && parentmodule(value) !== m || push!(pending, value)
    end
    return pending
end

# Copying everything that a value reaches. A type takes part by extending `deepcopy_internal`.

"A copy of `x` that shares nothing mutable with it. Sharing and cycles within it are kept."
function deepcopy(x)
    isbits(x) && return x
    return deepcopy_internal(x, IdDict())::typeof(x)
end

deepcopy_internal(x::Union{Symbol,String,Type,TypeVar,GlobalRef,Method,Core.MethodInstance,Core.TypeName,Task}, ::IdDict) = x
deepcopy_internal(::Module, ::IdDict) = error("deepcopy of Modules not supported")
deepcopy_internal(x::Tuple, seen::IdDict) = map(item -> deepcopy_internal(item, seen), x)
deepcopy_internal(x::Core.SimpleVector, seen::IdDict) = Core.svec((deepcopy_internal(item, seen) for item in x)...)

function deepcopy_internal(@nospecialize(x), seen::IdDict)
    (isbits(x) || nfields(x) == 0 && !ismutable(x)) && return x
    ismutable(x) && haskey(seen, x) && return seen[x]
    # Nothing else has seen the copy yet, so even its immutable and constant fields may be set.
    copied = ccall(:reflect_shallow_copy, Any, (Any,), x)
    ismutable(x) && (seen[x] = copied)
    for i in 1:nfields(x)
        isdefined(x, i) || continue
        field = getfield(x, i)
        isbits(field) && continue
        twin = deepcopy_internal(field, seen)::typeof(field)
        ccall(:reflect_force_field, Cvoid, (Any, Int, Any), copied, i, twin)
    end
    return copied
end

function deepcopy_internal(x::Union{Array,Memory}, seen::IdDict)
    haskey(seen, x) && return seen[x]::typeof(x)
    copied = seen[x] = copy(x)
    (isbitstype(eltype(x)) || isbitsunion(eltype(x))) && return copied
    for i in 1:length(x)
        Core.arrayisassigned(x, i) && (copied[i] = deepcopy_internal(x[i], seen))
    end
    return copied
end

function deepcopy_internal(x::MemoryRef, seen::IdDict)
    return Core.memoryrefnew(deepcopy_internal(x.mem, seen), Core.memoryrefoffset(x))
end

# The copied keys may hash differently, so the entries are added afresh.
function deepcopy_internal(table::HashTable, seen::IdDict)
    haskey(seen, table) && return seen[table]::typeof(table)
    isbitstype(eltype(table)) && return seen[table] = copy(table)
    copied = seen[table] = empty(table)
    for (key, value) in table
        copied[deepcopy_internal(key, seen)] = deepcopy_internal(value, seen)
    end
    return copied
end

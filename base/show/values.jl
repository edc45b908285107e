# Showing structs, tuples, pairs and functions.

show(io::IO, @nospecialize(value)) = show_default(io, value)
show(io::IO, ::MIME"text/plain", @nospecialize(value)) = show(io, value)

summary(io::IO, value) = print(io, typeof(value))
summary(value) = sprint(summary, value)

# If `value` is being shown already, says how far out, and returns true.
function show_circular(io::IO, @nospecialize(value))
    depth = 1
    property = find_property(io_properties(io), :SHOWN_SET)
    while property !== nothing
        if property.value === value
            print(io, "#= circular reference @-", depth, " =#")
            return true
        end
        depth += 1
        property = find_property(property.next, :SHOWN_SET)
    end
    return false
end

# The stream for the parts of `container`, which a reader knows to have type `typeinfo`.
function inside(io::IO, @nospecialize(container), @nospecialize(typeinfo))
    return with_property(with_property(io, :SHOWN_SET, container), :typeinfo, typeinfo)
end

function show_default(io::IO, @nospecialize(value))
    T = typeof(value)
    show(io, T)
    print(io, '(')
    if isprimitivetype(T)
        cell = Ref(value)
        bytes = GC.@preserve cell codeunits(unsafe_string(Ptr{UInt8}(pointer_from_objref(cell)), sizeof(T)))
        print(io, "0x", bytes2hex(reverse(bytes)))
    elseif nfields(value) > 0 && !show_circular(io, value)
        inner = inside(io, value, Any)
        for i in 1:nfields(value)
            i > 1 && print(io, ", ")
            isdefined(value, i) ? show(inner, getfield(value, i)) : print(io, "#undef")
        end
    end
    return print(io, ')')
end

show(io::IO, ::Nothing) = print(io, "nothing")
show(io::IO, ::Missing) = print(io, "missing")
show(io::IO, p::Ptr) = print(io, typeof(p), "(0x", string(UInt(p); base=16, pad=16), ')')
show(io::IO, name::Core.TypeName) = print(io, "typename(", name.wrapper, ')')
show(io::IO, ::MIME"text/plain", ::UndefInitializer) = print(io, undef, ": array initializer with undefined values")

function show(io::IO, some::Some)
    get(io, :typeinfo, Any) === typeof(some) && return show(with_property(io, :typeinfo, Any), some.value)
    print(io, "Some(")
    show(io, some.value)
    return print(io, ')')
end

# What the context says of the type of field `i` of `value`.
function field_typeinfo(io::IO, @nospecialize(value), i::Int)
    known = get(io, :typeinfo, Any)
    return known isa DataType && value isa known && known.name === typeof(value).name && isconcretetype(known) ?
           fieldtype(known, i) : Any
end

function show(io::IO, @nospecialize(items::Tuple))
    print(io, '(')
    if !show_circular(io, items)
        for i in 1:nfields(items)
            i > 1 && print(io, ", ")
            show(inside(io, items, field_typeinfo(io, items, i)), getfield(items, i))
        end
    end
    return print(io, nfields(items) == 1 ? ",)" : ")")
end

function show(io::IO, items::SimpleVector)
    print(io, "svec(")
    for i in 1:length(items)
        i > 1 && print(io, ", ")
        isassigned(items, i) ? show(io, items[i]) : print(io, "#undef")
    end
    return print(io, ')')
end

function show(io::IO, @nospecialize(items::NamedTuple))
    T, count = typeof(items), nfields(items)
    count == 0 && return print(io, "NamedTuple()")
    if any(i -> fieldtype(T, i) !== typeof(getfield(items, i)), 1:count)
        print(io, T, '(')
        show(io, Tuple(items))
        return print(io, ')')
    end
    print(io, '(')
    for i in 1:count
        i > 1 && print(io, ", ")
        show_name(io, fieldname(T, i))
        print(io, " = ")
        show(with_property(io, :typeinfo, field_typeinfo(io, items, i)), getfield(items, i))
    end
    return print(io, count == 1 ? ",)" : ")")
end

# Whether `first => second` says all there is to say about a pair, in this context.
function is_plain_pair(io::IO, pair::Pair{A,B}) where {A,B}
    return (typeof(pair.first) === A && typeof(pair.second) === B) || get(io, :typeinfo, Any) === typeof(pair)
end

function show_pair_side(io::IO, @nospecialize(side), @nospecialize(typeinfo))
    inner = with_property(io, :typeinfo, typeinfo)
    enclose = side isa Pair ? is_plain_pair(inner, side) : side isa Function && isoperator(nameof(side))
    enclose && print(io, '(')
    show(inner, side)
    enclose && print(io, ')')
    return nothing
end

function show(io::IO, @nospecialize(pair::Pair))
    is_plain_pair(io, pair) || return show_default(io, pair)
    show_pair_side(io, pair.first, field_typeinfo(io, pair, 1))
    print(io, get(io, :compact, false)::Bool ? "=>" : " => ")
    return show_pair_side(io, pair.second, field_typeinfo(io, pair, 2))
end

# Whether the instance of `T` is a function that a global of its name holds.
function is_named_function_type(@nospecialize(T::DataType))
    name = T.name.singletonname
    return T <: Function && isdefined(T, :instance) && name !== T.name.name &&
           invokelatest(isdefinedglobal, T.name.module, name) &&
           invokelatest(getglobal, T.name.module, name) === T.instance
end

function show_function(io::IO, @nospecialize(f::Function), compact::Bool)
    T = typeof(f)
    if !is_named_function_type(T)
        return compact && is_anonymous_or_named(f) ? print(io, T.name.singletonname) : show_default(io, f)
    end
    compact && return print(io, T.name.singletonname)
    return show_global(io, T.name.module, T.name.singletonname, get(io, :module, Base))
end

show(io::IO, @nospecialize(f::Function)) = show_function(io, f, get(io, :compact, false)::Bool)
print(io::IO, @nospecialize(f::Function)) = is_anonymous_or_named(f) ? show_function(io, f, true) : show(io, f)

# False for the instances of a struct that is declared a subtype of `Function`.
is_anonymous_or_named(@nospecialize(f::Function)) = startswith(String(typeof(f).name.name), '#')

plural(count::Integer, one::String, many::String=one * "s") = string(count, ' ', count == 1 ? one : many)

function show(io::IO, ::MIME"text/plain", @nospecialize(f::Function))
    get(io, :compact, false)::Bool && return show(io, f)
    f isa Core.IntrinsicFunction && return print(io, nameof(f), " (intrinsic function)")
    f isa Core.Builtin && return print(io, nameof(f), " (built-in function)")
    name = is_anonymous_or_named(f) ? String(nameof(f)) : "(::$(typeof(f)))"
    kind = startswith(name, '@') ? "macro" : "generic function"
    return print(io, name, " (", kind, " with ", plural(length(methods(f)), "method"), ')')
end

summary(io::IO, f::Function) = show(io, MIME"text/plain"(), f)

show(io::IO, ::MIME"text/plain", f::Union{ComposedFunction,Returns,Splat}) = show(io, f)
show(io::IO, f::Splat) = (print(io, "splat("); show(io, f.f); print(io, ')'))

function show_composed_part(io::IO, @nospecialize(part))
    enclose = part isa Function && is_anonymous_or_named(part) && isoperator(nameof(part))
    enclose && print(io, '(')
    show(io, part)
    enclose && print(io, ')')
    return nothing
end

function show(io::IO, f::ComposedFunction)
    if f.outer === (!)
        print(io, '!')
    else
        show_composed_part(io, f.outer)
        print(io, " ∘ ")
    end
    return f.inner isa ComposedFunction && f.outer === (!) ? print(io, '(', f.inner, ')') : show_composed_part(io, f.inner)
end

show(io::IO, context::IOContext) = (print(io, "IOContext("); show(io, context.io); print(io, ')'))
show(io::IO, stream::StandardStream) = print(io, stream.fd == 1 ? "stdout" : "stderr")

function show(io::IO, b::IOBuffer)
    return print(io, "IOBuffer(data=UInt8[...], readable=", b.readable, ", writable=", b.writable,
        ", seekable=", b.seekable, ", append=", b.append, ", size=", b.size,
        ", maxsize=", b.maxsize == typemax(Int) ? "Inf" : b.maxsize, ", ptr=", b.ptr, ", mark=", b.mark, ')')
end

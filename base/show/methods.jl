# Showing methods, and the calls that matched none of them.

const MOST_CANDIDATES = 3

# Writes the function of a signature whose first type is `T`.
function show_callee_type(io::IO, @nospecialize(T))
    if T isa DataType && is_named_function_type(T)
        show_name(io, T.name.singletonname)
    elseif T isa DataType && T.name === Type.body.name && !(T.parameters[1] isa TypeVar)
        callee = T.parameters[1]
        callee isa UnionAll && unwrap_unionall(callee) isa DataType && callee !== typename(callee).wrapper ? print(io, '(', callee, ')') : show(io, callee)
    else
        print(io, "(::", T, ')')
    end
    return nothing
end

show_argument_type(io::IO, @nospecialize(T)) =
    T isa Core.TypeofVararg && !isdefined(T, :N) ? print(io, isdefined(T, :T) ? T.T : Any, "...") : show(io, T)

# Writes `name(arguments; keywords) where variables`; `show_argument(io, i, type)` writes each argument.
function show_signature(show_argument, io::IO, method::Method)
    variables, signature = split_where(method.sig)
    inner = with_variables(io, variables)
    show_callee_type(inner, signature.parameters[1])
    print(io, '(')
    for i in 2:length(signature.parameters)
        i > 2 && print(io, ", ")
        show_argument(inner, i - 1, signature.parameters[i])
    end
    keywords = kwarg_decl(method)
    isempty(keywords) || print(io, "; ", join(keywords, ", "))
    print(io, ')')
    return show_where(inner, variables)
end

function show_declaration(io::IO, method::Method)
    names = method.code.slotnames
    show_signature(io, method) do inner, i, T
        name = i < length(names) && isassigned(names, i + 1) && isidentifier(names[i+1]) ? String(names[i+1]) : ""
        print(inner, name)
        isempty(name) || T !== Any || return
        !isempty(name) && T === Vararg{Any} && return print(inner, "...")
        print(inner, "::")
        show_argument_type(inner, T)
    end
end

show_location(io::IO, method::Method) = print(io, "@ ", method.module, ' ', method.file, ':', method.line)

show(io::IO, method::Method) = (show_declaration(io, method); print(io, ' '); show_location(io, method))
show(io::IO, ::MIME"text/plain", method::Method) = (show_declaration(io, method); print(io, "\n     "); show_location(io, method))

function show(io::IO, instance::Core.MethodInstance)
    isdefined(instance, :def) || return print(io, "Toplevel MethodInstance thunk")
    variables, signature = split_where(instance.specTypes)
    inner, callee = with_variables(io, variables), signature.parameters[1]
    print(io, "MethodInstance for ")
    callee isa DataType && is_named_function_type(callee) ? show(inner, callee.instance) : show_callee_type(inner, callee)
    print(io, '(', join(("::" * repr(T; context=inner) for T in signature.parameters[2:end]), ", "), ')')
    return show_where(inner, variables)
end

show(io::IO, instance::Core.CodeInstance) = print(io, "CodeInstance for ", instance.def)

function show(io::IO, list::MethodList)
    name = list.tn.singletonname
    kind = startswith(String(name), '@') ? "macro" : list.tn.wrapper <: Function ? "generic function" : nothing
    print(io, "# ", plural(length(list), "method"), " for ")
    kind === nothing ? print(io, list.tn.wrapper <: Type ? "type constructor" : "callable object") :
    print(io, kind, " \"", name, "\" from ", list.tn.module)
    isempty(list) || print(io, ':')
    width = ndigits(length(list)) + 3
    callee = isempty(list) ? nothing : unwrap_unionall(list[1].sig).parameters[1]
    home = isType(callee) && callee.parameters[1] isa Union{DataType,UnionAll} ? parentmodule(callee.parameters[1]) : list.tn.module
    for (i, method) in enumerate(list)
        print(io, '\n', lpad("[$i]", width), ' ')
        show_declaration(io, method)
        print(io, '\n', ' '^width, " @ ", method.module === home ? "" : "$(method.module) ", method.file, ':', method.line)
    end
    return nothing
end
show(io::IO, ::MIME"text/plain", list::MethodList) = show(io, list)

function show_call_types(io::IO, @nospecialize(f), types::Vector{Any}, keywords)
    show_callee_type(io, Core.Typeof(f))
    print(io, '(')
    join(io, ("::" * repr(T; context=io) for T in types), ", ")
    isempty(keywords) || print(io, "; ", join(("$name::$(typeof(keywords[name]))" for name in keys(keywords)), ", "))
    return print(io, ')')
end

# Which of the method's declared arguments accept the given ones.
function accepted_arguments(method::Method, types::Vector{Any})
    declared = split_where(method.sig)[2].parameters
    return Bool[
        let T = declared[i+1]
            given = T isa Core.TypeofVararg ? types[min(i, length(types) + 1):end] : types[i:min(i, end)]
            !isempty(given) && Tuple{given...} <: rewrap_unionall(Tuple{T}, method.sig)
        end for i in 1:length(declared)-1
    ]
end

function show_method_candidates(io::IO, @nospecialize(f), types::Vector{Any}, keywords, world::UInt)
    candidates = [(method, accepted_arguments(method, types)) for method in methods(f)]
    # That a conversion accepts any value says nothing; only its target counts.
    f === convert && filter!(candidate -> candidate[2][1], candidates)
    length(types) > 1 && length(candidates) > MOST_CANDIDATES && filter!(candidate -> any(candidate[2]), candidates)
    isempty(candidates) && return
    sort!(candidates; by=candidate -> (-count(candidate[2]), abs(length(candidate[2]) - length(types))))
    print(io, "\n\nClosest candidates are:")
    for (method, accepted) in Iterators.take(candidates, MOST_CANDIDATES)
        print(io, "\n  ")
        show_signature(io, method) do inner, i, T
            text = sprint(show_argument_type, T; context=inner)
            T isa Core.TypeofVararg && i > length(types) && return print(inner, text)
            accepted[i] ? print(inner, "::", text) :
            get(io, :color, false)::Bool ? printstyled(inner, "::", text; color=:light_red) : print(inner, "!Matched::", text)
        end
        known = kwarg_decl(method)
        unknown = any(name -> endswith(String(name), "..."), known) ? Symbol[] : Symbol[name for name in keys(keywords) if !(name in known)]
        isempty(unknown) || print(io, " got unsupported keyword argument", length(unknown) > 1 ? "s \"" : " \"", join(unknown, "\", \""), '"')
        method.primary_world > world && print(io, " (method too new to be called from this world context.)")
        print(io, "\n   ")
        show_location(io, method)
    end
    return print(io, length(candidates) > MOST_CANDIDATES ? "\n  ...\n" : "\n")
end

function show_ambiguity(io::IO, @nospecialize(f), types::Vector{Any}, rivals::Vector{Method})
    show_call_types(io, f, types, (;))
    print(io, " is ambiguous.\n\nCandidates:")
    for method in sort(rivals; by=method -> method.primary_world, rev=true)
        print(io, "\n  ")
        show_declaration(io, method)
        print(io, "\n    ")
        show_location(io, method)
    end
    variables, common = split_where(mapreduce(method -> method.sig, typeintersect, rivals))
    common isa DataType || return println(io)
    inner = with_variables(io, variables)
    print(io, "\n\nPossible fix, define\n  ")
    show_call_types(inner, f, Any[common.parameters...][2:end], (;))
    show_where(inner, variables)
    return println(io)
end

function show_no_conversion(io::IO, @nospecialize(target), @nospecialize(source))
    gap = target isa DataType && source isa DataType && target.name !== source.name ? " " : " \n  "
    return print(io, "Cannot `convert` an object of type", gap, source, " to an object of type", gap, target)
end

function show_callee_exists(io::IO, @nospecialize(f))
    kind = f isa Function ? "function" : f isa Type ? "type" : "object of type"
    purpose = f isa Function ? "" : f isa Type ? " when trying to construct it" : " when trying to treat it as a callable object"
    return print(io, "\nThe ", kind, " `", f isa Callable ? f : typeof(f),
        "` exists, but no method is defined for this combination of argument types", purpose, '.')
end

function show_likely_mistake(io::IO, @nospecialize(f), types::Vector{Any})
    f isa Number && print(io, "\nMaybe you forgot to use an operator such as *, ^, %, / etc. ?")
    isempty(types) && return
    if f === (+) && all(T -> T <: AbstractString, types)
        print(io, "\nString concatenation is performed with *.")
    elseif (f === max || f === min) && length(types) == 1 && isiterable(types[1])
        print(io, "\nFinding the ", f, "imum of an iterable is performed with `", f, "imum`.")
    elseif f === length && length(types) == 1 && isiterable(types[1])
        print(io, "\nYou may need to implement the `length` method or define `IteratorSize` for this type to be `SizeUnknown`.")
    elseif f === setindex! && types[1] <: Number
        print(io, "\nAre you trying to index into an array? For multi-dimensional arrays, separate the indices with commas: ",
              "a[1, 2] rather than a[1][2]")
    elseif f === setindex! && isType(types[1])
        T = types[1].parameters[1]
        print(io, "\nYou attempted to index the type ", T, ", rather than an instance of the type. Make sure you create the ",
              "type using its constructor: d = ", T, "([...]) rather than d = ", T)
    end
end

function showerror(io::IO, failure::MethodError)
    f, keywords = failure.f, (;)
    types = failure.args isa Tuple ? Any[Core.Typeof(argument) for argument in failure.args] : Any[failure.args.parameters...]
    if f === Core.kwcall && failure.args isa Tuple && length(types) >= 2
        keywords, f, types = failure.args[1], failure.args[2], types[3:end]
    end
    print(io, "MethodError: ")
    signature = Tuple{Core.Typeof(f),types...}
    applying = Method[method for method in methods(f) if signature <: method.sig && method.primary_world <= failure.world]
    isempty(keywords) && length(applying) > 1 && !hasmethod(f, Tuple{types...}) && return show_ambiguity(io, f, types, applying)

    if f === convert && length(types) == 2 && failure.args isa Tuple
        show_no_conversion(io, failure.args[1], types[2])
    elseif !(f isa Callable) && isempty(methods(f))
        print(io, "objects of type ", typeof(f), " are not callable")
        f isa AbstractArray && print(io, "\nUse square brackets [] for indexing an Array.")
    else
        print(io, "no method matching ")
        show_call_types(io, f, types, keywords)
    end
    if (f === (+) || f === (-)) && length(types) == 2 && any(T -> T <: Number, types) && any(T -> T <: AbstractArray, types)
        left, right = types[1] <: Number ? ("scalar", "array") : ("array", "scalar")
        print(io, "\nFor element-wise ", f === (+) ? "addition" : "subtraction", ", use broadcasting with dot syntax: ", left, " .", f, ' ', right)
    end
    if isempty(keywords) && !isempty(applying)
        print(io, "\nThis error has been manually thrown, explicitly, so the method may exist but be intentionally marked as unimplemented.")
    elseif isempty(applying)
        show_callee_exists(io, f)
    else
        print(io, "\nThis method does not support all of the given keyword arguments (and may not support any).")
    end
    show_likely_mistake(io, f, types)
    Experimental.show_error_hints(io, failure, types, pairs(keywords))
    return show_method_candidates(io, f, types, keywords, failure.world)
end

# The messages of exceptions. That of `MethodError` is in methods.jl.

showerror(io::IO, @nospecialize(exception)) = show(io, exception)

function showerror(io::IO, @nospecialize(exception), trace; backtrace::Bool=true)
    showerror(io, exception)
    backtrace && show_backtrace(io, trace)
    return nothing
end

showerror(io::IO, e::ErrorException) = print(io, e.msg)
showerror(io::IO, ::DivideError) = print(io, "DivideError: integer division error")
showerror(io::IO, ::EOFError) = print(io, "EOFError: read end of file")
showerror(io::IO, ::StackOverflowError) = print(io, "StackOverflowError:")
showerror(io::IO, ::InterruptException) = print(io, "InterruptException:")
showerror(io::IO, ::UndefRefError) = print(io, "UndefRefError: access to undefined reference")
showerror(io::IO, e::UndefKeywordError) = print(io, "UndefKeywordError: keyword argument `", e.var, "` not assigned")
showerror(io::IO, e::CanonicalIndexError) = print(io, "CanonicalIndexError: ", e.func, " not defined for ", e.type)
showerror(io::IO, e::Meta.ParseError) = print(io, "ParseError:\n", e.msg)

for T in (ArgumentError, AssertionError, OverflowError, DimensionMismatch, MissingException, InvalidStateException, IOError)
    @eval showerror(io::IO, e::$T) = print(io, $(String(nameof(T))), ": ", e.msg)
end

function showerror(io::IO, e::KeyError)
    print(io, "KeyError: key ")
    show(io, e.key)
    return print(io, " not found")
end

function showerror(io::IO, e::SystemError)
    print(io, "SystemError")
    e.extrainfo === nothing || print(io, " (with ", e.extrainfo, ')')
    return print(io, ": ", e.prefix, ": ", Libc.strerror(e.errnum))
end

function showerror(io::IO, e::DomainError)
    print(io, "DomainError with ")
    e.val isa AbstractArray ? show(IOContext(io, :compact => true, :limit => true), e.val) : print(io, e.val)
    print(io, ":\n", e.msg)
    return Experimental.show_error_hints(io, e)
end

function showerror(io::IO, e::InexactError)
    print(io, "InexactError: ", e.func, '(')
    names_type = !isempty(e.args) && e.args[1] isa Union{DataType,UnionAll} && nameof(e.args[1]) === e.func
    join(io, (repr(arg; context=io) for arg in (names_type ? tail(e.args) : e.args)), ", ")
    print(io, ')')
    return Experimental.show_error_hints(io, e)
end

function show_index(io::IO, @nospecialize(index))
    index isa Slice && return show_index(io, index.indices)
    index isa LogicalIndex && return summary(io, index.mask)
    index isa OneTo && return print(io, "1:", index.stop)
    index isa Colon && return print(io, ':')
    return index isa AbstractArray{Bool} ? summary(io, index) : show(io, index)
end

function showerror(io::IO, e::BoundsError)
    print(io, "BoundsError")
    if isdefined(e, :a)
        print(io, ": attempt to access ")
        summary(io, e.a)
    end
    if isdefined(e, :i)
        print(io, " at index [")
        for (k, index) in enumerate(e.i isa Tuple ? e.i : (e.i,))
            k > 1 && print(io, ", ")
            show_index(io, index)
        end
        print(io, ']')
    end
    return Experimental.show_error_hints(io, e)
end

function showerror(io::IO, e::StringIndexError)
    s, i = e.string, e.index
    print(io, "StringIndexError: invalid index [", i, ']')
    checkbounds(Bool, s, i) || return
    before, after = thisind(s, i), nextind(s, i)
    print(io, after <= ncodeunits(s) ? ", valid nearby indices [" : ", valid nearby index [", before, "]=>", repr(s[before]))
    after <= ncodeunits(s) && print(io, ", [", after, "]=>", repr(s[after]))
    return nothing
end

function showerror(io::IO, e::TypeError)
    print(io, "TypeError: ")
    if e.expected === Bool && e.func !== :typeassert && e.context == ""
        print(io, "non-boolean (", typeof(e.got), ") used in boolean context")
    elseif e.func === Symbol("dict key")
        print(io, repr(e.got; context=io), " is not a valid key for type ", e.expected)
    else
        print(io, "in ", e.func)
        e.context == "" || print(io, e.func === Symbol("keyword argument") ? " " : ", in ", e.context)
        print(io, ", expected ", e.expected, ", got ")
        e.got isa Type ? print(io, "Type{", e.got, '}') :
        e.got isa Core.TypeofVararg ? print(io, e.got) : print(io, "a value of type ", typeof(e.got))
    end
    return Experimental.show_error_hints(io, e)
end

function showerror(io::IO, e::UndefVarError)
    print(io, "UndefVarError: `", e.var, "` not defined")
    scope = isdefined(e, :scope) ? e.scope : nothing
    if scope isa Module && !ispublic(scope, e.var) && count(used -> isexported(used, e.var), used_modules(scope)) > 1
        print(io, " in `", scope, "`\nHint: It looks like two or more modules export different bindings with this name, resulting in ",
            "ambiguity. Try explicitly importing it from a particular module, or qualifying the name with the module it should come from.")
    elseif scope isa Module
        print(io, " in `", scope, "`\nSuggestion: check for spelling errors or missing imports.")
        for library in values(loaded_modules)
            library !== scope && isexported(library, e.var) && print(io, "\nHint: a global variable of this name also exists in ", library, '.')
        end
    elseif scope === :static_parameter
        print(io, " in static parameter matching\nSuggestion: run Test.detect_unbound_args to detect method ",
            "arguments that do not fully constrain a type parameter.")
    elseif scope !== nothing
        print(io, " in ", scope, " scope\nSuggestion: check for an assignment to a local variable that shadows ",
            "a global of the same name.")
    end
    return Experimental.show_error_hints(io, e)
end

function showerror(io::IO, e::FieldError)
    name, fields = e.type.name.wrapper, fieldnames(e.type)
    print(io, "FieldError: type ", name, " has no field `", e.field, '`')
    e.type <: AbstractDict &&
        println(io, "\nDid you mean to access dict values using key: `:", e.field, "` ? Consider using indexing syntax dict[:", e.field, ']')
    isempty(fields) ? print(io, "; ", name, " has no fields at all.") : print(io, ", available fields: `", join(fields, "`, `"), '`')
    return Experimental.show_error_hints(io, e)
end

function showerror(io::IO, e::LoadError, trace; backtrace::Bool=true)
    e.error isa LoadError || print(io, "LoadError: ")
    showerror(io, e.error, trace; backtrace)
    return print(io, "\nin expression starting at ", e.file, ':', e.line)
end

function showerror(io::IO, e::InitError, trace; backtrace::Bool=true)
    print(io, "InitError: ")
    showerror(io, e.error, trace; backtrace)
    return print(io, "\nduring initialization of module ", e.mod)
end

showerror(io::IO, e::Union{LoadError,InitError}) = showerror(io, e, Any[]; backtrace=false)

# Documentation as Markdown: the docstrings of a name, or a description of what has none.

using Base.Docs: Binding, DocStr
using Markdown: MD

fenced(text::AbstractString) = string("```\n", text, "\n```\n\n")

function as_document(docstring::DocStr)
    document = Docs.parsedoc(docstring)
    return document isa AbstractString ? Markdown.parse(document) : document
end

fits(docstring::DocStr, @nospecialize(types)) = types <: docstring.data[:typesig]

function Docs.doc(binding::Binding, @nospecialize(types::Type=Union{}))
    computed = Docs.defined(binding) ? Docs.getdoc(Docs.resolve(binding), types) : nothing
    computed === nothing || return computed
    found = Docs.docstrings(binding)
    if isempty(found)
        original = Docs.aliasof(binding)
        return original === binding ? Markdown.parse(sprint(describe, binding)) : Docs.doc(original, types)
    end
    types !== Union{} && any(docstring -> fits(docstring, types), found) && filter!(docstring -> fits(docstring, types), found)
    documents = Any[as_document(docstring) for docstring in found]
    all(document -> document isa MD, documents) || return length(documents) == 1 ? documents[1] : Docs.catdoc(documents...)
    return MD(documents, Dict{Symbol,Any}(:results => found, :binding => binding, :typesig => types))
end

Docs.doc(subject::Union{Function,DataType,UnionAll,Module}, @nospecialize(types::Type=Union{})) =
    unwrap_unionall(subject) isa Union ? Markdown.parse(sprint(describe_value, subject)) :
    something(Docs.getdoc(subject, types), Docs.doc(Docs.aliasof(subject), types))
Docs.doc(method::Method) = Docs.doc(Binding(method.module, method.name), Base.tuple_type_tail(method.sig))
Docs.doc(@nospecialize(value), @nospecialize(types::Type=Union{})) =
    something(Docs.getdoc(value, types), Docs.doc(typeof(value), types))

function Docs.fielddoc(@nospecialize(holder), field::Symbol)
    T = holder isa Type ? holder : typeof(holder)
    for docstring in Docs.docstrings(Docs.aliasof(T))
        text = get(get(docstring.data, :fields, Dict{Symbol,Any}()), field, nothing)
        text === nothing || return Markdown.parse(text)
    end
    fields = isstructtype(T) ? fieldnames(T) : ()
    listed = join(("`$name`" for name in fields), ", ", " and ")
    return Markdown.parse("`$T` has " * (isempty(fields) ? "no fields." : length(fields) == 1 ? "field $listed." : "fields $listed."))
end

function describe(io::IO, binding::Binding)
    Docs.defined(binding) || return print(io, "No documentation found.\n\nBinding `", binding, "` does not exist.\n")
    value = Docs.resolve(binding)
    value isa Module && return describe_module(io, value)
    visibility = Base.ispublic(binding.mod, binding.var) ? "public" : "private"
    print(io, "No documentation found for ", visibility, " binding `", binding.mod, '.', binding.var, "`.\n\n")
    if value isa Function
        print(io, '`', binding, "` is a ", startswith(String(binding.var), '@') ? "macro" : "`Function`", ".\n\n")
        print(io, fenced(string(methods(value))))
    else
        value isa Type || print(io, '`', binding, "` is of type `", typeof(value), "`.\n\n")
        describe_value(io, value isa Type ? value : typeof(value))
    end
end

function describe_value(io::IO, @nospecialize(T::Type))
    body = unwrap_unionall(T)
    body isa DataType || return print(io, "# Union Composed of Types\n\n", ("  - `$S`\n" for S in Base.uniontypes(body))...)
    kind = isabstracttype(body) ? "abstract type" : isprimitivetype(body) ? "primitive type" :
           ismutabletype(body) ? "mutable struct" : "struct"
    print(io, "# Summary\n\n", fenced("$kind $body"))
    if isstructtype(body) && !(T <: Tuple) && fieldcount(body) > 0
        width = maximum(name -> textwidth(string(name)), fieldnames(body))
        fields = ("$(rpad(name, width)) :: $(fieldtype(body, name))" for name in fieldnames(body))
        print(io, "# Fields\n\n", fenced(join(fields, '\n')))
    end
    below = subtypes(T)
    isempty(below) || print(io, "# Subtypes\n\n", fenced(join((unwrap_unionall(S) for S in below), '\n')))
    supertype(body) === Any || print(io, "# Supertype Hierarchy\n\n", fenced(join(supertypes(body), " <: ")))
end

function describe_module(io::IO, mod::Module)
    readme = parentmodule(mod) === mod ? pkgdir(mod, "README.md") : nothing
    has_readme = readme !== nothing && isfile(readme)
    visibility = Base.ispublic(parentmodule(mod), nameof(mod)) && parentmodule(mod) !== Main ? "public" : "internal"
    print(io, "No docstring ", has_readme ? "" : "or readme file ", "found for ", visibility, " module `", mod, "`.\n\n")
    listed = filter(!=(nameof(mod)), names(mod))
    isempty(listed) ? print(io, "Module does not have any public names.\n\n") :
    print(io, "# Public names\n\n", join(("`$name`" for name in listed), ", "), "\n\n")
    has_readme && print(io, "# Displaying contents of readme found at `", readme, "`\n\n", read(readme, String))
end

record_text(@nospecialize text) = text isa DocStr ? record_text(something(text.object, text.text)) :
                                  text isa Core.SimpleVector ? join(text) : string(text)

apropos(pattern::Union{AbstractString,Regex}) = apropos(stdout, pattern)
apropos(io::IO, text::AbstractString) = apropos(io, Regex("\\Q" * replace(text, "\\E" => "\\E\\\\E\\Q") * "\\E", "i"))
function apropos(io::IO, pattern::Regex)
    found = Binding[]
    for mod in Docs.reachable_modules(), record in Docs.records(mod)
        record[1] isa Module && occursin(pattern, record_text(record[3])) && push!(found, Binding(record[1], record[2]))
    end
    foreach(binding -> println(io, binding), unique!(found))
end

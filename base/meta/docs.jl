"Finding docstrings. `@doc` keeps them in each module as they were written."
module Docs

using Base: isexpr

export @var, HTML, Text, doc, hasdoc, undocumented_names

"A global name, in the module that owns it."
struct Binding
    mod::Module
    var::Symbol
    Binding(mod::Module, name::Symbol) = new(owner(mod, name), name)
end

function owner(mod::Module, name::Symbol)
    isdefined(mod, name) || return mod
    value = getglobal(mod, name)
    return value isa Module && nameof(value) === name ? value : Base.binding_module(mod, name)
end

defined(binding::Binding) = isdefined(binding.mod, binding.var)
resolve(binding::Binding) = getglobal(binding.mod, binding.var)
Base.show(io::IO, binding::Binding) = binding.mod === Main ? print(io, binding.var) : print(io, binding.mod, '.', binding.var)

"The `Binding` that a name, possibly qualified, stands for."
macro var(name)
    isexpr(name, :macrocall) && (name = name.args[1])
    return isexpr(name, :., 2) ? :(Binding($(esc(name.args[1])), $(name.args[2]))) : :(Binding($__module__, $(QuoteNode(name))))
end

"One docstring: the parts of its `text`, and in `data` its `:module`, `:path` and `:linenumber`."
struct DocStr
    text::Core.SimpleVector
    data::Dict{Symbol,Any}
end

"The docstrings of one binding, by the signature that each was written on."
struct MultiDoc
    order::Vector{Any}
    docs::Dict{Any,DocStr}
end

"The docstrings written in `mod`, as a dictionary from `Binding` to `MultiDoc`."
function meta(mod::Module)
    table = Dict{Binding,MultiDoc}()
    isdefined(mod, Core.fieldindex(Module, :docs)) || return table
    for (home, name, text, signature, place) in getfield(mod, Core.fieldindex(Module, :docs))
        home isa Module || continue
        binding = Binding(home, name)
        entry = get!(() -> MultiDoc(Any[], Dict{Any,DocStr}()), table, binding)
        haskey(entry.docs, signature) || push!(entry.order, signature)
        data = Dict{Symbol,Any}(:module => mod, :binding => binding, :path => string(place.file), :linenumber => place.line)
        entry.docs[signature] = DocStr(text isa Core.SimpleVector ? text : Core.svec(text), data)
    end
    return table
end

function collect_modules!(found::Vector{Module}, mod::Module)
    mod in found && return found
    push!(found, mod)
    for name in names(mod; all=true)
        value = isdefined(mod, name) ? getglobal(mod, name) : nothing
        value isa Module && parentmodule(value) === mod && collect_modules!(found, value)
    end
    return found
end

mentions(mod::Module, name::Symbol) = isdefined(mod, Core.fieldindex(Module, :docs)) &&
    any(record -> record[2] === name, getfield(mod, Core.fieldindex(Module, :docs)))

# A module may document methods of another's function, so all that are within reach are searched.
function docstrings(binding::Binding)
    modules, found = Module[], DocStr[]
    for root in (binding.mod, Base, Main)
        collect_modules!(modules, root)
    end
    for mod in modules
        entry = mentions(mod, binding.var) ? get(meta(mod), binding, nothing) : nothing
        entry === nothing || append!(found, entry.docs[signature] for signature in entry.order)
    end
    return found
end

"Whether `name`, as `mod` sees it, has a docstring."
hasdoc(mod::Module, name::Symbol) = hasdoc(Binding(mod, name))
hasdoc(binding::Binding) = !isempty(docstrings(binding))

"The sorted public names of `mod` that have no docstring; with `private`, the other names too."
function undocumented_names(mod::Module; private::Bool=false)
    candidates = filter(name -> !startswith(String(name), '#') && (private || Base.ispublic(mod, name)), names(mod; all=true))
    return sort!(filter!(name -> !hasdoc(mod, name), candidates))
end

"The documentation of a binding, function, type or module, as text."
function doc(binding::Binding)
    texts = String[string(docstring.text...) for docstring in docstrings(binding)]
    return Text(isempty(texts) ? "No documentation found for `$binding`.\n" : join(texts, "\n"))
end
doc(mod::Module, name::Symbol) = doc(Binding(mod, name))
doc(value::Union{Function,Type,Module}) = doc(Binding(parentmodule(value), nameof(value)))
doc(value) = doc(typeof(value))

"Content to be shown as HTML: a string, or a function that writes to the stream it is given."
mutable struct HTML{T}
    content::T
end

"Content to be shown as plain text: a string, or a function that writes to the stream it is given."
mutable struct Text{T}
    content::T
end

write_content(io::IO, content) = print(io, content)
write_content(io::IO, content::Function) = (content(io); nothing)

Base.show(io::IO, ::MIME"text/html", html::HTML) = write_content(io, html.content)
Base.show(io::IO, text::Text) = write_content(io, text.content)
Base.:(==)(a::T, b::T) where {T<:Union{HTML,Text}} = a.content == b.content
Base.hash(x::Union{HTML,Text}, h::UInt) = hash(x.content, hash(nameof(typeof(x)), h))

"An `HTML` object from a literal."
macro html_str(text)
    return :(HTML($text))
end

"A `Text` object from a literal."
macro text_str(text)
    return :(Text($text))
end

end

using .Docs: HTML, Text, @html_str, @text_str

"Finding docstrings. `@doc` keeps them in each module as they were written."
module Docs

using Base: isexpr

export @html_str, @text_str, @var, HTML, Text, doc, hasdoc, undocumented_names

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

"""
One docstring: the parts of its `text`, or the `object` that stands for it, and in `data` its
`:binding`, `:typesig`, `:module`, `:path` and `:linenumber`; for a struct its `:fields`, and for a
method its `:declaration`.
"""
mutable struct DocStr
    text::Core.SimpleVector
    object::Any
    data::Dict{Symbol,Any}
end

docstr(text::Core.SimpleVector, data::Dict{Symbol,Any}=Dict{Symbol,Any}()) = DocStr(text, nothing, data)
docstr(text::AbstractString, data::Dict{Symbol,Any}=Dict{Symbol,Any}()) = DocStr(Core.svec(text), nothing, data)
docstr(@nospecialize(object), data::Dict{Symbol,Any}=Dict{Symbol,Any}()) = DocStr(Core.svec(), object, data)
docstr(other::DocStr, data::Dict{Symbol,Any}=Dict{Symbol,Any}()) = DocStr(other.text, other.object, merge(data, other.data))

"The docstrings of one binding, by the argument types that each was written on, or `Union{}`."
struct MultiDoc
    order::Vector{Type}
    docs::IdDict{Any,Any}
end
MultiDoc() = MultiDoc(Type[], IdDict{Any,Any}())

# Each is `svec(owner, name, text, subject, line)`, where the subject is `nothing`, a signature or a
# block of documented fields; see src/lower/expand_docs.c.
function records(mod::Module)
    field = Core.fieldindex(Module, :docs)
    return isdefined(mod, field) ? getfield(mod, field)::Vector{Any} : Any[]
end

"Record `docstring` in `mod` for the methods of `binding` that take the argument types `typesig`."
function doc!(mod::Module, binding::Binding, docstring::DocStr, @nospecialize(typesig)=Union{})
    record = Core.svec(binding.mod, binding.var, docstring, typesig, LineNumberNode(0, :none))
    ccall(:lower_record_doc, Cvoid, (Any, Any), mod, record)
    return binding
end

function argument_type(@nospecialize argument)
    isexpr(argument, :kw) && return argument_type(argument.args[1])
    isexpr(argument, :...) && return Expr(:curly, Vararg, argument_type(argument.args[1]))
    return isexpr(argument, :(::)) ? argument.args[end] : Any
end

# Code for the argument types that a signature takes: a union, if some have defaults.
function signature(@nospecialize declaration)
    isexpr(declaration, :where) && return Expr(:where, signature(declaration.args[1]), declaration.args[2:end]...)
    isexpr(declaration, :(::), 2) && return signature(declaration.args[1])
    isexpr(declaration, :call) || return Union{}
    arguments = filter(argument -> !isexpr(argument, :parameters), declaration.args[2:end])
    required = something(findfirst(argument -> isexpr(argument, :kw), arguments), length(arguments) + 1) - 1
    types = Any[argument_type(argument) for argument in arguments]
    return Expr(:curly, Union, Any[Expr(:curly, Tuple, types[1:n]...) for n in required:length(types)]...)
end

# A docstring may be on a signature whose types do not exist; no call has the types that this gives for it.
function evaluated_signature(mod::Module, @nospecialize(subject))
    subject isa Type && return subject
    (subject === nothing || isexpr(subject, :block)) && return Union{}
    try
        return Core.eval(mod, signature(subject))
    catch failure
        failure isa InterruptException && rethrow()
        return Tuple{Val{Symbol(subject)}}
    end
end

field_name(@nospecialize field) = field isa Expr ? field_name(field.args[isexpr(field, :atomic) ? end : 1]) : field

field_texts(mod::Module, block::Expr) =
    Dict{Symbol,Any}(field_name(block.args[i+1]) => Core.eval(mod, block.args[i]) for i in 1:2:length(block.args))

function add_record!(entry::MultiDoc, mod::Module, binding::Binding, record::Core.SimpleVector)
    subject, place = record[4], record[5]::LineNumberNode
    typesig = evaluated_signature(mod, subject)
    data = Dict{Symbol,Any}(:module => mod, :binding => binding, :typesig => typesig,
                            :path => string(place.file), :linenumber => place.line)
    isexpr(subject, :block) ? data[:fields] = field_texts(mod, subject) : subject isa Expr && (data[:declaration] = subject)
    haskey(entry.docs, typesig) || push!(entry.order, typesig)
    entry.docs[typesig] = docstr(record[3], data)
    return entry
end

"The docstrings written in `mod`, as a dictionary from `Binding` to `MultiDoc`."
function meta(mod::Module; autoinit::Bool=true)
    table = IdDict{Any,Any}()
    for record in records(mod)
        record[1] isa Module || continue
        binding = Binding(record[1], record[2])
        add_record!(get!(MultiDoc, table, binding), mod, binding, record)
    end
    return table
end

function collect_modules!(found::Vector{Module}, mod::Module)
    mod in found && return found
    push!(found, mod)
    for child in ccall(:reflect_submodules, Any, (Any,), mod)::Vector{Any}
        collect_modules!(found, child::Module)
    end
    return found
end

# Every module that is loaded or within `start`.
function reachable_modules(start::Module=Main)
    found = Module[]
    for root in Module[Core, Base, start, Base.loaded_modules_array()..., Main]
        collect_modules!(found, root)
    end
    return found
end

is_about(record::Core.SimpleVector, binding::Binding) =
    record[2] === binding.var && record[1] isa Module && Binding(record[1], binding.var) === binding

# A module may document methods of another's function, so all that are within reach are searched.
function docstrings(binding::Binding)
    found = DocStr[]
    for mod in reachable_modules(binding.mod)
        entry = nothing
        for record in records(mod)
            is_about(record::Core.SimpleVector, binding) || continue
            entry = add_record!(entry === nothing ? MultiDoc() : entry, mod, binding, record)
        end
        entry === nothing && continue
        for typesig in entry.order
            push!(found, entry.docs[typesig])
        end
    end
    return found
end

# The binding under which a function, type or module was defined; for other values, `otherwise`.
aliasof(value::Union{Function,DataType,Module}, otherwise=nothing) = Binding(parentmodule(value), nameof(value))
aliasof(T::UnionAll, otherwise=nothing) = aliasof(Base.unwrap_unionall(T), otherwise)
aliasof(@nospecialize(value), otherwise) = otherwise
aliasof(binding::Binding) = defined(binding) ? aliasof(resolve(binding), binding) : binding

"Whether `name`, as `mod` sees it, has a docstring."
hasdoc(mod::Module, name::Symbol) = hasdoc(Binding(mod, name))
function hasdoc(binding::Binding)
    isempty(docstrings(binding)) || return true
    defined(binding) && getdoc(resolve(binding), Union{}) !== nothing && return true
    original = aliasof(binding)
    return original !== binding && !isempty(docstrings(original))
end

"The sorted public names of `mod` that have no docstring; with `private`, the other names too."
function undocumented_names(mod::Module; private::Bool=false)
    candidates = filter(name -> !startswith(String(name), '#') && (private || Base.ispublic(mod, name)), names(mod; all=true))
    return sort!(filter!(name -> !hasdoc(mod, name), candidates))
end

"Add a method to compute the documentation of a value when it is asked for. `nothing` declines."
getdoc(@nospecialize(value), @nospecialize(typesig)) = getdoc(value)
getdoc(@nospecialize value) = nothing

# These need Markdown, so they get their methods from InteractiveUtils.

"""
    Docs.doc(subject[, types])

The documentation of a `Docs.Binding`, function, type, module or value, as Markdown. With `types`,
only that of the methods for such arguments.
"""
function doc end

# What `@doc subject` becomes in `mod`, with the subject's signature if it has one.
look_up(mod::Module, @nospecialize(call), holder::Module, name::Symbol) = look_up(mod, call, Binding(holder, name))
look_up(::Module, @nospecialize(call), @nospecialize(holder), name::Symbol) = fielddoc(holder, name)
look_up(mod::Module, @nospecialize(call), @nospecialize(subject)) =
    call === nothing ? doc(subject) : doc(subject, Core.eval(mod, signature(typed_call(call))))

# In a query, an argument that is a value stands for its type.
function typed_call(call::Expr)
    call.head === :call || return Expr(call.head, typed_call(call.args[1]), call.args[2:end]...)
    typed(@nospecialize x) = isexpr(x, (:(::), :parameters, :kw, :...)) ? x : :(::$(Core.Typeof)($x))
    return Expr(:call, call.args[1], Any[typed(argument) for argument in call.args[2:end]]...)
end

"The documentation of a field of a struct."
function fielddoc end

"""
    apropos([io], pattern)

List the names whose docstrings hold a regular expression, or a string in either case.
"""
function apropos end

"The document that a `DocStr` holds."
function parsedoc end

"`formatdoc(io, docstring, part)` writes a value that was interpolated into a docstring."
formatdoc(io::IO, ::DocStr, @nospecialize(part)) = print(io, part)

"Several documents as one."
catdoc() = nothing
catdoc(documents...) = vcat(documents...)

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

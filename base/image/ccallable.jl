# Functions that a library exports to C, and the header that declares them.

struct CCallable
    name::String
    f::Any
    result::Type
    arguments::Type{<:Tuple}
    argument_names::Vector{Symbol}
end

# Each module keeps its own, so that they come along in a package image.
const CCALLABLES_NAME = Symbol("#ccallables")

function add_ccallable(mod::Module, entry::CCallable)
    for type in (entry.result, entry.arguments.parameters...)
        type === Any || isconcretetype(type) || (type isa DataType && type <: Ref) ||
            error("@ccallable: $(entry.name) must have concrete argument and return types, not $type")
    end
    invokelatest(isdefinedglobal, mod, CCALLABLES_NAME) || Core.eval(mod, :(const $CCALLABLES_NAME = $(CCallable[])))
    entries = invokelatest(getglobal, mod, CCALLABLES_NAME)::Vector{CCallable}
    push!(filter!(other -> other.name != entry.name, entries), entry)
    return nothing
end

"""
    @ccallable ["name"] function f(x::T)::Result ... end

Define a method that C can call, under its own name or the given one, in a library made by
`joule --output-lib`. Every argument and the result must have a declared type.
"""
macro ccallable(parts...)
    options, definition = parts[1:end-1], macroexpand(__module__, parts[end])
    Meta.isexpr(definition, (:function, :(=))) || error("expected method definition in @ccallable")
    call, result = Meta.isexpr(definition.args[1], :(::)) ? definition.args[1].args : (definition.args[1], nothing)
    Meta.isexpr(call, :call) || error("expected method definition in @ccallable")
    f, arguments = call.args[1], call.args[2:end]
    name = string(Meta.isexpr(f, :.) ? f.args[2].value : f)
    for option in options
        option isa String ? (name = option) : (result = option)
    end
    result === nothing && error("@ccallable requires a return type")
    types = map(argument -> Meta.isexpr(argument, :(::)) ? argument.args[end] : Any, arguments)
    names = Symbol[Meta.isexpr(a, :(::), 2) && a.args[1] isa Symbol ? a.args[1] : Symbol() for a in arguments]
    return quote
        Core.@__doc__ $(esc(definition))
        add_ccallable($__module__, CCallable($name, $(esc(f)), $(esc(result)), Tuple{$(map(esc, types)...)}, $names))
    end
end

function collect_ccallables!(entries::Vector{CCallable}, mod::Module)
    isdefinedglobal(mod, CCALLABLES_NAME) && append!(entries, getglobal(mod, CCALLABLES_NAME))
    for name in names(mod; all=true)
        inner = isdefinedglobal(mod, name) ? getglobal(mod, name) : nothing
        inner isa Module && inner !== mod && parentmodule(inner) === mod && nameof(inner) === name &&
            inner !== Base && inner !== Core && collect_ccallables!(entries, inner)
    end
    return entries
end

const C_SCALAR_NAMES = (Nothing => "void", Bool => "bool", Float32 => "float", Float64 => "double", Float16 => "_Float16",
    Int8 => "int8_t", Int16 => "int16_t", Int32 => "int32_t", Int64 => "int64_t", Int128 => "__int128",
    UInt8 => "uint8_t", UInt16 => "uint16_t", UInt32 => "uint32_t", UInt64 => "uint64_t", UInt128 => "unsigned __int128",
    Cstring => "const char *", Cwstring => "const wchar_t *")

# Those of C and C++ that Julia allows as names.
const C_KEYWORDS = """alignas alignof and asm auto bool case char class compl concept constexpr default delete double
    enum explicit extern float friend goto inline int linux long mutable namespace new not operator or private protected
    public register requires restrict short signed sizeof static switch template this throw typedef typename typeof union
    unix unsigned virtual void volatile xor"""

is_c_name(name::AbstractString) =
    !isempty(name) && !isdigit(name[1]) && all(c -> isascii(c) && (isletter(c) || isdigit(c) || c == '_'), name) &&
    !(name in split(C_KEYWORDS))

struct CHeader
    tags::Dict{Type,String} # Of the structs met so far.
    definitions::Vector{String}
end

function c_struct!(header::CHeader, type::DataType)
    haskey(header.tags, type) && return header.tags[type]
    words = split(replace(string(type), "$(parentmodule(type))." => ""), c -> !(isascii(c) && (isletter(c) || isdigit(c))); keepempty=false)
    tag = join(words, '_')
    (!is_c_name(tag) || tag in values(header.tags)) && (tag = "struct$(length(header.tags) + 1)_$tag")
    header.tags[type] = tag
    fields = map(enumerate(fieldnames(type))) do (i, name)
        "    " * c_declaration!(header, fieldtype(type, i), is_c_name(string(name)) ? string(name) : "field$i"; is_field=true) * ";\n"
    end
    push!(header.definitions, "struct $tag {\n$(join(fields))};\n")
    return tag
end

function c_declaration!(header::CHeader, @nospecialize(type::Type), name::String; is_field::Bool=false)
    spell(text) = isempty(name) || endswith(text, '*') ? text * name : "$text $name"
    for (scalar, text) in C_SCALAR_NAMES
        scalar === type && return spell(text)
    end
    if type isa DataType && (type <: Ptr || (type <: Ref && isabstracttype(type)))
        return c_declaration!(header, isbitstype(type.parameters[1]) ? type.parameters[1] : Nothing, "*" * name)
    end
    type <: Enum && return c_declaration!(header, supertype(type).parameters[1], name)
    isprimitivetype(type) && return spell("uint$(8sizeof(type))_t")
    isbitstype(type) || return spell("void *")
    is_field && type <: NTuple && return c_declaration!(header, eltype(type), "$name[$(fieldcount(type))]"; is_field)
    return spell(c_struct!(header, type))
end

function c_prototype!(header::CHeader, entry::CCallable)
    parameters = map(zip(entry.arguments.parameters, entry.argument_names)) do (type, name)
        c_declaration!(header, type, is_c_name(string(name)) ? string(name) : "")
    end
    return c_declaration!(header, entry.result, "$(entry.name)($(isempty(parameters) ? "void" : join(parameters, ", ")))") * ";\n"
end

function c_header(entries::Vector{CCallable}, library::AbstractString)
    header = CHeader(Dict{Type,String}(), String[])
    prototypes = [c_prototype!(header, entry) for entry in entries]
    types = [["typedef struct $tag $tag;\n" for tag in sort!(collect(values(header.tags)))]; header.definitions]
    return """
        /* The functions of $library, written by Joule. Any thread may call them, with no set-up. */
        #pragma once
        #include <stdbool.h>
        #include <stddef.h>
        #include <stdint.h>

        #ifdef __cplusplus
        extern "C" {
        #endif

        $(join(types))$(isempty(types) ? "" : "\n")$(join(prototypes))
        #ifdef __cplusplus
        }
        #endif
        """
end

# What the parser makes of a name, and how names are shown so that it reads them back.

# The flags of src/syntax/characters.h.
const OPERATOR_UNARY = 1
const OPERATOR_SYNTACTIC = 2

is_id_start_char(c::AbstractChar) = isvalid(c) && ccall(:syntax_starts_identifier, Bool, (UInt32,), codepoint(c))
is_id_char(c::AbstractChar) = isvalid(c) && ccall(:syntax_continues_identifier, Bool, (UInt32,), codepoint(c))
is_operator_suffix(c::AbstractChar) = isvalid(c) && ccall(:syntax_is_operator_suffix, Bool, (UInt32,), codepoint(c))

# Whether `name` is one word that is not a keyword, or with `keywords` any but `true` and `false`.
is_word(name::Symbol, keywords::Bool) = ccall(:lexer_is_word, Bool, (Any, Bool), name, keywords)

"Whether `name` is spelled like an ordinary identifier."
isidentifier(name::Symbol) = is_word(name, true)
isidentifier(name::AbstractString) = !('\0' in name) && isidentifier(Symbol(name))

classify_operator(name::Symbol) = Int(ccall(:syntax_classify_operator, Cint, (Ptr{UInt8},), Core.stringdata(name)))
operator_has(name::Symbol, flag::Int) = (class = classify_operator(name); class >= 0 && (class >> 8) & flag != 0)

"Whether `name` is an operator."
isoperator(name::Symbol) = classify_operator(name) >= 0 || ispostfixoperator(name)
isoperator(name::AbstractString) = !('\0' in name) && isoperator(Symbol(name))

"Whether `name` can be called in prefix form."
isunaryoperator(name::Symbol) = operator_has(name, OPERATOR_UNARY)

"Whether `name` can stand between two operands."
function isbinaryoperator(name::Symbol)
    class = classify_operator(name)
    return class >= 0 && (class & 0xff != 0 || !isunaryoperator(name))
end

"Whether `name` follows its operand."
function ispostfixoperator(name::Union{Symbol,AbstractString})
    text = String(name)
    return startswith(text, '\'') && all(is_operator_suffix, starting_at(text, 2))
end

is_syntactic_operator(name::Symbol) = operator_has(name, OPERATOR_SYNTACTIC)

"How tightly the binary operator `name` binds; higher is tighter, and 0 means that it is none."
operator_precedence(name::Symbol) = name === :in || name === :isa ? 7 : max(classify_operator(name), 0) & 0xff
operator_precedence(@nospecialize(other)) = 0

const PRECEDENCE_ASSIGNMENT = operator_precedence(:(=))
const PRECEDENCE_COMPARISON = operator_precedence(:<)
const PRECEDENCE_RANGE = operator_precedence(:(:))
const PRECEDENCE_TIMES = operator_precedence(:*)
const PRECEDENCE_POWER = operator_precedence(:^)

"How repeated uses of the operator `name` group: `:left`, `:right` or `:none`."
function operator_associativity(name::Symbol)
    precedence = operator_precedence(name)
    precedence == 0 && return isunaryoperator(name) ? :right : :none
    (name === :<:  || name === :>:) && return :right
    (precedence == PRECEDENCE_COMPARISON || name in (:+, :++, :*)) && return :none
    return name !== :? && (precedence <= operator_precedence(:<|) || precedence == PRECEDENCE_POWER) ? :right : :left
end

# Writes `name` as code that refers to it.
function show_name(io::IO, name::Symbol; allow_macro::Bool=false)
    (is_word(name, false) || (classify_operator(name) >= 0 && !is_syntactic_operator(name))) && return print(io, name)
    text = String(name)
    if allow_macro && startswith(text, '@')
        print(io, '@')
        show_name(io, Symbol(starting_at(text, 2)))
    else
        print(io, "var\"", escape_raw_string(text), '"')
    end
    return nothing
end

can_follow_colon(name::Symbol) = isidentifier(name) || classify_operator(name) >= 0

function show(io::IO, name::Symbol)
    if isidentifier(name)
        print(io, ':', name)
    elseif name in (:(:), :(::), :(:=), :(=), :(==), :(===), :(=>))
        print(io, ":(", name, ')')
    elseif can_follow_colon(name)
        print(io, ':', name)
    else
        print(io, "Symbol(", repr(String(name)), ')')
    end
    return nothing
end

function show(io::IO, m::Module)
    if m !== Base && m !== Core && parentmodule(m) !== m
        show(io, parentmodule(m))
        print(io, '.')
    end
    return show_name(io, nameof(m))
end

# Whether `name` means the same in the module that the output is for as it does in `owner`.
function is_visible(name::Symbol, owner::Module, from)
    from isa Module || return false
    return invokelatest(isdefinedglobal, from, name) && invokelatest(isdefinedglobal, owner, name) &&
           invokelatest(getglobal, from, name) === invokelatest(getglobal, owner, name)
end

# Writes the global `name`, after its module unless `from` can do without.
function show_global(io::IO, owner::Module, name::Symbol, from)
    if owner !== from && !get(io, :compact, false)::Bool && !is_visible(name, owner, from)
        show(io, owner)
        print(io, '.')
        isoperator(name) && return show(io, name)
    end
    return show_name(io, name)
end

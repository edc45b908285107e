"Parsing, lowering and inspecting expressions."
module Meta

using Base: isexpr, isidentifier, isoperator, isunaryoperator, isbinaryoperator, ispostfixoperator

"Source text that does not parse. `detail` is `:incomplete` when more text could complete it."
struct ParseError <: Exception
    msg::String
    detail::Any
end
ParseError(msg::AbstractString) = ParseError(msg, nothing)


export quot, isexpr, isidentifier, isoperator, isunaryoperator, isbinaryoperator, ispostfixoperator,
    replace_sourceloc!, show_sexpr, @dump
public parse

"An expression that evaluates to `ex`, with `\$` still active in it."
quot(@nospecialize ex) = Expr(:quote, ex)

# The values of `parse_rule_t`.
const WHOLE_TEXT = Int32(0)
const STATEMENT = Int32(1)
const ATOM = Int32(2)

# What was read and the index after it. A failure is an `:error` or `:incomplete` expression.
function read_syntax(text::String, start::Int, file::Symbol, line::Int, rule::Int32)
    1 <= start <= ncodeunits(text) + 1 || throw(BoundsError(text, start))
    result = ccall(:lower_parse, Any, (Any, Int, Any, Int32, Int32), text, start - 1, file, line, rule)
    ex, message = Core._svec_ref(result, 1), Core._svec_ref(result, 3)
    next = Core._svec_ref(result, 2)::Int + 1
    message === nothing && return ex, next
    failure = Core._svec_ref(result, 5)::Bool ? Expr(:incomplete, ParseError(message, :incomplete)) :
        Expr(:error, ParseError(message))
    rule == WHOLE_TEXT || return failure, next
    push!(ex.args, LineNumberNode(Core._svec_ref(result, 4)::Int, file), failure)
    return ex, next
end

"""
Parse one expression from `text`. Given `start`, parse from there and return also the index after
it. Unless `raise` is false, invalid syntax throws; unfinished syntax gives `Expr(:incomplete)`.
"""
function parse(text::AbstractString, start::Integer; greedy::Bool=true, raise::Bool=true,
               depwarn::Bool=true, filename="none")
    ex, next = read_syntax(String(text), Int(start), Symbol(filename), 1, greedy ? STATEMENT : ATOM)
    raise && isexpr(ex, :error) && throw(ex.args[1])
    return ex, next
end

function parse(text::AbstractString; raise::Bool=true, depwarn::Bool=true, filename="none")
    source = String(text)
    ex, next = parse(source, 1; raise, filename)
    (isexpr(ex, :error) || isexpr(ex, :incomplete) || next > ncodeunits(source)) && return ex
    rest, = read_syntax(source, next, Symbol(filename), 1, STATEMENT)
    rest === nothing && return ex
    error = ParseError("extra token after end of expression")
    return raise ? throw(error) : Expr(:error, error)
end

"Parse the smallest complete expression at `start`, and return it with the index after it."
function parseatom(text::AbstractString, start::Integer; filename="none", lineno::Integer=1)
    start == ncodeunits(text) + 1 && return (nothing, Int(start))
    return read_syntax(String(text), Int(start), Symbol(filename), Int(lineno), ATOM)
end

"Parse all of `text` as an `Expr(:toplevel)`, whose last argument says so if the syntax is invalid."
function parseall(text::AbstractString; filename="none", lineno::Integer=1)
    return read_syntax(String(text), 1, Symbol(filename), Int(lineno), WHOLE_TEXT)[1]
end

"""
Lower `ex` for evaluation in `mod`. Code gives `Expr(:thunk, bytecode)`, and invalid syntax gives
`Expr(:error, message)`.
"""
function lower(mod::Module, @nospecialize ex)
    ex isa Expr || return ex
    code = try
        ccall(:lower_in_module, Any, (Any, Any), mod, ex)
    catch error
        error isa ErrorException && startswith(error.msg, "syntax: ") || rethrow()
        return Expr(:error, String(chopprefix(error.msg, "syntax: ")))
    end
    return code isa Core.Bytecode ? Expr(:thunk, code) : code
end

"The lowered form of an expression, in this module or in `mod`."
macro lower(ex)
    return :(lower($__module__, $(QuoteNode(ex))))
end
macro lower(mod, ex)
    return :(lower($(esc(mod)), $(QuoteNode(ex))))
end

Base.show(io::IO, code::Core.Bytecode) = print(io, ccall(:bytecode_text, Any, (Any,), code)::String)

"Show the whole structure of an expression."
macro dump(ex)
    return :(dump($(QuoteNode(ex)); maxdepth=typemax(Int)))
end

"Make the macro call `ex` appear to stand at `place`."
function replace_sourceloc!(place, @nospecialize ex)
    ex isa Expr || return ex
    ex.head === :macrocall && (ex.args[2] = place)
    for argument in ex.args
        replace_sourceloc!(place, argument)
    end
    return ex
end

# `ex` without the escapes around it.
function unescape(@nospecialize ex)
    ex = unblock(ex)
    return isexpr(ex, (:escape, Symbol("hygienic-scope"))) ? unescape(ex.args[1]) : ex
end

# The only statement of the block `ex`, if it has but one; otherwise `ex`.
function unblock(@nospecialize ex)
    isexpr(ex, :block) || return ex
    statements = filter(x -> !(x isa LineNumberNode), ex.args)
    return length(statements) == 1 ? unblock(statements[1]) : ex
end

"Print an expression as nested tuples of heads and arguments."
show_sexpr(@nospecialize ex) = show_sexpr(stdout, ex)
show_sexpr(io::IO, @nospecialize ex) = show_sexpr(io, ex, 0)
show_sexpr(io::IO, @nospecialize(ex), indent::Int) = show(io, ex)

function show_sexpr(io::IO, node::QuoteNode, indent::Int)
    print(io, "(:quote, #QuoteNode\n", " "^(indent + 2))
    show_sexpr(io, node.value, indent + 2)
    print(io, '\n', " "^indent, ')')
end

function show_sexpr(io::IO, ex::Expr, indent::Int)
    print(io, '(')
    show(io, ex.head)
    for argument in ex.args
        print(io, ex.head === :block ? ",\n" * " "^(indent + 2) : ", ")
        show_sexpr(io, argument, indent + 2)
    end
    print(io, isempty(ex.args) ? ",)" : ex.head === :block ? "\n" * " "^indent * ")" : ")")
end

end

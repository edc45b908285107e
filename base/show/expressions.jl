# Showing code as source text.
#
# Each form is written for a place: how far its lines are indented, and the precedence of the
# operator that it is an operand of (0 in a list, -1 as a statement). A form that has no syntax is
# written as the `Expr` call that makes it.

const INDENT = 4
const STATEMENT = -1

struct CodeWriter
    io::IO
    indent::Int
    in_quote::Bool # The text will be read inside a quote, where `$` and further quotes mean more.
end

indented(w::CodeWriter, by::Int=INDENT) = CodeWriter(w.io, w.indent + by, w.in_quote)
emit(w::CodeWriter, @nospecialize(text)) = (print(w.io, text); true)
function emit(w::CodeWriter, @nospecialize(texts...))
    for text in texts
        print(w.io, text)
    end
    return true
end
emit_line(w::CodeWriter, text::Union{String,Symbol}="") = emit(w, '\n', ' '^w.indent, text)

const Code = Union{Expr,QuoteNode,LineNumberNode,GlobalRef}

function show_unquoted(io::IO, @nospecialize(code), indent::Int=0, precedence::Int=STATEMENT)
    code isa Union{Code,Symbol} ? emit_code(CodeWriter(io, indent, false), code, precedence) : show(io, code)
    return nothing
end

function show_unquoted(io::IO, z::Complex, indent::Int, precedence::Int)
    return precedence >= operator_precedence(:+) ? print(io, '(', z, ')') : show(io, z)
end

print(io::IO, code::Code) = show_unquoted(io, code)

function show(io::IO, code::Code)
    if isexpr(code, :block)
        emit_block(CodeWriter(io, 0, true), "quote", code)
    else
        w = CodeWriter(io, 2, true)
        emit(w, ":(") && emit_code(w, code, STATEMENT) && emit(w, ')')
    end
    return nothing
end

# Every emitter returns true, or else false having written nothing.
function emit_code(w::CodeWriter, @nospecialize(code), precedence::Int)::Bool
    if code isa Expr
        emit_form(w, code.head, code.args, precedence) && return true
        emit(w, "\$(Expr(", repr(code.head))
        foreach(argument -> emit(w, ", ", repr(argument; context=w.io)), code.args)
        emit(w, "))")
    elseif code isa Symbol
        is_index = (code === :end || code === :begin) && get(w.io, :in_index, false)::Bool
        is_index ? emit(w, code) : show_name(w.io, code)
    elseif code isa QuoteNode
        value = code.value
        value isa Symbol && can_follow_colon(value) ? show(w.io, value) : emit(w, "\$(QuoteNode(", repr(value), "))")
    elseif code isa LineNumberNode
        emit(w, "#= ", code.file === nothing ? "line " : "$(code.file):", code.line, " =#")
    elseif code isa GlobalRef
        emit(w, code.mod, '.')
        isoperator(code.name) ? show(w.io, code.name) : show_name(w.io, code.name)
    else
        show_unquoted(w.io, code, w.indent, precedence)
    end
    return true
end

function emit_enclosed(w::CodeWriter, @nospecialize(code), enclose::Bool, precedence::Int=0)
    enclose || return emit_code(w, code, precedence)
    return emit(w, '(') && emit_code(w, code, 0) && emit(w, ')')
end

is_operator_name(@nospecialize(code)) = code isa Symbol && classify_operator(code) >= 0
is_unary_call(@nospecialize(code)) = isexpr(code, :call, 2) && code.args[1] isa Symbol && isunaryoperator(code.args[1])

function emit_list(w::CodeWriter, items, separator::String, precedence::Int=0; keywords::Bool=false)
    inner = indented(w)
    for (i, item) in enumerate(items)
        i > 1 && emit(w, separator)
        if keywords && isexpr(item, :kw, 2)
            emit_list(inner, item.args, " = ", PRECEDENCE_ASSIGNMENT)
        elseif keywords && isexpr(item, :(=), 2)
            emit(w, "\$(Expr(:(=), ", repr(item.args[1]), ", ", repr(item.args[2]), "))")
        else
            is_signed = i == 1 && precedence >= PRECEDENCE_POWER && (is_unary_call(item) || (item isa Real && item < 0))
            emit_enclosed(inner, item, is_signed || (precedence > 0 && is_operator_name(item)), precedence)
        end
    end
    return true
end

function emit_arguments(w::CodeWriter, opener::Char, items::Vector{Any}, closer::Char; keywords::Bool=true)
    has_parameters = !isempty(items) && isexpr(items[1], :parameters)
    emit(w, opener)
    emit_list(w, has_parameters ? items[2:end] : items, ", "; keywords)
    has_parameters && emit(w, "; ") && emit_list(w, items[1].args, ", "; keywords=true)
    return emit(w, closer)
end

function emit_infix(w::CodeWriter, operands, separator::String, own::Int, precedence::Int)
    own <= precedence && emit(w, '(')
    emit_list(w, operands, separator, own)
    return own > precedence || emit(w, ')')
end

function emit_statements(w::CodeWriter, @nospecialize(body))
    for statement in (isexpr(body, :block) ? body.args : (body,))
        emit_line(w)
        emit_code(w, statement, STATEMENT)
    end
    return true
end

# Writes `keyword header` and the indented body, without `end`.
function emit_clause(w::CodeWriter, keyword::Union{String,Symbol}, @nospecialize(header), @nospecialize(body))
    emit(w, keyword)
    items = isexpr(header, :block) ? header.args : header === nothing ? () : (header,)
    isempty(items) || (emit(w, ' ') && emit_list(w, items, ", "))
    return emit_statements(indented(w), body)
end

emit_block(w::CodeWriter, keyword::String, @nospecialize(body)) = emit_clause(w, keyword, nothing, body) && emit_line(w, "end")

function emit_call(w::CodeWriter, @nospecialize(callee), operands::Vector{Any}, precedence::Int)
    callee isa GlobalRef && isoperator(callee.name) && (callee = callee.name)
    count, own = length(operands), operator_precedence(callee)
    if callee === :* && count == 2 && operands[1] isa Union{Int,Float32,Float64} && operands[2] isa Symbol &&
       isidentifier(operands[2]) && !(first(String(operands[2])) in "eEf")
        return emit_infix(w, operands, "", PRECEDENCE_TIMES, precedence)
    elseif callee isa Symbol && count == 1 && isunaryoperator(callee) && !startswith(String(callee), '.')
        emit(w, callee)
        enclose = operands[1] isa Expr || is_operator_name(operands[1])
        return enclose ? emit(w, '(') && emit_list(w, operands, ", ", isexpr(operands[1], :kw) ? 0 : own; keywords=true) && emit(w, ')') :
               emit_code(w, operands[1], own)
    elseif callee isa Symbol && count == 1 && ispostfixoperator(callee)
        return emit_enclosed(w, operands[1], !(operands[1] isa Symbol)) && emit(w, callee)
    elseif own > 0 && (count == 2 || (count > 2 && callee in (:+, :++, :*)) || (count == 3 && callee === :(:))) &&
           !any(operand -> operand isa Expr && operand.head in (:..., :kw, :parameters), operands)
        return emit_infix(w, operands, callee === :(:) ? ":" : " $callee ", own, precedence)
    end
    return emit_callee(w, callee, own > 0 && count == 1) && emit_arguments(w, '(', operands, ')')
end

function emit_callee(w::CodeWriter, @nospecialize(callee), enclose::Bool=false)
    is_simple = callee isa Union{Symbol,GlobalRef} || isexpr(callee, :curly) || isexpr(callee, :macroname) ||
                (isexpr(callee, :.) && !(callee.args[end] isa Expr && callee.args[end].head === :tuple))
    return emit_enclosed(w, callee, enclose || !is_simple)
end

function emit_dot(w::CodeWriter, args::Vector{Any})
    length(args) == 1 && return is_operator_name(args[1]) && emit(w, "(.", args[1], ')')
    length(args) == 2 || return false
    object, member = args
    isexpr(member, :tuple) && return emit_callee(w, object, is_operator_name(object)) && emit(w, '.') && emit_arguments(w, '(', member.args, ')')
    (member isa QuoteNode || isexpr(member, :quote, 1)) || return false
    emit_enclosed(w, object, !(object isa Union{Symbol,GlobalRef} || isexpr(object, :.) || isexpr(object, :quote)) || is_operator_name(object))
    emit(w, '.')
    name = member isa QuoteNode ? member.value : member.args[1]
    name isa Symbol || return emit(w, ':') && emit_enclosed(w, name, true)
    is_operator_name(name) ? show(w.io, name) : isidentifier(name) ? emit(w, name) : show_name(w.io, name)
    return true
end

function emit_generator(w::CodeWriter, generator::Expr)
    loops = Vector{Any}[]
    element = generator
    while true
        nested = element.head === :flatten
        nested && (element = element.args[1])
        push!(loops, element.args[2:end])
        element = element.args[1]
        nested && is_generator(element) || break
    end
    emit_code(w, element, 0)
    for loop in loops
        emit(w, " for ")
        if isexpr(loop[1], :filter)
            emit_list(w, loop[1].args[2:end], ", ") && emit(w, " if ") && emit_code(w, loop[1].args[1], 0)
        else
            emit_list(w, loop, ", ")
        end
    end
    return true
end

function is_generator(@nospecialize(code))
    return isexpr(code, :flatten, 1) ? is_generator(code.args[1]) : isexpr(code, :generator) && length(code.args) >= 2
end

function emit_rows(w::CodeWriter, items, separator::String)
    for (i, item) in enumerate(items)
        i > 1 && emit(w, separator)
        if isexpr(item, :row)
            emit_list(w, item.args, " ")
        elseif isexpr(item, :nrow) && !isempty(item.args) && item.args[1] isa Int
            emit_rows(w, item.args[2:end], ';'^item.args[1] * " ")
        else
            emit_code(indented(w), item, 0)
        end
    end
    return true
end

function emit_array(w::CodeWriter, head::Symbol, args::Vector{Any})
    if head === :ref || startswith(String(head), "typed_")
        isempty(args) && return false
        emit_callee(w, args[1])
        w = CodeWriter(with_property(w.io, :in_index, true), w.indent, w.in_quote)
        head === :ref && return emit_arguments(w, '[', args[2:end], ']')
        head, args = Symbol(chopprefix(String(head), "typed_")), args[2:end]
    end
    emit(w, head === :bracescat ? '{' : '[')
    if head === :comprehension && length(args) == 1 && is_generator(args[1])
        emit_generator(w, args[1])
    elseif head === :ncat && !isempty(args) && args[1] isa Int
        emit_rows(w, args[2:end], ';'^args[1] * " ") && length(args) <= 2 && emit(w, ';'^args[1])
    elseif head === :vcat || head === :bracescat
        emit_rows(w, args, "; ") && length(args) == 1 && (head === :vcat || !isexpr(args[1], :row)) && emit(w, ';')
    else
        emit_list(w, args, head === :hcat ? " " : ", ")
    end
    return emit(w, head === :bracescat ? '}' : ']')
end

function emit_macro_name(w::CodeWriter, @nospecialize(name))
    if isexpr(name, :., 2) && name.args[2] isa QuoteNode
        return emit_code(w, name.args[1], 0) && emit(w, '.') && emit_macro_name(w, name.args[2].value)
    end
    name isa GlobalRef && return emit(w, name.mod, '.') && emit_macro_name(w, name.name)
    name isa Symbol ? show_name(w.io, name; allow_macro=true) : emit_code(w, name, 0)
    return true
end

function emit_macro_call(w::CodeWriter, args::Vector{Any}, precedence::Int)
    name, operands = args[1], args[3:end]
    if length(operands) in (1, 2) && all(operand -> operand isa String, operands)
        if name isa GlobalRef && name.mod === Core && name.name !== Symbol("@doc")
            return name.name === Symbol("@cmd") ? emit(w, '`', escape_raw_string(operands[1], '`'), '`') : emit(w, operands[1])
        elseif name isa Symbol && (endswith(String(name), "_str") || endswith(String(name), "_cmd"))
            mark = endswith(String(name), "_str") ? '"' : '`'
            return emit(w, chop(String(name); head=1, tail=4), mark, escape_raw_string(operands[1], mark), mark, operands[2:end]...)
        end
    end
    args[2] isa LineNumberNode && emit_code(w, args[2], 0) && emit(w, ' ')
    emit_macro_name(w, name)
    precedence >= 0 && return emit_arguments(w, '(', operands, ')'; keywords=false)
    return isempty(operands) || (emit(w, ' ') && emit_list(w, operands, " "))
end

function emit_string(w::CodeWriter, parts::Vector{Any})
    emit(w, '"')
    for part in parts
        if part isa AbstractString
            escape_string(w.io, part, "\"\$")
        else
            emit(w, '$') && emit_enclosed(CodeWriter(w.io, 0, w.in_quote), isexpr(part, :string, 1) && part.args[1] isa String ? part.args[1] : part, true)
        end
    end
    return emit(w, '"')
end

function emit_if(w::CodeWriter, keyword::Symbol, args::Vector{Any})
    if keyword === :elseif && isexpr(args[1], :block)
        emit(w, "elseif ") && emit_list(w, args[1].args, " ") && emit_statements(indented(w), args[2])
    else
        emit(w, keyword, ' ') && emit_code(indented(w), args[1], 0) && emit_statements(indented(w), args[2])
    end
    if length(args) == 3
        emit_line(w)
        isexpr(args[3], :elseif) && length(args[3].args) in (2, 3) && return emit_if(w, :elseif, args[3].args)
        emit_clause(w, "else", nothing, args[3])
    end
    return emit_line(w, "end")
end

function emit_try(w::CodeWriter, args::Vector{Any})
    emit_clause(w, "try", nothing, args[1])
    args[3] === false || (emit_line(w) && emit_clause(w, "catch", args[2] === false ? nothing : args[2], args[3]))
    length(args) == 5 && emit_line(w) && emit_clause(w, "else", nothing, args[5])
    length(args) >= 4 && args[4] !== false && emit_line(w) && emit_clause(w, "finally", nothing, args[4])
    return emit_line(w, "end")
end

function emit_import_path(w::CodeWriter, @nospecialize(path))
    if isexpr(path, :(:)) && !isempty(path.args)
        return emit_import_path(w, path.args[1]) && emit(w, ": ") && emit_import_paths(w, path.args[2:end])
    elseif isexpr(path, :as, 2)
        return emit_import_path(w, path.args[1]) && emit(w, " as ") && emit_macro_name(w, path.args[2])
    end
    isexpr(path, :.) || return emit_macro_name(w, path)
    for (i, part) in enumerate(path.args)
        i > 1 && path.args[i-1] !== :. && emit(w, '.')
        part === :. ? emit(w, '.') : emit_macro_name(w, part)
    end
    return true
end

function emit_import_paths(w::CodeWriter, paths::Vector{Any})
    for (i, path) in enumerate(paths)
        i > 1 && emit(w, ", ")
        emit_import_path(w, path)
    end
    return true
end

function emit_where(w::CodeWriter, args::Vector{Any}, precedence::Int)
    precedence >= PRECEDENCE_ASSIGNMENT && return emit(w, '(') && emit_where(w, args, 0) && emit(w, ')')
    emit_code(w, args[1], operator_precedence(:(::)))
    emit(w, " where ")
    return length(args) == 2 ? emit_code(w, args[2], 0) : emit_arguments(w, '{', args[2:end], '}')
end

function emit_operator_form(w::CodeWriter, head::Symbol, args::Vector{Any}, precedence::Int)
    count = length(args)
    if head === :... && count == 1
        precedence >= PRECEDENCE_RANGE && return emit_enclosed(w, Expr(head, args[1]), true)
        return emit_code(w, args[1], PRECEDENCE_RANGE - 1) && emit(w, "...")
    elseif head === :$ && count == 1
        return !w.in_quote && emit(w, '$') && emit_enclosed(w, args[1], !(args[1] isa Symbol && isidentifier(args[1])) && !isexpr(args[1], :$))
    elseif head === Symbol("'") && count == 1
        return emit_enclosed(w, args[1], !(args[1] isa Symbol)) && emit(w, '\'')
    elseif count == 1 && head in (:(::), :<:, :>:, :&)
        return emit(w, head) && emit_code(w, args[1], operator_precedence(:(::)))
    elseif count == 2 && (is_syntactic_operator(head) || head in (:<:, :>:, :-->, :≔, :≕, :⩴)) && head !== :? && head !== :...
        return emit_infix(w, args, head === :(::) || head === :-> ? String(head) : " $head ", operator_precedence(head), precedence)
    end
    return false
end

function emit_definition(w::CodeWriter, head::Symbol, args::Vector{Any})
    count = length(args)
    if head in (:for, :while, :let, :function, :macro) && count == 2
        return emit_clause(w, head, args[1], args[2]) && emit_line(w, "end")
    elseif head in (:function, :macro) && count == 1
        return emit(w, head, ' ') && emit_code(w, args[1], 0) && emit(w, " end")
    elseif (head === :abstract && count == 1) || (head === :primitive && count == 2)
        return emit(w, head, " type ") && emit_list(w, args, " ") && emit(w, " end")
    elseif head === :struct && count == 3 && args[1] isa Bool
        return emit_clause(w, args[1] ? "mutable struct" : "struct", args[2], args[3]) && emit_line(w, "end")
    elseif head === :module && count == 3 && args[1] isa Bool
        return emit(w, args[1] ? "module " : "baremodule ") && emit_code(w, args[2], 0) && emit_statements(w, args[3]) && emit_line(w, "end")
    elseif head === :do && count == 2 && isexpr(args[2], :->, 2) && isexpr(args[2].args[1], :tuple)
        parameters = Expr(:block, args[2].args[1].args...)
        return emit_code(w, args[1], 0) && emit_clause(w, " do", parameters, args[2].args[2]) && emit_line(w, "end")
    elseif head in (:using, :import, :export, :public) && count > 0
        return emit(w, head, ' ') && emit_import_paths(w, args)
    elseif head in (:break, :continue) && count == 0
        return emit(w, head)
    elseif head in (:return, :const, :global, :local) && count > 0
        return head === :return && args[1] === nothing ? emit(w, head) : emit(w, head, ' ') && emit_list(w, args, ", ")
    end
    return false
end

function emit_form(w::CodeWriter, head::Symbol, args::Vector{Any}, precedence::Int)
    count = length(args)
    if head === :call && count > 0
        return emit_call(w, args[1], args[2:end], precedence)
    elseif head === :.
        return emit_dot(w, args)
    elseif isoperator(head)
        return emit_operator_form(w, head, args, precedence)
    elseif head === :block
        if get(w.io, :in_index, false)::Bool # There `begin` is an index.
            statements = filter(statement -> !(statement isa LineNumberNode), args)
            return emit(w, '(') && emit_list(w, statements, "; ") && emit(w, length(statements) > 1 ? ")" : isempty(statements) ? ";;)" : ";)")
        end
        return emit_block(w, "begin", Expr(:block, args...))
    elseif head === :tuple
        count == 1 && isexpr(args[1], :parameters, 0) && return emit(w, "(;)")
        count == 1 && !isexpr(args[1], :parameters) && return emit(w, '(') && emit_list(w, args, "") && emit(w, ",)")
        count == 2 && isexpr(args[1], :parameters) && return emit(w, '(') && emit_list(w, args[2:2], "") && emit(w, ",; ") &&
                                                             emit_list(w, args[1].args, ", "; keywords=true) && emit(w, ')')
        return emit_arguments(w, '(', args, ')'; keywords=false)
    elseif head === :curly && count > 0
        return emit_callee(w, args[1]) && emit_arguments(w, '{', args[2:end], '}'; keywords=false)
    elseif head === :braces
        return emit_arguments(w, '{', args, '}'; keywords=false)
    elseif head in (:vect, :ref, :hcat, :vcat, :ncat, :bracescat, :comprehension, :typed_hcat, :typed_vcat, :typed_ncat, :typed_comprehension)
        return emit_array(w, head, args)
    elseif head === :comparison && count >= 3 && isodd(count)
        precedence >= PRECEDENCE_COMPARISON && emit(w, '(')
        for (i, item) in enumerate(args)
            iseven(i) ? emit(w, ' ', item, ' ') : emit_list(w, (item,), "", PRECEDENCE_COMPARISON)
        end
        return precedence < PRECEDENCE_COMPARISON || emit(w, ')')
    elseif head === :macrocall && count >= 2
        return emit_macro_call(w, args, precedence)
    elseif head === :string
        return emit_string(w, args)
    elseif head === :quote && count == 1
        args[1] isa Symbol && return emit_code(w, QuoteNode(args[1]), 0)
        w.in_quote && return false
        isexpr(args[1], :block) && return emit_block(w, "quote", args[1])
        return emit(w, ":(") && emit_code(indented(w, 2), args[1], 0) && emit(w, ')')
    elseif head === :where && count > 0
        return emit_where(w, args, precedence)
    elseif (head === :if || head === :elseif) && count in (2, 3)
        return emit_if(w, head, args)
    elseif head === :try && 3 <= count <= 5
        return emit_try(w, args)
    elseif head === :generator || head === :flatten
        generator = Expr(head, args...)
        return is_generator(generator) && emit(w, '(') && emit_generator(w, generator) && emit(w, ')')
    end
    return emit_definition(w, head, args)
end

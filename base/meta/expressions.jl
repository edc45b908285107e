# Comparing, copying and expanding expressions, and the macros that tell where they stand.

"Whether `ex` is an `Expr` with that head, or one of those heads, and with `n` arguments if given."
isexpr(@nospecialize(ex), head::Symbol) = isa(ex, Expr) && ex.head === head
isexpr(@nospecialize(ex), heads) = isa(ex, Expr) && ex.head in heads
isexpr(@nospecialize(ex), heads, n::Int) = isexpr(ex, heads) && length((ex::Expr).args) == n

function ==(a::Expr, b::Expr)
    a.head === b.head && length(a.args) == length(b.args) || return false
    for i in 1:length(a.args)
        isequal(a.args[i], b.args[i]) || return false
    end
    return true
end
==(a::QuoteNode, b::QuoteNode) = isequal(a.value, b.value)

function hash(ex::Expr, h::UInt)
    h = hash(ex.head, hash(length(ex.args), h))
    for argument in ex.args
        h = hash(argument, h)::UInt
    end
    return h
end
hash(node::QuoteNode, h::UInt) = hash(node.value, hash(:quote, h))

copy(ex::Expr) = Core._copy_ast(ex)::Expr

"Delete the `LineNumberNode`s from the blocks of `ex`, and return it."
function remove_linenums!(@nospecialize ex)
    ex isa Expr || return ex
    if ex.head === :block || ex.head === :quote
        filter!(x -> !(x isa LineNumberNode || isexpr(x, :line)), ex.args)
    end
    for argument in ex.args
        remove_linenums!(argument)
    end
    return ex
end

is_function_def(@nospecialize ex) = isexpr(ex, :function) || is_method_definition(ex)
is_short_function_def(@nospecialize ex) = isexpr(ex, :(=)) && is_method_definition(ex)

# Adds `Expr(:meta, flag)` to the body of the method that `ex` defines.
function pushmeta!(ex::Expr, flag::Union{Symbol,Expr})
    definition = ex
    while isexpr(definition, (:macrocall, :escape))
        definition = definition.args[end]
    end
    is_method_definition(definition) || throw(ArgumentError("$ex is not a function expression"))
    definition.args[2] = with_statement_first(Expr(:meta, flag), definition.args[2])
    return ex
end

"`ex` with its macro calls replaced by their results; with `recursive=false`, only the outermost."
function macroexpand(mod::Module, @nospecialize(ex); recursive::Bool=true)
    return ccall(:lower_macroexpand, Any, (Any, Any, Bool), mod, ex, recursive)
end

expand_once(mod::Module, @nospecialize ex) = macroexpand(mod, ex; recursive=false)

"The expression with all its macros expanded, in this module or in `mod`."
macro macroexpand(ex)
    return :(macroexpand($__module__, $(QuoteNode(ex))))
end
macro macroexpand(mod, ex)
    return :(macroexpand($(esc(mod)), $(QuoteNode(ex))))
end

"The expression with only its outermost macros expanded."
macro macroexpand1(ex)
    return :(expand_once($__module__, $(QuoteNode(ex))))
end
macro macroexpand1(mod, ex)
    return :(expand_once($(esc(mod)), $(QuoteNode(ex))))
end

"The module that the call is in."
macro __MODULE__()
    return __module__
end

"The line that the call is on."
macro __LINE__()
    return __source__.line
end

"The path of the file that the call is in."
macro __FILE__()
    return __source__.file === nothing ? nothing : String(__source__.file)
end

"The folder of the file that the call is in, or the working directory if it is in no file."
macro __DIR__()
    __source__.file === nothing && return nothing
    folder = dirname(String(__source__.file))
    return isempty(folder) ? pwd() : abspath(folder)
end

"Decide an `if`, `?:`, `&&` or `||` while expanding macros, and keep only the branch that is taken."
macro static(ex)
    isexpr(ex, (:if, :elseif, :&&, :||)) || throw(ArgumentError("invalid @static macro"))
    condition = Core.eval(__module__, ex.args[1])::Bool
    if ex.head === :&& || ex.head === :||
        return condition == (ex.head === :&&) ? esc(ex.args[2]) : condition
    end
    condition && return esc(ex.args[2])
    length(ex.args) == 2 && return nothing
    otherwise = ex.args[3]
    isexpr(otherwise, :elseif) || return esc(otherwise)
    return esc(Expr(:macrocall, GlobalRef(Base, Symbol("@static")), __source__, otherwise))
end

"Assign to each of the variables a new symbol, tagged with its name."
macro gensym(names...)
    assignments = Any[:($(esc(name)) = gensym($(String(name)))) for name in names]
    return Expr(:block, assignments..., nothing)
end

"A dictionary from the names of the local variables that have a value here to those values."
macro locals()
    return Expr(:locals)
end

# The arguments of `new(values...)`, converted to the types of the fields of `T`.
@generated function convert_fields(::Type{T}, values::Tuple) where {T}
    count = Core._svec_len(Core.fieldtypes(T))
    given = Core._svec_len(values.parameters)
    if given != count
        message = "new: too $(given < count ? "few" : "many") arguments (expected $count)"
        return :(throw(ArgumentError($message)))
    end
    return Expr(:tuple, Any[:(convert(fieldtype(T, $i), getfield(values, $i))) for i in 1:count]...)
end

# What the parser knows about names; `Meta` offers these too.
function isidentifier end
function isoperator end
function isunaryoperator end
function isbinaryoperator end
function ispostfixoperator end

# The primitive macros. They expand while the rest of Base loads, so they take expressions apart with
# builtins only.

"In a macro's result, mark `ex` as belonging to the caller, so that hygiene leaves its names alone."
esc(@nospecialize ex) = Expr(:escape, ex)

"A symbol that differs from every other, optionally spelled with `tag` in it."
gensym() = ccall(:jl_gensym, Any, ())::Symbol
gensym(tag::String) = ccall(:jl_tagged_gensym, Any, (Ptr{UInt8}, Int), Core.stringdata(tag), Core.sizeof(tag))::Symbol
gensym(tag::Symbol) = gensym(String(tag))
gensym(first::String, second::String, rest::String...) = map(gensym, (first, second, rest...))

has_head(@nospecialize(ex), head::Symbol) = isa(ex, Expr) && ex.head === head
expr_length(ex::Expr) = getfield(getfield(ex.args, :size), 1)
expr_argument(ex::Expr, i::Int) = Core.arrayref(ex.args, i)

function is_call_signature(@nospecialize ex)
    has_head(ex, :call) && return true
    wraps = has_head(ex, :where) || has_head(ex, :(::)) || has_head(ex, :escape)
    return wraps && slt_int(0, expr_length(ex)) && is_call_signature(expr_argument(ex, 1))
end

function is_method_definition(@nospecialize ex)
    isa(ex, Expr) && expr_length(ex) === 2 || return false
    (ex.head === :function || ex.head === :->) && return true
    return ex.head === :(=) && is_call_signature(expr_argument(ex, 1))
end

function with_statement_first(statement::Expr, @nospecialize body)
    has_head(body, :block) && return Expr(:block, statement, body.args...)
    return Expr(:block, statement, body)
end

# A copy of the method definition `ex`, which other macros may wrap, with `Expr(:meta, flag)` in its
# body; `nothing` if `ex` defines no method.
function flag_definition(flag::Symbol, @nospecialize ex)
    if is_method_definition(ex)
        return Expr(ex.head, expr_argument(ex, 1), with_statement_first(Expr(:meta, flag), expr_argument(ex, 2)))
    end
    has_head(ex, :macrocall) || has_head(ex, :escape) || has_head(ex, :global) || has_head(ex, :local) || return nothing
    inner = flag_definition(flag, expr_argument(ex, expr_length(ex)))
    inner === nothing && return nothing
    wrapper = Expr(ex.head, ex.args...)
    Core.arrayset(wrapper.args, inner, expr_length(ex))
    return wrapper
end

# Evaluates `ex` between two markers, and keeps its value.
function between_markers(open::Expr, @nospecialize(ex), close::Expr)
    return Expr(:block, open, Expr(:local, Expr(:(=), :value, esc(ex))), close, :value)
end

function flag_definition_or_calls(flag::Symbol, @nospecialize ex)
    definition = flag_definition(flag, ex)
    definition === nothing || return esc(definition)
    return between_markers(Expr(flag, true), ex, Expr(flag, false))
end

function flag_if_definition(flag::Symbol, @nospecialize ex)
    definition = flag_definition(flag, ex)
    return definition === nothing ? ex : definition
end

"Ask the compiler to inline a method, the calls in an expression, or with no argument the enclosing method."
macro inline(ex)
    return flag_definition_or_calls(:inline, ex)
end
macro inline()
    return Expr(:meta, :inline)
end

"Ask the compiler not to inline a method, the calls in an expression, or with no argument the enclosing method."
macro noinline(ex)
    return flag_definition_or_calls(:noinline, ex)
end
macro noinline()
    return Expr(:meta, :noinline)
end

"Inline a method and let it inherit `@inbounds` from its caller."
macro propagate_inbounds(ex)
    return esc(flag_if_definition(:inline, flag_if_definition(:propagate_inbounds, ex)))
end

macro _inline_meta()
    return Expr(:meta, :inline)
end
macro _noinline_meta()
    return Expr(:meta, :noinline)
end
macro _propagate_inbounds_meta()
    return Expr(:block, Expr(:meta, :inline), Expr(:meta, :propagate_inbounds))
end

"Promise that every index in `ex` is in bounds, so that the checks may be left out."
macro inbounds(ex)
    return between_markers(Expr(:inbounds, true), ex, Expr(:inbounds, :pop))
end

"Mark `ex` as a bounds check, which `@inbounds` at a call site may remove."
macro boundscheck(ex)
    return Expr(:if, Expr(:boundscheck), esc(ex))
end

is_setting(@nospecialize ex) = isa(ex, QuoteNode) || has_head(ex, :call) && expr_argument(ex, 1) === :!

function has_setting(setting::Symbol, @nospecialize arguments::Tuple)
    i = nfields(arguments)
    while slt_int(0, i)
        argument = getfield(arguments, i)
        isa(argument, QuoteNode) && argument.value === setting && return true
        i = sub_int(i, 1)
    end
    return false
end

"""
Promise things about a method's effects. With `:foldable` or `:total`, the compiler may replace a
call on constant arguments by its result; the weaker promises are accepted and not used.
"""
macro assume_effects(arguments...)
    foldable = has_setting(:foldable, arguments) || has_setting(:total, arguments) ||
        has_setting(:consistent, arguments) && has_setting(:effect_free, arguments) && has_setting(:terminates_globally, arguments)
    ex = getfield(arguments, nfields(arguments))
    is_setting(ex) && return foldable ? Expr(:meta, :foldable) : nothing
    return esc(foldable ? flag_if_definition(:foldable, ex) : ex)
end

macro pure(ex)
    return esc(flag_if_definition(:foldable, ex))
end

"Accepts a hint on how eagerly to propagate constants into a method. The compiler decides for itself."
macro constprop(setting, ex)
    name = setting isa QuoteNode ? setting.value : setting
    name === :aggressive || name === :none || throw(ArgumentError(string("@constprop ", name, " not supported")))
    return esc(ex)
end
macro constprop(setting)
    return nothing
end

macro nospecializeinfer(ex)
    return esc(ex)
end

"Accepts a request for polyhedral optimization of a method, and leaves the method as it is."
macro polly(ex)
    return esc(ex)
end

"Evaluate `ex`, after interpolating `\$` in it, at the top level of this module or of `mod`."
macro eval(ex)
    return eval_expansion(__module__, ex)
end
macro eval(mod, ex)
    return eval_expansion(esc(mod), ex)
end

function eval_expansion(@nospecialize(mod), @nospecialize ex)
    call = Expr(:call, GlobalRef(Core, :eval), mod, esc(Expr(:quote, ex)))
    return Expr(:let, Expr(:(=), :value, call), Expr(:block, Expr(:var"latestworld-if-toplevel"), :value))
end

"Whether the variable `name` has a value here."
macro isdefined(name::Symbol)
    return esc(Expr(:isdefined, name))
end

"Name a place for `@goto` to jump to."
macro label(name::Symbol)
    return esc(Expr(:symboliclabel, name))
end

"Jump to the `@label` called `name` in the same function."
macro goto(name::Symbol)
    return esc(Expr(:symbolicgoto, name))
end

"Define a method whose body sees the types of its arguments and returns the code to run on their values."
macro generated(ex)
    definition = flag_definition(:generated, ex)
    definition === nothing && throw(ErrorException("invalid syntax; @generated must be used with a function definition"))
    return esc(definition)
end
macro generated()
    return Expr(:generated)
end

"Allow the iterations of a `for` loop to be reordered. With `ivdep`, promise too that they share no memory."
macro simd(loop)
    return simd_loop(loop, Expr(:loopinfo, :simd))
end
macro simd(option, loop)
    option === :ivdep || throw(ErrorException("Only ivdep is valid as the first argument to @simd"))
    return simd_loop(loop, Expr(:loopinfo, :simd, :ivdep))
end

function simd_loop(@nospecialize(loop), marker::Expr)
    has_head(loop, :for) || throw(ErrorException("@simd: for loop expected"))
    return esc(Expr(:for, expr_argument(loop, 1), Expr(:block, expr_argument(loop, 2), marker)))
end

"Throw an `AssertionError` unless `condition` holds. The message is `text`, or else the condition's source."
macro assert(condition, text...)
    message = text === () ? QuoteNode(condition) : esc(getfield(text, 1))
    return Expr(:if, esc(condition), nothing, Expr(:call, GlobalRef(Base, :throw_assertion), message))
end

@noinline throw_assertion(@nospecialize message) = throw(AssertionError(isa(message, String) ? message : string(message)))

"Control of the garbage collector."
module GC

public @preserve, enable, enable_logging, gc, logging_enabled, safepoint

"Keep the objects in the listed variables alive while the last argument runs, and return its value."
macro preserve(arguments...)
    body = getfield(arguments, nfields(arguments))
    return Expr(:escape, Expr(:gc_preserve, body, Base.without_last(arguments...)...))
end

end

without_last(last) = ()
without_last(first, rest...) = (first, without_last(rest...)...)

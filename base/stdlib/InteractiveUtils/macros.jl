# Macros that take a call, evaluate its function and arguments, and ask about their types.

base_call(name::Symbol, @nospecialize(arguments...)) = Expr(:call, GlobalRef(Base, name), arguments...)

function is_dotted(@nospecialize ex)
    isexpr(ex, :., 2) && return isexpr(ex.args[2], :tuple)
    isexpr(ex, :call) && ex.args[1] isa Symbol || return false
    name = String(ex.args[1])
    return Base.isoperator(ex.args[1]) && startswith(name, '.') && name != ".."
end

# Replaces the operands of a dotted expression by parameters, which it adds to `operands`.
function abstract_operands!(operands::Vector{Pair{Symbol,Any}}, @nospecialize ex)
    inner(items) = Any[abstract_operands!(operands, item) for item in items]
    if is_dotted(ex)
        ex.head === :call && return Expr(:call, ex.args[1], inner(ex.args[2:end])...)
        return Expr(:., ex.args[1], Expr(:tuple, inner(ex.args[2].args)...))
    end
    isexpr(ex, (:parameters, :kw)) && return ex
    isexpr(ex, :...) && return Expr(:..., abstract_operands!(operands, ex.args[1]))
    push!(operands, Symbol(:x, length(operands) + 1) => ex)
    return operands[end].first
end

# A fused broadcast is no single call, so it becomes the call of a function that does it.
function broadcast_call(ex::Expr)
    operands = Pair{Symbol,Any}[]
    body = is_dotted(ex) ? abstract_operands!(operands, ex) :
           Expr(ex.head, Any[abstract_operands!(operands, side) for side in ex.args]...)
    return Expr(:call, Expr(:->, Expr(:tuple, first.(operands)...), body), last.(operands)...)
end

# Indexing is left to an object that only notes its indices, so that `begin` and `end` work.
struct IndexRecorder{T}
    collection::T
end
Base.getindex(recorder::IndexRecorder, indices...) = (recorder.collection, indices...)
Base.firstindex(recorder::IndexRecorder, dimension...) = firstindex(recorder.collection, dimension...)
Base.lastindex(recorder::IndexRecorder, dimension...) = lastindex(recorder.collection, dimension...)
Base.axes(recorder::IndexRecorder, dimension...) = axes(recorder.collection, dimension...)
indexed(ex::Expr) = Expr(:ref, Expr(:call, IndexRecorder, ex.args[1]), ex.args[2:end]...)
with_stored(place::Tuple, value) = (place[1], value, Base.tail(place)...)

function concatenation_call(head::Symbol, items::Vector{Any})
    typed = head === :typed_vcat ? Any[popfirst!(items)] : Any[]
    any(item -> isexpr(item, :row), items) || return base_call(head, typed..., items...)
    rows = Vector{Any}[isexpr(item, :row) ? item.args : Any[item] for item in items]
    return base_call(isempty(typed) ? :hvcat : :typed_hvcat, typed..., Tuple(length.(rows)), Iterators.flatten(rows)...)
end

# The plain call that some syntax stands for, or `nothing`.
function explicit_call(@nospecialize ex)
    ex isa Expr || return nothing
    head, args = ex.head, ex.args
    (is_dotted(ex) || (startswith(String(head), '.') && endswith(String(head), '='))) && return broadcast_call(ex)
    if head === :call
        length(args) == 3 && args[1] === :^ && args[3] isa Int || return ex
        return base_call(:literal_pow, :^, args[2], Val(args[3]))
    elseif head === :do
        call = copy(args[1])
        insert!(call.args, length(call.args) > 1 && isexpr(call.args[2], :parameters) ? 3 : 2, args[2])
        return call
    elseif head === :(=)
        isexpr(args[1], :., 2) && return base_call(:setproperty!, args[1].args..., args[2])
        isexpr(args[1], :ref) || return nothing
        return base_call(:setindex!, Expr(:..., Expr(:call, with_stored, indexed(args[1]), args[2])))
    end
    head === :ref && return base_call(:getindex, Expr(:..., indexed(ex)))
    head === :. && return base_call(:getproperty, args...)
    head === Symbol("'") && return base_call(:adjoint, args...)
    head in (:vcat, :typed_vcat) && return concatenation_call(head, copy(args))
    return head in (:vect, :hcat, :typed_hcat, :string, :tuple) ? base_call(head, args...) : nothing
end

positional_call(@nospecialize(call...); keywords...) = call
full_call(@nospecialize(call...); keywords...) = isempty(keywords) ? call : (Core.kwcall, values(keywords), call...)

"""
    InteractiveUtils.call_values(mod, ex; keywords=true)

Code, not yet escaped, that gives the tuple of the function and arguments of the call `ex` without
making the call. Keywords make it a call of `Core.kwcall`, or are dropped.
"""
function call_values(mod::Module, @nospecialize(ex); keywords::Bool=true)
    isexpr(ex, :macrocall) && return Expr(:tuple, ex.args[1], QuoteNode(ex.args[2]), mod, map(QuoteNode, ex.args[3:end])...)
    call = explicit_call(ex)
    call === nothing && error("`$ex` is not a function call; pass the part of it that is")
    parameters = filter(argument -> isexpr(argument, :parameters), call.args)
    rest = filter(argument -> !isexpr(argument, :parameters), call.args)
    return Expr(:call, keywords ? full_call : positional_call, parameters..., rest...)
end

ask(question, @nospecialize(call::Tuple); options...) = question(call[1], Base.typesof(Base.tail(call)...); options...)

is_plain_call(@nospecialize ex) = explicit_call(ex) === ex !== nothing && !any(part -> isexpr(part, (:kw, :parameters)), ex.args)

"Code for `question(f, types; options...)`, where `ex` calls `f`. For macros that take a call."
function gen_call_with_extracted_types(mod::Module, question, @nospecialize(ex), options::Vector=Expr[])
    if is_plain_call(ex)
        types = Expr(:call, GlobalRef(Base, :typesof), map(esc, ex.args[2:end])...)
        return Expr(:call, question, esc(ex.args[1]), types, options...)
    end
    keywords = !(question in (:which, :edit, :less, :functionloc))
    return Expr(:call, ask, Expr(:parameters, options...), question, esc(call_values(mod, ex; keywords)))
end

"Like `gen_call_with_extracted_types`, for a macro's arguments: options as `name=value`, then the call."
function gen_call_with_extracted_types_and_kwargs(mod::Module, question, arguments)
    isempty(arguments) && error("@$question needs a function call")
    options = map(collect(Any, arguments[1:end-1])) do option
        isexpr(option, :(=), 2) && option.args[1] isa Symbol || error("@$question takes options as `name=value`, then one call")
        Expr(:kw, option.args[1], esc(option.args[2]))
    end
    return gen_call_with_extracted_types(mod, question, arguments[end], options)
end

which_property(@nospecialize(holder), name::Symbol) =
    holder isa Module ? which(holder, name) : which(getproperty, Tuple{Core.Typeof(holder),Symbol})

"""
    @which f(arguments...)
    @which name

The method that a call would run, or the module that a global name comes from. Indexing, property
access, array literals and macro calls count as calls.

```jldoctest
julia> half(x::Int) = x ÷ 2; half(x) = x / 2;

julia> (@which half(3)) === which(half, (Int,)), @which sum
(true, Base)
```
"""
macro which(ex)
    ex isa Symbol && return :(which($__module__, $(QuoteNode(ex))))
    isexpr(ex, :., 2) && ex.args[2] isa QuoteNode && return :(which_property($(esc(ex.args[1])), $(ex.args[2])))
    return gen_call_with_extracted_types(__module__, :which, ex)
end

"`@edit f(arguments...)` opens the method that the call would run in an editor. See `edit`."
macro edit(ex)
    return gen_call_with_extracted_types(__module__, :edit, ex)
end

"`@less f(arguments...)` shows the method that the call would run in a pager. See `less`."
macro less(ex)
    return gen_call_with_extracted_types(__module__, :less, ex)
end

"`@functionloc f(arguments...)` gives the file and line of the method that the call would run."
macro functionloc(ex)
    return gen_call_with_extracted_types(__module__, :functionloc, ex)
end

the_only(results::Vector) = length(results) == 1 ? results[1] : results

"`@code_lowered [option=value...] f(arguments...)` gives `code_lowered` of the method that the call would run."
macro code_lowered(arguments...)
    return Expr(:call, the_only, gen_call_with_extracted_types_and_kwargs(__module__, :code_lowered, arguments))
end

"`@code_typed [option=value...] f(arguments...)` gives `code_typed` of the method that the call would run."
macro code_typed(arguments...)
    return Expr(:call, the_only, gen_call_with_extracted_types_and_kwargs(__module__, :code_typed, arguments))
end

"`@code_warntype [option=value...] f(arguments...)` prints `code_warntype` of the method that the call would run."
macro code_warntype(arguments...)
    return gen_call_with_extracted_types_and_kwargs(__module__, :code_warntype, arguments)
end

"`@code_llvm [option=value...] f(arguments...)` prints `code_llvm` of the method that the call would run."
macro code_llvm(arguments...)
    return gen_call_with_extracted_types_and_kwargs(__module__, :code_llvm, arguments)
end

"`@code_native [option=value...] f(arguments...)` prints `code_native` of the method that the call would run."
macro code_native(arguments...)
    return gen_call_with_extracted_types_and_kwargs(__module__, :code_native, arguments)
end

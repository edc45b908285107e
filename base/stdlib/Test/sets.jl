# Test sets, and the stack of those that a task is running in.

"A collector of results. A subtype takes a description and options, and has `record` and `finish`."
abstract type AbstractTestSet end

"`record(set, result)` gives a test set the result of a test, or a finished set within it."
function record end

"`finish(set)` is called when a test set's body has run."
function finish end

"Thrown by the outermost test set when some test failed or threw."
struct TestSetException <: Exception
    pass::Int
    fail::Int
    error::Int
    broken::Int
    errors_and_fails::Vector{Result}
end

function Base.show(io::IO, e::TestSetException)
    print(io, "Some tests did not pass: ", e.pass, " passed, ", e.fail, " failed, ", e.error, " errored, ", e.broken, " broken.")
end
Base.showerror(io::IO, e::TestSetException, trace; backtrace::Bool=true) = show(io, e)

# Outside any set, the first test that does not pass throws.
struct FallbackTestSet <: AbstractTestSet end

struct FallbackTestSetException <: Exception
    msg::String
end

Base.showerror(io::IO, e::FallbackTestSetException) = print(io, e.msg)
Base.showerror(io::IO, e::FallbackTestSetException, trace; backtrace::Bool=true) = showerror(io, e)

record(::FallbackTestSet, result::Union{Pass,Broken,AbstractTestSet}) = result
finish(set::FallbackTestSet) = set

function record(::FallbackTestSet, result::Result)
    println(result)
    throw(FallbackTestSetException("There was an error during testing"))
end

# What `@testset let` makes: it adds a variable's value to failures, and passes everything on.
struct ContextTestSet <: AbstractTestSet
    parent_ts::AbstractTestSet
    context_name::Any
    context::Any
end

record(set::ContextTestSet, result) = record(set.parent_ts, result)

function record(set::ContextTestSet, result::Fail)
    context = string(set.context_name, " = ", limited_repr(set.context), result.context === nothing ? "" : "\n              " * result.context)
    return record(set.parent_ts, Fail(result.test_type, result.orig_expr, result.data, result.value, context, result.source, result.message_only))
end

running_sets() = get!(() -> AbstractTestSet[], task_local_storage(), :__BASETESTNEXT__)::Vector{AbstractTestSet}

"The test set that this task is in."
get_testset() = isempty(running_sets()) ? FallbackTestSet() : running_sets()[end]

"How many test sets this task is in."
get_testset_depth() = length(running_sets())

push_testset(set::AbstractTestSet) = (push!(running_sets(), set); nothing)
pop_testset() = isempty(running_sets()) ? FallbackTestSet() : pop!(running_sets())

# Unwinds to the outermost set after a failure in one with `failfast`.
struct FailFastError <: Exception end

function begin_set(T, description; options...)
    T isa Type && T <: AbstractTestSet || error("Expected `$T` to be an AbstractTestSet, it is not.")
    set = T(description; options...)
    push_testset(set)
    saved = copy(default_rng())
    chosen = get(options, :rng, nothing)
    chosen === nothing || copy!(default_rng(), chosen)
    return set, saved
end

function inherited_type()
    set = get_testset()
    while set isa ContextTestSet
        set = set.parent_ts
    end
    return set isa FallbackTestSet ? DefaultTestSet : typeof(set)
end

function record_escaped(set::AbstractTestSet, @nospecialize(exception), source::LineNumberNode)
    exception isa InterruptException && rethrow()
    exception isa FailFastError && return get_testset_depth() > 1 ? rethrow() : nothing
    try
        record(set, caught_error(:nontest_error, "", exception, source))
    catch failure
        failure isa FailFastError && get_testset_depth() == 1 || rethrow()
    end
end

function end_set(set::AbstractTestSet, saved)
    copy!(default_rng(), saved)
    pop_testset()
    return finish(set)
end

# Code that runs `body` in a new set, and gives the finished set to `consume`.
function set_code(type, description, options, body, source::LineNumberNode, consume)
    return quote
        let (set, saved) = begin_set($type, $description; $(options...)), result = nothing
            try
                let
                    $(esc(body))
                end
            catch exception
                record_escaped(set, exception, $(QuoteNode(source)))
            finally
                result = $consume(end_set(set, saved))
            end
            result
        end
    end
end

function context_code(bindings, body)
    isempty(bindings) && return esc(body)
    binding = bindings[1]
    isexpr(binding, :(=)) || error("Malformed `let` expression is given")
    name = binding.args[1]
    return quote
        let $(esc(name)) = $(esc(binding.args[2]))
            push_testset(ContextTestSet(get_testset(), $(QuoteNode(name)), $(esc(name))))
            try
                $(context_code(bindings[2:end], body))
            finally
                pop_testset()
            end
        end
    end
end

clauses(ex) = isexpr(ex, :block) ? filter(x -> !(x isa LineNumberNode), ex.args) : Any[ex]

"""
Run a block or a call as a test set, or each pass of a `for` loop as one. Before it may come a type
of set, options and a description. With a `let`, failures show its variables instead. Each set
starts from the random state that it was entered with, and restores it.
"""
macro testset(arguments...)
    isempty(arguments) && error("No arguments to @testset")
    body = arguments[end]
    isexpr(body, (:block, :for, :call, :let)) || error("Expected function call, begin/end block or for loop as argument to @testset")
    isexpr(body, :let) && return context_code(clauses(body.args[1]), body.args[2])
    type, description, options = :(inherited_type()), nothing, Any[]
    for argument in arguments[1:end-1]
        if argument isa AbstractString || isexpr(argument, :string)
            description = esc(argument)
        elseif argument isa Symbol || isexpr(argument, :.)
            type = esc(argument)
        elseif isexpr(argument, :(=))
            push!(options, Expr(:kw, argument.args[1], esc(argument.args[2])))
        else
            error("Unexpected argument $argument to @testset")
        end
    end
    if !isexpr(body, :for)
        name = something(description, isexpr(body, :call) ? string(body.args[1]) : "test set")
        return set_code(type, name, options, body, __source__, :identity)
    end
    if description === nothing
        parts = Any[part for clause in clauses(body.args[1]) for part in (", ", "$(clause.args[1]) = ", esc(clause.args[1]))]
        description = Expr(:string, parts[2:end]...)
    end
    pass = set_code(type, description, options, body.args[2], __source__, :(Base.Fix1(push!, sets)))
    return Expr(:let, :(sets = Any[]), Expr(:block, Expr(:for, esc(body.args[1]), pass), :sets))
end

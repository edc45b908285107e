# The outcomes of one test, and how they are shown.

"The outcome of a test: a `Pass`, `Fail`, `Error` or `Broken`."
abstract type Result end

"A test that held. For `@test_throws`, `value` is the exception."
struct Pass <: Result
    test_type::Symbol
    orig_expr::Any
    data::Any
    value::Any
    source::Union{Nothing,LineNumberNode}
    message_only::Bool
end

Pass(test_type::Symbol, orig_expr, data, value, source=nothing) = Pass(test_type, orig_expr, data, value, source, false)

"A test that did not hold. What it saw is kept as text, since the values may change later."
struct Fail <: Result
    test_type::Symbol
    orig_expr::String
    data::Union{Nothing,String}
    value::String
    context::Union{Nothing,String}
    source::LineNumberNode
    message_only::Bool
end

function Fail(test_type::Symbol, orig_expr, data, value, context, source::LineNumberNode, message_only::Bool=false)
    return Fail(test_type, string(orig_expr), data === nothing ? nothing : string(data), string(value), context, source, message_only)
end

"A test that threw, gave no `Bool`, or passed though it was marked as broken."
struct Error <: Result
    test_type::Symbol
    orig_expr::String
    value::String
    backtrace::String
    source::LineNumberNode
end

"A test that is known to fail and did, or one that was skipped."
struct Broken <: Result
    test_type::Symbol
    orig_expr::Any
end

limited_repr(@nospecialize value) = sprint(show, value; context=:limit => true)

# The error for the exception that is being handled.
function caught_error(test_type::Symbol, orig_expr, @nospecialize(exception), source::LineNumberNode)
    report = sprint(showerror, exception, catch_backtrace(); context=:limit => true)
    return Error(test_type, string(orig_expr), limited_repr(exception), report, source)
end

function print_heading(io::IO, heading::String, source::LineNumberNode)
    printstyled(io, heading; bold=true, color=:light_red)
    print(io, " at ")
    printstyled(io, something(source.file, :none), ':', source.line; bold=true)
end

function Base.show(io::IO, result::Pass)
    printstyled(io, "Test Passed"; bold=true, color=:green)
    result.test_type === :test_throws || return
    result.message_only ? print(io, "\n     Message: ", repr(result.value)) : print(io, "\n      Thrown: ", typeof(result.value))
end

function Base.show(io::IO, result::Fail)
    print_heading(io, "Test Failed", result.source)
    print(io, "\n  Expression: ", result.orig_expr)
    if result.test_type === :test
        result.data === nothing || print(io, "\n   Evaluated: ", result.data)
    else
        print(io, "\n    Expected: ", result.data, result.test_type === :test_throws_nothing ? "\n  No exception thrown" :
              string(result.message_only ? "\n     Message: " : "\n      Thrown: ", result.value))
    end
    result.context === nothing || print(io, "\n     Context: ", result.context)
    println(io)
end

function Base.show(io::IO, result::Error)
    print_heading(io, "Error During Test", result.source)
    if result.test_type === :test_nonbool
        print(io, "\n  Expression evaluated to non-Boolean\n  Expression: ", result.orig_expr, "\n       Value: ", result.value)
    elseif result.test_type === :test_unbroken
        println(io, "\n Unexpected Pass\n Expression: ", result.orig_expr,
                "\n Got correct result, please change to @test if no longer broken.")
    else
        print(io, result.test_type === :test_error ? "\n  Test threw exception\n  Expression: " * result.orig_expr :
              "\n  Got exception outside of a @test")
        print(io, "\n  ", replace(result.backtrace, "\n" => "\n  "))
    end
end

function Base.show(io::IO, result::Broken)
    printstyled(io, "Test Broken"; bold=true, color=:yellow)
    print(io, result.test_type === :skipped ? "\n  Skipped: " : "\n  Expression: ", result.orig_expr)
end

# `@test` and its relatives.

# What evaluating a test's expression gave. `describe()` is the expression with its operands' values.
struct Returned
    value::Any
    describe::Any
end

const SHOWN_FUNCTIONS = (:isequal, :isapprox, :occursin, :startswith, :endswith, :contains, :isempty, :issetequal, :issubset)

is_comparison(name) = name isa Symbol && !startswith(String(name), '.') &&
    Base.operator_precedence(name) == Base.operator_precedence(:(==))

operand_text(@nospecialize value) = value isa Symbol ? String(value) : limited_repr(value)
negate_text(text::String, negated::Bool) = negated ? "!($text)" : text

function evaluate_chain(names::Tuple, negated::Bool, @nospecialize(terms...))
    value = true
    for i in 2:2:length(terms)
        value = terms[i](terms[i-1], terms[i+1])
        value === true || break
    end
    describe() = negate_text(join((iseven(i) ? string(names[i÷2]) : operand_text(terms[i]) for i in 1:length(terms)), ' '), negated)
    return Returned(negated ? !value : value, describe)
end

function evaluate_call(name::Symbol, negated::Bool, @nospecialize(f), @nospecialize(arguments...); keywords...)
    value = f(arguments...; keywords...)
    function describe()
        shown = String[operand_text(argument) for argument in arguments]
        equals = is_comparison(name) ? "=" : " = "
        options = join((string(key, equals, limited_repr(option)) for (key, option) in keywords), ", ")
        text = is_comparison(name) && length(shown) == 2 ? "$(shown[1]) $name $(shown[2])" * (isempty(options) ? "" : " ($options)") :
            string(name, '(', join(shown, ", "), isempty(options) ? "" : "; ", options, ')')
        return negate_text(text, negated)
    end
    return Returned(negated ? !value : value, describe)
end

# Code that evaluates `ex` to a `Returned`.
function evaluation(@nospecialize ex)
    negated = isexpr(ex, :call, 2) && ex.args[1] === :!
    inner = negated ? ex.args[2] : ex
    if isexpr(inner, (:<:, :>:), 2)
        inner = Expr(:comparison, inner.args[1], inner.head, inner.args[2])
    end
    if isexpr(inner, :comparison) && all(is_comparison, inner.args[2:2:end])
        return Expr(:call, evaluate_chain, QuoteNode(Tuple(inner.args[2:2:end])), negated, map(esc, inner.args)...)
    elseif isexpr(inner, :call) && (is_comparison(inner.args[1]) || inner.args[1] in SHOWN_FUNCTIONS)
        return esc(Expr(:call, evaluate_call, QuoteNode(inner.args[1]), negated, inner.args...))
    end
    return Expr(:call, Returned, Expr(:block, esc(ex)), nothing)
end

# `ex` with `keywords`, each `name = value`, passed to the call that it makes.
function with_keywords(name::String, @nospecialize(ex), keywords)
    isempty(keywords) && return ex
    isexpr(ex, :call) && all(keyword -> isexpr(keyword, :(=)) || keyword isa Symbol, keywords) ||
        error("invalid test macro call: $name $ex $(join(keywords, ' '))")
    ex.args[1] === :! && return Expr(:call, :!, with_keywords(name, ex.args[2], keywords))
    return Expr(:call, ex.args..., (keyword isa Symbol ? Expr(:kw, keyword, keyword) : Expr(:kw, keyword.args...) for keyword in keywords)...)
end

function judge(outcome::Returned, @nospecialize(ex), source::LineNumberNode, is_broken::Bool)
    value = outcome.value
    value isa Bool || return Error(:test_nonbool, string(ex), limited_repr(value), "", source)
    is_broken && return value ? Error(:test_unbroken, string(ex), "true", "", source) : Broken(:test, ex)
    value && return Pass(:test, ex, nothing, true, source)
    return Fail(:test, ex, outcome.describe === nothing ? nothing : outcome.describe(), false, nothing, source)
end
judge(outcome::Result, @nospecialize(ex), source::LineNumberNode, is_broken::Bool) = outcome

function judge_exception(@nospecialize(exception), @nospecialize(ex), source::LineNumberNode, is_broken::Bool)
    exception isa InterruptException && rethrow()
    return is_broken ? Broken(:test, ex) : caught_error(:test_error, ex, exception, source)
end

# `ex` as its author wrote it, before a macro passed it on.
function without_escapes(@nospecialize ex)
    ex isa Expr || return ex
    return ex.head === :escape ? without_escapes(ex.args[1]) : Expr(ex.head, map(without_escapes, ex.args)...)
end

report(result::Result) = record(get_testset(), result)

function test_code(@nospecialize(ex), source::LineNumberNode, broken, skip)
    quoted, place = QuoteNode(without_escapes(ex)), QuoteNode(source)
    return quote
        if $skip
            report(Broken(:skipped, $quoted))
        else
            let is_broken = $broken
                report(judge(try
                    $(evaluation(ex))
                catch exception
                    judge_exception(exception, $quoted, $place, is_broken)
                end, $quoted, $place, is_broken))
            end
        end
    end
end

"""
Record whether `ex` is `true`. Arguments `name=value` are passed to the call in `ex`, except that
`broken=true` expects failure and `skip=true` does not run it.
"""
macro test(ex, options...)
    is_option(keyword, name) = isexpr(keyword, :(=)) && keyword.args[1] === name
    settings = map((:broken, :skip)) do name
        given = filter(keyword -> is_option(keyword, name), options)
        length(given) > 1 && error("invalid test macro call: cannot set $name keyword multiple times")
        isempty(given) ? false : esc(given[1].args[2])
    end
    keywords = filter(keyword -> !is_option(keyword, :broken) && !is_option(keyword, :skip), options)
    return test_code(with_keywords("@test", ex, keywords), __source__, settings...)
end

"Record a test that is known to fail or throw; it is an error if it passes."
macro test_broken(ex, keywords...)
    return test_code(with_keywords("@test_broken", ex, keywords), __source__, true, false)
end

"Record a test as broken without running it."
macro test_skip(ex, keywords...)
    return :(report(Broken(:skipped, $(QuoteNode(with_keywords("@test_skip", ex, keywords))))))
end

text_matches(text::String, pattern::Union{AbstractString,AbstractPattern}) = occursin(pattern, text)
text_matches(text::String, accepts::Function) = accepts(text)
text_matches(text::String, patterns::Union{AbstractArray,Tuple}) = all(pattern -> text_matches(text, pattern), patterns)

function same_exception(@nospecialize(thrown), @nospecialize(expected))
    typeof(thrown) === typeof(expected) || return false
    expected isa UndefVarError && return thrown.var === expected.var && (!isdefined(expected, :scope) || isdefined(thrown, :scope) && thrown.scope === expected.scope)
    nfields(expected) == 0 && return thrown === expected
    return all(1:nfields(expected)) do i
        !isdefined(expected, i) || isdefined(thrown, i) && isequal(getfield(thrown, i), getfield(expected, i))
    end
end

# A missing field was an `ErrorException` before it had a type of its own, and tests still say so.
function is_expected(@nospecialize(thrown), @nospecialize(expected))
    expected isa Type || return same_exception(thrown, expected)
    return thrown isa expected || expected === ErrorException && thrown isa FieldError
end

function judge_thrown(@nospecialize(expected), @nospecialize(thrown), @nospecialize(ex), source::LineNumberNode)
    thrown isa InterruptException && expected !== InterruptException && rethrow()
    if !(expected isa Union{AbstractString,AbstractPattern,Function,AbstractArray,Tuple})
        # An error from expanding a macro counts as itself, too.
        causes = thrown isa LoadError && isexpr(ex, :macrocall) ? (thrown, thrown.error) : (thrown,)
        # `macroexpand` once wrapped errors in a `LoadError`, and tests still say so.
        was_wrapped = expected === LoadError && isexpr(ex, (:call, :macrocall)) &&
            ex.args[1] in (:macroexpand, Symbol("@macroexpand"), Symbol("@macroexpand1"))
        (was_wrapped || any(cause -> is_expected(cause, expected), causes)) &&
            return Pass(:test_throws, ex, expected, thrown, source)
        return Fail(:test_throws_wrong, ex, expected, expected isa Type ? typeof(thrown) : limited_repr(thrown), nothing, source)
    end
    message = sprint(showerror, thrown)
    text_matches(message, expected) && return Pass(:test_throws, ex, expected, message, source, true)
    return Fail(:test_throws_wrong, ex, repr(expected), repr(message), nothing, source, true)
end

"""
Record whether `ex` throws what is `expected`: a type, an equal exception, or a message that matches
a string, a regular expression, a list of those, or a function.
"""
macro test_throws(expected, ex)
    quoted, place = QuoteNode(without_escapes(ex)), QuoteNode(__source__)
    return quote
        let expected = $(esc(expected))
            report(try
                $(esc(ex))
                Fail(:test_throws_nothing, $quoted, expected, nothing, nothing, $place)
            catch exception
                judge_thrown(expected, exception, $quoted, $place)
            end)
        end
    end
end

function with_captured_stderr(f)
    return mktemp() do path, file
        value = redirect_stderr(f, file)
        flush(file)
        value, read(path, String)
    end
end

function report_output(matches::Bool, output::String, @nospecialize(ex), source::LineNumberNode)
    return report(matches ? Pass(:test, ex, nothing, true, source) : Fail(:test, ex, "stderr was " * repr(output), false, nothing, source))
end

"Record whether evaluating `ex` writes to `stderr` something that `pattern` matches, and return its value."
macro test_warn(pattern, ex)
    return quote
        let (value, output) = with_captured_stderr(() -> $(esc(ex)))
            report_output(text_matches(output, $(esc(pattern))), output, $(QuoteNode(ex)), $(QuoteNode(__source__)))
            value
        end
    end
end

"Record whether evaluating `ex` writes nothing to `stderr`, and return its value."
macro test_nowarn(ex)
    return quote
        let (value, output) = with_captured_stderr(() -> $(esc(ex)))
            print(stderr, output)
            report_output(isempty(output), output, $(QuoteNode(ex)), $(QuoteNode(__source__)))
            value
        end
    end
end

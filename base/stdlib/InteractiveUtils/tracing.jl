# Macros that report what the loader and the compiler do while an expression runs.

function tracing(switch::Symbol, @nospecialize ex)
    return quote
        before = ccall($(QuoteNode(switch)), Bool, (Bool,), true)
        try
            $(esc(ex))
        finally
            ccall($(QuoteNode(switch)), Bool, (Bool,), before)
        end
    end
end

"`@trace_compile ex` reports the compiler's work on standard error while `ex` runs, as `--trace-compile` does."
macro trace_compile(ex)
    return tracing(:inspect_trace_compile, ex)
end

"`@trace_dispatch ex` prints a `precompile` call on standard error for each specialization that `ex` is the first to run."
macro trace_dispatch(ex)
    return tracing(:inspect_trace_dispatch, ex)
end

# A package's dependencies finish first, so its own time is that since the last one did.
function start_timing_imports()
    last_finish = Ref(time_ns())
    function report(id::Base.PkgId)
        println(lpad(round((time_ns() - last_finish[]) / 1e6; digits=1), 9), " ms  ", id.name)
        last_finish[] = time_ns()
    end
    push!(Base.package_callbacks, report)
    return report
end

"`@time_imports ex` prints the time that each package takes to load while `ex` runs, without its dependencies."
macro time_imports(ex)
    return quote
        local report = start_timing_imports()
        try
            $(Expr(:call, Core.eval, __module__, QuoteNode(ex)))
        finally
            filter!(!=(report), Base.package_callbacks)
        end
    end
end

"Features whose interface is not settled."
module Experimental

const error_hints = Pair{Type,Any}[]

"Have `showerror` call `handler(io, exception, details...)` for exceptions of type `T`."
function register_error_hint(@nospecialize(handler), @nospecialize(T::Type))
    push!(error_hints, Pair{Type,Any}(T, handler))
    return nothing
end

"Print the hints that were registered for this type of exception."
function show_error_hints(io, @nospecialize(exception), details...)
    for (T, handler) in error_hints
        exception isa T || continue
        try
            invokelatest(handler, io, exception, details...)
        catch
            print(io, "\n(the hint from ", handler, " failed)")
        end
    end
    return nothing
end

# Joule chooses how hard to compile from what runs hot, so a module's requests change nothing.
for name in (:optlevel, :compiler_options, :max_methods)
    @eval macro $name(settings...)
        return !isempty(settings) && Base.isexpr(settings[end], :function) ? esc(settings[end]) : nothing
    end
end

"While an image is made, have all that this top-level statement calls compiled into it."
macro force_compile()
    return ccall(:workloads_force_statement, Cvoid, ())
end

"Start measuring the tasks that are made from now on, or undo one such call."
task_metrics(on::Bool) = ccall(:task_request_metrics, Cvoid, (Bool,), on)

function task_metric(task::Task, only_running::Bool)
    nanoseconds = ccall(:task_metric, Int64, (Any, Bool), task, only_running)
    return nanoseconds < 0 ? nothing : UInt64(nanoseconds)
end

"The nanoseconds for which a task has run, or `nothing` if it is not measured."
task_running_time_ns(task::Task=current_task()) = task_metric(task, true)

"The nanoseconds from when a task was first scheduled until now or its end; `nothing` if it is not measured."
task_wall_time_ns(task::Task=current_task()) = task_metric(task, false)

"Like `Base.@sync`, but throws as soon as one of the tasks fails."
macro sync(block)
    return Base.sync_expression(Base.wait_for_first_failure, block)
end

"Mark a method as a way into the program. Images keep all methods, so it is only compiled."
entrypoint(@nospecialize(f), @nospecialize(types::Tuple)) = (precompile(f, types); nothing)

end

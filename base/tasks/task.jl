# Tasks. The runtime switches stacks and keeps the run queues; what a task waits for, and the value
# that it wakes with, are decided here.

const TASK_RUNNABLE = 0x00
const TASK_DONE = 0x01
const TASK_FAILED = 0x02

const POOL_INTERACTIVE = Int16(0)
const POOL_DEFAULT = Int16(1)
const POOL_FOREIGN = Int16(2)

"""
    Task(f, [reserved_stack::Int])

A task that will run `f()` once it is scheduled.
"""
function Task(@nospecialize(f), reserved_stack::Int=0)
    task = ccall(:task_new, Any, (Any, Int), f, reserved_stack)::Task
    setfield!(task, :donenotify, GenericCondition{SpinLock}())
    return task
end

"The task that is running."
@inline current_task() = Core.current_task()

"Whether a task has begun to run."
istaskstarted(task::Task) = getfield(task, :started)

"Whether a task has ended, normally or not."
istaskdone(task::Task) = getfield(task, :_state, :acquire) !== TASK_RUNNABLE

"Whether a task has ended with an exception."
istaskfailed(task::Task) = getfield(task, :_state, :acquire) === TASK_FAILED

@inline function getproperty(task::Task, name::Symbol)
    name === :state && return istaskfailed(task) ? :failed : istaskdone(task) ? :done : :runnable
    name === :exception && return getfield(task, :_isexception) ? getfield(task, :result) : nothing
    name === :backtrace && return istaskfailed(task) ? last(current_exceptions(task)).backtrace : nothing
    return getfield(task, name)
end

# Whether a task that has started can only run when the current one does not.
function shares_thread(task::Task)
    getfield(task, :tid) === getfield(Core.current_task(), :tid) || return false
    return getfield(task, :sticky) || ccall(:scheduler_pool_size, Cint, (Cint,), getfield(task, :pool)) == 1
end

is_queued(task::Task) = ccall(:scheduler_is_queued, Bool, (Any,), task)
task_result(task::Task) = getfield(task, :result)

function show(io::IO, task::Task)
    state = task.state === :runnable && istaskstarted(task) ? "runnable, started" : task.state
    print(io, "Task (", state, ") @0x", string(UInt(Core.objectaddress(task)); base=16, pad=16))
end

# The runtime calls this on a task's own stack once its code has returned or thrown.
function finish_task(task::Task)
    done = getfield(task, :donenotify)::GenericCondition{SpinLock}
    lock(done.lock)
    setfield!(task, :_state, getfield(task, :_isexception) ? TASK_FAILED : TASK_DONE, :release)
    wake_all!(done.waitq, nothing)
    unlock(done.lock)
    return nothing
end

@inline function set_result!(task::Task, @nospecialize(value), is_error::Bool)
    setfield!(task, :result, value)
    setfield!(task, :_isexception, is_error)
    return task
end

@inline function resume_with!(task::Task, @nospecialize(value), is_error::Bool)
    ccall(:scheduler_enqueue, Cvoid, (Any,), set_result!(task, value, is_error))
end

# Returns or throws what the current task was woken with.
@inline function take_result!(task::Task)
    value = getfield(task, :result)
    is_error = getfield(task, :_isexception)
    set_result!(task, nothing, false)
    is_error && throw(value)
    return value
end

"""
    schedule(task, [value]; error=false) -> task

Queue a task to run. If it is blocked, its `wait` returns `value`, or throws it if `error` is true.
"""
function schedule(task::Task)
    (istaskdone(task) || getfield(task, :queue) !== nothing || is_queued(task)) && error("schedule: Task not runnable")
    ccall(:scheduler_enqueue, Cvoid, (Any,), task)
    return task
end

function schedule(task::Task, @nospecialize(value); error::Bool=false)
    (istaskdone(task) || !error && is_queued(task)) && Base.error("schedule: Task not runnable")
    list = getfield(task, :queue)
    if list !== nothing
        error || Base.error("schedule: Task not runnable")
        delete!(list::WaitList, task)
    end
    resume_with!(task, value, error)
    return task
end

function wait()
    ccall(:scheduler_block, Cvoid, ())
    return take_result!(Core.current_task())
end

"""
    yield([task, value=nothing])

Let other tasks run, or `task` in particular; the current one stays runnable.
"""
function yield()
    ccall(:scheduler_enqueue, Cvoid, (Any,), Core.current_task())
    return wait()
end

function yield(task::Task, @nospecialize(value=nothing))
    task === Core.current_task() && throw(ConcurrencyViolationError("Cannot yield to currently running task!"))
    (istaskdone(task) || getfield(task, :queue) !== nothing) &&
        throw(ConcurrencyViolationError("yield: Task not runnable"))
    ccall(:scheduler_enqueue, Cvoid, (Any,), Core.current_task())
    return yieldto(task, value)
end

"""
    yieldto(task, value=nothing)

Switch straight to `task`, passing it `value`, without queueing the current task.
"""
yieldto(task::Task, @nospecialize(value=nothing)) = switch_with(task, value, false)

throwto(task::Task, @nospecialize(exception)) = switch_with(task, exception, true)

function switch_with(task::Task, @nospecialize(value), is_error::Bool)
    istaskfailed(task) && throw(task_result(task))
    istaskdone(task) && return value
    ccall(:scheduler_switch_to, Cvoid, (Any,), set_result!(task, value, is_error))
    return take_result!(Core.current_task())
end

"Thrown by `wait` and `fetch` when the task that they wait for, in field `task`, has failed."
struct TaskFailedException <: Exception
    task::Task
end

function wait_until_done(task::Task)
    istaskdone(task) && return nothing
    task === Core.current_task() &&
        throw(ConcurrencyViolationError("deadlock detected: cannot wait on current task"))
    done = getfield(task, :donenotify)::GenericCondition{SpinLock}
    @lock done.lock while !istaskdone(task)
        wait_in(done.waitq, done.lock)
    end
    return nothing
end

function wait(task::Task; throw::Bool=true)
    wait_until_done(task)
    throw && istaskfailed(task) && Core.throw(TaskFailedException(task))
    return nothing
end

"""
    fetch(task)

Wait for a task and return its result. Any other value is returned as it is.
"""
function fetch(task::Task)
    wait_until_done(task)
    istaskfailed(task) && throw(TaskFailedException(task))
    return getfield(task, :result)
end
fetch(@nospecialize x) = x

# Runs `f()` in a new task once `task` has ended. Returns the new task.
function when_done(f, task::Task)
    follower = Task(f)
    follower.sticky = false
    follower.pool = current_task().pool
    done = getfield(task, :donenotify)::GenericCondition{SpinLock}
    @lock done.lock istaskdone(task) ? schedule(follower) : push!(done.waitq, follower)
    return follower
end

"""
    errormonitor(task) -> task

Print the error to `stderr` if `task` fails.
"""
function errormonitor(task::Task)
    when_done(task) do
        istaskfailed(task) || return
        print(stderr, "Unhandled Task ERROR: ")
        show_exception_stack(stderr, current_exceptions(task))
        println(stderr)
    end
    return task
end

function showerror(io::IO, failure::TaskFailedException, trace=nothing; backtrace::Bool=true)
    print(io, "TaskFailedException")
    backtrace && trace !== nothing && show_backtrace(io, trace)
    text = sprint(show_exception_stack, current_exceptions(failure.task); context=io)
    print(io, "\n\n    nested task error: ", replace(text, "\n" => "\n    "))
end

"""
    task_local_storage()
    task_local_storage(key, [value])
    task_local_storage(f, key, value)

The current task's own dictionary; one of its entries; or the result of `f()` with an entry set.
"""
function task_local_storage()
    task = current_task()
    task.storage === nothing && (task.storage = IdDict{Any,Any}())
    return task.storage::IdDict{Any,Any}
end
task_local_storage(key) = task_local_storage()[key]
task_local_storage(key, value) = task_local_storage()[key] = value

function task_local_storage(f::Function, key, value)
    storage = task_local_storage()
    existed = haskey(storage, key)
    old = get(storage, key, nothing)
    storage[key] = value
    try
        return f()
    finally
        existed ? (storage[key] = old) : delete!(storage, key)
    end
end

"""
    disable_sigint(f)

Call `f()` with Ctrl-C held back until it returns.
"""
disable_sigint(f::Function) = with_interrupts_deferred(f, true)

"""
    reenable_sigint(f)

Call `f()` with Ctrl-C allowed again, inside `disable_sigint`.
"""
reenable_sigint(f::Function) = with_interrupts_deferred(f, false)

sigatomic_begin() = (ccall(:signals_defer_interrupts, Bool, (Bool,), true); nothing)
sigatomic_end() = (ccall(:signals_defer_interrupts, Bool, (Bool,), false); nothing)

function with_interrupts_deferred(f, deferred::Bool)
    before = ccall(:signals_defer_interrupts, Bool, (Bool,), deferred)
    try
        return f()
    finally
        ccall(:signals_defer_interrupts, Bool, (Bool,), before)
    end
end

"""
    exit_on_sigint(on::Bool)

Whether Ctrl-C ends the process instead of throwing an `InterruptException`.
"""
exit_on_sigint(on::Bool) = ccall(:signals_exit_on_interrupt, Cvoid, (Bool,), on)

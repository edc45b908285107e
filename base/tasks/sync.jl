# Starting tasks and waiting for groups of them.

"The exceptions of several tasks, in the field `exceptions`."
struct CompositeException <: Exception
    exceptions::Vector{Any}
end
CompositeException() = CompositeException(Any[])

length(c::CompositeException) = length(c.exceptions)
isempty(c::CompositeException) = isempty(c.exceptions)
iterate(c::CompositeException, state...) = iterate(c.exceptions, state...)
push!(c::CompositeException, exception) = push!(c.exceptions, exception)
pushfirst!(c::CompositeException, exception) = pushfirst!(c.exceptions, exception)

function showerror(io::IO, c::CompositeException)
    isempty(c) && return print(io, "CompositeException()\n")
    showerror(io, c.exceptions[1])
    others = length(c) - 1
    others > 0 && print(io, "\n\n...and ", others, " more exception", others > 1 ? "s" : "", ".\n")
    return nothing
end

# The variable through which `@async` finds the `@sync` that lexically encloses it.
const sync_varname = Symbol("##sync#group")

function wait_for_group(group::Channel{Any})
    failures = CompositeException()
    while isready(group)
        member = take!(group)
        if member isa Task
            wait_until_done(member)
            istaskfailed(member) && push!(failures, TaskFailedException(member))
        else
            try
                wait(member)
            catch exception
                push!(failures, exception)
            end
        end
    end
    close(group)
    isempty(failures) || throw(failures)
    return nothing
end

"""
    @sync expr

Evaluate `expr`, then wait for every `@async` and `@spawn` written inside it.
"""
macro sync(block)
    return sync_expression(wait_for_group, block)
end

function sync_expression(wait_for, block)
    group = esc(sync_varname)
    return quote
        let $group = $Channel{Any}($(typemax(Int)))
            value = $(esc(block))
            $wait_for($group)
            value
        end
    end
end

function wait_for_first_failure(group::Channel{Any})
    while isready(group)
        members = Any[take!(group) for _ in 1:n_avail(group)]
        ended, _ = waitall(Task[member isa Task ? member : schedule(Task(() -> wait(member))) for member in members]; throw=false)
        foreach(wait, ended)
    end
    close(group)
end

"""
    @task expr

A task that will evaluate `expr`, not yet scheduled.
"""
macro task(ex)
    return :(Task($(esc(Expr(:->, Expr(:tuple), Expr(:block, __source__, ex))))))
end

# Replaces each `$x` outside quotes by a new variable, and adds its assignment to `bindings`.
function lift_interpolations!(bindings::Vector{Any}, ex, quoted::Bool=false)
    ex isa Expr || return ex
    if ex.head === :$
        quoted && return Expr(:$, lift_interpolations!(bindings, ex.args[1]))
        name = gensym()
        push!(bindings, esc(Expr(:(=), name, ex.args[1])))
        return name
    end
    ex.head === :macrocall && return ex
    lifted = Expr(ex.head)
    for argument in ex.args
        push!(lifted.args, lift_interpolations!(bindings, argument, quoted || ex.head === :quote))
    end
    return lifted
end

# Code that makes a task for `ex`, adds it to the enclosing `@sync`, and calls `start(task, arguments...)`.
function task_expression(source::LineNumberNode, ex, start, arguments...)
    bindings = Any[]
    thunk = esc(Expr(:->, Expr(:tuple), Expr(:block, source, lift_interpolations!(bindings, ex))))
    group = esc(sync_varname)
    body = quote
        local task = $Task($thunk)
        $(Expr(:isdefined, group)) && $put!($group, task)
        $start(task, $(arguments...))
    end
    return Expr(:let, Expr(:block, bindings...), body)
end

"""
    @async expr

Evaluate `expr` in a new task on the current thread. `\$x` copies a value in.
"""
macro async(ex)
    return task_expression(__source__, ex, schedule)
end

function spawn_in_pool(task::Task, pool::Symbol)
    pool === :default || pool === :interactive || pool === :samepool ||
        throw(ArgumentError(string("unsupported threadpool in @spawn: ", pool)))
    setfield!(task, :sticky, false)
    setfield!(task, :pool, pool === :default ? POOL_DEFAULT : pool === :interactive ? POOL_INTERACTIVE : current_task().pool)
    ccall(:scheduler_enqueue, Cvoid, (Any,), task)
    return task
end

# Waits until `enough(tasks)` and splits them into the ended and the others.
function wait_for_some(enough, collection, throw_failures::Bool)
    tasks = Task[]
    for task in collection
        task isa Task || error("Expected an iterator of `Task` object")
        push!(tasks, task)
    end
    if !isempty(tasks) && !enough(tasks)
        progress = Event(true)
        followers = Task[when_done(() -> notify(progress), task) for task in tasks]
        while !enough(tasks)
            wait(progress)
        end
        for (task, follower) in zip(tasks, followers)
            done = task.donenotify::GenericCondition{SpinLock}
            @lock done delete!(done.waitq, follower)
        end
    end
    ended, pending = Task[], Task[]
    for task in tasks
        push!(istaskdone(task) ? ended : pending, task)
    end
    throw_failures && any(istaskfailed, ended) &&
        throw(CompositeException(Any[TaskFailedException(task) for task in ended if istaskfailed(task)]))
    return ended, pending
end

"""
    waitany(tasks; throw=true) -> (done, remaining)

Wait until one of the tasks has ended.
"""
waitany(tasks; throw::Bool=true) = wait_for_some(all -> any(istaskdone, all), tasks, throw)

"""
    waitall(tasks; failfast=true, throw=true) -> (done, remaining)

Wait until all the tasks have ended or, with `failfast`, until one has failed.
"""
function waitall(tasks; failfast::Bool=true, throw::Bool=true)
    return wait_for_some(each -> all(istaskdone, each) || (failfast && any(istaskfailed, each)), tasks, throw)
end

"""
    asyncmap(f, collections...; ntasks=0, batch_size=nothing)

Like `map`, with up to `ntasks` calls in progress at once. With `batch_size`, `f` maps whole batches.
"""
function asyncmap(f, collections...; ntasks=0, batch_size=nothing)
    arguments = collect(zip(collections...))
    results = similar(arguments, Any)
    batches = Iterators.Stateful(Iterators.partition(1:length(arguments), something(batch_size, 1)))
    limit = ntasks isa Function ? ntasks() : ntasks
    limit isa Number && limit >= 0 ||
        throw(ArgumentError("ntasks must be specified as a positive integer or a 0-arg function"))
    function work()
        for batch in batches
            if batch_size === nothing
                results[batch[1]] = f(arguments[batch[1]]...)
            else
                results[batch] = f(length(collections) == 1 ? map(first, arguments[batch]) : arguments[batch])
            end
        end
    end
    workers = Task[schedule(Task(work)) for _ in 1:min(limit == 0 ? 100 : limit, length(arguments))]
    foreach(wait_until_done, workers)
    for worker in workers
        istaskfailed(worker) && throw(CapturedException(last(current_exceptions(worker))...))
    end
    collections[1] isa Tuple && return Tuple(results)
    return collections[1] isa AbstractString ? join(results) : map(identity, results)
end

"""
    asyncmap!(f, results, collections...; ntasks=0, batch_size=nothing)

Like [`asyncmap`](@ref), into `results`.
"""
asyncmap!(f, results, collections...; keywords...) = copyto!(results, asyncmap(f, collections...; keywords...))

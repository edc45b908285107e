# Conditions: lists of tasks that wait to be notified. Every other way to block is built on them.

# A queue linked through the `next` field of its tasks. A task is in at most one, its `queue`.
mutable struct WaitList
    head::Union{Task,Nothing}
    tail::Union{Task,Nothing}
    WaitList() = new(nothing, nothing)
end

isempty(list::WaitList) = list.head === nothing

function length(list::WaitList)
    count, task = 0, list.head
    while task !== nothing
        count, task = count + 1, getfield(task, :next)::Union{Task,Nothing}
    end
    return count
end

function pushfirst!(list::WaitList, task::Task)
    isempty(list) && return push!(list, task)
    setfield!(task, :next, list.head)
    setfield!(task, :queue, list)
    list.head = task
    return list
end

function push!(list::WaitList, task::Task)
    last = list.tail
    last === nothing ? (list.head = task) : setfield!(last, :next, task)
    list.tail = task
    setfield!(task, :queue, list)
    return list
end

function delete!(list::WaitList, task::Task)
    getfield(task, :queue) === list || return list
    before = nothing
    current = list.head
    while current !== task
        before = current::Task
        current = getfield(before, :next)::Union{Task,Nothing}
    end
    after = getfield(task, :next)::Union{Task,Nothing}
    before === nothing ? (list.head = after) : setfield!(before, :next, after)
    after === nothing && (list.tail = before)
    setfield!(task, :next, nothing)
    setfield!(task, :queue, nothing)
    return list
end

# Wakes the first task of `list` with `value`. Returns false if there is none.
function wake_first!(list::WaitList, @nospecialize(value), is_error::Bool=false)
    task = list.head
    task === nothing && return false
    delete!(list, task)
    resume_with!(task, value, is_error)
    return true
end

function wake_all!(list::WaitList, @nospecialize(value), is_error::Bool=false)
    count = 0
    while wake_first!(list, value, is_error)
        count += 1
    end
    return count
end

# Suspends the current task in `list`. The lock `guard` that protects the list is released
# meanwhile, and held again when this returns or throws.
function wait_in(list::WaitList, guard, first::Bool=false)
    task = Core.current_task()
    first ? pushfirst!(list, task) : push!(list, task)
    token = unlockall(guard)
    ccall(:scheduler_block, Cvoid, ())
    relockall(guard, token)
    delete!(list, task)
    return take_result!(task)
end

# The "lock" of a condition that only one thread uses.
struct AlwaysLockedST <: AbstractLock end

lock(::AlwaysLockedST) = nothing
unlock(::AlwaysLockedST) = nothing
trylock(::AlwaysLockedST) = true
islocked(::AlwaysLockedST) = true

unlockall(l::AbstractLock) = unlock(l)
relockall(l::AbstractLock, ::Nothing) = lock(l)
assert_havelock(l::AbstractLock) = islocked(l) ? nothing : throw_lock_not_held()
@noinline throw_lock_not_held() = throw(ConcurrencyViolationError("lock must be held"))

struct GenericCondition{L<:AbstractLock}
    waitq::WaitList
    lock::L
    GenericCondition{L}(l::L=L()) where {L<:AbstractLock} = new{L}(WaitList(), l)
end
GenericCondition(l::AbstractLock) = GenericCondition{typeof(l)}(l)

"""
    Condition()

Something that tasks of one thread `wait` on until another calls `notify`.
"""
const Condition = GenericCondition{AlwaysLockedST}

lock(c::GenericCondition) = lock(c.lock)
unlock(c::GenericCondition) = unlock(c.lock)
trylock(c::GenericCondition) = trylock(c.lock)
islocked(c::GenericCondition) = islocked(c.lock)
lock(f, c::GenericCondition) = lock(f, c.lock)
assert_havelock(c::GenericCondition) = assert_havelock(c.lock)
isempty(c::GenericCondition) = isempty(c.waitq)
show(io::IO, ::Condition) = print(io, "Condition()")

"""
    wait([x])

Block the current task until `x` (a task, condition, channel, timer, ...) is ready. With no
argument, block until the task is scheduled again.
"""
function wait(c::GenericCondition; first::Bool=false)
    assert_havelock(c.lock)
    return wait_in(c.waitq, c.lock, first)
end

"""
    notify(condition, value=nothing; all=true, error=false)

Wake the tasks that wait on `condition`, or just the first, and return how many woke. Their `wait`
returns `value`, or throws it if `error` is true.
"""
notify(c::GenericCondition, @nospecialize(value=nothing); all::Bool=true, error::Bool=false) =
    notify(c, value, all, error)
function notify(c::GenericCondition, @nospecialize(value), all::Bool, error::Bool)
    assert_havelock(c.lock)
    return all ? wake_all!(c.waitq, value, error) : Int(wake_first!(c.waitq, value, error))
end

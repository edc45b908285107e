# Julia functions as C function pointers.

"A C function pointer to a closure, as `@cfunction(\$f, ...)` gives it."
mutable struct CFunction <: Ref{Cvoid}
    const ptr::Ptr{Cvoid}
    const f::Any
    const types::Any
    const callback::Ptr{Cvoid}
end
unsafe_convert(::Type{Ptr{Cvoid}}, callback::CFunction) = callback.ptr

function callback_address(@nospecialize(f), @nospecialize(result::Type), @nospecialize(arguments::Type))
    return ccall(:foreign_callback, Ptr{Cvoid}, (Any, Any, Any), f, result, arguments)
end

function closure_callback(@nospecialize(f), @nospecialize(result::Type), @nospecialize(arguments::Type))
    callback = ccall(:foreign_callback_new, Ptr{Cvoid}, (Any, Any, Any), f, result, arguments)
    address = ccall(:foreign_callback_address, Ptr{Cvoid}, (Ptr{Cvoid},), callback)
    return finalizer(free_callback, CFunction(address, f, Core.svec(result, arguments), callback))
end
free_callback(closure::CFunction) = ccall(:foreign_callback_free, Cvoid, (Ptr{Cvoid},), closure.callback)

"`@cfunction(f, Result, (Argument...,))` is a pointer by which C can call `f`; write `\$f` for a closure."
macro cfunction(f, result, arguments)
    Meta.isexpr(arguments, :tuple) || throw(ArgumentError("@cfunction argument types must be a literal tuple"))
    make, f = Meta.isexpr(f, :$) ? (closure_callback, f.args[1]) : (callback_address, f)
    return :($make($(esc(f)), $(esc(result)), Tuple{$(map(esc, arguments.args)...)}))
end

"The folders that `ccall` and `Libdl.dlopen` search before the system's own."
const DL_LOAD_PATH = String[]

# The file of a library that a `ccall` gives as something other than a string or symbol.
library_file(library::AbstractString) = String(library)
library_file(library) = throw(TypeError(:ccall, "", Symbol, library))

# Calls on threads of their own.

const THREADCALL_SLOTS = Semaphore(4)

run_threadcall(job::Vector{Any}) = (job[1](); C_NULL)

function call_on_new_thread(call)
    outcome, done = RefValue{Any}(), Event()
    job = Any[() -> try
        outcome[] = Some(call())
    catch problem
        outcome[] = problem
    finally
        notify(done)
    end]
    thread = RefValue(Culong(0))
    acquire(THREADCALL_SLOTS) do
        entry = callback_address(run_threadcall, Ptr{Cvoid}, Tuple{Ref{Vector{Any}}})
        status = ccall(:pthread_create, Cint, (Ref{Culong}, Ptr{Cvoid}, Ptr{Cvoid}, Any), thread, C_NULL, entry, job)
        status == 0 || systemerror("pthread_create", status)
        try
            wait(done)
        finally
            GC.@preserve job ccall(:pthread_join, Cint, (Culong, Ptr{Cvoid}), thread[], C_NULL)
        end
    end
    return outcome[] isa Some ? something(outcome[]) : throw(outcome[])
end

"""
    @threadcall((name, library), Result, (Argument...,), arguments...)

Like `ccall`, but on a thread of its own, so that other tasks run meanwhile. Four run at once at most.
"""
macro threadcall(target, result, types, arguments...)
    Meta.isexpr(types, :tuple) && length(types.args) == length(arguments) ||
        error("threadcall: argument types must be a tuple, with one for each argument")
    names = [gensym() for _ in arguments]
    bindings = [esc(:($name = $argument)) for (name, argument) in zip(names, arguments)]
    call = Expr(:call, :ccall, target, Expr(:cconv, -1), result, types, names...)
    return Expr(:let, Expr(:block, bindings...), :(call_on_new_thread(() -> $(esc(call)))))
end

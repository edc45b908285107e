# Talking to the collector: module `GC`, finalizers and weak references.

Core.eval(GC, quote
    function gc end
    function enable end
    function enable_finalizers end
    function enable_logging end
    function in_finalizer end
    function logging_enabled end
    function safepoint end
end)

"""
    GC.gc([full=true])

Collect garbage now: all of it, or with `full=false` only among young objects.
"""
GC.gc(full::Bool=true) = ccall(:gc_collect_now, Cvoid, (Bool,), full)

"""
    GC.enable(on::Bool)

Allow or forbid collections, and return the previous setting.
"""
GC.enable(on::Bool) = ccall(:gc_set_enabled, Bool, (Bool,), on)

"""
    GC.enable_finalizers(on::Bool)

Hold back finalizers in the current task, or undo one such call.
"""
function GC.enable_finalizers(on::Bool)
    count_lock!(on ? -1 : 1)
    on && ccall(:gc_run_finalizers, Cvoid, ())
    return nothing
end

"""
    GC.enable_logging(on::Bool=true)

Print a line to standard error after each collection.
"""
GC.enable_logging(on::Bool=true) = ccall(:gc_set_logging, Cvoid, (Bool,), on)

"Whether `GC.enable_logging` is in effect."
GC.logging_enabled() = ccall(:gc_is_logging, Bool, ())

"Whether the current task is running a finalizer."
GC.in_finalizer() = ccall(:gc_is_in_finalizer, Bool, ())

"Let a collection that another thread has asked for take place."
GC.safepoint() = ccall(:gc_poll, Cvoid, ())

"""
    finalizer(f, x) -> x

Arrange for `f(x)` to be called once the mutable object `x` is unreachable. `f` may be a C function.
"""
function finalizer(@nospecialize(f), @nospecialize(x))
    Core.typeflag(typeof(x), :mutable) ||
        error("objects of type ", typeof(x), " cannot be finalized because they are not mutable")
    ccall(:gc_add_finalizer, Cvoid, (Any, Any), x, f)
    return x
end

"Run the finalizers of `x` now."
finalize(@nospecialize x) = ccall(:gc_finalize, Cvoid, (Any,), x)

"""
    WeakRef(x)

Refers to `x` without keeping it alive; the field `value` becomes `nothing` once `x` is collected.
"""
WeakRef(@nospecialize x) = Core._new(WeakRef, x)
WeakRef() = WeakRef(nothing)

==(a::WeakRef, b::WeakRef) = isequal(a.value, b.value)
==(a::WeakRef, b) = isequal(a.value, b)
==(a, b::WeakRef) = isequal(a, b.value)
==(::WeakRef, ::Missing) = missing
==(::Missing, ::WeakRef) = missing
hash(w::WeakRef, h::UInt) = hash(w.value, h)

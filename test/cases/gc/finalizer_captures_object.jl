# A finalizer that captures its own object does not keep it alive.
mutable struct Handle
    id::Int
end
const closed = Ref(0)
const sink = Ref{Any}()
@noinline function open_handles(n)
    for i in 1:n
        handle = Handle(i)
        sink[] = finalizer(_ -> closed[] += handle.id > 0, handle)
    end
end
open_handles(100)
GC.gc(); GC.gc()
println(closed[] >= 90)

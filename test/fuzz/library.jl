# Loads a copy of a module of Base in which each statement and branch counts its runs for libFuzzer.

const COUNTERS = cglobal(:fuzz_counters, UInt8)
const COUNTER_COUNT = 1 << 12
const COUNTERS_USED = Ref(0)

function counted(code)
    counter = COUNTERS + (COUNTERS_USED[] += 1) % COUNTER_COUNT
    (; add_int, pointerref, pointerset) = Core.Intrinsics
    return Expr(:block, :($pointerset($counter, $add_int($pointerref($counter, 1, 1), 0x01), 1, 1)), code)
end

instrument(code) = code
function instrument(code::Expr)
    code.head in (:quote, :macro) && return code
    code.head === :call && code.args[1] === :include && return :(Base.include($instrument, Base.@__MODULE__, $(code.args[2])))
    parts = Any[instrument(part) for part in code.args]
    if code.head in (:if, :elseif, :&&, :||, :while, :for, :function)
        for i in 2:length(parts)
            Meta.isexpr(parts[i], :elseif) || (parts[i] = counted(parts[i]))
        end
    end
    return Expr(code.head, parts...)
end

# `path` is from the root of Base, and names a file that is one module.
instrumented_library(path::String) = Base.include(instrument, Module(), joinpath(@__DIR__, "..", "..", "base", path))

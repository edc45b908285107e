# Measuring time and allocation.

# The collector's running totals, laid out as `gc_totals_t`.
struct GC_Num
    allocd::Int64
    poolalloc::Int64
    bigalloc::Int64
    total_time::Int64
    pause::Int64
    full_sweep::Int64
    live_bytes::Int64
end

struct GC_Diff
    allocd::Int64
    malloc::Int64
    realloc::Int64
    poolalloc::Int64
    bigalloc::Int64
    freecall::Int64
    total_time::Int64
    pause::Int64
    full_sweep::Int64
end

GC_Diff(new::GC_Num, old::GC_Num) =
    GC_Diff(new.allocd - old.allocd, 0, 0, new.poolalloc - old.poolalloc, new.bigalloc - old.bigalloc, 0,
            new.total_time - old.total_time, new.pause - old.pause, new.full_sweep - old.full_sweep)

gc_num() = unsafe_load(ccall(:gc_totals, Ptr{GC_Num}, ()))
gc_bytes() = ccall(:gc_allocated_bytes, Int64, ())
gc_allocations() = ccall(:gc_allocated_objects, Int64, ())
gc_live_bytes() = gc_num().live_bytes
gc_time_ns() = gc_num().total_time % UInt64
gc_alloc_count(diff::GC_Diff) = diff.poolalloc + diff.bigalloc
lock_conflicts() = getfield(LOCK_CONFLICTS, :count, :monotonic)

"Nanoseconds since some fixed moment."
time_ns() = ccall(:uv_hrtime, UInt64, ())

# So that a measurement after a warm-up is one of machine code.
await_compiler() = ccall(:jit_catch_up, Cvoid, ())

"""
    @elapsed expr

The seconds that evaluating `expr` takes. The clock starts once the code that earlier work made hot
has been compiled.
"""
macro elapsed(ex)
    return quote
        await_compiler()
        local start = time_ns()
        $(esc(ex))
        (time_ns() - start) / 1e9
    end
end

@noinline function measure_call(counter::C, f::F, arguments::Vararg{Any,N}) where {C,F,N}
    start = counter()
    Core.donotdelete(f(arguments...))
    return counter() - start
end

is_plain_call(ex) = ex isa Expr && ex.head === :call &&
    !any(a -> a isa Expr && (a.head === :parameters || a.head === :kw), ex.args) &&
    !(ex.args[1] isa Symbol && startswith(String(ex.args[1]), '.'))

# The interpreter boxes every value, so what is measured runs compiled.
function measure_expression(counter, ex)
    if is_plain_call(ex) && !any(a -> a isa Expr && a.head === :..., ex.args)
        # A function of its own is compiled for each argument exactly, types and functions too.
        names, types = [Symbol(:value, i) for i in eachindex(ex.args)], [Symbol(:T, i) for i in eachindex(ex.args)]
        measurer = :(function ($([:($name::$T) for (name, T) in zip(names, types)]...),) where {$(types...)}
            $(Expr(:meta, :noinline))
            local start = $counter()
            Core.donotdelete($(Expr(:call, names...)))
            return $counter() - start
        end)
        measure = Expr(:call, measurer, map(esc, ex.args)...)
    elseif is_plain_call(ex)
        measure = Expr(:call, measure_call, counter, map(esc, ex.args)...)
    else
        measure = quote
            local start = $counter()
            $(esc(ex))
            $counter() - start
        end
    end
    return quote
        local before = ccall(:gc_measure_allocation, Bool, (Bool,), true)
        try
            $measure
        finally
            ccall(:gc_measure_allocation, Bool, (Bool,), before)
        end
    end
end

"""
    @allocated expr

The bytes that evaluating `expr` allocates.
"""
macro allocated(ex)
    return measure_expression(gc_bytes, ex)
end

"""
    @allocations expr

The number of objects that evaluating `expr` allocates.
"""
macro allocations(ex)
    return measure_expression(gc_allocations, ex)
end

"""
    @lock_conflicts expr

How often a task had to wait for a `ReentrantLock` while `expr` was evaluated.
"""
macro lock_conflicts(ex)
    return quote
        local start = lock_conflicts()
        $(esc(ex))
        lock_conflicts() - start
    end
end

start_timing() = (await_compiler(); (lock_conflicts(), gc_num(), time_ns()))

# Compiling goes on beside the program, so none of the elapsed time is put down to it.
function finish_timing((conflicts, totals, start), value)
    time = (time_ns() - start) / 1e9
    gcstats = GC_Diff(gc_num(), totals)
    return (; value, time, bytes=gcstats.allocd, gctime=gcstats.total_time / 1e9, gcstats,
            lock_conflicts=lock_conflicts() - conflicts, compile_time=0.0, recompile_time=0.0)
end

timed_expression(ex) = :(finish_timing(start_timing(), $(esc(ex))))

"""
    @timed expr

A named tuple of the `value` of `expr`, and the `time`, `bytes` and `gctime` that it took.
"""
macro timed(ex)
    return timed_expression(ex)
end

function fixed_point(x::Real, digits::Int)
    text = string(round(Int, x * 10^digits); pad=digits + 1)
    return string(text[1:end-digits], '.', text[end-digits+1:end])
end

function in_units(count::Integer, factor::Int, units, digits::Int)
    unit = 0
    while unit < length(units) && count > factor^(unit + 1)
        unit += 1
    end
    return unit == 0 ? string(count) : string(fixed_point(count / factor^unit, digits), ' ', units[unit])
end

function format_bytes(count::Integer)
    text = in_units(count, 1024, ("KiB", "MiB", "GiB", "TiB", "PiB"), 3)
    return count > 1024 ? text : string(text, count == 1 ? " byte" : " bytes")
end

function report_timing(label, @nospecialize(timing), verbose::Bool)
    stats = timing.gcstats::GC_Diff
    count = gc_alloc_count(stats)
    notes = String[]
    count > 0 && push!(notes, string(in_units(count, 1000, ("k", "M", "G", "T"), 2),
                                     count == 1 ? " allocation: " : " allocations: ", format_bytes(stats.allocd)))
    timing.gctime > 0 && push!(notes, string(fixed_point(100 * timing.gctime / timing.time, 2), "% gc time"))
    timing.lock_conflicts > 0 &&
        push!(notes, string(timing.lock_conflicts, " lock conflict", timing.lock_conflicts == 1 ? "" : "s"))
    seconds = fixed_point(timing.time, 6)
    println(label === nothing ? lpad(seconds, 10) : string(label, ": ", seconds), " seconds",
            isempty(notes) ? "" : string(" (", join(notes, ", "), ')'))
    verbose && for (name, figure) in ("elapsed time (ns):" => round(1e9 * timing.time), "gc time (ns):" => stats.total_time,
                                      "bytes allocated:" => stats.allocd, "pool allocs:" => stats.poolalloc,
                                      "non-pool GC allocs:" => stats.bigalloc,
                                      "minor collections:" => stats.pause - stats.full_sweep,
                                      "full collections:" => stats.full_sweep)
        println(rpad(name, 20), figure)
    end
    return nothing
end

function report_expression(label, ex, verbose::Bool)
    return quote
        local timing = $(timed_expression(ex))
        report_timing($(esc(label)), timing, $verbose)
        timing.value
    end
end

"""
    @time ["label"] expr

Evaluate `expr`, print the time and memory that it took, and return its value.
"""
macro time(label, ex)
    return report_expression(label, ex, false)
end
macro time(ex)
    return report_expression(nothing, ex, false)
end

"""
    @timev ["label"] expr

Like `@time`, with the collector's counters as well.
"""
macro timev(label, ex)
    return report_expression(label, ex, true)
end
macro timev(ex)
    return report_expression(nothing, ex, true)
end

"""
    @showtime expr

Like `@time`, labelled with the expression itself.
"""
macro showtime(ex)
    return report_expression(string(ex), ex, false)
end

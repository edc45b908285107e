# A guard that fails deep inside inlined calls resumes every frame with its variables intact.
mutable struct Cell
    content
end

inner(cell, bias) = (doubled = 2bias; cell.content + doubled)
middle(cell, i) = (local late; isodd(i) && (late = i); r = inner(cell, i); @isdefined(late) ? r + late : r)
function guarded(cell, i, log)
    try
        return middle(cell, i)
    catch err
        push!(log, typeof(err))
        return 0
    finally
        log[1] += 1
    end
end

function run(n, replacement)
    cell, log, total = Cell(1), Any[0], 0
    for i in 1:n
        i == n - 3 && (cell.content = replacement)
        total += guarded(cell, i, log)
    end
    return total, log[1], length(log)
end

for replacement in (2, 0.5, 1 // 4, "text", Int8(3))
    total, finished, entries = run(300_000, replacement)
    println(Int(4total), " ", finished, " ", entries)
end

# A captured variable changes type while its box is optimized away.
function captured(n)
    total = 0
    add(x) = total += x
    for i in 1:n
        add(i == n - 1 ? 0.5 : 1)
    end
    return total
end
println(Int(2captured(400_000)), " ", Int(2captured(400_000)))

# Stresses a matrix of Any that holds integers, floats, text and blanks: column totals and rescaling.

function fill_sheet(rows, columns)
    sheet = Matrix{Any}(undef, rows, columns)
    state = 7
    for column in 1:columns, row in 1:rows
        state = state * 48271 % 2147483647
        kind = state % 20
        sheet[row, column] = kind == 0 ? nothing : kind == 1 ? "n/a" : kind < 12 ? state % 5000 : state % 9973 / 8
    end
    return sheet
end

function summarize(sheet, column)
    total, largest, count = 0, 0, 0
    for row in axes(sheet, 1)
        cell = sheet[row, column]
        cell isa Number || continue
        total += cell
        count += 1
        if cell > largest
            largest = cell
        end
    end
    return Dict("mean" => total / count, "largest" => largest, "count" => count)
end

function rescale!(sheet, column, limit)
    for row in axes(sheet, 1)
        cell = sheet[row, column]
        if cell isa Number
            sheet[row, column] = cell > limit ? cell - 700 : cell + 900
        end
    end
end

sheet = fill_sheet(4000, 25)
checksum = 0
for pass in 1:100, column in 1:25
    summary = summarize(sheet, column)
    rescale!(sheet, column, summary["mean"])
    global checksum += summary["largest"] + summary["count"]
end
println("checksum: ", checksum)
println("last mean: ", round(summarize(sheet, 25)["mean"]; digits=3))

# `@each` prints the value and kind, or the error, of every expression in a block, by line number.
function report(line, @nospecialize(compute))
    text = try
        value = compute()
        element = value isa AbstractArray ? string(" of ", eltype(value)) : ""
        string(repr(value), " :: ", value isa Type ? "Type" : nameof(typeof(value)), element)
    catch failure
        failure isa Union{ArgumentError,DimensionMismatch} ? sprint(showerror, failure) : string(nameof(typeof(failure)))
    end
    println(line, ": ", text)
end

macro each(block)
    lines = block.args
    return Expr(:block, [:(report($(lines[i].line), () -> $(esc(lines[i+1])))) for i in 1:2:length(lines)]...)
end

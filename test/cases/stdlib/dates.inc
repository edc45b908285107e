using Dates
using Dates: CompoundPeriod

# Prints each expression with its value or its error.
macro each(expressions...)
    outcome(x) = :(try repr($(esc(x))) catch e; e isa MethodError ? "MethodError" : sprint(showerror, e) end)
    return Expr(:block, [:(println($(string(x)), " => ", $(outcome(x)))) for x in expressions]...)
end
plain(x) = repr(MIME"text/plain"(), x)
d, dt, t = Date(2024, 2, 29), DateTime(1999, 12, 31, 23, 59, 58, 750), Time(7, 5, 3, 20)

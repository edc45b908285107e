# `break_on(:error)` shows the frames of an uncaught exception, past any `finally`, and then lets it go on.
include("typing.inc")
program("""
pick(table, key) = haskey(table, key) ? table[key] : throw(KeyError(key))
function lookup(key)
    try error("handled") catch; end
    try
        pick(Dict(:a => 1), key)
    finally
        println("cleaned up")
    end
end
""")
attempt(key) = try @run lookup(key) catch failure; failure end
typing(() -> attempt(:b))
break_on(:error)
typing(() -> attempt(:a))
typing(() -> attempt(:b), "key", "table", "up", "key", "c")
break_off(:error)
println(try break_on(:never) catch failure; failure end)

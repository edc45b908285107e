# Stepping follows an exception to its handler.
include("typing.inc")
program("""
function risky(x)
    throw(x)
end
function guarded()
    try
        risky(1)
    catch caught
        return caught + 1
    end
end
""")
typing(() -> @enter(guarded()), "s", "n", "n", "n")

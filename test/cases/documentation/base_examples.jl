# The examples in the docstrings of Base print what they claim to.
include("doctests.inc")
println(Doctests.run(Base) > 0 ? "ran the examples" : "found no examples")

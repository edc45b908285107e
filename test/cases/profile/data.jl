# Samples convert between their forms, and give the callers of a function.
include("samples.inc")
report(data, frames) = sprint(Profile.print, data, frames)
bare = Profile.strip_meta(DATA)
println(length(bare), " ", report(bare, FRAMES) == report(DATA, FRAMES), " ", Profile.strip_meta(Profile.add_fake_meta(bare)) == bare)
println(report(Profile.flatten(DATA, FRAMES)...) == report(DATA, FRAMES))
println([(count, frame.func, frame.line) for (count, frame) in Profile.callers("walk", DATA, FRAMES)])
println(first.(Profile.callers("solve", DATA, FRAMES; filename="app.jl", linerange=12:12)))

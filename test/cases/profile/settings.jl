# `Profile.init` checks its values, and a full buffer keeps whole samples and warns.
include("samples.inc")
using Logging, Test
Profile.init(n=40, delay=0.0005)
println(Profile.init())
while !Profile.is_buffer_full()
    @profile (stop = time() + 0.02; while time() < stop end)
end
data = @test_logs (:warn, r"filled up") Profile.fetch()
println(Profile.len_data() <= 40, " ", Profile.has_meta(data))
for attempt in (() -> Profile.init(n=0), () -> Profile.init(delay=0), () -> Profile.init(delay=NaN), () -> Profile.print(DATA, FRAMES; format=:pie))
    println(try attempt() catch failure; failure end)
end
Profile.clear()
@test_logs (:warn, r"no samples") Profile.print()

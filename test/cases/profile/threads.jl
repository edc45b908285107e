# Every thread that works is sampled, with its own tasks.
# flags: -t 2,0
include("samples.inc")
const DEADLINE = Ref(0.0)
spin() = (while time() < DEADLINE[] end)
threads() = unique(sample.thread for sample in Profile.samples(Profile.fetch()))
for _ in 1:500
    DEADLINE[] = time() + 0.05
    @profile Threads.@threads :static for _ in 1:2
        spin()
    end
    length(threads()) == 2 && break
end
println(sort(threads()), " ", length(unique(sample.task for sample in Profile.samples(Profile.fetch()))) >= 2)

# An unbuffered put! lets its taker run before the putter goes on.
c = Channel() do c
  for i in 1:3; println("put ", i); put!(c, i); println("did ", i); end
end
println("made")
for x in c; println("got ", x); end
c = Channel{Int}()
t = @async for i in 1:3; println("taking"); println("took ", take!(c)); end
for i in 1:3; println("put ", i); put!(c, i); println("did ", i); end
wait(t)

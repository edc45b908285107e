# A FileMonitor sums up what happened while nobody waited, and several may share a file.
using FileWatching
write("a", "")
first_monitor, second_monitor = FileMonitor("a"), FileMonitor("a")
write("a", "x")
println(wait(first_monitor))
close(first_monitor)
mv("a", "b")
sleep(0.3)
println(wait(second_monitor))
close(second_monitor)

# A FolderMonitor loses nothing from a burst, and keeps its order.
using FileWatching
monitor = FolderMonitor(".")
wanted = string.("folder", 1:500)
foreach(mkdir, wanted)
println([first(isodd(i) ? wait(monitor) : take!(monitor)) for i in 1:500] == wanted)
close(monitor)

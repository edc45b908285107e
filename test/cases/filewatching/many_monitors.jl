# There may be more monitors than the system allows inotify descriptors.
using FileWatching
paths = mkdir.(string.(1:300))
monitors = FolderMonitor.(paths)
foreach(path -> mkdir(joinpath(path, "in" * path)), paths)
println(first.(wait.(monitors)) == "in" .* paths)
foreach(close, monitors)

# Watching what does not exist is an error that names the cause.
using FileWatching
for watch in (watch_file, watch_folder, FileMonitor, FolderMonitor)
    println(try watch("absent") catch problem sprint(showerror, problem) end)
end

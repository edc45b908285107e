# watch_folder keeps the changes that come between its calls, until unwatch_folder.
using FileWatching
mkdir("d")
println(watch_folder("d", 0))
mkdir("d/one")
mv("d/one", "d/naïve name")
rm("d/naïve name")
foreach(_ -> println(watch_folder("d", 60)), 1:4)
mkdir("d/unseen")
sleep(0.05)
println(unwatch_folder("d"), unwatch_folder("never watched"))
println(watch_folder("d", 0.05))

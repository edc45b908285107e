# Tar: archives of the same tree are the same bytes, and none unpacks outside its folder.
using Tar
outcome(f) = try f(); "done" catch e; typeof(e) end
mkpath("tree/empty"); mkpath("tree/a/b"); mkpath("tree/" * "long/"^30)
write("tree/a.txt", "text"); write("tree/a/b/run", "x"^600); chmod("tree/a/b/run", 0o755); symlink("a/b", "tree/link")
short = Tar.create(path -> !occursin("long", path), "tree", "short.tar")
foreach(println, Tar.list(short))
println(Tar.tree_hash(short), " ", Tar.tree_hash(short; skip_empty=true), " ", Tar.tree_hash(short; algorithm="git-sha256"))

write("tree/" * "long/"^30 * "é"^70, "far"); symlink("z"^200, "tree/far")
whole = Tar.create("tree")
println(Tar.tree_hash(whole), " ", read(Tar.create(Tar.extract(whole))) == read(whole) == read(Tar.rewrite(whole)))
hardlink("tree/a.txt", "tree/same.txt")
for format in ("gnu", "pax")
    println(Tar.tree_hash(`tar --format=$format -C tree -c .`))
end
println(readdir(Tar.extract(header -> startswith(header.path, "a"), IOBuffer(read(short)))))

for rename in ("../out", abspath("out"), "link/out")
    run(pipeline(`tar -P -C tree --transform=s,a.txt,$rename, -cf bad.tar link a.txt`; stderr=devnull))
    println(outcome(() -> Tar.extract("bad.tar", "unpacked")), " ", length(Tar.list("bad.tar"; strict=false)))
end
println(outcome(() -> Tar.extract(short, "tree")), " ", outcome(() -> Tar.list(IOBuffer("x"^1024))))

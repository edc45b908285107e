# Files without a buffer, and `download` from a file's URL.
const F = Base.Filesystem
file = F.open("data", F.JL_O_CREAT | F.JL_O_RDWR, F.S_IRUSR | F.S_IWUSR)
println(write(file, "one\ntwo\n", 0x21), ' ', position(file), ' ', filesize(file), ' ', string(filemode("data") & 0o777; base=8))
seekstart(file)
println(readline(file), ' ', read(file, Char), ' ', bytesavailable(file), ' ', repr(read(file, String)), ' ', eof(file))
F.futime(file, 1000.0, 2000.5)
close(file)
println(mtime("data"), ' ', isopen(file), ' ', F.filemode_string(0o104755))
println(repr(read(download("file://" * abspath("data"), "copy"), String)))
println(try download("file://" * abspath("absent"), "other") catch; readdir() end)
F.unlink("copy")
println(Base.shell_escape_csh("a b", "it's", "x"), ' ', Base.escape_microsoft_c_args("a b\\", "\""), ' ', Base.shell_escape_wincmd("a&\"b&\""))

"Paths, and the files and folders that they name."
module Filesystem

using Base: IOError, uv_error, systemerror, file_stream, UV_ENOENT, UV_ENOTDIR, UV_EEXIST, UV_EXDEV, UV_EINVAL
import Base: isreadable, iswritable, show, ==

export abspath, basename, cd, chmod, chown, contractuser, cp, ctime, dirname, diskstat, expanduser, filemode,
    filesize, gperm, hardlink, homedir, isabspath, isblockdev, ischardev, isdir, isdirpath, isexecutable, isfifo,
    isfile, islink, ismount, ispath, issetgid, issetuid, issocket, issticky, joinpath, lstat, mkdir, mkpath,
    mktemp, mktempdir, mtime, mv, normpath, operm, pwd, readdir, readlink, realpath, relpath, rename, rm, samefile,
    splitdir, splitdrive, splitext, splitpath, stat, symlink, tempdir, tempname, touch, uperm, walkdir, StatStruct,
    File, cptree, futime, sendfile, unlink

include("paths.jl")
include("stat.jl")
include("operations.jl")
include("temporary.jl")
include("unbuffered.jl")

end

using .Filesystem

include("download.jl")

# Writing a tree out as files.
#
# Invariant: nothing is written outside the given folder. A name is one plain component, and each
# entry is new, so no path leads through a symbolic link that the tree has made.

function with_object(use::Function, repository::Handle, id::SHA1, kind::Cint)
    find(out) = @ccall LIBRARY.git_object_lookup(out::Ptr{Handle}, repository::Handle, id::Ref{SHA1}, kind::Cint)::Cint
    return owning(use, find, free_object)
end

function blob_bytes(repository::Handle, id::SHA1)
    return with_object(repository, id, OBJECT_BLOB) do blob
        size = @ccall LIBRARY.git_blob_rawsize(blob::Handle)::UInt64
        return unsafe_string(@ccall(LIBRARY.git_blob_rawcontent(blob::Handle)::Ptr{UInt8}), size)
    end
end

function tree_entries(repository::Handle, id::SHA1)
    return with_object(repository, id, OBJECT_TREE) do tree
        return map(1:@ccall(LIBRARY.git_tree_entrycount(tree::Handle)::Csize_t)) do i
            entry = @ccall LIBRARY.git_tree_entry_byindex(tree::Handle, (i - 1)::Csize_t)::Handle
            return (name=unsafe_string(@ccall LIBRARY.git_tree_entry_name(entry::Handle)::Cstring),
                    mode=@ccall(LIBRARY.git_tree_entry_filemode(entry::Handle)::Cint),
                    id=unsafe_load(@ccall LIBRARY.git_tree_entry_id(entry::Handle)::Ptr{SHA1}))
        end
    end
end

"Write a tree into an empty folder. Its files are read-only, and its submodules are left empty."
function extract(repository::Handle, tree::SHA1, folder::String)
    for (; name, mode, id) in tree_entries(repository, tree)
        path = string(folder, '/', name)
        (lowercase(name) in ("", ".", "..", ".git") || '/' in name) && refuse("its tree has the unsafe name $(repr(name))")
        (islink(path) || ispath(path)) && refuse("its tree has the name $(repr(name)) twice")
        if mode == MODE_TREE
            extract(repository, id, mkdir(path))
        elseif mode == MODE_SUBMODULE
            mkdir(path)
        elseif mode == MODE_LINK
            symlink(blob_bytes(repository, id), path)
        else
            write(path, blob_bytes(repository, id))
            chmod(path, mode == MODE_PROGRAM ? 0o555 : 0o444)
        end
    end
end

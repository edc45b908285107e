# Git, through libgit2, which is loaded by the first call. No other file calls that library.
#
# libgit2 checks each object that it reads against its hash, so a tree that can be read whole is the
# tree that its hash names.
module Git

using ..Pkg: SHA1, ProgressBar, draw!, erase!, refuse

const LIBRARY = "libgit2.so.1.5" # The structs below are laid out as in this version.
const Handle = Ptr{Cvoid}
const start_library = OncePerProcess(() -> @ccall LIBRARY.git_libgit2_init()::Cint)

const OBJECT_TREE, OBJECT_BLOB = Cint(2), Cint(3)
const MODE_TREE, MODE_PROGRAM, MODE_LINK, MODE_SUBMODULE = 0o040000, 0o100755, 0o120000, 0o160000
const NOT_FOUND, INVALID_NAME, USER_ERROR = -3, -12, Cint(-7)

function last_error()
    error = @ccall LIBRARY.git_error_last()::Ptr{Cstring}
    return error == C_NULL ? "unknown error" : unsafe_string(unsafe_load(error))
end

check(status::Cint) = status >= 0 ? status : refuse(last_error())

# Calls `use` with what `make` stores through its argument, and then `free`. Where `make` finds
# nothing and that is `optional`, returns `nothing`.
function owning(use::Function, make::Function, free::Function; optional::Bool=false)
    start_library()
    made = Ref{Handle}(C_NULL)
    status = make(made)
    optional && status in (NOT_FOUND, INVALID_NAME) && return nothing
    check(status)
    try
        return use(made[])
    finally
        free(made[])
    end
end

for kind in (:repository, :remote, :object, :reference, :config, :diff)
    @eval $(Symbol(:free_, kind))(handle::Handle) = ccall(($(QuoteNode(Symbol(:git_, kind, :_free))), LIBRARY), Cvoid, (Handle,), handle)
end

with_repository(use::Function, path::String) =
    owning(use, out -> @ccall(LIBRARY.git_repository_open(out::Ptr{Handle}, path::Cstring)::Cint), free_repository)

function create(path::String; bare::Bool)
    return owning(Returns(nothing), out -> @ccall(LIBRARY.git_repository_init(out::Ptr{Handle}, path::Cstring, bare::Cuint)::Cint), free_repository)
end

# `nothing` if no object has that name, in git's syntax for revisions.
function with_object(use::Function, repository::Handle, name::String)
    find(out) = @ccall LIBRARY.git_revparse_single(out::Ptr{Handle}, repository::Handle, name::Cstring)::Cint
    return owning(use, find, free_object; optional=true)
end

object_id(object::Handle) = unsafe_load(@ccall LIBRARY.git_object_id(object::Handle)::Ptr{SHA1})
find_id(repository::Handle, name::String) = with_object(object_id, repository, name)

struct Buffer
    text::Cstring
    reserved::Csize_t
    size::Csize_t
end

# The text that `fill` puts in a buffer, or `nothing` if it fails.
function buffered_text(fill::Function)
    buffer = Ref(Buffer(C_NULL, 0, 0))
    text = fill(buffer) == 0 ? unsafe_string(buffer[].text) : nothing
    @ccall LIBRARY.git_buf_dispose(buffer::Ptr{Buffer})::Cvoid
    return text
end

"A setting of the user's or of a repository, such as `user.name`, or `nothing`."
function setting(key::String, repository::Handle=C_NULL)
    open(out) = repository == C_NULL ? @ccall(LIBRARY.git_config_open_default(out::Ptr{Handle})::Cint) :
                @ccall(LIBRARY.git_repository_config(out::Ptr{Handle}, repository::Handle)::Cint)
    return owning(open, free_config) do config
        buffered_text(buffer -> @ccall LIBRARY.git_config_get_string_buf(buffer::Ptr{Buffer}, config::Handle, key::Cstring)::Cint)
    end
end

"The branch that HEAD is on, or `nothing`."
function head_branch(repository::Handle)
    find(out) = @ccall LIBRARY.git_reference_lookup(out::Ptr{Handle}, repository::Handle, "HEAD"::Cstring)::Cint
    return owning(find, free_reference) do head
        target = @ccall LIBRARY.git_reference_symbolic_target(head::Handle)::Cstring
        return target == C_NULL ? nothing : String(chopprefix(unsafe_string(target), "refs/heads/"))
    end
end

set_head(repository::Handle, branch::String) =
    check(@ccall LIBRARY.git_repository_set_head(repository::Handle, "refs/heads/$branch"::Cstring)::Cint)

include("git_fetching.jl")
include("git_trees.jl")

end

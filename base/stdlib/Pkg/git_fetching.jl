# Fetching from other repositories, and the clones that have a work tree.

mutable struct Transfer
    const bar::ProgressBar
    const keys::Vector{Union{String,Nothing}} # The SSH keys left to try; `nothing` is the agent.
    failure::Any # What a callback caught, since nothing may be thrown through libgit2.
end

function ssh_keys()
    files = haskey(ENV, "SSH_KEY_PATH") ? [ENV["SSH_KEY_PATH"]] :
            [joinpath(homedir(), ".ssh", name) for name in ("id_ed25519", "id_ecdsa", "id_rsa")]
    keys = Union{String,Nothing}[filter(isfile, files)...]
    return haskey(ENV, "SSH_AUTH_SOCK") ? pushfirst!(keys, nothing) : keys
end

function guarded(callback::Function, payload::Handle)
    transfer = unsafe_pointer_to_objref(payload)::Transfer
    try
        return Cint(callback(transfer))
    catch error
        transfer.failure = error
        return USER_ERROR
    end
end

struct Progress
    total_objects::Cuint
    indexed_objects::Cuint
    received_objects::Cuint
    local_objects::Cuint
    total_deltas::Cuint
    indexed_deltas::Cuint
end

function on_progress(figures::Ptr{Progress}, payload::Handle)
    return guarded(payload) do transfer
        (; total_objects, received_objects, total_deltas, indexed_deltas) = unsafe_load(figures)
        total_deltas > 0 ? draw!(transfer.bar, "Resolving", indexed_deltas / total_deltas) :
            draw!(transfer.bar, "Fetching", received_objects / max(total_objects, 1))
        return 0
    end
end

const TAKES_SSH_KEY, TAKES_USER_NAME = 1 << 1, 1 << 5

# Called until it succeeds or gives up, so each key is offered once.
function on_credentials(out::Ptr{Handle}, ::Cstring, named_user::Cstring, wanted::Cuint, payload::Handle)
    return guarded(payload) do transfer
        user = named_user == C_NULL ? "git" : unsafe_string(named_user)
        wanted & TAKES_USER_NAME != 0 && return @ccall LIBRARY.git_credential_username_new(out::Ptr{Handle}, user::Cstring)::Cint
        wanted & TAKES_SSH_KEY != 0 || refuse("the server asks for a password; use an SSH address, or put a token in the address")
        isempty(transfer.keys) && refuse("the server accepts no key of the SSH agent or of ~/.ssh")
        key = popfirst!(transfer.keys)
        key === nothing && return @ccall LIBRARY.git_credential_ssh_key_from_agent(out::Ptr{Handle}, user::Cstring)::Cint
        return @ccall LIBRARY.git_credential_ssh_key_new(out::Ptr{Handle}, user::Cstring, C_NULL::Handle, key::Cstring, C_NULL::Handle)::Cint
    end
end

Base.@kwdef struct Callbacks
    version::Cuint = 1
    unused_before::NTuple{2,Handle} = (C_NULL, C_NULL)
    credentials::Handle
    certificate_check::Handle = C_NULL
    transfer_progress::Handle
    unused_after::NTuple{7,Handle} = ntuple(Returns(C_NULL), 7)
    payload::Handle
    resolve_url::Handle = C_NULL
end

Base.@kwdef struct ProxyOptions
    version::Cuint = 1
    type::Cint = 1 # From git's configuration, or else `https_proxy` and the like.
    unused::NTuple{4,Handle} = ntuple(Returns(C_NULL), 4)
end

struct Strings
    items::Ptr{Cstring}
    count::Csize_t
end

Base.@kwdef struct FetchOptions
    version::Cint = 1
    callbacks::Callbacks
    prune::Cint = 1
    update_fetchhead::Cint = 0
    download_tags::Cint = 0
    proxy::ProxyOptions = ProxyOptions()
    follow_redirects::Cint = 0
    headers::Strings = Strings(C_NULL, 0)
end

const BRANCHES_AND_TAGS = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"]
const EVERY_REFERENCE = ["+refs/*:refs/*"]
const ORIGIN_BRANCHES = ["+refs/heads/*:refs/remotes/origin/*", "+refs/tags/*:refs/tags/*"]

"Fetch references from an address. Returns its default branch, or `nothing`."
function fetch(io::IO, repository::Handle, url::String, refspecs::Vector{String})
    transfer = Transfer(ProgressBar(io), ssh_keys(), nothing)
    callbacks = Callbacks(credentials=@cfunction(on_credentials, Cint, (Ptr{Handle}, Cstring, Cstring, Cuint, Handle)),
                          transfer_progress=@cfunction(on_progress, Cint, (Ptr{Progress}, Handle)),
                          payload=pointer_from_objref(transfer))
    items = Cstring[pointer(refspec) for refspec in refspecs]
    open(out) = @ccall LIBRARY.git_remote_create_anonymous(out::Ptr{Handle}, repository::Handle, url::Cstring)::Cint
    return GC.@preserve transfer refspecs items owning(open, free_remote) do remote
        status = @ccall LIBRARY.git_remote_fetch(remote::Handle, Strings(pointer(items), length(items))::Ref{Strings},
                                                 FetchOptions(; callbacks)::Ref{FetchOptions}, C_NULL::Handle)::Cint
        erase!(transfer.bar)
        transfer.failure === nothing || throw(transfer.failure)
        check(status)
        branch = buffered_text(buffer -> @ccall LIBRARY.git_remote_default_branch(buffer::Ptr{Buffer}, remote::Handle)::Cint)
        return branch === nothing ? nothing : String(chopprefix(branch, "refs/heads/"))
    end
end

"Make the current branch and the work tree those of origin's branch."
function reset_to_origin(repository::Handle, branch::String)
    hard = Cint(3)
    done = with_object(repository, "refs/remotes/origin/$branch") do commit
        check(@ccall LIBRARY.git_reset(repository::Handle, commit::Handle, hard::Cint, C_NULL::Handle)::Cint)
    end
    return done === nothing ? refuse("there is no branch `$branch`") : nothing
end

"Clone the default branch of `url`, with a work tree, into a new folder."
function clone(io::IO, url::String, folder::String)
    create(folder; bare=false)
    with_repository(folder) do repository
        add_origin(out) = @ccall LIBRARY.git_remote_create(out::Ptr{Handle}, repository::Handle, "origin"::Cstring, url::Cstring)::Cint
        owning(Returns(nothing), add_origin, free_remote)
        branch = @something(fetch(io, repository, url, ORIGIN_BRANCHES), refuse("it has no default branch"))
        set_head(repository, branch)
        reset_to_origin(repository, branch)
        owning(out -> @ccall(LIBRARY.git_repository_head(out::Ptr{Handle}, repository::Handle)::Cint), free_reference) do head
            check(@ccall LIBRARY.git_branch_set_upstream(head::Handle, "origin/$branch"::Cstring)::Cint)
        end
    end
    return nothing
end

"Whether tracked files differ from HEAD."
function has_changes(repository::Handle)
    return with_object(repository, "HEAD^{tree}") do tree
        compare(out) = @ccall LIBRARY.git_diff_tree_to_workdir_with_index(out::Ptr{Handle}, repository::Handle, tree::Handle, C_NULL::Handle)::Cint
        return owning(diff -> @ccall(LIBRARY.git_diff_num_deltas(diff::Handle)::Csize_t) > 0, compare, free_diff)
    end === true
end

function descends_from(repository::Handle, commit::SHA1, ancestor::SHA1)
    return commit == ancestor ||
           check(@ccall LIBRARY.git_graph_descendant_of(repository::Handle, commit::Ref{SHA1}, ancestor::Ref{SHA1})::Cint) == 1
end

# `@view` and `@views`. Both wrap the array in a stand-in whose indexing makes views, so that
# lowering still sees ordinary indexing and handles `begin` and `end` as it always does.

# With `always` false, indices that pick a single element still read it.
struct Viewer{always,A}
    target::A
end
viewer(target, ::Val{always}) where {always} = Viewer{always,Core.Typeof(target)}(target)
viewer(target::AbstractArray, ::Val{always}) where {always} = Core._new(Viewer{always,typeof(target)}, target)

firstindex(v::Viewer) = firstindex(v.target)
firstindex(v::Viewer, d) = firstindex(v.target, d)
lastindex(v::Viewer) = lastindex(v.target)
lastindex(v::Viewer, d) = lastindex(v.target, d)
@propagate_inbounds getindex(v::Viewer{true}, I...) = view(v.target, I...)
@propagate_inbounds getindex(v::Viewer{false}, I...) = maybeview(v.target, I...)
@propagate_inbounds setindex!(v::Viewer{false}, value, I...) = setindex!(v.target, value, I...)

@propagate_inbounds maybeview(collection, I...) = getindex(collection, I...)
@propagate_inbounds function maybeview(A::AbstractArray, I...)
    return I isa Tuple{Vararg{Union{Number,AbstractCartesianIndex}}} ? getindex(A, I...) : view(A, I...)
end

const VIEWER = GlobalRef(Base, :viewer)
viewing(@nospecialize(target), always::Bool) = Expr(:call, VIEWER, target, Val{always}())

"`@view A[I...]` is `view(A, I...)`, with `begin` and `end` allowed in the indices."
macro view(ex)
    has_head(ex, :ref) ||
        throw_argument_error("Invalid use of @view macro: argument must be a reference expression A[...].")
    return esc(Expr(:ref, viewing(ex.args[1], true), ex.args[2:end]...))
end

with_views(@nospecialize ex) = ex
function with_views(ex::Expr)
    (ex.head === :quote || ex.head === :meta) && return ex
    ex.head === :ref && return Expr(:ref, viewing(with_views(ex.args[1]), false),
                                    map(with_views, ex.args[2:end])...)
    if ex.head === :(=) || ex.head === :.=
        return Expr(ex.head, views_in_target(ex.args[1]), with_views(ex.args[2]))
    elseif ex.head === :macrocall && ex.args[1] === Symbol("@view")
        return ex
    end
    return Expr(ex.head, map(with_views, ex.args)...)
end

# The place that is assigned to stays as it is; what it is made from does not.
function views_in_target(@nospecialize ex)
    has_head(ex, :tuple) && return Expr(:tuple, map(views_in_target, ex.args)...)
    return has_head(ex, :ref) ? Expr(:ref, map(with_views, ex.args)...) : with_views(ex)
end

"Makes every slice of an array in `ex` a view instead of a copy."
macro views(ex)
    return esc(with_views(ex))
end

# Broadcasting, second half: evaluating the fused expression into a container.
#
# When no argument needs stretching, which is the usual case, the loop indexes every argument with
# the destination's own indices. Only otherwise are the arguments wrapped in `Extruded`. Either way
# the first dimension is a counted loop of its own, so it can be vectorized.

# Elements. `I` is a tuple of indices that is in bounds for the whole expression.

element_at(x::Number, I::Tuple) = x
element_at(x::Ref, I::Tuple) = x[]
element_at(x::Tuple, I::Tuple) = nfields(x) === 1 ? getfield(x, 1) : getfield(x, getfield(I, 1))
element_at(v::Vector, I::Tuple) = Core.arrayref(v, getfield(I, 1))
@inline function element_at(x, I::Tuple)
    rank = x isa AbstractArray ? ndims(x) : nfields(axes(x))
    position = rank >= nfields(I) ? I : ntuple(d -> getfield(I, d), Val(rank))
    return @inbounds x[position...]
end
@inline function element_at(e::Extruded, I::Tuple)
    position = stretched_position(e.keeps, e.defaults, I)
    return @inbounds e.x[position...]
end

stretched_position(::Tuple{}, ::Tuple{}, I::Tuple) = ()
@inline function stretched_position(keeps::Tuple, defaults::Tuple, I::Tuple)
    I === () && return defaults
    i = ifelse(getfield(keeps, 1), getfield(I, 1), getfield(defaults, 1))
    return (i, stretched_position(tail(keeps), tail(defaults), tail(I))...)
end

@inline function element_at(bc::Broadcasted, I::Tuple)
    f, args = getfield(bc, :f), getfield(bc, :args)
    nfields(args) === 0 && return f()
    a = element_at(getfield(args, 1), I)
    nfields(args) === 1 && return f(a)
    f === andand && return a && element_at(getfield(args, 2), I)
    f === oror && return a || element_at(getfield(args, 2), I)
    b = element_at(getfield(args, 2), I)
    nfields(args) === 2 && return f(a, b)
    c = element_at(getfield(args, 3), I)
    nfields(args) === 3 && return f(a, b, c)
    d = element_at(getfield(args, 4), I)
    nfields(args) === 4 && return f(a, b, c, d)
    return f(a, b, c, d, elements_at(after_fourth(args...), I)...)
end

elements_at(::Tuple{}, I::Tuple) = ()
@inline elements_at(args::Tuple, I::Tuple) = (element_at(getfield(args, 1), I), elements_at(tail(args), I)...)

# Walks over the leaves

# Whether every leaf has exactly the leading axes of `shape`, or is a single element.
fits_exactly(::Union{Number,Ref}, shape::Tuple) = true
fits_exactly(t::Tuple, shape::Tuple) = nfields(t) === 1 || same_leading_axes(axes(t), shape)
@inline fits_exactly(x, shape::Tuple) = same_leading_axes(axes(x), shape)
@inline fits_exactly(bc::Broadcasted, shape::Tuple) = all_fit_exactly(bc.args, shape)
all_fit_exactly(::Tuple{}, shape::Tuple) = true
@inline function all_fit_exactly(args::Tuple, shape::Tuple)
    return fits_exactly(getfield(args, 1), shape) & all_fit_exactly(tail(args), shape)
end

same_leading_axes(::Tuple{}, shape::Tuple) = true
@inline function same_leading_axes(own::Tuple, shape::Tuple)
    return shape !== () && (getfield(own, 1) == getfield(shape, 1)) & same_leading_axes(tail(own), tail(shape))
end

# Whether, going by types, one linear index into `dest` is also right for every leaf.
reads_linearly(::Union{Number,Ref}, dest) = true
function reads_linearly(x, dest)
    return x isa AbstractArray && (ndims(x) === 0 || ndims(x) === ndims(dest) && IndexStyle(x) isa IndexLinear)
end
@inline reads_linearly(bc::Broadcasted, dest) = all_read_linearly(bc.args, dest)
all_read_linearly(::Tuple{}, dest) = true
@inline function all_read_linearly(args::Tuple, dest)
    return reads_linearly(getfield(args, 1), dest) && all_read_linearly(tail(args), dest)
end

extruded(x::Union{Number,Ref,Tuple}) = x
@inline extruded(x) = Extruded(x, map(is_long_axis, axes(x)), map(first_position, axes(x)))
@inline extruded(bc::Broadcasted) = rebuilt(bc, all_extruded(bc.args), bc.axes)
all_extruded(::Tuple{}) = ()
@inline all_extruded(args::Tuple) = (extruded(getfield(args, 1)), all_extruded(tail(args))...)
is_long_axis(axis) = length(axis) != 1

# The destination itself is safe to read: each element is read before it is written.
@inline broadcast_unalias(dest, x) = x === dest ? x : unalias(dest, x)
@inline unaliased(dest, x) = x isa AbstractArray ? broadcast_unalias(dest, x) : x
@inline unaliased(dest, bc::Broadcasted) = rebuilt(bc, all_unaliased(dest, bc.args), bc.axes)
all_unaliased(dest, ::Tuple{}) = ()
@inline function all_unaliased(dest, args::Tuple)
    return (unaliased(dest, getfield(args, 1)), all_unaliased(dest, tail(args))...)
end

# Loops
#
# Each fills `dest` after its first `done` elements and returns `nothing`. When `widening`, a value
# that is not of the element type stops it, and it returns that value and the number done before.

@inline function fill_elements!(dest::AbstractArray, bc::Broadcasted, done::Int, widening::Val)
    fits_exactly(bc, axes(dest)) || return fill_stretched!(dest, bc, done, widening)
    if ndims(dest) === 1 || (IndexStyle(dest) isa IndexLinear && reads_linearly(bc, dest))
        return fill_linearly!(dest, bc, done, widening)
    end
    return fill_by_columns!(dest, bc, done, widening)
end

@noinline function fill_stretched!(dest::AbstractArray, bc::Broadcasted, done::Int, widening::Val)
    return fill_by_columns!(dest, extruded(bc), done, widening)
end

@inline function fill_linearly!(dest::AbstractArray{T}, bc, done::Int, ::Val{widening}) where {T,widening}
    start = Int(firstindex(dest))
    for i in start+done:Int(lastindex(dest))
        item = element_at(bc, (i,))
        widening && !(item isa T) && return (item, i - start)
        @inbounds dest[i] = item
    end
    return nothing
end

# Bits are gathered in a register and stored a chunk at a time.
@inline function fill_linearly!(dest::BitArray, bc, done::Int, ::Val{widening}) where {widening}
    chunks, n = dest.chunks, length(dest)
    while done < n
        base = done & -64
        chunk = done == base ? zero(UInt64) : chunks[base>>6+1] & low_bits(done)
        for bit in done-base:min(63, n - base - 1)
            item = element_at(bc, (base + bit + 1,))
            if widening && !(item isa Bool)
                chunks[base>>6+1] = chunk
                return (item, base + bit)
            end
            chunk |= UInt64(convert(Bool, item)::Bool) << (bit & 63)
        end
        chunks[base>>6+1] = chunk
        done = base + 64
    end
    return nothing
end

@inline function fill_by_columns!(dest::AbstractArray{T}, bc, done::Int, ::Val{widening}) where {T,widening}
    if ndims(dest) === 0
        done == 0 && (dest[] = element_at(bc, ()))
        return nothing
    end
    shape = axes(dest)
    top, bottom = Int(first(shape[1])), Int(last(shape[1]))
    before = 0
    for column in CartesianIndices(tail(shape))
        for i in (widening ? top + max(done - before, 0) : top):bottom
            I = (i, column.I...)
            item = element_at(bc, I)
            widening && !(item isa T) && return (item, before + i - top)
            @inbounds dest[I...] = item
        end
        before += bottom - top + 1
    end
    return nothing
end

# Into an existing array

"Like `broadcast`, but stores the result in `dest`. `dest .= f.(args...)` does the same."
broadcast!(f::F, dest, args...) where {F} = (materialize!(dest, broadcasted(f, args...)); dest)

@inline materialize!(dest, x) = materialize!(dest, broadcasted(identity, x))
@inline materialize!(dest, bc::Broadcasted) = materialize!(combine_styles(dest, bc), dest, bc)
@inline function materialize!(::BroadcastStyle, dest, bc::Broadcasted)
    return copyto!(dest, instantiate(rebuilt(bc, bc.args, axes(dest))))
end

# Styles extend this method, and destinations the next.
@inline copyto!(dest::AbstractArray, bc::Broadcasted) = copyto!(dest, convert(Broadcasted{Nothing}, bc))

@inline function copyto!(dest::AbstractArray, bc::Broadcasted{Nothing})
    axes(dest) == axes(bc) || throw_axes_mismatch(axes(dest), axes(bc))
    if bc.f === identity && nfields(bc.args) === 1
        source = getfield(bc.args, 1)
        source isa Union{Number,Ref} && return fill!(dest, source[])
        source isa Buffer && dest isa Buffer && axes(source) == axes(dest) && return copyto!(dest, source)
    end
    fill_elements!(dest, unaliased(dest, bc), 0, Val(false))
    return dest
end

@noinline function throw_axes_mismatch(a, b)
    throw(DimensionMismatch(string("destination axes ", a, " are not compatible with source axes ", b)))
end

"The left side of `A[I...] .= x`: a view where `A[I...]` would be a new array."
@propagate_inbounds dotview(A, I...) = maybeview(A, I...)

# Into a new container

"The results of `f` on the elements of the arguments, stretched to a common shape. `f.(args...)` does the same."
broadcast(f::F, args...) where {F} = materialize(broadcasted(f, args...))

@inline materialize(bc::Broadcasted) = copy(instantiate(bc))
materialize(x) = x

similar(bc::Broadcasted, ::Type{T}) where {T} = similar(bc, T, axes(bc))
function similar(::Broadcasted{<:Union{DefaultArrayStyle,ArrayConflict}}, ::Type{T}, shape) where {T}
    return T === Bool ? similar(BitArray, shape) : allocate_like(nothing, T, shape)
end

first_element(bc::Broadcasted) = element_at(extruded(bc), map(first_position, axes(bc)))
inferred_element(bc::Broadcasted) = as_eltype(Core.return_type(Tuple{typeof(first_element),typeof(bc)}))
combine_eltypes(f::F, args::Tuple) where {F} = inferred_element(Broadcasted(f, args))

@inline copy(bc::Broadcasted{<:AbstractArrayStyle{0}}) = element_at(bc, ())
function copy(::Broadcasted{<:Union{Nothing,Broadcast.Unknown}})
    throw_argument_error("broadcasting requires an assigned BroadcastStyle")
end

@inline function copy(bc::Broadcasted)
    if !(bc.style isa DefaultArrayStyle)
        # A style's own `copyto!` must get to run, which takes knowing the type before any value.
        T = inferred_element(bc)
        Core.typeflag(T, :concrete) && return copyto!(similar(bc, T), bc)
    end
    length(bc) == 0 && return similar(bc, inferred_element(bc))
    item = first_element(bc)
    dest = similar(bc, typeof(item))
    dest[firstindex(dest)] = item
    stopped = fill_elements!(dest, bc, 1, Val(true))
    return stopped === nothing ? dest : fill_wider(dest, bc, getfield(stopped, 1), getfield(stopped, 2))
end

@noinline function fill_wider(narrow::AbstractArray{T}, bc::Broadcasted, item, done::Int) where {T}
    dest = similar(bc, promote_typejoin(T, typeof(item)))
    copyto!(dest, firstindex(dest), narrow, firstindex(narrow), done)
    dest[firstindex(dest)+done] = item
    stopped = fill_elements!(dest, bc, done + 1, Val(true))
    return stopped === nothing ? dest : fill_wider(dest, bc, getfield(stopped, 1), getfield(stopped, 2))
end

# Tuples. The length is worked out from the types, and the elements are unrolled.

tuple_length(x) = x isa Tuple ? nfields(x) : 1
@inline tuple_length(bc::Broadcasted) = common_length(bc.args)
common_length(::Tuple{}) = 1
@inline function common_length(args::Tuple)
    m, n = tuple_length(getfield(args, 1)), common_length(tail(args))
    (n === 1 || m === n) && return m
    return m === 1 ? n : throw_broadcast_mismatch(OneTo(m), OneTo(n))
end

@inline function copy(bc::Broadcasted{TupleStyle})
    n = tuple_length(bc)
    n === 1 && return (element_at(bc, (1,)),)
    n === 2 && return (element_at(bc, (1,)), element_at(bc, (2,)))
    n === 3 && return (element_at(bc, (1,)), element_at(bc, (2,)), element_at(bc, (3,)))
    n === 4 && return (element_at(bc, (1,)), element_at(bc, (2,)), element_at(bc, (3,)), element_at(bc, (4,)))
    return ntuple(k -> (@inline; element_at(bc, (k,))), Val(n))
end

# The lazy expression as a collection

IteratorSize(::Type{B}) where {B<:Broadcasted} = HasShape{B <: Broadcasted{TupleStyle} ? 1 : ndims(B)}()
IteratorEltype(::Type{<:Broadcasted}) = EltypeUnknown()
IndexStyle(bc::Broadcasted) = ndims(bc) == 1 ? IndexLinear() : IndexCartesian()
eachindex(bc::Broadcasted) = ndims(bc) == 1 ? axes(bc)[1] : CartesianIndices(axes(bc))
keys(bc::Broadcasted) = eachindex(bc)
LinearIndices(bc::Broadcasted) = LinearIndices(axes(bc))

@inline function getindex(bc::Broadcasted, indices::Union{Integer,CartesianIndex}...)
    I, shape = map(Int, flatten_indices(indices)), axes(bc)
    position = nfields(I) === 1 && nfields(shape) > 1 ? CartesianIndices(shape)[I[1]].I : I
    @boundscheck checkbounds_indices(Bool, shape, position) || throw_boundserror(bc, indices)
    return element_at(extruded(bc), fitted_position(shape, position))
end

@inline function iterate(bc::Broadcasted, state...)
    next = iterate(eachindex(bc), state...)
    return next === nothing ? nothing : (@inbounds(bc[getfield(next, 1)]), getfield(next, 2))
end

function Broadcast._broadcast_getindex(x, I)
    return element_at(extruded(x), I isa CartesianIndex ? I.I : (Int(I),))
end

# Dotting a whole expression

add_dots(@nospecialize ex) = ex
function add_dots(ex::Expr)
    head = ex.head
    head === :$ && return ex.args[1]
    head === :quote && return ex
    args = Any[add_dots(argument) for argument in ex.args]
    if head === :call
        callee = ex.args[1]
        (callee === :(:) || callee === VIEWER || has_head(callee, :$) || is_dotted_operator(callee)) && return Expr(:call, args...)
        return Expr(:., args[1], Expr(:tuple, args[2:end]...))
    elseif head === :comparison
        for i in 2:2:length(args)
            args[i] isa Symbol && !is_dotted_operator(args[i]) && (args[i] = Symbol('.', args[i]))
        end
    elseif head === :let || head === :for || head === :function
        args[1] = head === :function ? ex.args[1] : dots_in_values(ex.args[1])
    elseif head === :generator || head === :filter
        args[2:end] = Any[dots_in_values(binding) for binding in ex.args[2:end]]
    elseif head === :(=) && is_call_signature(ex.args[1])
        args[1] = ex.args[1]
    elseif head === :&& || head === :|| || (endswith(String(head), '=') && !startswith(String(head), '.'))
        return Expr(Symbol('.', head), args...)
    elseif head === :<: || head === :>:
        return Expr(:call, Symbol('.', head), args...)
    end
    return Expr(head, args...)
end

is_dotted_operator(@nospecialize name) = name isa Symbol && name !== :.. && startswith(String(name), '.')

# Bindings of `let`, `for` and generators keep their plain `=`.
function dots_in_values(@nospecialize ex)
    has_head(ex, :(=)) && return Expr(:(=), ex.args[1], add_dots(ex.args[2]))
    return has_head(ex, :block) ? Expr(:block, Any[dots_in_values(binding) for binding in ex.args]...) :
           add_dots(ex)
end

"`@. ex` puts a dot on every call, operator and assignment in `ex`, except calls marked with `\$`."
macro __dot__(ex)
    return esc(add_dots(ex))
end

Core.eval(Broadcast, Expr(:import, Expr(:., :., :., :Base, Symbol("@__dot__"))))

# An iterator that remembers its position, and the names that `Iterators` shares with Base.

"""
    Iterators.Stateful(itr)

Wrap `itr` so that every element is yielded once, across loops, `popfirst!` and `peek`.
"""
function Iterators.Stateful(itr::T) where {T}
    step = Core.return_type(Tuple{typeof(any_step),T})
    return Iterators.Stateful{T,step}(itr, iterate(itr))
end

# Never run: its inferred type covers every step that `itr` can take.
function any_step(itr)
    next = iterate(itr)
    while next !== nothing && Core.compilerbarrier(:const, true)
        next = iterate(itr, next[2])
    end
    return next
end

function Iterators.reset!(s::Iterators.Stateful{T}, itr::T=s.itr) where {T}
    s.itr = itr
    s.nextvalstate = iterate(itr)
    return s
end

function popfirst!(s::Iterators.Stateful)
    next = s.nextvalstate
    next === nothing && throw(EOFError())
    s.nextvalstate = iterate(s.itr, next[2])
    return next[1]
end

function peek(s::Iterators.Stateful, sentinel=nothing)
    next = s.nextvalstate
    return next === nothing ? sentinel : next[1]
end

@inline iterate(s::Iterators.Stateful, state=nothing) =
    s.nextvalstate === nothing ? nothing : (popfirst!(s), nothing)
isdone(s::Iterators.Stateful) = s.nextvalstate === nothing
isdone(s::Iterators.Stateful, state) = s.nextvalstate === nothing
isempty(s::Iterators.Stateful) = s.nextvalstate === nothing
eltype(::Type{<:Iterators.Stateful{T}}) where {T} = eltype(T)
IteratorEltype(::Type{<:Iterators.Stateful{T}}) where {T} = IteratorEltype(T)
IteratorSize(::Type{<:Iterators.Stateful{T}}) where {T} =
    IteratorSize(T) isa IsInfinite ? IsInfinite() : SizeUnknown()

function show(io::IO, z::Zip)
    print(io, "zip(")
    for (i, itr) in enumerate(z.is)
        i > 1 && print(io, ", ")
        show(io, itr)
    end
    print(io, ')')
end

function show(io::IO, e::Enumerate)
    print(io, "enumerate(")
    show(io, e.itr)
    print(io, ')')
end

for name in (:IteratorSize, :IteratorEltype, :HasLength, :HasShape, :HasEltype, :EltypeUnknown,
             :SizeUnknown, :IsInfinite, :Generator, :Pairs, :isdone, :zip_iteratorsize)
    Core.eval(Iterators, :(const $name = $(getglobal(Base, name))))
end

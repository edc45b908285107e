# What `macroexpand` gives means the same as the macro call itself.
module Library
helper(x; by=1) = x * by
macro everything(value)
    quote
        total = 0
        scale(x, y=2; by=3) = helper(x * y; by)
        pick(::Vector{T}) where {T<:Real} = T
        for (i, j) in ((1, 2), (3, 4))
            total += scale(i) + j
        end
        named = (total=total, other=[k^2 for k in 1:3 if k > 1])
        other = named.other
        caught = try error("e") catch problem; problem.msg end
        let total = total + 1, fresh
            fresh = (z -> z + total)($(esc(value)))
            (fresh, named, other[end], caught, pick([1.0]), (; fresh), [1, 2] .+ total, "t$total")
        end
    end
end
macro define(name)
    quote
        struct $(esc(name)){T}
            item::T
            $(esc(name))(item::T) where {T} = new{T}(item)
        end
        $(esc(:unwrap))(x::$(esc(name))) = x.item
    end
end
macro with_keyword(name, body)
    :($(esc(name))(; option=1) = $(esc(body)))
end
end
total = other = helper = :mine
direct() = Library.@everything length(string(total))
@eval expanded() = $(@macroexpand Library.@everything length(string(total)))
println(direct())
println(expanded() == direct())
Library.@define First
eval(@macroexpand Library.@define Second)
println(unwrap(First(1)), unwrap(Second("s")), fieldnames(Second))
Library.@with_keyword twice 2option
println(twice(), twice(option=4))
macro statements()
    Expr(:toplevel, :(module $(esc(:Made)) $(esc(:inside))() = 1 end), esc(:(using .Made: inside)))
end
@statements
println(inside())
using Base.Cartesian
function cartesian(A)
    s = 0
    @nloops 2 i A begin
        s += @nref(2, A, i) * i_1
    end
    s, @ntuple(3, d -> d == 1 ? :a : d^2), @nall(2, d -> size(A, d) == 2)
end
println(cartesian([1 2; 3 4]))

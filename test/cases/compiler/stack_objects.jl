# An object that only lends out its address needs no heap, and one that outlives its frame stays whole.
function exponents(n)
    total = 0
    for i in 1:n
        exponent = Ref{Cint}(0)
        ccall(:frexp, Float64, (Float64, Ref{Cint}), i, exponent)
        total += exponent[]
    end
    return total
end

mutable struct Triple
    items::NTuple{3,Int}
end

function poked(i)
    triple = Triple((1, 2, 3))
    GC.@preserve triple unsafe_store!(Ptr{Int}(pointer_from_objref(triple)), i, i % 3 + 1)
    return triple
end
poked_sum(i) = sum(@inline(poked(i)).items)

function lagging(n)
    previous, total = poked(0), 0
    for i in 1:n
        current = @inline poked(i)
        total += sum(previous.items) - 2 * sum(current.items)
        previous = current
    end
    return total
end

function caught(i)
    cell = Ref(0)
    try
        GC.@preserve cell unsafe_store!(Base.unsafe_convert(Ptr{Int}, cell), i)
        error("late")
    catch
        return cell[]
    end
end

for round in 1:3
    println(exponents(1000), " ", sum(poked_sum, 1:100), " ", lagging(100), " ", sum(caught, 1:100))
    println(sum(triple -> sum(triple.items), map(poked, 1:100)))
end

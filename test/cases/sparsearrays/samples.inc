# Seeded matrices that are the same in every implementation, and a short way to report.
using LinearAlgebra, SparseArrays

scrambled(seed, i, j) = (z = UInt64(seed * 7919 + i * 131 + j) * 0x9e3779b97f4a7c15; Int(((z ⊻ z >> 31) * 0xbf58476d1ce4e5b9) >> 40))
entry(seed, i, j) = (r = scrambled(seed, i, j); r % 3 == 0 ? r ÷ 3 % 19 - 9 : 0)
sample(seed, m, n) = sparse([entry(seed, i, j) for i in 1:m, j in 1:n])
sample(seed, n) = sparse([entry(seed, i, 1) for i in 1:n])

describe(x::Union{SparseMatrixCSC,SparseVector}) = string(typeof(x), " ", nnz(x), " ", Array(x))
describe(x::Tuple) = join(map(describe, x), "; ")
describe(x) = repr(x)
macro each(block)
    lines = filter(line -> !(line isa LineNumberNode), block.args)
    return Expr(:block, (:(println($i, ": ", try describe($(esc(line))) catch e; nameof(typeof(e)) end)) for (i, line) in enumerate(lines))...)
end

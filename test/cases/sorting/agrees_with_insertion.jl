# Every algorithm and element type gives what a plain stable insertion sort gives.
function reference(v, before)
    sorted = eltype(v)[]
    for x in v
        i = length(sorted)
        while i > 0 && before(x, sorted[i])
            i -= 1
        end
        insert!(sorted, i + 1, x)
    end
    return sorted
end

scrambled(n) = [(i * 0x9e3779b97f4a7c15) >> (i % 61) for i in UInt64(1):UInt64(n)]
for n in (0, 1, 20, 21, 300)
    bits = scrambled(n)
    inputs = Any[bits, [x % Int8 for x in bits], [x % Int for x in bits], [Char(x % 0x200) for x in bits],
                 [(x % Int32) / 8 for x in bits], [Float32(x % Int16)^5 for x in bits],
                 [(-0.0, 0.0, Inf, -Inf, 5e-324)[x%5+1] for x in bits], [x % 7 == 0 ? NaN : x / 3 for x in bits]]
    println(n, " ", all(v -> isequal(sort(v), reference(v, isless)), inputs), " ",
            all(v -> isequal(sort(v; rev=true), reference(v, (a, b) -> isless(b, a))), inputs))
    pairs = [(Int(x % 9), i) for (i, x) in enumerate(bits)]
    stable = reference(pairs, (a, b) -> a[1] < b[1])
    println([sort(pairs; by=first, alg) == stable for alg in (InsertionSort, MergeSort, Base.DEFAULT_STABLE)],
            sort(pairs; alg=QuickSort) == stable, sortperm(first.(pairs)) == last.(stable))
    n > 9 && println(partialsort(pairs, 3:9; by=first) == stable[3:9])
end

# An ordering that contradicts itself loses no element.
println(sort(sort(collect(1:200); lt=(a, b) -> isodd(a + b ÷ 3), alg=MergeSort)) == 1:200)

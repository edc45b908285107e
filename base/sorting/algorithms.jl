# Comparison sorts over `v[lo:hi]`. Callers check those bounds, and no index here depends on the
# ordering being consistent, which is what makes each `@inbounds` safe.

"Sorting and searching, and the algorithms that the `alg` keyword chooses from."
baremodule Sort

export Algorithm, DEFAULT_STABLE, DEFAULT_UNSTABLE, InsertionSort, MergeSort, PartialQuickSort,
    QuickSort, SMALL_ALGORITHM, SMALL_THRESHOLD, insorted, issorted, partialsort, partialsort!,
    partialsortperm, partialsortperm!, searchsorted, searchsortedfirst, searchsortedlast, sort,
    sort!, sortperm, sortperm!

"A way to sort. A new one defines `sort!(v, lo, hi, alg, order)`."
abstract type Algorithm end

struct DefaultStable <: Algorithm end
struct InsertionSortAlg <: Algorithm end
struct MergeSortAlg <: Algorithm end
struct QuickSortAlg <: Algorithm end
struct ScratchQuickSort <: Algorithm end
"Sorts only as far as index `k`, or only the range of indices `k`."
struct PartialQuickSort{T} <: Algorithm
    k::T
end

"The usual algorithm: stable, and a radix, merge or quick sort as suits the data."
const DEFAULT_STABLE = DefaultStable()
"The usual algorithm where equal elements may be reordered. It is `DEFAULT_STABLE`."
const DEFAULT_UNSTABLE = DEFAULT_STABLE
"A stable sort in quadratic time that needs no memory and is quick on few elements."
const InsertionSort = InsertionSortAlg()
"A stable sort in `O(n log n)` time, with memory for half of the elements."
const MergeSort = MergeSortAlg()
"A sort in place that may reorder equal elements."
const QuickSort = QuickSortAlg()
"The algorithm for at most `SMALL_THRESHOLD` elements."
const SMALL_ALGORITHM = InsertionSort
"The number of elements up to which `SMALL_ALGORITHM` is used."
const SMALL_THRESHOLD = 20

function defalg end

end

import .Sort: Algorithm, DEFAULT_STABLE, DEFAULT_UNSTABLE, InsertionSort, MergeSort,
    PartialQuickSort, QuickSort, SMALL_THRESHOLD, defalg

defalg(v) = DEFAULT_STABLE

function insertion_sort!(v, lo::Int, hi::Int, order)
    @inbounds for i in lo+1:hi
        x = v[i]
        j = i
        while j > lo
            before = v[j-1]
            lt(order, x, before) || break
            v[j] = before
            j -= 1
        end
        v[j] = x
    end
    return v
end

# Stable. `spare` holds at least half of the range.
function merge_sort!(v, lo::Int, hi::Int, order, spare)
    hi - lo < 12 && return insertion_sort!(v, lo, hi, order)
    middle = lo + (hi - lo) >>> 1
    merge_sort!(v, lo, middle, order, spare)
    merge_sort!(v, middle + 1, hi, order, spare)
    @inbounds begin
        lt(order, v[middle+1], v[middle]) || return v
        count = middle - lo + 1
        for i in 1:count
            spare[i] = v[lo+i-1]
        end
        left, right, out = 1, middle + 1, lo
        # Selecting instead of branching: the outcome of each comparison is unpredictable.
        while left <= count && right <= hi
            a, b = spare[left], v[right]
            take_right = lt(order, b, a)::Bool
            v[out] = ifelse(take_right, b, a)
            right += take_right
            left += !take_right
            out += 1
        end
        for i in left:count
            v[out+i-left] = spare[i]
        end
    end
    return v
end

function merge_sort!(v, lo::Int, hi::Int, order)
    hi - lo < SMALL_THRESHOLD && return insertion_sort!(v, lo, hi, order)
    return merge_sort!(v, lo, hi, order, Memory{eltype(v)}(undef, (hi - lo) >>> 1 + 1))
end

@inline function median_of_three(v, lo::Int, hi::Int, order)
    @inbounds a, b, c = v[lo], v[lo+(hi-lo)>>>1], v[hi]
    if lt(order, b, a)
        a, b = b, a
    end
    return lt(order, c, b) ? (lt(order, c, a) ? a : c) : b
end

# After this many partitions the pivots count as bad, and merging takes over.
partition_budget(lo::Int, hi::Int) = 2 * (64 - leading_zeros(hi - lo))

# In place and not stable (Hoare's partition).
function quick_sort!(v, lo::Int, hi::Int, order, budget::Int)
    @inbounds while hi - lo >= SMALL_THRESHOLD
        (budget -= 1) < 0 && return merge_sort!(v, lo, hi, order)
        pivot = median_of_three(v, lo, hi, order)
        i, j = lo, hi
        while i <= j
            while i < hi && lt(order, v[i], pivot)
                i += 1
            end
            while j > lo && lt(order, pivot, v[j])
                j -= 1
            end
            i > j && break
            v[i], v[j] = v[j], v[i]
            i += 1
            j -= 1
        end
        quick_sort!(v, lo, j, order, budget)
        lo = i
    end
    return insertion_sort!(v, lo, hi, order)
end

# Moves the elements that pass `goes_left` before the others, keeping the order within each group.
# Returns the index of the first of the others.
@inline function stable_partition!(goes_left, v, lo::Int, hi::Int, spare)
    kept, moved = lo, 1
    @inbounds for i in lo:hi
        x = v[i]
        left = goes_left(x)::Bool
        v[kept] = x
        spare[moved] = x
        kept += left
        moved += !left
    end
    @inbounds for i in kept:hi
        v[i] = spare[i-kept+1]
    end
    return kept
end

# A stable quicksort that puts into `v[from:to]` what sorting would, with smaller elements before
# and larger after.
function select_range!(v, lo::Int, hi::Int, from::Int, to::Int, order, spare, budget::Int)
    while from <= hi && lo <= to
        hi - lo < 12 && return insertion_sort!(v, lo, hi, order)
        (budget -= 1) < 0 && return merge_sort!(v, lo, hi, order, spare)
        pivot = median_of_three(v, lo, hi, order)
        others = stable_partition!(x -> lt(order, x, pivot), v, lo, hi, spare)
        if others == lo # The pivot is the least, so set its equals aside.
            lo = stable_partition!(x -> !lt(order, pivot, x), v, lo, hi, spare)
        else
            select_range!(v, lo, others - 1, from, to, order, spare, budget)
            lo = others
        end
    end
    return v
end

function is_mostly_ascending(v, lo::Int, hi::Int, order)
    descents = 0
    @inbounds for i in lo+1:hi
        descents += lt(order, v[i], v[i-1])::Bool
        descents > 4 + (i - lo) >> 5 && return false
    end
    return true
end

function sort!(v::AbstractVector, lo::Integer, hi::Integer, alg::Algorithm, order::Ordering)
    lo < hi || return v
    checkbounds(v, lo:hi)
    sort_range!(v, Int(lo), Int(hi), alg, order)
    return v
end

sort_range!(v, lo, hi, ::Sort.InsertionSortAlg, order) = insertion_sort!(v, lo, hi, order)
sort_range!(v, lo, hi, ::Sort.MergeSortAlg, order) = merge_sort!(v, lo, hi, order)
sort_range!(v, lo, hi, ::Sort.QuickSortAlg, order) = quick_sort!(v, lo, hi, order, partition_budget(lo, hi))

function sort_range!(v, lo, hi, alg::PartialQuickSort, order)
    from, to = alg.k isa Integer ? (lo, Int(alg.k)) : (Int(minimum(alg.k)), Int(maximum(alg.k)))
    spare = Memory{eltype(v)}(undef, hi - lo + 1)
    return select_range!(v, lo, hi, from, to, order, spare, partition_budget(lo, hi))
end

sort_range!(v, lo, hi, ::Sort.ScratchQuickSort, order) = sort_range!(v, lo, hi, PartialQuickSort(lo:hi), order)

function sort_range!(v, lo, hi, ::Sort.DefaultStable, order)
    hi - lo < SMALL_THRESHOLD && return insertion_sort!(v, lo, hi, order)
    order isa DirectOrdering && eltype(v) <: RadixSortable && isconcretetype(eltype(v)) &&
        radix_sort!(v, lo, hi, order === Reverse) && return v
    is_mostly_ascending(v, lo, hi, order) && return merge_sort!(v, lo, hi, order)
    return digest_sort!(v, lo, hi, order) ? v : comparison_sort!(v, lo, hi, order, Memory{eltype(v)}(undef, hi - lo + 1))
end

# Merging compares and moves less, but partitioning pipelines better when both are cheap.
function comparison_sort!(v, lo::Int, hi::Int, order, spare)
    isbitstype(eltype(v)) || return merge_sort!(v, lo, hi, order, spare)
    return select_range!(v, lo, hi, lo, hi, order, spare, partition_budget(lo, hi))
end

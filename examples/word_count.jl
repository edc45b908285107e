# Prints the ten commonest words of the files named on the command line, or of standard input.

function count_words!(counts::Dict{String,Int}, io::IO)
    for line in eachline(io), word in split(lowercase(line), !isletter; keepempty=false)
        counts[word] = get(counts, word, 0) + 1
    end
    return counts
end

function (@main)(paths::Vector{String})
    counts = Dict{String,Int}()
    isempty(paths) && count_words!(counts, stdin)
    for path in paths
        open(io -> count_words!(counts, io), path)
    end
    for (word, count) in first(sort!(collect(counts); by=entry -> (-entry.second, entry.first)), 10)
        println(lpad(count, 7), " ", word)
    end
end

# What everyday scripts do. The build runs this, and keeps machine code in the system image for the
# methods of Base that it calls. It must leave nothing behind: no globals, and no methods of Base.

Core.eval(Module(), quote
    const WORDS = split("the quick brown fox, jumps over the lazy dog; naïve café 42")

    function printing(io)
        for value in (1, -20, 3_000_000_000, 0.1, -2.5e10, 1 / 3, 1.5f0, 0x2a, true, 'x', "text", :name, nothing,
            WORDS[1], (1, 2), (1.0, "a"), 1:3, "a" => 1, [1, 2], [0.5, 2.0], ["a", "b"], Any[1, "b"], 1 // 3)
            print(io, value)
            show(io, value)
            println(io, "value: ", value)
            string(value)
            repr(value)
        end
        for array in ([1, 20], [0.25, 10.5], [1 2; 3 4], [0.5 2; 3 4.25], ["a", "bc"])
            show(IOContext(io, :limit => true), MIME"text/plain"(), array)
        end
        println(io, lpad(12, 5), rpad("ab", 4), lpad("c", 3), round(pi; digits=3), round(2.5e-3; sigdigits=2), round(Int, 2.5))
        println(io, "$(WORDS[2]) has $(length(WORDS[2])) letters, or $(2.5)", string(255; base=2, pad=10))
    end

    function strings(text)
        lines = split(text, '\n')
        for line in lines, piece in (line, String(line))
            fields = split(piece, ',')
            split(piece), split(piece, ", "), split(piece, ' '; keepempty=false), collect(piece), reverse(piece)
            strip(piece), lstrip(piece), rstrip(piece), chomp(piece), uppercase(piece), lowercase(piece), length(piece)
            startswith(piece, "1"), endswith(piece, "x"), startswith(piece, '#'), occursin("fox", piece), ',' in piece
            findfirst(',', piece), findfirst("fox", piece), findlast(',', piece), piece[1:2], first(piece, 2), piece * "!"
            replace(piece, "fox" => "cat"), replace(piece, ',' => ' '), piece == "x", piece < "x", repeat(piece, 2), textwidth(piece)
            count(isletter, piece), all(isdigit, piece), any(isspace, piece), filter(isletter, piece), Symbol(piece)
            parse(Int, fields[1]), parse(Float64, fields[2]), tryparse(Int, piece), tryparse(Float64, piece), join(fields, "; ")
            match(r"(\d+),", piece)[1], occursin(r"o.", piece), collect(eachmatch(r"\w+", piece)), replace(piece, r"\s+" => " ")
        end
        join(1:5, ", "), join([1, 2], " "), join([0.5, 1.5], " "), join(["a", "b"], ", "), join(['a', 'b']), String(['a', 'b'])
        return readlines(IOBuffer(text))
    end

    function dictionaries(keys::Vector{K}, values::Vector{V}) where {K,V}
        table = Dict{K,V}()
        for (key, value) in zip(keys, Iterators.cycle(values))
            haskey(table, key) || (table[key] = value)
            get(table, key, value), get!(table, key, value), table[key]
        end
        collect(table), sort(collect(Base.keys(table))), collect(Base.values(table)), copy(table), length(table)
        foreach(key -> delete!(table, key), keys)
    end

    function sets(items)
        seen = Set(items)
        push!(seen, items[1]), items[2] in seen, union(seen, seen), intersect(seen, seen), setdiff(seen, seen), collect(seen)
        return unique(items)
    end

    function vectors(items::Vector{T}) where {T}
        grown = T[]
        foreach(item -> push!(grown, item), items)
        append!(grown, items), pushfirst!(grown, items[1]), pop!(grown), popfirst!(grown), insert!(grown, 2, items[1])
        deleteat!(grown, 1), copy(items), items[2:end], vcat(items, items), reverse(items), items == grown, fill(items[1], 9)
        T === Any && return
        sort(items), sort(items; rev=true), sort(items[1:8]), sortperm(items), maximum(items), minimum(items), items[1] in items
        T <: Number || return
        sum(items), prod(items), cumsum(items), argmax(items), extrema(items), items + items, items - items, 2 * items, items / 2
        square = zeros(T, 4, 4) .+ items[1]
        square * square, square * items[1:4], sum(square), square[:, 1], square[1, :], copy(square), zeros(T, 9), ones(T, 9)
    end

    function numbers()
        for n in 1:9
            gcd(n, 12), lcm(n, 12), n^n, isqrt(n), digits(1234n), ndigits(n), factorial(n), binomial(9, n), powermod(n, 9, 7)
            sin(n / 2), cos(n / 2), exp(n / 2), log(n / 2), (n / 2)^1.5, (n / 2)^n, n // 6 + 1 // 3, collect(0:0.25:n), collect(1:n)
            -1.0:0.1:n/2, range(0.0, 1.0; length=n + 1), length(0.0:0.1:1.0)
        end
    end

    integers = [n * 7919 % 1013 for n in 1:60]
    names = [string("k", n) for n in integers]
    for _ in 1:9
        printing(IOBuffer())
        strings("12,0.5,the quick fox\n-7,1e3,naïve café ")
        numbers()
        foreach(vectors, (integers, integers ./ 8, names, Any[1, "two", 3.0]))
        foreach(sets, (integers, names, collect("abracadabra"), [(n, -n) for n in integers]))
        for keys in (integers, names, Symbol.(names), WORDS, collect("abracadabra")), values in ([1, 2], Any[1, "b"])
            dictionaries(keys, values)
        end
        dictionaries(names, [0.5]), dictionaries(names, names), dictionaries(integers, [0.5])
        redirect_stdout(() -> printing(Base.STANDARD_OUTPUT), devnull)
    end

    # The REPL's first help compares the query with every name.
    let REPL = Base.BUILT_LIBRARIES["REPL"].root
        foreach(query -> REPL.near_names(query, Main), ("sort!", "prnitln"))
    end

    # Finding a package and checking its image, as each `using` does.
    mktempdir() do folder
        uuid = Base.UUID(1)
        details = "uuid = \"$uuid\"\nversion = \"1.2.3\"\n"
        mkpath("$folder/A/src")
        write("$folder/A/src/A.jl", "")
        write("$folder/A/Project.toml", "name = \"A\"\n$details\n[deps]\nB = \"$uuid\"\n[extensions]\nE = [\"B\"]\n[compat]\nB = \"1\"\n")
        write("$folder/Project.toml", "# A project.\n[deps]\nA = \"$uuid\"\n")
        write("$folder/Manifest.toml", "manifest_format = \"2.0\"\n[[deps.A]]\n$(details)deps = [\"B\"]\npath = \"A\"\n" *
                                       "[[deps.B]]\n$(details)git-tree-sha1 = \"$('a'^40)\"\n")
        for _ in 1:9, environment in (Base.ProjectEnvironment("$folder/Project.toml"), Base.DirectoryEnvironment(folder))
            empty!(Base.PARSED_FILES)
            record = Base.find_record(environment, Base.root_named(environment, "A"))
            Base.find_record(environment, Base.PkgId(uuid, "B"))
            rows = [Base.heading_row(record), ["content", record.entry, ""], ["name", Base.id_words(record.id)...]]
            foreach(row -> Base.still_holds(row, record), Base.decode_rows(Base.encode_rows(rows)))
            Base.find_image(Base.ImageSearch(), record.id, record), Base.environment_stack()
        end
        empty!(Base.PARSED_FILES)
    end

    let Random = Base.BUILT_LIBRARIES["Random"].root
        for n in 100:109
            rand(), randn(), rand(1:n), rand(Int), rand(Bool), rand(n), randn(n), rand(1:6, n), rand(n, 2), Random.shuffle(collect(1:n))
        end
    end
end)

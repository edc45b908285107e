# A table reads the same however its lines end, with a byte order mark, and with blank rows.
using DelimitedFiles
read_table(text) = readdlm(IOBuffer(text), ','; header=true)
clean = "name,count\n\"a, b\",1\nc,2.5\n"
println(read_table(clean))
for text in (replace(clean, "\n" => "\r\n"), replace(clean, "\n" => "\r"), "\ufeff" * clean, replace(clean, "\n" => "\n\n"), chomp(clean))
    println(read_table(text) == read_table(clean))
end

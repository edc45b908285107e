# TOML: what is printed, and that it reads back as the same table.
using TOML, Dates
table = Dict("title" => "a \"b\"\n\tc", "odd key" => 1, "hex" => 0x0f, "floats" => [1.5, -Inf], "empty" => Dict(), "none" => [],
             "when" => DateTime(2020, 1, 2, 3, 4, 5), "day" => Date(2020), "at" => Time(1, 2),
             "outer" => Dict("x" => true, "inner" => Dict("y" => [[1], ["a"]])), "only" => Dict("below" => Dict("z" => 1)),
             "list" => [Dict("n" => 1, "sub" => Dict("k" => 2)), Dict("n" => 2)], "mixed" => [1, Dict("a" => 2)])
text = sprint(io -> TOML.print(io, table; sorted=true))
print(text)
println(TOML.parse(text) == table, " ", TOML.parse(replace(text, "\n" => "\r\n")) == table)
for bad in ("a = ", "a = 1\na = 2", "[t]\n[t]", "a = 1_", "a = \"x", "a = 1 b = 2", "a = [1 2]", "a = 2020-13-01", "é = 1")
    error = TOML.tryparse(bad)
    println(repr(bad), " ", error.type, " ", error.line)
end

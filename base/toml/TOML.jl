"The TOML 1.0 parser that code loading uses. The standard library `TOML` is its public face."
module TOML

const Table = Dict{String,Any}

# What dates and times are read as when the parser is not given the `Dates` module.
struct Date
    year::Int
    month::Int
    day::Int
end

struct Time
    hour::Int
    minute::Int
    second::Int
    millisecond::Int
end

struct DateTime
    date::Date
    time::Time
end
DateTime(year::Int, month::Int, day::Int, clock::Int...) = DateTime(Date(year, month, day), Time(clock...))

include("errors.jl")
include("scanner.jl")
include("strings.jl")
include("numbers.jl")
include("tables.jl")

end

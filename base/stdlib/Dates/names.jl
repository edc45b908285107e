# The names of months and days, in English and in the languages that a program adds.

"""
    Dates.DateLocale(months, months_abbr, days_of_week, days_of_week_abbr)

The names in one language. Stored in `Dates.LOCALES`, it can be chosen by its key with `locale`.
"""
struct DateLocale
    months::Vector{String}
    months_abbr::Vector{String}
    days_of_week::Vector{String}
    days_of_week_abbr::Vector{String}
    month_value::Dict{String,Int64}
    month_abbr_value::Dict{String,Int64}
    day_of_week_value::Dict{String,Int64}
    day_of_week_abbr_value::Dict{String,Int64}
end

numbered(names::AbstractVector) = Dict{String,Int64}(spell(name) => i for (i, name) in enumerate(names) for spell in (identity, lowercase))
DateLocale(lists::Vararg{AbstractVector,4}) = DateLocale(lists..., map(numbered, lists)...)

const ENGLISH = let
    months = split("January February March April May June July August September October November December")
    weekdays = split("Monday Tuesday Wednesday Thursday Friday Saturday Sunday")
    DateLocale(months, first.(months, 3), weekdays, first.(weekdays, 3))
end

const LOCALES = Dict{String,DateLocale}("english" => ENGLISH)

as_locale(locale::DateLocale) = locale
as_locale(name::AbstractString) = LOCALES[name]

for (names, meaning) in ((ENGLISH.months, "month"), (ENGLISH.days_of_week, "dayofweek")), (number, name) in enumerate(names)
    for constant in unique(Symbol[Symbol(name), Symbol(first(name, 3))])
        @eval @doc $("$number, which `$meaning` gives for $name.") const $constant = $number
        @eval export $constant
    end
    meaning == "month" || @eval $(Symbol(:is, lowercase(name)))(moment::TimeType) = dayofweek(moment) == $number
end

for (name, number, list, values, meaning) in (
        (:monthname, :month, :months, :month_value, "name of a month"),
        (:monthabbr, :month, :months_abbr, :month_abbr_value, "short name of a month"),
        (:dayname, :dayofweek, :days_of_week, :day_of_week_value, "name of a day of the week"),
        (:dayabbr, :dayofweek, :days_of_week_abbr, :day_of_week_abbr_value, "short name of a day of the week"))
    @eval begin
        @doc $("The $meaning, from a date or from its number. The keyword `locale` chooses the language.") function $name end
        $name(number::Integer, locale::Union{DateLocale,AbstractString}) = as_locale(locale).$list[number]
        $name(number::Integer; locale::Union{DateLocale,AbstractString}=ENGLISH) = $name(number, locale)
        $name(moment::TimeType; locale::Union{DateLocale,AbstractString}=ENGLISH) = $name($number(moment), locale)

        # The number for a word in any case, or 0.
        $(Symbol(name, :_to_value))(word::AbstractString, locale::DateLocale) =
            get(() -> get(locale.$values, lowercase(word), 0), locale.$values, word)
    end
end

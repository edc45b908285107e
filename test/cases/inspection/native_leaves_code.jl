# Looking at code changes no result, and follows a redefinition.
using InteractiveUtils
rate() = 12345
price(n) = n * rate()
shown() = sprint(code_native, price, (Int,))
println(occursin("12345", shown()), " ", sum(price, 1:100_000))
rate() = 54321
println(occursin("12345", shown()), " ", occursin("54321", shown()), " ", sum(price, 1:100_000))

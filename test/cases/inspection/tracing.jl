# The tracing macros report on standard error, and give the value.
using InteractiveUtils
fresh(x) = x
value = redirect_stdio(() -> (@trace_dispatch fresh(1)) + (@trace_compile 1); stderr="trace")
println(value, " ", "precompile(Tuple{typeof(fresh), Int64})" in readlines("trace"))
redirect_stdio(() -> @time_imports(using CRC32c); stdout="times")
println(replace(read("times", String), r" +[\d.]+" => "N"; count=1))

# Annotations follow their characters through concatenation, slicing and padding.
using Base: AnnotatedString, annotate!, annotatedstring, annotations
s = AnnotatedString("héllo there", [(1:6, :a, 1), (8:12, :b, 2)])
for x in (s * "x", "x" * s, "<" * s * ">", s^2, lpad(s, 13), rpad(s, 13), annotatedstring(s[1], s[2], 5),
          annotate!(deepcopy(s), 1:6, :a, nothing), annotate!(AnnotatedString("ab"), :z, 1))
    println(repr(x))
end
println(map(Tuple, annotations(SubString(s, 4, 9))), annotations(s, 2), annotations(s[8]))
println(s == "héllo there", s == AnnotatedString("héllo there"), length(s), eltype(s))

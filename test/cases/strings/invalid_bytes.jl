# Invalid UTF-8 is kept byte for byte, and has the same boundaries in a string and in a view of it.
for text in ("\xe2\x82a", "\x80\xf0\x9f\x99", "a\xc0\x80\xff", "é\xa9"), s in (text, SubString("x" * text, 2))
    n = ncodeunits(s)
    show(Any[collect(s), [thisind(s, i) for i in 1:n], [nextind(s, i) for i in 1:n], reverse(s), findfirst('\xa9', s),
        startswith(s, "\xe2"), endswith(s, "\x80"), unescape_string(escape_string(s)) == s, hash(s) == hash(text)])
    println()
end

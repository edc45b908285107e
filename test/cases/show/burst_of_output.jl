# A burst of output is buffered, and stays in order with what C prints.
for i in 1:600
    i % 200 == 0 ? ccall(:puts, Cint, (Cstring,), "from C") : print(i % 10)
    i % 200 == 0 && Libc.flush_cstdio()
end

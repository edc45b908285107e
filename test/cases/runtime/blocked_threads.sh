# A collection goes ahead while another thread is blocked in the C library or on standard output.
cat > in_c.jl <<'END'
pipe = Base.link_pipe!(Pipe())
descriptor = Base._fd(pipe.out)
reading = Threads.@spawn ccall(:read, Int, (Cint, Ref{UInt8}, Int), descriptor, 0x00, 1)
sleep(0.2)
GC.gc()
write(pipe, 0x01)
println(fetch(reading))
END
"$JULIA" -t 2 in_c.jl

cat > on_output.jl <<'END'
printing = Threads.@spawn print("x"^1_000_000)
sleep(0.2)
GC.gc()
touch("collected")
wait(printing)
END
"$JULIA" -t 2 on_output.jl | { until [[ -e collected ]]; do sleep 0.05; done; wc -c; }

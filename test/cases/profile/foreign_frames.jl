# Time in a C library goes to the Julia code that called it, and `C=true` names the function.
# flags: --compile=all
include("samples.inc")
const BUFFER = zeros(UInt8, 1 << 22)
@noinline wipe() = (ccall(:memset, Ptr{Cvoid}, (Ptr{UInt8}, Cint, Csize_t), BUFFER, 1, length(BUFFER)); nothing)
@noinline repeated() = (for _ in 1:20 wipe() end)
stack = sample_until(stack -> stack[end].from_c && has_chain(stack, [:repeated, :wipe]), repeated; C=true)
println(stack[end].file, " ", any(frame -> frame.from_c, Iterators.flatten(stacks())))

# Lowered code names variables and constants, and numbers the values between them.
using InteractiveUtils
function clamp_sum(x, y)
    total = x + y
    total > 9 && return 9
    return total
end
println(@code_lowered clamp_sum(1, 2))
info = @code_lowered clamp_sum(1.0, 2.0)
println(info.slotnames[1:4], " ", info.code[1].head, " ", info.code[end] isa Core.ReturnNode)

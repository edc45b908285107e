# Real samples that are sure to be enough, and made-up ones that are always the same.
using Profile
using Base.StackTraces: StackFrame

stacks(; C=false) = (data = Profile.retrieve(); Profile.stacks(Profile.samples(data[1]), data[2], C))
has_chain(stack, names) = any(i -> [frame.func for frame in stack[i:i+length(names)-1]] == names, 1:length(stack)-length(names)+1)

# Profiles `work` for longer and longer until some stack passes `test`, and gives that stack.
function sample_until(test, work; options...)
    for rounds in 1:200
        Profile.clear()
        @profile for _ in 1:rounds
            work()
        end
        found = filter(test, stacks(; options...))
        isempty(found) || return found[1]
    end
    error("no sample passed the test")
end

made_frame(name, line; inlined=false, pointer=1, file="/app.jl") = StackFrame(Symbol(name), Symbol(file), line, nothing, false, inlined, pointer)
const FRAMES = Profile.LineInfoDict(1 => [made_frame(:main, 20; pointer=0)], 2 => [made_frame(:solve, 11)],
    3 => [made_frame(:dot, 2; inlined=true), made_frame(:solve, 12)], 4 => [made_frame(:walk, 6)], 5 => [made_frame(:main, 21; pointer=0)],
    6 => [StackFrame(:sin, Symbol("libm.so.6"), 0, nothing, true, false, 6)])
made_sample(count, pointers...; thread=1) = repeat(UInt[pointers..., thread, 0x70, 1, 1, 0, 0], count)
const DATA = [made_sample(60, 3, 1); made_sample(20, 6, 2, 1); made_sample(1, 1); made_sample(19, 4, 4, 4, 5; thread=2)]

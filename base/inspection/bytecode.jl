# Reading bytecode; src/object/bytecode.h has the format.

struct Instruction
    pc::Int          # Its first word, from 0.
    op::Symbol
    destination::Int # The register that it writes, from 1; or 0.
    site::Int        # Its value site, from 1; or 0.
    target::Int      # The word that it may jump to, or -1.
    operands::Vector{Any} # A `SlotNumber` for a register, a `Core.Const` for a constant, or a plain number.
    file::Symbol
    line::Int
end

const OPCODES = Tuple{Symbol,String}[(row[1], row[2]) for row in ccall(:inspect_opcodes, Any, ())::Vector{Any}]

word_at(table::String, i::Int) = Int(GC.@preserve table unsafe_load(Ptr{Int32}(pointer(table)), i + 1))

function source_place(code::Core.Bytecode, pc::Int)
    file, line = RefValue{Ptr{Cvoid}}(), RefValue{Int32}()
    ccall(:bytecode_locate, Cvoid, (Any, UInt32, Ref{Ptr{Cvoid}}, Ref{Int32}), code, pc, file, line)
    return unsafe_pointer_to_objref(file[])::Symbol, Int(line[])
end

# The instruction at word `pc`, and the word after it.
function instruction_at(code::Core.Bytecode, pc::Int)
    op, kinds = OPCODES[word_at(code.words, pc) & 0xff + 1]
    value(word::Int) = word >= 0 ? SlotNumber(word + 1) : Core.Const(code.constants[~word+1])
    destination, site, target, operands = 0, 0, -1, Any[]
    next = pc + 1
    for kind in kinds
        word = word_at(code.words, next)
        next += 1
        kind == 'd' && (destination = word + 1)
        kind == 's' && (site = word + 1)
        kind == 't' && (target = word)
        kind == 'i' && push!(operands, word)
        kind == 'k' && push!(operands, value(~word))
        (kind == 'v' || kind == 'r') && push!(operands, value(word))
        for _ in 1:(kind == '*' ? word : 0)
            push!(operands, value(word_at(code.words, next)))
            next += 1
        end
    end
    return Instruction(pc, op, destination, site, target, operands, source_place(code, pc)...), next
end

function instructions(code::Core.Bytecode)
    found, pc = Instruction[], 0
    while 4pc < ncodeunits(code.words)
        instruction, pc = instruction_at(code, pc)
        push!(found, instruction)
    end
    return found
end

# For each instruction, the positions of those whose results may be in the registers when it starts.
# The position of argument `i` is `-i`.
function reaching_definitions(listed::Vector{Instruction}, argument_count::Int)
    positions = Dict{Int,Int}(instruction.pc => i for (i, instruction) in enumerate(listed))
    writers = Dict{Int,BitSet}(i => BitSet([-i]) for i in 1:argument_count)
    for (i, instruction) in enumerate(listed)
        push!(get!(BitSet, writers, instruction.destination), i)
    end
    # Whatever lies between a `try` and its handler may jump there.
    handlers = [(i, positions[instruction.target]) for (i, instruction) in enumerate(listed) if instruction.op === :ENTER_TRY]
    reaching, pending = [BitSet() for _ in listed], BitSet([1])
    union!(reaching[1], -argument_count:-1)
    while !isempty(pending)
        i = popfirst!(pending)
        instruction, after = listed[i], reaching[i]
        instruction.destination > 0 && (after = push!(setdiff(after, writers[instruction.destination]), i))
        successors = Int[handler for (start, handler) in handlers if start < i < handler]
        instruction.target >= 0 && push!(successors, positions[instruction.target])
        instruction.op in (:JUMP, :RETURN) || i == length(listed) || push!(successors, i + 1)
        for j in successors
            issubset(after, reaching[j]) || (union!(reaching[j], after); push!(pending, j))
        end
    end
    return (i::Int, register::SlotNumber) -> collect(intersect(reaching[i], get(BitSet, writers, register.id)))
end

# The compiler's SSA form as statements; src/compiler/ir.h has the operations, and src/jit/inspect.c
# the shape in which they arrive.

function ir_operand(described::Core.SimpleVector, positions::Dict{Int,Int})
    op, id, _, subject, index = described
    op === :constant && return quoted_constant(subject)
    return op === :argument ? Core.Argument(index + 1) : op === :undef ? undef : SSAValue(positions[id])
end

function ir_statement(described::Core.SimpleVector, operands::Vector{Any}, edges::Vector{Int32})
    op, _, type, subject, index = described
    op === :phi && return PhiNode(edges, operands)
    op === :pi && return PiNode(operands[1], type)
    op === :return && return ReturnNode(operands[1])
    op === :unreachable && return ReturnNode()
    op === :isa && return Expr(:call, isa, operands[1], subject)
    op === :new && return Expr(:new, type, operands...)
    op === :invoke && return Expr(:invoke, subject, operands...)
    op === :getglobal && return global_ref(subject)
    op === :setglobal && return Expr(:(=), global_ref(subject), operands[1])
    op === :getfield && return Expr(:call, getfield, operands[1], index + 1)
    op === :setfield && return Expr(:call, setfield!, operands[1], index + 1, operands[2])
    op === :builtin && return Expr(:call, GlobalRef(Core, subject), operands...)
    op === :intrinsic && return Expr(:call, GlobalRef(Core.Intrinsics, subject), operands...)
    op === :helper && return Expr(Symbol(chopprefix(String(subject), "compiler_")), operands...)
    return op === :call ? Expr(:call, operands...) : Expr(op, index, operands...)
end

# The statements that end a block whose successors start at `labels`.
function ir_ending(op::Symbol, operands::Vector{Any}, labels::Vector{Int}, is_first_next::Bool)
    op === :jump && return Any[GotoNode(labels[1])]
    choice = op === :branch ? GotoIfNot(operands[1], labels[2]) : Expr(:enter, labels[2])
    return is_first_next ? Any[choice] : Any[choice, GotoNode(labels[1])]
end

function optimized_code(instance::Core.MethodInstance)
    code = instance_code(instance)
    blocks = ccall(:inspect_optimized, Any, (Any,), instance)::Vector{Any}
    falls_through(b::Int) = length(blocks[b][3]) < 2 || blocks[b][3][1] == b
    starts = cumsum(pushfirst!(Int[length(blocks[b][1]) + !falls_through(b) for b in eachindex(blocks)], 1))
    positions = Dict{Int,Int}(value[2] => starts[b] + i - 1 for b in eachindex(blocks) for (i, value) in enumerate(blocks[b][1]))
    statements, types, places = Any[], Any[], Any[]
    for (b, (values, predecessors, successors)) in enumerate(blocks), value in values
        operands = Any[ir_operand(operand, positions) for operand in value[6]]
        added = value === values[end] && !isempty(successors) ?
                ir_ending(value[1], operands, Int[starts[id+1] for id in successors], falls_through(b)) :
                Any[ir_statement(value, operands, Int32[starts[id+2] - 1 for id in predecessors])]
        for statement in added
            push!(statements, statement), push!(types, something(value[3], Any)), push!(places, value[7])
        end
    end
    given = Any[rewrap_unionall(unwrapva(T), instance.specTypes) for T in unwrap_unionall(instance.specTypes).parameters]
    fixed = instance.def.nargs - instance.def.isva
    names = Symbol[i <= fixed ? code.slotnames[i] : Symbol(code.slotnames[fixed+1], '[', i - fixed, ']') for i in eachindex(given)]
    return CodeInfo(statements, places, names, length(names), types, given, nothing, ccall(:inspect_result_type, Any, (Any,), instance), instance)
end

# What the debugger needs to know of bytecode.

constant_of(@nospecialize operand) = operand isa Core.Const ? operand.val : nothing
callee_constant(instruction::Instruction) = instruction.op === :CALL ? constant_of(instruction.operands[1]) : nothing
is_toplevel(code::Bytecode) = code.flags & TOPLEVEL_FLAG != 0
const TOPLEVEL_FLAG = 1 << 5

shown_name(code::Bytecode) = something(Base.keyword_function_name(code.name), code.name)

# The methods that lowering adds for optional and keyword arguments only pass them on. For one of
# those this gives the word of that call, and otherwise -1.
function forwarding_call(code::Bytecode)
    listed = instructions(code)
    length(listed) >= 2 && listed[end-1].op === :CALL && listed[end-1].line == code.line && !is_toplevel(code) || return -1
    call = listed[end-1]
    callee = call.operands[callee_constant(call) === Core._apply_iterate ? 3 : 1]
    is_own = callee === SlotNumber(1) || (constant_of(callee) isa Function && Base.keyword_function_name(nameof(constant_of(callee))) === code.name)
    return is_own && all(instruction -> instruction.line == code.line, listed[end-1:end]) ? call.pc : -1
end

# Whether an instruction only unpacks a captured variable, or makes the box of one.
function is_unpacking(code::Bytecode, instruction::Instruction)
    callee = callee_constant(instruction)
    callee === Core._new && return constant_of(instruction.operands[2]) === Core.Box
    return callee === getfield && instruction.operands[2] === SlotNumber(1) && instruction.destination <= length(code.slotnames)
end

# Whether it only builds a temporary, such as the keywords of a call, from other temporaries.
function is_packing(code::Bytecode, instruction::Instruction)
    is_named(register::Int) = register <= length(code.slotnames)
    any(f -> f === callee_constant(instruction), (tuple, Core.apply_type, Core._new, Core._splatnew, Core._exception_depth)) || return false
    return !is_named(instruction.destination) && !any(operand -> operand isa SlotNumber && is_named(operand.id), instruction.operands)
end

# Whether the user could tell that an instruction has run. Stops are made only before those.
function is_visible(code::Bytecode, instruction::Instruction)
    instruction.op === :GET_GLOBAL && return instruction.destination <= length(code.slotnames) ||
                                             !Base.is_constant_global(Base.global_ref(instruction.operands[1].val))
    instruction.op === :CALL && return !(is_unpacking(code, instruction) || is_packing(code, instruction))
    return !(instruction.op in (:LOOP, :JUMP, :UNDEFINE, :CHECK_DEFINED, :LATEST_WORLD, :ENTER_TRY, :LEAVE_TRY, :GET_STATIC))
end

# `code`, and that of the methods which it defines.
function nested_codes!(found::Vector{Bytecode}, code::Bytecode)
    push!(found, code)
    for constant in code.constants
        constant isa Bytecode && nested_codes!(found, constant)
    end
    return found
end

# What `@bp` calls. It does nothing; the debugger looks for it in code.
marker() = nothing

"""
    @bp

A breakpoint at this place in the source. Outside `@run` and `@enter` it does nothing.
"""
macro bp()
    return Expr(:call, marker)
end

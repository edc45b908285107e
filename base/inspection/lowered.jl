# Bytecode as statements. A temporary that has one definition becomes an `SSAValue`, or the name of
# the constant global that it holds.

global_ref(binding::Core.Binding) = GlobalRef(binding.module, binding.name)
is_constant_global(ref::GlobalRef) = isconst(ref) && isdefined(ref.mod, ref.name)

quoted_constant(@nospecialize value) = value isa Core.Binding ? global_ref(value) :
                                       value isa Union{Symbol,Expr,GlobalRef} ? QuoteNode(value) : value

function statement_of(instruction::Instruction, operands::Vector{Any}, label::Int)
    op = instruction.op
    (op === :MOVE || op === :GET_GLOBAL) && return operands[1]
    op === :JUMP && return GotoNode(label)
    op === :JUMP_IF_FALSE && return GotoIfNot(operands[1], label)
    op === :ENTER_TRY && return Expr(:enter, label)
    op === :RETURN && return ReturnNode(operands[1])
    op === :SET_GLOBAL && return Expr(:(=), operands...)
    op === :GET_STATIC && return Expr(:static_parameter, operands[1] + 1)
    op === :GET_BOX && return Expr(:call, getfield, operands[1], QuoteNode(:contents))
    return Expr(Symbol(replace(lowercase(String(op)), "_try" => "", "_" => "")), operands...)
end

# The positions of the instructions whose register is needed as a variable.
function variable_writers(listed::Vector{Instruction}, definitions, named_count::Int)
    found = BitSet(i for i in eachindex(listed) if 0 < listed[i].destination <= named_count)
    for (i, instruction) in enumerate(listed), operand in instruction.operands
        operand isa SlotNumber && length(definitions(i, operand)) > 1 && union!(found, definitions(i, operand))
    end
    return found
end

# Gives the code, and the position of the instruction that each statement comes from.
function statements_of(code::Core.Bytecode, listed::Vector{Instruction}, definitions)
    variables = variable_writers(listed, definitions, length(code.slotnames))
    is_folded(i::Int) = i > 0 && !(i in variables) && listed[i].op === :GET_GLOBAL && is_constant_global(global_ref(listed[i].operands[1].val))
    origins = Int[i for i in eachindex(listed) if !is_folded(i) && !(listed[i].op in (:LOOP, :CHECK_DEFINED))]
    starts = Int[listed[i].pc for i in origins]

    function operand_at(i::Int, @nospecialize operand)
        operand isa SlotNumber || return operand isa Core.Const ? quoted_constant(operand.val) : operand
        sources = definitions(i, operand)
        length(sources) == 1 && sources[1] > 0 && !(sources[1] in variables) || return operand
        return is_folded(sources[1]) ? global_ref(listed[sources[1]].operands[1].val) : SSAValue(searchsortedfirst(origins, sources[1]))
    end

    statements = map(origins) do i
        instruction = listed[i]
        statement = statement_of(instruction, Any[operand_at(i, operand) for operand in instruction.operands],
                                 searchsortedfirst(starts, instruction.target))
        i in variables ? Expr(:(=), SlotNumber(instruction.destination), statement) : statement
    end
    places = Any[Any[Core.svec(code.name, listed[i].file, listed[i].line)] for i in origins]
    return CodeInfo(collect(Any, statements), places, register_names(code), code.argument_count, nothing, nothing, nothing, nothing, nothing), origins
end

register_names(code::Core.Bytecode) = Symbol[i <= length(code.slotnames) ? code.slotnames[i] : Symbol("") for i in 1:code.register_count]

function lowered_code(code::Core.Bytecode)
    listed = instructions(code)
    return statements_of(code, listed, reaching_definitions(listed, Int(code.argument_count)))[1]
end

function parameter_types(instance::Core.MethodInstance)
    method, signature = instance.def, instance.specTypes
    given = Any[unwrap_unionall(signature).parameters...]
    types = Any[rewrap_unionall(unwrapva(given[min(i, end)]), signature) for i in 1:method.nargs-method.isva]
    return method.isva ? push!(types, rewrap_unionall(Tuple{given[method.nargs:end]...}, signature)) : types
end

joined_types(types::Vector{Any}) = length(unique(types)) == 1 ? types[1] : Union{Any[widenconst(T) for T in types]...}

function global_type(ref::GlobalRef)
    return is_constant_global(ref) ? Core.Const(getglobal(ref.mod, ref.name)) : something(Core.get_binding_type(ref.mod, ref.name), Any)
end

# What an instruction other than a move gives. Inference knows only of calls.
function result_type(instruction::Instruction, instance::Core.MethodInstance, call_types::Vector{Any})
    op = instruction.op
    if op === :CALL
        found = isassigned(call_types, instruction.site) ? call_types[instruction.site] : Union{}
        return found isa Core.SimpleVector ? Core.Const(found[1]) : found
    end
    op === :GET_GLOBAL && return global_type(global_ref(instruction.operands[1].val))
    static = op === :GET_STATIC ? instance.sparam_vals[instruction.operands[1]+1] : TypeVar(:T)
    static isa TypeVar || return Core.Const(static)
    return op in (:GLOBAL_DEFINED, :STATIC_DEFINED, :IS_DEFINED, :BOUNDSCHECK) ? Bool : op in (:MOVE, :UNDEFINE) ? Union{} : Any
end

function inferred_code(instance::Core.MethodInstance)
    code = instance_code(instance)
    listed, parameters = instructions(code), parameter_types(instance)
    definitions = reaching_definitions(listed, Int(code.argument_count))
    call_types = something(ccall(:inspect_call_types, Any, (Any,), instance), fill!(Vector{Any}(undef, code.value_site_count), Any))
    types = Any[result_type(instruction, instance, call_types) for instruction in listed]
    types_of(sources) = joined_types(filter!(!=(Union{}), Any[i < 0 ? parameters[-i] : types[i] for i in sources]))
    is_changing = true
    while is_changing
        is_changing = false
        for (i, instruction) in enumerate(listed)
            instruction.op === :MOVE || continue
            source = instruction.operands[1]
            moved = source isa SlotNumber ? types_of(definitions(i, source)) : source
            is_changing |= !(moved === types[i] || (moved isa Type && moved == types[i]))
            types[i] = moved
        end
    end

    info, origins = statements_of(code, listed, definitions)
    info.ssavaluetypes = types[origins]
    assigned = Int[i for (i, statement) in zip(origins, info.code) if isexpr(statement, :(=))]
    info.slottypes = Any[types_of([r <= info.nargs ? -r : Int[]; filter(i -> listed[i].destination == r, assigned)]) for r in 1:code.register_count]
    info.observed = Any[listed[i].site == 0 ? Any[] : ccall(:inspect_observed, Any, (Any, Int), instance, listed[i].site - 1) for i in origins]
    info.rettype, info.parent = ccall(:inspect_result_type, Any, (Any,), instance), instance
    return info
end

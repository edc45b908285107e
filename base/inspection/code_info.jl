# The statements that `code_lowered` and `code_typed` give. They are a view of Joule's bytecode and
# SSA form under Julia's names, and cannot be evaluated. A label is the position of a statement.

Core.eval(Core, quote
    struct SSAValue
        id::Int
    end
    struct SlotNumber
        id::Int
    end
    struct Argument
        n::Int
    end
    struct Const
        val::Any
    end
    struct GotoNode
        label::Int
    end
    struct GotoIfNot
        cond::Any
        dest::Int
    end
    struct ReturnNode
        val::Any
        ReturnNode(val) = new(val)
        ReturnNode() = new() # It is never reached.
    end
    struct PhiNode
        edges::Array{Int32,1}
        values::Array{Any,1}
    end
    struct PiNode
        val::Any
        typ::Any
    end
    mutable struct CodeInfo
        code::Array{Any,1}
        places::Array{Any,1} # For each statement, a list of svec(function, file, line), innermost first.
        slotnames::Array{Symbol,1}
        nargs::Int
        # These are `nothing` unless it is inferred.
        ssavaluetypes::Any
        slottypes::Any
        observed::Any # For each statement, the types that the interpreter saw it give.
        rettype::Any
        parent::Any
    end
end)

using Core: CodeInfo, GotoIfNot, GotoNode, PhiNode, PiNode, ReturnNode, SSAValue, SlotNumber

"The tuple type of these values as arguments."
typesof(@nospecialize(values...)) = Tuple{Any[Core.Typeof(value) for value in values]...}

widenconst(@nospecialize T) = T isa Core.Const ? Core.Typeof(T.val) : T

function method_instances(@nospecialize(f), @nospecialize(types), world::UInt=newest_world())
    f isa Core.Builtin && throw(ArgumentError("`$f` is built in, and has no code to show"))
    found = ccall(:inspect_specializations, Any, (Any,), signature_type(f, types))::Vector{Any}
    return Core.MethodInstance[instance for instance in found]
end

is_generated(method::Method) = isdefined(method, :generator)

function instance_code(instance::Core.MethodInstance)
    is_generated(instance.def) && !isdispatchtuple(instance.specTypes) &&
        error("the generated function `$(instance.def.name)` has code only for concrete argument types")
    return ccall(:specialization_code, Any, (Any,), instance)::Core.Bytecode
end

function check_debuginfo(debuginfo::Symbol)
    debuginfo in (:source, :none, :default) || throw(ArgumentError("`debuginfo` must be :source, :none or :default"))
end

function with_debuginfo(code::CodeInfo, is_wanted::Bool)
    is_wanted || fill!(code.places, Any[])
    return code
end

"""
    code_lowered(f[, types]; generated=true, debuginfo=:default)

A `Core.CodeInfo` for each method of `f` that takes such arguments: its statements once macros,
scopes and control flow are resolved. With `generated`, a generated function is expanded.

```jldoctest
julia> only(code_lowered(x -> 2x + 1, (Int,))).code[end]
return %2
```
"""
function code_lowered(@nospecialize(f), @nospecialize(types=Tuple); generated::Bool=true, debuginfo::Symbol=:default)
    check_debuginfo(debuginfo)
    return CodeInfo[with_debuginfo(lowered_code(generated ? instance_code(instance) : instance.def.code), debuginfo === :source)
                    for instance in method_instances(f, types)]
end

"""
    code_typed(f[, types]; optimize=true, debuginfo=:default)

A pair of a `Core.CodeInfo` and a result type for each method of `f` that takes such arguments. With
`optimize` it is the SSA form that would go to LLVM now, and otherwise the lowered code with types.

```jldoctest
julia> only(code_typed(x -> x / 2, (Int,))).second
Float64
```
"""
function code_typed(@nospecialize(f), @nospecialize(types=default_tt(f)); optimize::Bool=true, debuginfo::Symbol=:default)
    check_debuginfo(debuginfo)
    codes = CodeInfo[optimize ? optimized_code(instance) : inferred_code(instance) for instance in method_instances(f, types)]
    return Any[with_debuginfo(code, debuginfo === :source) => code.rettype for code in codes]
end

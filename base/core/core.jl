# The part of Core that is written in Julia: aliases, the exceptions that the engine throws, and
# constructors for the syntax types. The engine builds these exceptions by field position.

const Int = Int64
const UInt = UInt64
const Cvoid = Nothing
const NTuple{N,T} = Tuple{Vararg{T,N}}

function kwcall end

Typeof(@nospecialize x) = isa(x, Type) && typeflag(x, :hasfreevars) === false ? Type{x} : typeof(x)

struct UndefInitializer end
const undef = UndefInitializer()

struct Pair{A,B}
    first::A
    second::B
end

struct VecElement{T}
    value::T
end

struct ErrorException <: Exception
    msg::AbstractString
end
struct ArgumentError <: Exception
    msg::AbstractString
end
struct AssertionError <: Exception
    msg::AbstractString
end
AssertionError() = AssertionError("")
struct OverflowError <: Exception
    msg::AbstractString
end
struct ConcurrencyViolationError <: Exception
    msg::AbstractString
end
struct BoundsError <: Exception
    a::Any
    i::Any
    BoundsError() = new()
    BoundsError(@nospecialize a) = new(a)
    BoundsError(@nospecialize(a), @nospecialize(i)) = new(a, i)
end
struct DivideError <: Exception end
struct OutOfMemoryError <: Exception end
struct ReadOnlyMemoryError <: Exception end
struct SegmentationFault <: Exception end
struct StackOverflowError <: Exception end
struct UndefRefError <: Exception end
struct InterruptException <: Exception end
struct UndefVarError <: Exception
    var::Symbol
    scope::Any # A module, :local or :static_parameter.
    UndefVarError(var::Symbol) = new(var)
    UndefVarError(var::Symbol, @nospecialize scope) = new(var, scope)
end
struct UndefKeywordError <: Exception
    var::Symbol
end
struct DomainError <: Exception
    val::Any
    msg::AbstractString
    DomainError(@nospecialize val) = new(val, "")
    DomainError(@nospecialize(val), @nospecialize(msg)) = new(val, msg)
end
struct TypeError <: Exception
    func::Symbol
    context::Union{AbstractString,GlobalRef,Symbol}
    expected::Union{Type,TypeVar}
    got::Any
end
TypeError(func::Symbol, @nospecialize(expected::Type), @nospecialize(got)) = TypeError(func, "", expected, got)
struct InexactError <: Exception
    func::Symbol
    args::Any
    InexactError(func::Symbol, @nospecialize(args...)) = new(func, args)
end
struct FieldError <: Exception
    type::DataType
    field::Symbol
end
struct MethodError <: Exception
    f::Any
    args::Any
    world::UInt
end
MethodError(@nospecialize(f), @nospecialize(args)) = MethodError(f, args, 0xffffffffffffffff)
struct LoadError <: Exception
    file::AbstractString
    line::Int
    error::Any
end
struct InitError <: Exception
    mod::Symbol
    error::Any
end

Expr(head::Symbol, @nospecialize(args...)) = _expr(head, args...)
QuoteNode(@nospecialize value) = _new(QuoteNode, value)
LineNumberNode(line::Int, file::Union{Symbol,Nothing}) = _new(LineNumberNode, line, file)
LineNumberNode(line::Int, file::String) = LineNumberNode(line, Symbol(file))
LineNumberNode(line::Int) = LineNumberNode(line, nothing)
GlobalRef(mod::Module, name::Symbol) = _new(GlobalRef, mod, name)
TypeVar(name::Symbol) = _typevar(name, Union{}, Any)
TypeVar(name::Symbol, @nospecialize ub) = _typevar(name, Union{}, ub)
TypeVar(name::Symbol, @nospecialize(lb), @nospecialize(ub)) = _typevar(name, lb, ub)
UnionAll(var::TypeVar, @nospecialize body) = _unionall(var, body)
Box() = _new(Box)
Box(@nospecialize contents) = _new(Box, contents)
Nothing() = nothing
Symbol(name::Symbol) = name
Symbol(name::String) = ccall(:symbol_from_string, Any, (Any,), name)::Symbol
function Module(name::Symbol=:anonymous, std_imports::Bool=true, default_names::Bool=true)
    return ccall(:module_new_detached, Any, (Any, Bool, Bool), name, std_imports, default_names)::Module
end

# The `eval` and `include` of a module.
struct EvalInto <: Function
    m::Module
end
struct IncludeInto <: Function
    m::Module
end
(into::EvalInto)(@nospecialize ex) = eval(getfield(into, :m), ex)
(into::IncludeInto)(path::String) = include(getfield(into, :m), path)

# A line that an image's machine code came from, laid out as the compiler's `ir_location_t`.
mutable struct SourceLocation
    specialization::Any
    file::Any
    line::Int32
    inlined_at::Any
end

# The modules of the image that have an `__init__`, in the order in which to run them.
const image_initializers = getfield(_expr(:list), :args)

export Any, Type, DataType, Union, UnionAll, TypeVar, Vararg, Tuple, NTuple, NamedTuple, Function,
    Number, Real, AbstractFloat, Integer, Signed, Unsigned, AbstractChar, AbstractString,
    AbstractArray, DenseArray, Ref, Ptr, Exception, IO, Bool, Char, Int, Int8, Int16, Int32, Int64,
    Int128, UInt, UInt8, UInt16, UInt32, UInt64, UInt128, Float16, Float32, Float64, Nothing, Cvoid,
    Symbol, String, Array, Memory, MemoryRef, Pair, VecElement, WeakRef, Task, Module, Method, Expr,
    QuoteNode, LineNumberNode, GlobalRef, UndefInitializer, undef, nothing, Core, Main,
    ErrorException, ArgumentError, AssertionError, OverflowError, ConcurrencyViolationError,
    BoundsError, DivideError, OutOfMemoryError, ReadOnlyMemoryError, SegmentationFault,
    StackOverflowError, UndefRefError, InterruptException, UndefVarError, UndefKeywordError,
    DomainError, TypeError, InexactError, FieldError, MethodError, LoadError, InitError,
    ===, <:, isa, typeof, typeassert, throw, tuple, getfield, setfield!, isdefined, swapfield!,
    modifyfield!, replacefield!, setfieldonce!, nfields, fieldtype, getglobal, setglobal!,
    isdefinedglobal, applicable, invoke, invokelatest

# Printing that takes no lock and calls no method of `show`, for generated functions and for debugging.
function print(@nospecialize values...)
    for value in values
        text = isa(value, String) || isa(value, Symbol) || isa(value, Char) ? Main.Base.string(value) : Main.Base.repr(value)
        Main.Base.write(Main.Base.STANDARD_OUTPUT, text)
    end
end
println(@nospecialize values...) = print(values..., '\n')

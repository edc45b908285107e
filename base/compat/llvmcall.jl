# `llvmcall`: LLVM IR given as text. Each text is compiled on its own at its first use, to a function
# that takes the addresses of the result and of the arguments, so it works alike in every tier but
# is never inlined.

function llvm_type(@nospecialize T::Type)
    T === Nothing && return "void"
    T <: Val && return llvm_type(typeof(T.parameters[1]))
    T <: IEEEFloat && return T === Float64 ? "double" : T === Float32 ? "float" : "half"
    T <: Ptr && return "ptr"
    isbitstype(T) || throw(ArgumentError("llvmcall takes only plain bits, and $T is not"))
    isprimitivetype(T) && return "i$(8 * sizeof(T))"
    fields = map(llvm_type, Type[fieldtypes(T)...])
    T <: VecElement && return fields[1]
    (isempty(fields) || !allequal(fieldtypes(T))) && return "{" * join(fields, ", ") * "}"
    elements = "$(length(fields)) x $(fields[1])"
    return fieldtype(T, 1) <: VecElement ? "<$elements>" : "[$elements]"
end

# `kind` says what `text` is: the `:body` of a function, a `:module` that defines `name`, or nothing
# at all because `name` is an `:intrinsic`.
function llvm_module(kind::Symbol, text::Symbol, name::Symbol, @nospecialize(R::Type), @nospecialize(A::Type))
    result, types = llvm_type(R), map(llvm_type, Type[fieldtypes(A)...])
    io = IOBuffer()
    heading = "$result @\"$name\"($(join(types, ", ")))"
    println(io, kind === :body ? "define internal $heading {\n$text\n}" : kind === :module ? text : "declare $heading")
    println(io, "define void @\"f0 llvmcall\"(ptr %result, ptr %arguments) {")
    operands = map(enumerate(types)) do (i, type)
        fieldtype(A, i) <: Val && return "$type $(fieldtype(A, i).parameters[1] + 0)"
        println(io, "%place$i = getelementptr i8, ptr %arguments, i64 ", fieldoffset(A, i))
        println(io, "%x$i = load $type, ptr %place$i, align 1")
        return "$type %x$i"
    end
    call = "call $result @\"$name\"($(join(operands, ", ")))"
    println(io, R === Nothing ? call : "%value = $call\nstore $result %value, ptr %result, align 1")
    println(io, "ret void\n}")
    return String(take!(io))
end

@noinline function llvm_compile!(entry::RefValue{Ptr{Cvoid}}, @nospecialize(source::Tuple), @nospecialize(R), @nospecialize(A))
    return entry[] = ccall(:jit_compile_llvm, Ptr{Cvoid}, (Cstring,), llvm_module(source..., R, A))
end

# An image saves the entry as null, so it is compiled again there.
@generated llvm_entry(::Val, ::Type, ::Type) = RefValue(C_NULL)

@inline function llvm_run(key::Val{source}, ::Type{R}, arguments::A) where {source,R,A<:Tuple}
    entry = llvm_entry(key, R, A)
    address = entry[] == C_NULL ? llvm_compile!(entry, source, R, A) : entry[]
    result = Ref{R}()
    ccall(address, Cvoid, (Ref{R}, Ref{A}), result, arguments)
    return result[]
end

@assume_effects :foldable llvm_key(body::String) = Val((:body, Symbol(body), :body))
@assume_effects :foldable llvm_key((text, name)::Tuple{String,String}) = Val((:module, Symbol(text), Symbol(name)))
@assume_effects :foldable llvm_intrinsic_key(name::Union{String,Symbol}) = Val((:intrinsic, :none, Symbol(name)))

@inline llvmcall(code, ::Type{R}, ::Type{A}, arguments...) where {R,A<:Tuple} = llvm_run(llvm_key(code), R, arguments::A)

# What `ccall(name, llvmcall, R, types, arguments...)` lowers to. Some operands of intrinsics must be
# constants, so an integer that was written out comes as a `Val`.
@inline function llvm_intrinsic(name, ::Type{R}, arguments...) where {R}
    return llvm_run(llvm_intrinsic_key(name), R, arguments)
end

Core.eval(Core.Intrinsics, :(const llvmcall = $llvmcall))

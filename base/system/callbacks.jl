# Julia functions as C function pointers.

"A C function pointer to a closure, as `@cfunction(\$f, ...)` gives it."
mutable struct CFunction <: Ref{Cvoid}
    const ptr::Ptr{Cvoid}
    const f::Any
end
unsafe_convert(::Type{Ptr{Cvoid}}, callback::CFunction) = callback.ptr

function callback_address(@nospecialize(f), @nospecialize(result::Type), @nospecialize(arguments::Type))
    return ccall(:foreign_callback, Ptr{Cvoid}, (Any, Any, Any), f, result, arguments)
end
closure_callback(f, result::Type, arguments::Type) = CFunction(callback_address(f, result, arguments), f)

"`@cfunction(f, Result, (Argument...,))` is a pointer by which C can call `f`; write `\$f` for a closure."
macro cfunction(f, result, arguments)
    Meta.isexpr(arguments, :tuple) || throw(ArgumentError("@cfunction argument types must be a literal tuple"))
    make, f = Meta.isexpr(f, :$) ? (closure_callback, f.args[1]) : (callback_address, f)
    return :($make($(esc(f)), $(esc(result)), Tuple{$(map(esc, arguments.args)...)}))
end

"The folders that `Libdl.dlopen` searches before the system's own."
const DL_LOAD_PATH = String[]

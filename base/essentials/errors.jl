# Throwing the common errors, and making symbols.

"Throw an `ErrorException` whose message is the arguments printed one after another."
@noinline error(message::AbstractString) = throw(ErrorException(message))
@noinline error(@nospecialize parts...) = throw(ErrorException(string(parts...)))

# Lowering calls this when a method is given a keyword that it does not take.
@noinline kwerr(@nospecialize(keywords), @nospecialize(arguments...)) = throw(MethodError(Core.kwcall, (keywords, arguments...)))

@noinline throw_inexact(name::Symbol, @nospecialize(T), value) = throw(InexactError(name, T, value))
@noinline throw_domain(value, message::String) = throw(DomainError(value, message))

Symbol(@nospecialize parts...) = Symbol(are_names(parts) ? join_names(parts) : string(parts...))
Symbol(bytes::Vector{UInt8}) = Symbol(String(copy(bytes)))

function are_names(@nospecialize parts::Tuple)
    for part in parts
        isa(part, Symbol) || isa(part, String) || return false
    end
    return true
end

name_length(part::String) = Core.sizeof(part)
name_length(part::Symbol) = ccall(:strlen, Int, (Ptr{UInt8},), Core.stringdata(part))

# Concatenates symbols and strings without `string`, which top-level loops need before it exists.
function join_names(@nospecialize parts::Tuple)
    total = 0
    for part in parts
        total = add_int(total, name_length(part)::Int)
    end
    joined = Core.stringnew(total)
    GC.@preserve joined parts begin
        to = Core.stringdata(joined)
        for part in parts
            n = name_length(part)::Int
            ccall(:memcpy, Ptr{UInt8}, (Ptr{UInt8}, Ptr{UInt8}, Int), to, Core.stringdata(part), n)
            to = add_ptr(to, bitcast(UInt, n))
        end
    end
    return joined
end

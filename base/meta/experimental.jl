"Features whose interface is not settled."
module Experimental

const error_hints = Pair{Type,Any}[]

"Have `showerror` call `handler(io, exception, details...)` for exceptions of type `T`."
function register_error_hint(@nospecialize(handler), @nospecialize(T::Type))
    push!(error_hints, Pair{Type,Any}(T, handler))
    return nothing
end

"Print the hints that were registered for this type of exception."
function show_error_hints(io, @nospecialize(exception), details...)
    for (T, handler) in error_hints
        exception isa T || continue
        try
            invokelatest(handler, io, exception, details...)
        catch
            print(io, "\n(the hint from ", handler, " failed)")
        end
    end
    return nothing
end

# Joule chooses how hard to compile from what runs hot, so a module's requests change nothing.
for name in (:optlevel, :compiler_options, :max_methods, :force_compile)
    @eval macro $name(settings...)
        return !isempty(settings) && Base.isexpr(settings[end], :function) ? esc(settings[end]) : nothing
    end
end

"Mark a method as a way into the program. Images keep all methods, so it is only compiled."
entrypoint(@nospecialize(f), @nospecialize(types::Tuple)) = (precompile(f, types); nothing)

end

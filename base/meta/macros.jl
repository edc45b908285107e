# Conveniences that are macros.

function show_named(io::IO, source::String, @nospecialize value)
    println(io, source, " = ", repr(value))
    return value
end

"Print each expression with its value, and return the last value."
macro show(expressions...)
    shown = Any[:(show_named(stdout, $(sprint(show_unquoted, ex)), $(esc(ex)))) for ex in expressions]
    return isempty(shown) ? nothing : Expr(:block, shown...)
end

# Removes the default values from the fields in `block`, and adds to `keywords` one for each field.
function take_field_defaults!(keywords::Vector{Any}, block::Expr)
    for (i, item) in enumerate(block.args)
        if isexpr(item, :block)
            take_field_defaults!(keywords, item)
            continue
        end
        holder, index = block, i
        while isexpr(holder.args[index], (:const, :atomic))
            holder, index = holder.args[index], 1
        end
        field = holder.args[index]
        has_default = isexpr(field, :(=)) && !is_method_definition(field)
        name = has_default ? field.args[1] : field
        while isexpr(name, (:const, :atomic, :(::)))
            name = name.args[1]
        end
        name isa Symbol || continue
        push!(keywords, has_default ? Expr(:kw, name, field.args[2]) : name)
        has_default && (holder.args[index] = field.args[1])
    end
    return keywords
end

typevar_name(name) = name
typevar_name(bounded::Expr) = bounded.args[bounded.head === :comparison ? 3 : 1]

"Define a struct whose fields may have default values, and a constructor that takes them as keywords."
macro kwdef(ex)
    definition = macroexpand(__module__, ex)
    isexpr(definition, :struct) || error("Invalid usage of @kwdef")
    header = definition.args[2]
    isexpr(header, :<:) && (header = header.args[1])
    keywords = take_field_defaults!(Any[], definition.args[3])
    names = Any[keyword isa Symbol ? keyword : keyword.args[1] for keyword in keywords]
    signature(callee) = Expr(:call, callee, Expr(:parameters, keywords...))
    body(callee) = Expr(:block, __source__, Expr(:call, callee, names...))
    name = isexpr(header, :curly) ? header.args[1] : header
    result = Expr(:block, Expr(:block, Expr(:meta, :doc), definition))
    isempty(keywords) && return esc(result)
    push!(result.args, Expr(:function, signature(name), body(name)))
    if isexpr(header, :curly)
        parameters = header.args[2:end]
        applied = Expr(:curly, name, map(typevar_name, parameters)...)
        push!(result.args, Expr(:function, Expr(:where, signature(applied), parameters...), body(applied)))
    end
    push!(result.args, nothing)
    return esc(result)
end

convert(::Type{Core.Binding}, global_name::GlobalRef) = ccall(:module_binding, Any, (Any, Any), global_name.mod, global_name.name)::Core.Binding

# At top level, it lets the rest of a statement see the definitions made so far.
macro latestworld()
    return Expr(:latestworld)
end
Core.eval(Core, :(const var"@latestworld" = $(var"@latestworld")))

"The value that the global `name` had in the given world, or range of worlds."
macro world(name, world)
    reference = isexpr(name, :.) ? (esc(name.args[1]), name.args[2]) : (__module__, QuoteNode(name))
    age = world === :∞ ? :(newest_world()) : :(UInt(first($(esc(world)))))
    return :(Core.invoke_in_world($age, getglobal, $(reference...)))
end

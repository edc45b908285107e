# Completing names, fields, keys, packages and calls. Globals and their properties are looked at,
# but no call in the text is run: its type is inferred.

# What is known of an expression: its type, and `Some` value or `nothing`.
struct Known
    type::Any
    value::Union{Some{Any},Nothing}
end
known_value(@nospecialize value) = Known(Core.Typeof(value), Some{Any}(value))
const UNKNOWN = Known(Any, nothing)

function known_call(callee::Known, arguments::Vector{Known})
    result = Base._return_type(Tuple{callee.type,Any[argument.type for argument in arguments]...})
    return result === Union{} ? UNKNOWN : Known(result, nothing)
end

function known_property(holder::Known, name::Symbol)
    if holder.value === nothing
        return isconcretetype(holder.type) && hasfield(holder.type, name) ? Known(fieldtype(holder.type, name), nothing) : UNKNOWN
    end
    value = something(holder.value)
    (value isa Module ? isdefined(value, name) : hasproperty(value, name)) || return UNKNOWN
    return known_value(getproperty(value, name))
end

function known_element(collection::Known, indices::Vector{Known})
    items = collection.value === nothing ? nothing : something(collection.value)
    if items isa Union{Array,Dict,Tuple,NamedTuple} && length(indices) == 1 && indices[1].value !== nothing
        key = something(indices[1].value)
        key isa Union{Int,Symbol,String} && key in keys(items) && return known_value(items[key])
    end
    return known_call(known_value(getindex), pushfirst!(indices, collection))
end

function known(@nospecialize(ex), mod::Module)
    ex isa Symbol && return isdefined(mod, ex) ? known_value(getglobal(mod, ex)) : UNKNOWN
    ex isa Expr || return known_value(ex isa QuoteNode ? ex.value : ex)
    ex.head === :string && return Known(String, nothing)
    ex.head === :-> && return Known(Function, nothing)
    ex.head in (:., :call, :ref, :vect, :tuple) && !any(part -> isexpr(part, :...), ex.args) || return UNKNOWN
    parts = Known[known(part, mod) for part in ex.args if !isexpr(part, (:kw, :parameters))]
    ex.head === :. && return ex.args[2] isa QuoteNode ? known_property(parts[1], ex.args[2].value) : UNKNOWN
    ex.head === :ref && return known_element(parts[1], parts[2:end])
    ex.head === :call && return known_call(parts[1], parts[2:end])
    return known_call(known_value(ex.head === :vect ? Base.vect : tuple), parts)
end

known_text(text::Vector{Char}, mod::Module) = isempty(text) ? UNKNOWN : known(Meta.parse(String(text); raise=false), mod)

# Where the chain of names, calls and indexing that ends at `stop` begins.
function expression_start(scan::Scan, stop::Int)
    i = stop
    while i >= 1
        c = scan.text[i]
        if (is_closing(c) || is_quote(c)) && 0 < scan.partners[i] < i
            i = scan.partners[i] - 1
        elseif is_word_char(c) || c == '@' || c == '.'
            i -= 1
        else
            break
        end
    end
    return char_at(scan.text, i + 1) == '!' ? i + 2 : i + 1
end

known_before(scan::Scan, position::Int, mod::Module) =
    known_text(scan.text[expression_start(scan, position - 1):position-1], mod)

function add_names!(found::Vector{String}, names, prefix::String)
    for name in names
        name isa Symbol || continue
        text = String(name)
        startswith(text, prefix) && !('#' in text) && push!(found, text)
    end
    return found
end

# The macro `@x_str` is typed as `x"`, and `@x_cmd` as x`.
function add_literal_prefixes!(found::Vector{String}, mod::Module, prefix::String)
    for name in defined_names(mod, "@" * prefix, true)
        endswith(name, "_str") && push!(found, name[2:end-4] * "\"")
        endswith(name, "_cmd") && push!(found, name[2:end-4] * "`")
    end
    return found
end

function defined_names(mod::Module, prefix::String, usings::Bool)
    found = String[]
    for name in ccall(:reflect_names_starting, Any, (Any, Any, Bool), mod, prefix, usings)::Vector{Any}
        text = String(name::Symbol)
        '#' in text || !isdefined(mod, name) || push!(found, text)
    end
    return found
end

visible_names(mod::Module, prefix::String) = defined_names(mod, prefix, true)

function member_names(holder::Known, prefix::String)
    if holder.value === nothing
        return isconcretetype(holder.type) ? add_names!(String[], fieldnames(holder.type), prefix) : String[]
    end
    value = something(holder.value)
    return value isa Module ? defined_names(value, prefix, false) : add_names!(String[], propertynames(value), prefix)
end

function add_keyword_arguments!(found::Vector{String}, scan::Scan, prefix::String, mod::Module)
    callee = innermost_char(scan) == '(' ? known_before(scan, innermost(scan), mod) : UNKNOWN
    callee.value === nothing && return found
    for method in methods(something(callee.value)), name in add_names!(String[], Base.kwarg_decl(method), prefix)
        endswith(name, "...") || push!(found, name * "=")
    end
    return found
end

function offer_names(scan::Scan, mod::Module)
    text = scan.text
    start = skip_backward(is_word_char, text, length(text)) + 1
    while char_at(text, start) == '!' || isdigit(char_at(text, start))
        start += 1
    end
    start -= char_at(text, start - 1) == '@'
    prefix = text_from(text, start)
    char_at(text, start - 1) == '.' && return Offer(member_names(known_before(scan, start - 1, mod), prefix), start)
    isempty(prefix) && return Offer(String[], start)
    found = add_literal_prefixes!(visible_names(mod, prefix), mod, prefix)
    for keyword in KEYWORDS
        startswith(keyword, prefix) && push!(found, keyword)
    end
    startswith("true", prefix) && push!(found, "true")
    startswith("false", prefix) && push!(found, "false")
    before = char_at(text, skip_backward(isspace, text, start - 1))
    return Offer(before in "(,;" ? add_keyword_arguments!(found, scan, prefix, mod) : found, start)
end

function offer_keys(scan::Scan, mod::Module)
    depth = length(scan.open) - in_string(scan)
    depth > 0 && scan.text[scan.open[depth]] == '[' || return nothing
    opening = scan.open[depth]
    table = known_before(scan, opening, mod).value
    table !== nothing && something(table) isa Union{AbstractDict,NamedTuple} || return nothing
    typed, candidates = text_from(scan.text, opening + 1), Completion[]
    for key in Iterators.take(keys(something(table)), MOST_KEYS)
        shown = repr(key)::String
        startswith(shown, typed) && push!(candidates, Completion(shown * "]", shown))
    end
    return isempty(candidates) ? nothing : Offer(sort!(candidates; by=completion_text), opening + 1, true)
end

const MOST_KEYS = 100_000

package_names(::Base.StandardEnvironment) = collect(keys(Base.BUILT_LIBRARIES))
function package_names(environment::Base.DirectoryEnvironment)
    entries = String[chopsuffix(entry, ".jl") for entry in readdir(environment.folder)]
    return filter!(name -> Base.isidentifier(name) && Base.root_named(environment, name) !== nothing, entries)
end
function package_names(environment::Base.ProjectEnvironment)
    project = Base.parsed_toml(environment.file)
    return push!(collect(keys(Base.table_field(project, "deps", environment.file))), get(project, "name", ""))
end

function loadable_names(prefix::String)
    found = String[]
    for environment in Base.environment_stack(), name in package_names(environment)
        startswith(name, prefix) && !isempty(name) && push!(found, name)
    end
    return found
end

function module_at(path::AbstractString, mod::Module)
    startswith(path, '.') && return known_text(collect(lstrip(path, '.')), mod)
    root, inner... = split(path, '.')
    loaded = filter(candidate -> nameof(candidate) === Symbol(root), Base.loaded_modules_array())
    return isempty(loaded) ? UNKNOWN : foldl(known_property, Symbol.(inner); init=known_value(loaded[1]))
end

function offer_imports(text::Vector{Char}, mod::Module)
    line = text_from(text, skip_backward(c -> c != '\n' && c != ';', text, length(text)) + 1)
    occursin("using ", line) || occursin("import ", line) || return nothing
    found = match(r"^\s*(?:using|import)\s+(?:([\w.]+)\s*:\s*)?(?:[^:,]+,\s*)*([\w.]*\.)?([\w!@]*)$", line)
    found === nothing && return nothing
    source, path, prefix = found[1], found[2], String(found[3])
    start = length(text) - length(prefix) + 1
    source === nothing || return Offer(member_names(module_at(source, mod), prefix), start)
    path === nothing && return Offer(loadable_names(prefix), start)
    holder = path == "." ? known_value(mod) : module_at(chop(path), mod)
    is_module(name::String) = known_property(holder, Symbol(name)).type === Module
    return Offer(filter!(is_module, member_names(holder, prefix)), start)
end

# The types of the positional arguments that are typed after the bracket at `opening`.
function argument_types(scan::Scan, opening::Int, mod::Module)
    call = Meta.parse(string("f", text_from(scan.text, opening), scan.text[end] == ')' ? "" : ")"); raise=false)
    isexpr(call, :call) || return nothing
    arguments = filter(argument -> !isexpr(argument, (:kw, :parameters)), call.args[2:end])
    splat = something(findfirst(argument -> isexpr(argument, :...), arguments), length(arguments) + 1)
    return Any[known(argument, mod).type for argument in arguments[1:splat-1]]
end

method_candidates(found::Vector{Method}) = Completion[Completion("", repr(method)) for method in found]

# For `Module.?(x, y)`: the methods of any function that take those arguments and declare a type for one.
function methods_taking(types::Vector{Any}, is_closed::Bool, holder::Known, mod::Module)
    is_qualified = holder.type === Module && holder.value !== nothing
    source, found = is_qualified ? something(holder.value) : mod, Method[]
    for name in sort!(defined_names(source, "", !is_qualified))
        f = getglobal(source, Symbol(name))
        f isa Function && !startswith(name, '@') || continue
        for method in methods(f, is_closed ? Tuple{types...} : Tuple{types...,Vararg})
            declared = Base.unwrap_unionall(method.sig).parameters
            any(i -> Base.unwrapva(declared[i]) !== Any, 2:min(length(types) + 1, length(declared))) && push!(found, method)
        end
    end
    return unique!(found)
end

function offer_methods(scan::Scan, mod::Module)
    text = scan.text
    last = char_at(text, skip_backward(isspace, text, length(text)))
    is_closed = char_at(text, length(text)) == ')'
    opening = is_closed ? scan.partners[end] : last in "(,;" ? innermost(scan) : 0
    char_at(text, opening) == '(' || return nothing
    types = argument_types(scan, opening, mod)
    types === nothing && return nothing
    if char_at(text, opening - 1) == '?'
        holder = char_at(text, opening - 2) == '.' ? known_before(scan, opening - 2, mod) : UNKNOWN
        return Offer(method_candidates(methods_taking(types, is_closed, holder, mod)), length(text) + 1, false)
    end
    callee = known_before(scan, opening - (char_at(text, opening - 1) == '.'), mod).value
    callee === nothing && return nothing
    char_at(text, opening - 1) == '.' && fill!(types, Any)
    found = methods(something(callee), is_closed ? Tuple{types...} : Tuple{types...,Vararg})
    return Offer(method_candidates(found.ms), length(text) + 1, false)
end

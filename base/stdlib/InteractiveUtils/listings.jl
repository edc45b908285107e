# LLVM IR and assembly. LLVM's text numbers the places in the source, and prefixes each symbol with
# its position in the unit; both are put into words here.

function listing(@nospecialize(f), @nospecialize(types), is_optimized::Bool, is_assembly::Bool, is_att::Bool)
    instances = Base.method_instances(f, types)
    length(instances) == 1 || error("no unique matching method found for the specified argument types")
    Base.instance_code(instances[1])
    text, places = ccall(:inspect_listing, Any, (Any, Bool, Bool, Bool), instances[1], is_optimized, is_assembly, is_att)
    return split(replace(text, r"\"[a-z]\d+ ([^\"]*)\"" => readable_symbol), '\n'), places
end

function readable_symbol(quoted::AbstractString)
    name = quoted[findfirst(' ', quoted)+1:end-1]
    return occursin(r"^[A-Za-z_][A-Za-z0-9_]*$", name) ? name : "\"$name\""
end

# Prints the lines that `clean` keeps, each after a comment if its place differs from the last one.
function print_listing(io::IO, lines, places::Vector{Any}, comment::String, place_of, clean)
    last_place = ""
    for line in lines
        index, kept = place_of(line), clean(line)
        place = index === nothing ? "" : Base.place_text(places[index+1])
        isempty(place) || place == last_place || printstyled(io, comment, " @ ", place, '\n'; color=:light_black)
        isempty(place) || (last_place = place)
        kept === nothing || println(io, kept)
    end
end

number_in(pattern::Regex, line::AbstractString) = (found = match(pattern, line); found === nothing ? nothing : parse(Int, found[1]))

"""
    code_llvm([io], f[, types]; optimize=true, raw=false, dump_module=false, debuginfo=:default)

Print the LLVM IR of the method of `f` for such arguments, after LLVM's passes if `optimize`. `raw`
keeps the metadata, `dump_module` adds the declarations, and `debuginfo=:none` drops the comments on
where the code comes from. The function's first parameter is the running task.
"""
function code_llvm(io::IO, @nospecialize(f), @nospecialize(types=Base.default_tt(f)); optimize::Bool=true, raw::Bool=false,
                   dump_module::Bool=false, debuginfo::Symbol=:default)
    Base.check_debuginfo(debuginfo)
    lines, places = listing(f, types, optimize, false, false)
    indices = Dict(number_in(r"^!(\d+) = ", line) => number_in(r"!DILocation\(line: (\d+)", line) for line in lines)
    place_of(line) = debuginfo === :none ? nothing : get(indices, number_in(r"!dbg !(\d+)", line), nothing)
    clean(line) = raw ? line : startswith(line, '!') ? nothing : replace(line, r",? ![\w.]+ !\d+" => "", r" #\d+(?=$|,| [{!])" => "")
    start = findfirst(startswith("define "), lines)
    print_listing(io, dump_module ? lines : lines[start:findnext(==("}"), lines, start)], places, ";", place_of, clean)
end
code_llvm(@nospecialize(f), @nospecialize(types=Base.default_tt(f)); options...) = code_llvm(stdout, f, types; options...)

"""
    code_native([io], f[, types]; syntax=:intel, dump_module=true, debuginfo=:default)

Print the assembly of the method of `f` for such arguments, in `:intel` or `:att` syntax. Without
`dump_module`, only its instructions and labels; with `debuginfo=:none`, no comments on where the
code comes from.
"""
function code_native(io::IO, @nospecialize(f), @nospecialize(types=Base.default_tt(f)); syntax::Symbol=:intel,
                     dump_module::Bool=true, raw::Bool=false, binary::Bool=false, debuginfo::Symbol=:default)
    Base.check_debuginfo(debuginfo)
    syntax in (:intel, :att) || throw(ArgumentError("`syntax` must be :intel or :att"))
    binary && throw(ArgumentError("Joule's `code_native` does not show the bytes of instructions"))
    lines, places = listing(f, types, true, true, syntax === :att)
    place_of(line) = debuginfo === :none ? nothing : number_in(r"^\s*\.loc\s+\d+ (\d+)", line)
    noise = r"^\s*$|^\s*\.(loc|file|cfi_\w+|hidden|type|size|globl)\b|^\.L(tmp|func_)\w+:"
    clean(line) = occursin(noise, line) || (!dump_module && occursin(r"^\s+\.|^\.LCPI", line)) ? nothing : line
    stop = something(findfirst(contains(r"^\s*\.section\s+\.debug"), lines), length(lines) + 1)
    print_listing(io, lines[1:stop-1], places, "#", place_of, clean)
end
code_native(@nospecialize(f), @nospecialize(types=Base.default_tt(f)); options...) = code_native(stdout, f, types; options...)

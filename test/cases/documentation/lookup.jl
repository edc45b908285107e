# `@doc` finds docstrings by name, signature, alias and field, and describes what has none.
using Markdown, InteractiveUtils
"For *integers*."
size_of(x::Int, y=1) = 1
"For $(uppercase("text"))."
size_of(x::AbstractString) = 2
const other_name = size_of
"A point."
struct Point
    "Across."
    x::Int
    y
end
"Does nothing."
macro idle(x...) end
@doc md"An **object**." marked
@doc (@doc size_of) copied() = 1
struct Computed; n; end
Docs.getdoc(c::Computed) = "computed $(c.n)"
computed = Computed(2)
bare(x) = x
abstract type Animal end
mutable struct Cat <: Animal; lives::Int; name; end
count = 3
for document in (@doc(size_of), @doc(size_of(::String)), @doc(size_of(::Int)), @doc(other_name), @doc(Point), @doc(@idle),
                 @doc(marked), @doc(copied), @doc(computed), Docs.doc(size_of, Tuple{Int,Int}), @doc(missing_name), @doc(Cat),
                 @doc(Animal), @doc(count))
    println(replace(string(document), r"```\w*" => "```"), "--")
end
entry = Docs.meta(Main)[Docs.Binding(Main, :Point)]
println(entry.order, " ", entry.docs[Union{}].data[:fields])
println(Docs.meta(Main)[Docs.Binding(Main, :size_of)].order == [Union{Tuple{Int},Tuple{Int,Any}}, Tuple{AbstractString}])
"A quokka." marsupial
apropos("QUOKKA")

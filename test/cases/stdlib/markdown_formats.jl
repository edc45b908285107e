# Markdown parses to the same tree as in Julia, as each of its writers shows.
using Markdown
const TEXT = raw"""
# Title *x*

Some **bold**, *italic*, `code`, ``\alpha``, a [link](http://a.b/c?d=e) and ![alt](i.png)
on a second line, with <escapes> & a note[^1].

Under
-----

  * one
  * two
      * nested

1. first
2. second

> quoted
> text

```julia
f(x) = x < 1
```

    indented

!!! warning "Take care"
    Inside.

| a | bb |
|:--|---:|
| 1 | `2` |

---

[^1]: The note.
"""
document = Markdown.parse(TEXT)
println(map(block -> nameof(typeof(block)), document.content))
print(Markdown.plain(document), html(document), latex(document))
println(Markdown.parse(replace(TEXT, "\n" => "\r\n")) == document, " ", Markdown.parse(Markdown.plain(document)) == document)
value = 6 * 7
print(html(md"The answer is $value, or $(value + 1)."), repr("text/html", md"*a*"), '\n')
println(doc"x".meta[:module], " ", isempty(md""), " ", length(md"a"))
show(IOContext(stdout, :displaysize => (24, 40)), MIME"text/plain"(), Markdown.parse("# Head\n\nplain `code` and **bold**\n\n```\nx = 1\n```"))
println()

using Markdown
name, part = "world", md"**strong**"
document = md"Hello $name and $(1 + 2)."
println(Markdown.plain(document), Markdown.html(part), document == md"Hello $name and $(1 + 2).", " ", isempty(md""))
println(Markdown.plain(Markdown.MD(Markdown.Header{2}("Made"), Markdown.Paragraph(["by ", Markdown.Italic("hand")]))))

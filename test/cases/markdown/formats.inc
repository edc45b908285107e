using Markdown

function report(text)
    document = Markdown.parse(text)
    println([nameof(typeof(block)) for block in document.content])
    foreach(convert -> print(convert(document)), (Markdown.plain, Markdown.html, Markdown.latex))
    println(sprint(show, MIME"text/plain"(), document; context=:displaysize => (24, 50)))
end

include("formats.inc")
report("* a\n* b\n\nText\n\n3. three\n4. four\n\nMore\n\n- loose\n\n- items\n")
# A terminal indents each level of a nested list further, which Julia's does not.
nested = Markdown.parse("* a\n    * inner\n        1. deepest\n")
print(Markdown.plain(nested), Markdown.html(nested))

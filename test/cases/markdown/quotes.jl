include("formats.inc")
report("> quoted\n> text\n>\n> > deeper\n\n---\n\n!!! warning \"Mind this\"\n    Body.\n\n!!! note\n    Plain.\n")

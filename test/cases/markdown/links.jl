include("formats.inc")
report("See [the *manual*](https://example.org/a?b=c), ![a chart](chart.png) and <https://example.org>.")

include("formats.inc")
report("Inline ``x^2`` and \$y_1\$.\n\n```math\n\\frac{a}{b}\n```\n\nA note[^1].\n\n[^1]: Its text.\n")

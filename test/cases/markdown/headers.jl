include("formats.inc")
report("# One\n## Two *words*\n### Three ###\n###### Six\n\nUnder\n=====\n\nLess\n----\n")

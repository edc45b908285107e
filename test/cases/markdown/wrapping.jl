include("formats.inc")
report("A paragraph that is much longer than the fifty columns of the window, with <angle brackets> & an ampersand,\nand a second line.")

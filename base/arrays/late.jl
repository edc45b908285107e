# The arrays that build on iterators, strings and macros.

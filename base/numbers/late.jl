# The numbers beyond the machine's own, the elementary functions, and numbers as text.

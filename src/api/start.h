// Starting the runtime.
#pragma once

// Runs Joule as the `joule` command does, and returns the exit status.
int jl_repl_entrypoint(int argc, char **argv);

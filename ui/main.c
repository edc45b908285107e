// The `joule` executable. Everything is in libjoule.so.
#include "api/include/joule.h"

int main(int argc, char **argv)
{
    return jl_repl_entrypoint(argc, argv);
}

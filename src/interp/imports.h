// The statements that move names between modules.
#pragma once
#include "object/object.h"

// Runs `statement` if it is a `using`, `import`, `export` or `public`, and says whether it was.
bool imports_evaluate(jl_module_t *module, jl_value_t *statement);

// The settings, with their defaults.
#include "support/options.h"

options_t options = {.optimization_level = 2};

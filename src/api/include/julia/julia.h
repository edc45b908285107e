// For sources that include <julia/julia.h>.
#pragma once
#include "../julia.h"

// For sources written against Julia's embedding interface.
#pragma once
#include "joule.h"

// For sources written against Julia's embedding interface.
#pragma once
#include "joule.h"

// Such sources count on these.
#include <assert.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

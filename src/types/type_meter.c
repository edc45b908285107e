// Charging a meter.
#include "types/type_meter.h"

__thread type_meter_t *type_meter;

void type_meter_charge(size_t steps, size_t lasting_bytes)
{
    type_meter->steps -= (int64_t)steps;
    type_meter->pending += (int64_t)lasting_bytes;
    if (type_meter->steps >= 0 && type_meter->pending <= type_meter->lasting)
        return;
    type_meter = NULL; // Its owner can tell from it what ran out.
    jl_error("work on types exceeds its limit");
}

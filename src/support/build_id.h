#pragma once

// Tells this build of the runtime from all others. Images and cached code carry it.
const char *runtime_build_id(void);

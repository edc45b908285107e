// Images: a snapshot of everything that `object_roots` reaches, with `counters`.
#pragma once
#include "object/object.h"

// Writes atomically. Throws if it cannot. A Ptr field of a mutable object is saved as null.
void image_write(const char *path);

// After gc_init, in place of bootstrapping: maps the image and sets the roots. Returns NULL, or a
// message that names the file and says why it is refused.
const char *image_load(const char *path);

// Images: snapshots of the heap. docs/internals/image.md has the design.
#pragma once
#include "object/object.h"

// System images hold everything that `object_roots` reaches, with `counters`.

// Compiles what has run, and writes atomically. Throws if it cannot.
void image_write(const char *path);

// After gc_init, in place of bootstrapping: maps the image and sets the roots. Returns NULL, or a
// message that names the file and says why it is refused.
const char *image_load(const char *path);

// Reads the whole of an image of either kind. Returns NULL, or such a message.
const char *image_verify(const char *path);

// Package images hold what a process has added to the images beneath. base/image/packages.jl
// documents these.

void image_begin_package(void);
uint64_t image_save_package(const char *path, jl_value_t *value, const string_t *notes,
                            bool with_code);
jl_value_t *image_describe_package(const char *path);
jl_value_t *image_load_package(const char *path);

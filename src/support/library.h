// Shared libraries, loaded on first use, and the places of Joule's own files.
#pragma once
#include "support/common.h"

// Finds `symbol` in `library`, or in the process if that is NULL. On failure it returns NULL and
// sets `*problem` to a message that stays valid until this thread's next call.
void *library_find_symbol(const char *library, const char *symbol, const char **problem);

// dlopen and dlsym, with their message kept in the same way.
void *library_open(const char *file, int flags, const char **problem);
void *library_symbol(void *handle, const char *symbol, const char **problem);

// Whether `address` lies in libjoule.so.
bool library_is_own(const void *address);

// Returns, in malloc'd memory, the path of `relative` under the folder that holds libjoule.so.
char *library_own_path(const char *relative);

// The path of the file that holds the runtime.
const char *library_own_file(void);

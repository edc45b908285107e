// C versions of Base's hottest small methods.
#pragma once
#include "dispatch/dispatch.h"

// Returns the shortcut for a specialization of one of Base's own methods, or NULL. A shortcut may
// decline a call by returning NULL, and the method's bytecode then runs.
boxed_entry_t shortcut_find(const specialization_t *specialization);

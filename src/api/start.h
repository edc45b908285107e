// What the ways of starting share.
#pragma once
#include "image/standalone.h"

// Brings the layers up, from the options. Returns NULL, or why it cannot.
const char *start_layers(void);
extern bool start_is_done;

void start_exit_if_failed(const char *problem);
jl_value_t *start_string_list(const char *const *texts, size_t count);

// Ends the process at once: other threads may be compiling, so no destructor may run.
NORETURN void process_exit(int status);

extern const entry_points_t standalone_entries;
int standalone_main(int count, char **arguments);
void standalone_start_library(void);
extern void *const *_Atomic standalone_exports; // NULL until the library has started.

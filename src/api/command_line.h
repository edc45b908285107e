// Reading options into `options`. A bad option ends the process with a message that names it.
#pragma once
#include "support/arena.h"
#include <stdio.h>

// What is left for Base to act on.
typedef struct {
    VECTOR(const char *) settings; // Pairs of an option's long name and its value, in order.
    char **arguments;              // The script, if any, and what follows it.
    int argument_count;
} command_line_t;

// Reads $JOULE_OPTIONS, then `arguments`, which leave out the program's name.
command_line_t command_line_parse(int count, char **arguments);

// Reads $JOULE_OPTIONS, then `text`, which may be NULL. Returns NULL, or what is wrong with them.
const char *command_line_parse_for_host(const char *text, command_line_t *line);

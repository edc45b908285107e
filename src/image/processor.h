// The processors that saved machine code may be made for, and the features that it then needs.
#pragma once
#include "codegen/lir.h"

// Finds what `--cpu-target` names; NULL stands for the default. False if the name is unknown.
bool processor_find(const char *name, lir_processor_t *processor);
extern const char processor_names[]; // For a message.

uint64_t processor_features(lir_processor_t processor);

// NULL if this machine has all of `features`, or else why it cannot run code that needs them.
const char *processor_check(uint64_t features);

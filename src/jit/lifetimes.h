// How long machine code, and the JIT's records of it, stay.
#pragma once
#include "jit/worker.h"

// The code of one job: a heap object that keeps all that the code refers to, and frees the code
// when it dies. It is live while it is tied to a live instance, or a worker has it. A job that dies
// while it waits is cancelled.
typedef struct job_code job_code_t;

// `callees` are the instances that it calls directly or through their cells.
job_code_t *job_code_new(job_t *job, const value_list_t *callees);
void job_code_finish(job_code_t *code); // Before its job is freed.
void job_code_tie(job_code_t *code, code_instance_t *instance);

// Keeps an instance that has been given code, for as long as that could be entered or be running.
void instance_keep_while_runnable(code_instance_t *instance);

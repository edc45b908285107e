// How long machine code, and the JIT's records of it, stay.
#pragma once
#include "jit/worker.h"

// The code of one job: a heap object that keeps all that the code refers to, and frees the code
// when it dies. It is live until it is finished, and then while it is tied to a live instance.
typedef struct job_code job_code_t;

// `callees` are the instances that it calls directly or through their cells.
job_code_t *job_code_new(const job_t *job, const value_list_t *callees);
void job_code_finish(job_code_t *code, const job_t *job);
void job_code_tie(job_code_t *code, code_instance_t *instance);

// Keeps an instance that has been given code, for as long as that could be entered or be running.
void instance_keep_while_runnable(code_instance_t *instance);

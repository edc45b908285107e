// Fuzzes a reader that is written in Julia. The script in $FUZZ_SCRIPT loads it (see library.jl)
// and ends with a function of the input's bytes; an exception from that is a finding.
#define JOULE_RUNTIME
#include "api/include/joule.h"
#include "gc/gc.h"
#include "object/module.h"
#include "runtime/errors.h"

__attribute__((section("__libfuzzer_extra_counters"))) uint8_t fuzz_counters[1 << 12];

static jl_value_t *reader;

static void abort_if_failed(const jl_value_t *result)
{
    if (result)
        return;
    jl_call1(jl_eval_string("e -> println(stderr, sprint(showerror, e))"), jl_exception_occurred());
    abort();
}

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    jl_init();
    reader = jl_eval_string("include(ENV[\"FUZZ_SCRIPT\"])");
    abort_if_failed(reader);
    gc_pin(reader);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    abort_if_failed(jl_call1(reader, jl_pchar_to_string((const char *)bytes, size)));
    return 0;
}

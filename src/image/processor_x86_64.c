// The features of x86-64 processors, as bits of one word.
#include "image/processor.h"
#include <stdio.h>

// Those that LLVM may use unasked, each with the first level of the architecture that has it.
// clang-format off
#define FEATURE_TABLE(X)                                                                           \
    X("sse3", 2) X("ssse3", 2) X("sse4.1", 2) X("sse4.2", 2) X("popcnt", 2) X("cmpxchg16b", 2)     \
    X("avx", 3) X("avx2", 3) X("bmi", 3) X("bmi2", 3) X("f16c", 3) X("fma", 3) X("lzcnt", 3)       \
    X("movbe", 3) X("avx512f", 4) X("avx512bw", 4) X("avx512cd", 4) X("avx512dq", 4)               \
    X("avx512vl", 4) X("sse4a", 5) X("adx", 5) X("gfni", 5) X("pclmul", 5) X("vpclmulqdq", 5)      \
    X("avxvnni", 5) X("avx512ifma", 5) X("avx512vbmi", 5) X("avx512vbmi2", 5) X("avx512vnni", 5)   \
    X("avx512bitalg", 5) X("avx512vpopcntdq", 5) X("avx512bf16", 5) X("avx512fp16", 5)
// clang-format on

#define AS_ROW(name, level) {name, level},
static const struct {
    char name[16];
    uint8_t level;
} features_known[] = {FEATURE_TABLE(AS_ROW)};

const char processor_names[] = "native, x86-64, x86-64-v2, x86-64-v3 or x86-64-v4";

bool processor_find(const char *name, lir_processor_t *processor)
{
    static const char *const names[] = LIR_PROCESSOR_NAMES;
    name = !name ? names[LIR_X86_64_V3] : strcmp(name, "generic") == 0 ? names[LIR_X86_64] : name;
    for (*processor = 0; *processor < LIR_PROCESSOR_COUNT; ++*processor) {
        if (strcmp(name, names[*processor]) == 0)
            return true;
    }
    return false;
}

static uint64_t host_features(void)
{
    uint64_t features = 0, bit = 1;
#ifndef __clang_analyzer__ // Older releases of Clang lack some of the names.
#define AS_TEST(name, level)                            \
    features |= __builtin_cpu_supports(name) ? bit : 0; \
    bit <<= 1;
    FEATURE_TABLE(AS_TEST)
#endif
    return features & (bit - 1);
}

uint64_t processor_features(lir_processor_t processor)
{
    uint64_t features = 0;
    for (size_t i = 0; i < COUNT_OF(features_known); i++)
        features |= (uint64_t)(features_known[i].level <= processor) << i;
    return processor == LIR_HOST ? host_features() : features;
}

const char *processor_check(uint64_t features)
{
    // The runtime needs as much itself, and asking the processor is slow in a virtual machine.
#ifdef __AVX2__
    if (!(features & ~processor_features(LIR_X86_64_V3)))
        return NULL;
#endif
    uint64_t missing = features & ~host_features();
    size_t first = missing ? (size_t)__builtin_ctzll(missing) : 0;
    static char message[96];
    snprintf(message, sizeof message, "its code needs %s, which this processor lacks",
             first < COUNT_OF(features_known) ? features_known[first].name : "a newer feature");
    return missing ? message : NULL;
}
